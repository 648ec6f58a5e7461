"""The teacher's side of the class. Pages are made here, and ask for themselves again each second.

watching   from the class's file to `Pupil`s, reading only what has changed
lesson     what that means: each task's state, who needs the teacher, and why
pages      from a template to a page, without the pieces that the browser has already
routes     the pages; `actions` has what their buttons do, and `marks` runs `haski grade`
"""
