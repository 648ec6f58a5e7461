"""The tasks in a folder that a teacher hands out."""

import os
import re
from pathlib import Path

from haski.files import FilePath
from haski.messages import HaskiError, Text, error
from haski.tasks.task import TASK_FILE


def task_folders(given: FilePath) -> tuple[Path, list[Path]]:
    """The folder that is meant, and its tasks. `given` is a task's folder, its task.toml, or a folder of tasks."""
    name, path = os.fspath(given), Path(given)
    folder = Path(os.path.realpath(path.parent if path.name.lower() == TASK_FILE else path))
    if is_task(folder):
        return folder, [folder]
    if os.path.isfile(folder):
        advice = Text("A task is a folder. If it came as a zip file, unpack that first.")
        raise HaskiError(error("not-a-task", name, Text("This file is not a task."), advice))
    if not os.path.isdir(folder):
        raise HaskiError(error("missing-file", name, Text("I can't find this folder of tasks.")))
    try:
        found = sorted(filter(is_task, folder.iterdir()), key=_counting_order)
    except OSError as failure:
        problem = Text("I can't look into this folder: {why}.", why=failure.strerror)
        raise HaskiError(error("cannot-read", name, problem)) from None
    if not found:
        advice = Text("A task is a folder with a file `task.toml` in it. Choose that folder, or the one above it.")
        raise HaskiError(error("not-a-task", name, Text("There is no task in this folder."), advice))
    return folder, found


def is_task(folder: Path) -> bool:
    return os.path.isfile(folder / TASK_FILE)


def _counting_order(folder: Path) -> str:
    """`week-2` comes before `week-10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), folder.name.casefold())
