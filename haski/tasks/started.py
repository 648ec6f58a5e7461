"""Which teacher's task a name stands for, in a folder where `haski task start` has begun it."""

import os
from pathlib import Path

import msgspec

from haski.files import KB, FileKind, read_bytes, save
from haski.messages import HaskiError, Text, error
from haski.tasks.file_names import folded

STARTED_FILE = ".haski-started.json"
FORMAT = 1
_STARTED = FileKind(Text("a list of tasks"), Text("I can't find this list of tasks."), 256 * KB)


class _Started(msgspec.Struct):
    format: int
    tasks: dict[str, str]  # by name, the task's path. One within the folder counts from there, and so moves with it


def started_task(folder: Path, name: str) -> Path | None:
    path = _read(folder).get(folded(name))
    return folder / path if path else None


def remember_start(folder: Path, name: str, task: Path | None) -> None:
    """None stands for the task of the bundled course."""
    before = _read(folder)
    tasks = {other: path for other, path in before.items() if other != folded(name)}
    if task:
        here, there = folder.resolve(), task.resolve()
        tasks[folded(name)] = (there.relative_to(here) if there.is_relative_to(here) else there).as_posix()
    if tasks != before:
        save(folder / STARTED_FILE, msgspec.json.encode(_Started(FORMAT, tasks)))


def _read(folder: Path) -> dict[str, str]:
    if not os.path.isfile(file := folder / STARTED_FILE):
        return {}
    try:
        return msgspec.json.decode(read_bytes(file, _STARTED), type=_Started).tasks
    except (ValueError, RecursionError):
        problem = Text("This file is damaged, so I can't tell which tasks were started here.")
        advice = Text("Delete it, and use `haski task start` again. That keeps your programs.")
        raise HaskiError(error("cannot-read", str(file), problem, advice)) from None
