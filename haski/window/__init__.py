"""The window, and how its parts fit. It is a view of `haski.workspace`, which has the logic.

A `kit.shell.Shell` owns the window and the event loop, and hosts one `kit.screen.Screen`:

    shell = Shell()
    shell.run(MyScreen(shell))

The shell gives every screen its header, themes, text size, tooltips and F1. It hands a workspace its storage (`disk`)
and its dialogs (`kit.asking`) as `shell.saver`, lets time pass, and gives long work what is left of each frame.

No tree of widgets is kept. A screen draws its model's view afresh onto a `kit.ui.Ui` whenever something has happened,
and what it draws (`kit.widgets`, `kit.prose`) leaves `Spot`s there that the mouse can use. Its `actions` are its key
table, its buttons and its page of F1. A screen keeps only what is the window's own, such as how far it is scrolled.

    in the workspace               drawn by
    workbench.Workbench            workbench.WorkbenchScreen: `editor`, `debugger`, `message_panel`, the board
    studio.Studio                  studio.StudioScreen, with `world_editor`
    course.course.Course           course.screen.CourseScreen, whose task holds a WorkbenchScreen
    maze_lab.MazeLab               maze.MazeScreen

`opening` has the ways in from the command line, and `launcher` the one from a desktop icon.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # or pygame greets on stdout
