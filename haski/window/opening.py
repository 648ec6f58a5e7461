"""The ways into the window. Each returns once it is closed. Importing this does not import pygame."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from haski.engine.result import Result
from haski.engine.run import DEFAULT_MAX_TICKS
from haski.files import FilePath
from haski.tasks.goals import Goal
from haski.window.disk import DISK
from haski.workspace.documents import Document, open_map, open_program
from haski.workspace.project import Project
from haski.world.model import World

if TYPE_CHECKING:
    from haski.workspace.course.lessons import TaskList


def has_display() -> bool:
    """Without one SDL does not fail, but picks a driver that shows nothing."""
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return False
    import pygame

    from haski.window.kit.display import start_video

    try:
        start_video()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("dummy", "offscreen")


def open_course(folder: Path | None = None, tasks: "TaskList | None" = None, *, playground: bool = False) -> None:
    from haski.window.course.screen import CourseScreen
    from haski.window.kit.shell import Shell

    screen = CourseScreen(shell := Shell(), folder, tasks)
    if playground:
        screen.course.enter_playground()
    shell.run(screen)


def open_files(
    map_path: FilePath,
    program_paths: Sequence[FilePath],
    *,
    playing: bool = False,
    strict: bool = False,
    max_ticks: int = DEFAULT_MAX_TICKS,
    seed: int = 0,
) -> Result | None:
    """The result is that of the run last shown, if it had been computed to its end.

    A file that does not exist is created at the first save. Without programs, the map's namesake is opened.
    """
    world = open_map(DISK, Path(map_path).absolute())
    namesake = Path(world.path).with_suffix(".rob")
    programs = _programs(program_paths) or [open_program(DISK, namesake, named=namesake.is_file())]
    return show(Project(programs, world, strict=strict, max_ticks=max_ticks, seed=seed), playing)


def open_world(
    world: World,
    program_paths: Sequence[FilePath],
    *,
    goal: Goal | None = None,
    strict: bool = False,
    max_ticks: int = DEFAULT_MAX_TICKS,
) -> Result | None:
    """Play programs on a world that has no file, with the goal shown faintly."""
    programs = _programs(program_paths)
    return show(Project(programs, world=world, goal=goal, strict=strict, max_ticks=max_ticks), True)


def show(project: Project, playing: bool = False) -> Result | None:
    from haski.window.kit.shell import Shell
    from haski.window.studio import StudioScreen
    from haski.workspace.studio import Studio

    shell = Shell()
    studio = Studio(shell.saver, project, playing)
    shell.run(StudioScreen(shell, studio))
    return studio.debugger.result


def _programs(paths: Sequence[FilePath]) -> list[Document]:
    """A file that is named twice is opened once."""
    opened = {os.path.realpath(path): open_program(DISK, Path(path).absolute()) for path in reversed(paths)}
    return [opened[os.path.realpath(path)] for path in paths]
