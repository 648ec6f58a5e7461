"""The tasks in a folder that a teacher hands out."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from haski.files import FilePath
from haski.messages import HaskiError, Text, error
from haski.tasks.course import COURSE_FILE
from haski.tasks.course_file import Chapter, CourseFile, read_course_file
from haski.tasks.task import TASK_FILE


class Contents(NamedTuple):
    """A course, or a single task that stands for one."""

    origin: Path  # the folder of them all, or that of the only one
    course: CourseFile  # with a title and tasks, even if no file gives them
    folders: list[Path]


def read_contents(given: FilePath) -> Contents:
    """`given` is a task's folder or a course's, or the task.toml or course.toml in it."""
    name, path = os.fspath(given), Path(given)
    path = path.parent if path.name.lower() in (TASK_FILE, COURSE_FILE) and os.path.isfile(path) else path
    folder = Path(os.path.realpath(path))
    if is_task(folder):
        return Contents(folder, CourseFile(folder.name, (Chapter("", (folder.name,)),)), [folder])
    if os.path.isfile(folder):
        advice = Text("A task is a folder. If it came as a zip file, unpack that first.")
        raise HaskiError(error("not-a-task", name, Text("This file is not a task."), advice))
    if not os.path.isdir(folder):
        raise HaskiError(error("missing-file", name, Text("I can't find this folder of tasks.")))
    try:
        found = [task.name for task in sorted(filter(is_task, folder.iterdir()), key=_counting_order)]
    except OSError as failure:
        problem = Text("I can't look into this folder: {why}.", why=failure.strerror)
        raise HaskiError(error("cannot-read", name, problem)) from None
    if not found:
        advice = Text("A task is a folder with a file `task.toml` in it. Choose that folder, or the one above it.")
        raise HaskiError(error("not-a-task", name, Text("There is no task in this folder."), advice))
    file = path / COURSE_FILE
    title, chapters, teaches = read_course_file(file, found) if os.path.isfile(file) else CourseFile("", ())
    course = CourseFile(title or folder.name, chapters or (Chapter("", tuple(found)),), teaches)
    return Contents(folder, course, [folder / task for task in course.names])


def task_folders(given: FilePath) -> tuple[Path, list[Path]]:
    contents = read_contents(given)
    return contents.origin, contents.folders


def is_task(folder: Path) -> bool:
    return os.path.isfile(folder / TASK_FILE)


def _counting_order(folder: Path) -> str:
    """`week-2` comes before `week-10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), folder.name.casefold())
