"""Haski from a desktop icon. There is no terminal, so nothing here may print."""

import os
import sys
from pathlib import Path

from haski.messages import HaskiError
from haski.tasks.course import TASK_FILE
from haski.window.course.screen import CourseScreen, blank_studio
from haski.window.kit.screen import Screen
from haski.window.kit.shell import Shell
from haski.workspace.questions import failure


def main() -> None:
    """Open the course, or whatever was dropped on the icon: maps and programs, or a teacher's tasks."""
    shell, paths = Shell(), [*map(Path, sys.argv[1:])]
    screen = _screen_for(shell, paths)
    for path in paths:
        try:
            screen.drop(path)
        except HaskiError as problem:
            shell.saver.dialogs.ask(failure(problem))
    shell.run(screen)


def _screen_for(shell: Shell, paths: list[Path]) -> Screen:
    if not paths or any(os.path.isdir(path) or path.name.lower() == TASK_FILE for path in paths):
        return CourseScreen(shell)
    studio = blank_studio(shell, Path.home())
    studio.model.set_building(False)
    return studio
