"""Where a valid but wrong program goes wrong.

`traces` records the failing run. `changes` lists small changes of the program, each with the `evidence` in that run
that speaks for it. `search` takes the likeliest one that passes all shown worlds. Its evidence is the cause that a
student is shown, and `mends` writes the change itself down for the teacher. `causes` is the way in.

`holes` makes the same changes to a teacher's solution, to find what a task lets through.
"""
