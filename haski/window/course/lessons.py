"""The tasks that the window offers: those of the course, or a teacher's own."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from haski.diagnostics import Diagnostic, HaskiError, error
from haski.tasks.course import COURSE, TASK_FILE, course_folders
from haski.tasks.loading import load_task, read_outline
from haski.tasks.task import Outline, Task


class Lesson:
    """A task whose outline is read at once, and whose worlds are made later."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.outline: Outline | None = None
        self.task: Task | None = None
        self.fault: Diagnostic | None = None  # of the task. Show only its message: the rest may quote a hidden world
        self._loading = Lock()
        try:
            self.outline = read_outline(folder)
        except HaskiError as problem:
            self.fault = problem.diagnostics[0]

    @property
    def title(self) -> str:
        return self.outline.title if self.outline else self.folder.name

    def load(self) -> None:
        """Make the worlds, unless that is done. Any thread may ask."""
        with self._loading:
            if not (self.task or self.fault):
                try:
                    self.task = load_task(self.folder)
                except HaskiError as problem:
                    self.fault = problem.diagnostics[0]


@dataclass(frozen=True)
class Shelf:
    title: str
    lessons: list[Lesson]
    origin: Path | None = None  # of a teacher's tasks


def course_shelf() -> Shelf:
    return Shelf("The course", [*map(Lesson, course_folders())])


def teachers_shelf(path: Path) -> Shelf:
    """`path` is a task's folder, its task.toml, or a folder of tasks."""
    folder = Path(os.path.realpath(path.parent if path.name.lower() == TASK_FILE else path))
    if is_task(folder):
        return Shelf(folder.name, [Lesson(folder)], folder)
    if not os.path.isdir(folder):
        if os.path.isfile(folder):
            hint = "A task is a folder. If it came as a zip file, unpack that first."
            raise HaskiError(error(str(path), "This file is not a task.", hint))
        raise HaskiError(error(str(path), "I can't find this folder of tasks."))
    try:
        found = sorted(filter(is_task, folder.iterdir()), key=_counting_order)
    except OSError as failure:
        raise HaskiError(error(str(path), f"I can't look into this folder: {failure.strerror}.")) from None
    if not found:
        hint = f"A task is a folder with a file `{TASK_FILE}` in it. Choose that folder, or the one above it."
        raise HaskiError(error(str(path), "There is no task in this folder.", hint))
    return Shelf(folder.name, [*map(Lesson, found)], folder)


def is_of_course(task: Outline) -> bool:
    return task.folder.parent == COURSE


def is_task(folder: Path) -> bool:
    return os.path.isfile(folder / TASK_FILE)


def _counting_order(folder: Path) -> str:
    """`week-2` comes before `week-10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), folder.name.casefold())
