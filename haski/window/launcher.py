"""Haski from a desktop icon. There is no terminal, so nothing here may print."""

import sys
from pathlib import Path

from haski.messages import HaskiError
from haski.messages.languages import speak
from haski.preferences import preferred_language
from haski.window.course.screen import CourseScreen
from haski.window.disk import DISK
from haski.window.kit.screen import Screen
from haski.window.kit.shell import Shell
from haski.window.studio import StudioScreen
from haski.workspace.documents import open_map, open_program
from haski.workspace.project import Project
from haski.workspace.questions import failure
from haski.workspace.studio import Studio


def main() -> None:
    """Open the course, or whatever was dropped on the icon: maps and programs, a zip of work, or a teacher's tasks."""
    speak(preferred_language())
    shell, paths = Shell(), [Path(argument).absolute() for argument in sys.argv[1:]]
    screen = _screen_for(shell, paths)
    for path in paths:
        try:
            screen.drop(path)
        except HaskiError as problem:
            shell.saver.dialogs.ask(failure(problem))
    shell.run(screen)


def _screen_for(shell: Shell, paths: list[Path]) -> Screen:
    if not paths or any(DISK.is_folder(path) or path.suffix.lower() in (".toml", ".zip") for path in paths):
        return CourseScreen(shell)
    program, world = (
        open_program(DISK, Path.home() / "program.rob", False),
        open_map(DISK, Path.home() / "world.map", False),
    )
    studio = Studio(shell.saver, Project([program], world))
    studio.set_building(False)
    return StudioScreen(shell, studio)
