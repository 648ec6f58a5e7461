"""The tasks in a folder that a teacher hands out."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from haski.files import FilePath
from haski.messages import Diagnostic, HaskiError, Text, error, system_reason, warning
from haski.tasks.course import COURSE_FILE
from haski.tasks.course_file import Chapter, CourseFile, read_course_file
from haski.tasks.file_names import is_backup
from haski.tasks.task import SOLUTION_FILE, STATEMENT_FILE, TASK_FILE

_MOST_NESTED = 3  # folders around a course, of which each unpacking and packing adds one
_OF_A_TASK = (TASK_FILE, STATEMENT_FILE, SOLUTION_FILE)


class Contents(NamedTuple):
    """A course, or a single task that stands for one."""

    origin: Path  # the folder of them all, or that of the only one
    course: CourseFile  # with a title and tasks, even if no file gives them
    folders: list[Path]
    warnings: Sequence[Diagnostic] = ()  # about what is left out, for the teacher

    @property
    def is_one_task(self) -> bool:
        return self.folders == [self.origin]


def read_contents(given: FilePath) -> Contents:
    """`given` is a task's folder or a course's, or the task.toml or course.toml in it."""
    name, path = os.fspath(given), Path(given)
    if os.path.isfile(path) and (path.name.lower() == TASK_FILE or _is_course_file(path)):
        path = path.parent
    if os.path.isfile(path):
        advice = Text("Tasks come as a folder, or as a zip of one.")
        raise HaskiError(error("not-a-task", name, Text("This file is not a task."), advice))
    if not os.path.isdir(path):
        raise HaskiError(error("missing-file", name, Text("I can't find this folder of tasks.")))
    try:
        return one_task(path) if is_task(path) else _course(path)
    except OSError as failure:
        problem = Text("I can't look into this folder: {why}.", why=system_reason(failure))
        raise HaskiError(error("cannot-read", name, problem)) from None


def one_task(folder: Path) -> Contents:
    origin = Path(os.path.realpath(folder))
    return Contents(origin, CourseFile(origin.name, (Chapter("", (origin.name,)),)), [origin])


def is_task(folder: Path) -> bool:
    return os.path.isfile(folder / TASK_FILE)


def is_zip(path: Path) -> bool:
    """By its name, so that one that is missing or damaged is told as a zip."""
    return path.suffix.lower() == ".zip" and not os.path.isdir(path)


def innermost(folder: Path) -> Path:
    """Without the folders around it that hold nothing else, such as Windows makes in unpacking."""
    for _ in range(_MOST_NESTED):
        inside = _entries(folder)
        if len(inside) != 1 or not inside[0].is_dir():
            break
        folder = inside[0]
    return folder


def _course(given: Path) -> Contents:
    folder = given if any(map(is_task, _entries(given))) else innermost(given)
    if is_task(folder):
        return one_task(folder)
    origin, entries = Path(os.path.realpath(folder)), _entries(folder)
    found = [task.name for task in entries if is_task(task)]
    if not found:
        advice = Text("A task is a folder with a file `task.toml` in it. Choose that folder, or the one above it.")
        raise HaskiError(error("not-a-task", str(given), Text("There is no task in this folder."), advice))
    file = next(filter(_is_course_file, entries), None)
    title, chapters, teaches = read_course_file(file, found) if file else CourseFile("", ())
    course = CourseFile(title or origin.name, chapters or (Chapter("", tuple(found)),), teaches)
    return Contents(origin, course, [origin / task for task in course.names], [*_left_out(entries, course.names)])


def _left_out(entries: Sequence[Path], names: Sequence[str]) -> Iterator[Diagnostic]:
    for path in (path for path in entries if path.name not in names):
        if is_task(path):
            problem = Text("This task is left out, since `course.toml` does not name it.")
            yield warning("left-out", str(path), problem, Text("If it is meant to be in, add it to `tasks` there."))
        elif path.is_dir() and any(file.name.lower().removesuffix(".txt") in _OF_A_TASK for file in path.glob("*.*")):
            problem = Text("This folder is left out, since it has no `task.toml`.")
            advice = Text("Check that file's name. Windows shows all of it only with View > File name extensions.")
            yield warning("left-out", str(path), problem, advice)


def _entries(folder: Path) -> list[Path]:
    return sorted((path for path in folder.iterdir() if not is_backup((path.name,))), key=_counting_order)


def _is_course_file(path: Path) -> bool:
    """Even in other capitals, or with the `.txt` that Notepad adds."""
    return path.name.lower().removesuffix(".txt") == COURSE_FILE


def _counting_order(path: Path) -> tuple[str, str]:
    """`week-2` comes before `week-10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.name.casefold()), path.name
