"""The window, and how its parts fit.

A `kit.shell.Shell` owns the window and the event loop, and hosts one `kit.screen.Screen`:

    shell = Shell()
    shell.run(MyScreen(shell))

The shell gives every screen its header, themes, tooltips, F1, dialogs (`shell.open(Question(…))`, from `kit.dialogs`
and `kit.chooser`), notices (`shell.notify`), settings, and the safety of its `documents` (`shell.saver`).

No tree of widgets is kept. A screen draws itself afresh from its state onto a `kit.ui.Ui` whenever something has
happened, and what it draws (`kit.widgets`, `kit.prose`) leaves `Spot`s there that the mouse can use. Its `actions` are
its key table, its buttons and its page of F1. State and drawing are kept apart:

    state                          drawn by
    kit.playback.Playback          kit.transport.Transport, over any number of steps
    drawing.scene.Scene            kit.board_panel.BoardPanel, with zoom, hover, clicks and extra buttons
    documents.Document, buffer     editor.panel.EditorPanel
    debugger.state.Debugger        the other panels of `debugger`
    builder.state.Builder          builder.panel, the world editor

A `project.Project` is programs and a world, checked again after every change. A `workbench.Workbench` is the editor and
the debugger on a project. It is a screen that draws into any box from about 700 × 480, so another screen can hold one
and pass its own calls on; `workbench.show(world, goal)` changes the world, and `workbench.notes` adds messages.
`studio.Studio` is a workbench with files to open and save, and the world editor. `opening` has the ways in.
"""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # or pygame greets on stdout
