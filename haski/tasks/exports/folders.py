"""Writing a new task, or the files to start on one, without ever replacing a file."""

import os
from collections.abc import Mapping
from pathlib import Path

from haski.files import save
from haski.messages import HaskiError, Text, error, system_reason
from haski.tasks.demands import demands
from haski.tasks.task import Task
from haski.world.writing import map_text

Files = Mapping[str, str | bytes]  # by their paths within a folder, written with `/`


def start_files(task: Task) -> dict[str, str]:
    """The statement, a world to try things on, and the starters under the names that are to be handed in."""
    heading = "" if task.text.lstrip().startswith("# ") else f"# {task.title}\n\n"
    counts = "".join(f"- {sentence}\n" for sentence in demands(task))
    checked = Text("How it is checked")
    files = {f"{task.name}.md": f"{heading}{task.text.strip()}\n\n## {checked}\n\n{counts}"}
    if task.example:
        remark = Text("One of the worlds of: {title}", title=task.title)
        files[f"{task.name}.map"] = map_text(task.example.start, str(remark))
    return files | dict(zip(task.files, task.starters, strict=True))


def is_taken(path: Path, *, as_folder: bool) -> bool:
    """Only an empty folder may be in the place of a new folder, and nothing in that of a new file."""
    try:
        return os.path.lexists(path) and not (as_folder and path.is_dir() and not any(path.iterdir()))
    except OSError as failure:
        problem = Text("I can't look into this folder: {reason}.", reason=system_reason(failure))
        raise HaskiError(error("cannot-read", str(path), problem)) from None


def refuse_if_taken(path: Path, *, as_folder: bool) -> None:
    if is_taken(path, as_folder=as_folder):
        problem = Text("This exists already, and I won't overwrite it.")
        raise HaskiError(error("would-overwrite", str(path), problem, Text("Choose another name.")))


def add_files(folder: Path, files: Files) -> list[str]:
    """Write those that are not there yet, and return their names."""
    added = [name for name in files if not os.path.lexists(folder / name)]
    for name in added:
        make_folder((folder / name).parent)
        save(folder / name, files[name])
    return added


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as failure:
        problem = Text("I can't make this folder: {reason}.", reason=system_reason(failure))
        raise HaskiError(error("cannot-save", str(folder), problem)) from None
