"""The course in the window: it draws the views of `haski.workspace.course`, and keeps only how far they are scrolled.

`screen.CourseScreen` has the header, and a screen for the page that the course shows: `overview`, `task`, `waiting`,
or a studio for the playground. A task's left side is its `statement` or its `versions`, above the `verdict`.
"""
