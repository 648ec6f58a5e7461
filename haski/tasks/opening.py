"""What a name on the command line stands for: a task or a course, in a folder, in a zip, or started earlier."""

import atexit
import os
import shutil
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from haski.files import FilePath, read_bytes
from haski.messages import Diagnostic, HaskiError, Text, error, system_reason, warning
from haski.tasks.course import COURSE, COURSE_FILE, course_names, find_task
from haski.tasks.file_names import without_copy_number
from haski.tasks.keys import did_you_mean, listed
from haski.tasks.started import started_task
from haski.tasks.task_folders import Contents, innermost, is_task, is_zip, one_task, read_contents

BUNDLED = "course"  # the name of the course that comes with Haski


def open_tasks(given: FilePath) -> Contents:
    """As `read_contents`, but it may be a zip too, or a task within one, as in `week3.zip/sweep`."""
    path = Path(given)
    if is_zip(path):
        return read_contents(_unpacked(path))
    if not is_zip(path.parent):
        return read_contents(path)
    folders = {folder.name: folder for folder in open_tasks(path.parent).folders}
    if path.name not in folders:
        advice = did_you_mean(path.name, folders) or Text("Its tasks are {tasks}.", tasks=listed(folders))
        problem = Text("There is no task `{name}` in this zip.", name=path.name)
        raise HaskiError(error("not-a-task", str(path.parent), problem, advice))
    return one_task(folders[path.name])


def tasks_named(name: str) -> tuple[Contents, list[Path]]:
    """Also by the name of a course task, or as `course`. The folders are as near to `name` as may be, for messages."""
    path = Path(name)
    if name == BUNDLED and not os.path.lexists(path):
        path = COURSE
    elif not (is_zip(path) or is_zip(path.parent) or _is_course(path)):
        return one_task(folder := find_task(name)), [folder]
    contents = open_tasks(path)
    is_direct = os.path.realpath(path) == str(contents.origin)
    return contents, [path / task for task in contents.course.names] if is_direct else contents.folders


def task_meant(name: FilePath, programs: Sequence[FilePath] = ()) -> tuple[Path, list[Diagnostic]]:
    """The folder of the one task that these programs are checked on, and a note if that could have been another."""
    path, notes = Path(name), []
    if not is_task(path) and (started := _started(os.fspath(name), programs)):
        path = started
        if os.fspath(name).lower() in course_names():
            told = Text("I take the task that was started here, `{task}`, and not the course's.", task=str(path))
            notes.append(warning("started-task", None, told))
    if not (is_zip(path) or is_zip(path.parent)):
        return find_task(path if path != Path(name) else name), notes
    first, *others = open_tasks(path).folders
    if others:
        advice = Text("Name one of them, such as `{task}`.", task=str(path / first.name))
        raise HaskiError(error("not-a-task", str(path), Text("This zip holds several tasks."), advice))
    return first, notes


def lasting_path(name: str, folder: Path) -> Path:
    """Where a later command finds this task of `name` again. What was unpacked is gone by then."""
    path = Path(name)
    return path / folder.name if is_zip(path) else path if is_zip(path.parent) else folder


def _started(name: str, programs: Iterable[FilePath]) -> Path | None:
    homes = [*(Path(path) if os.path.isdir(path) else Path(path).parent for path in programs), Path()]
    for home in dict.fromkeys(homes):
        if not (path := started_task(home, name)):
            continue
        # Work that was handed in must not be able to put a task of its own in the place of the course's.
        if name.lower() in course_names() and home.resolve() != Path.cwd().resolve():
            problem = Text("`{name}` may be the course's task, or another that was started in this folder.", name=name)
            advice = Text(
                "Name the one that you mean: `{own}` or `{other}`.", own=str(find_task(name)), other=str(path)
            )
            raise HaskiError(error("not-a-task", str(home), problem, advice))
        if not (is_task(path) or is_zip(path.parent)):
            problem = Text("`{name}` was started from `{task}`, which is gone.", name=name, task=str(path))
            advice = Text("Name the task where it is now. Starting it again from there keeps your files.")
            raise HaskiError(error("not-a-task", None, problem, advice))
        return path
    return None


def _is_course(path: Path) -> bool:
    """`gold/gold`, as unpacking on Windows leaves a task, is none."""
    if path.name.lower().removesuffix(".txt") == COURSE_FILE:
        return os.path.isfile(path)
    if not os.path.isdir(path) or is_task(path) or is_task(path / path.name):
        return False
    try:
        return any(is_task(inner) for folder in (path, innermost(path)) for inner in folder.iterdir())
    except OSError:
        return False


def _unpacked(path: Path) -> Path:
    from haski.tasks.task_zip import ANY_ZIP

    return _unpacking(str(path), read_bytes(path, ANY_ZIP))


@lru_cache(maxsize=1)
def _unpacking(name: str, data: bytes) -> Path:
    """Into a folder that lasts as long as this process. It has the zip's name in its path, for messages."""
    from tempfile import mkdtemp

    from haski.tasks.task_zip import task_files

    files, zip_name = task_files(name, data), Path(name).name
    try:
        atexit.register(shutil.rmtree, temporary := mkdtemp(prefix="haski-"), ignore_errors=True)
        top = Path(temporary, zip_name, without_copy_number(zip_name).strip(". ") or BUNDLED)
        for folder in {(top / path).parent for path in files}:
            folder.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            (top / path).write_bytes(content)
    except OSError as failure:
        problem = Text("I can't unpack this zip: {reason}.", reason=system_reason(failure))
        raise HaskiError(error("cannot-save", name, problem, Text("Unpack it, and open that folder."))) from None
    folder = innermost(top)
    if not is_task(folder) and not any(map(is_task, folder.iterdir())):
        advice = Text("Unpack it, and open one of its folders.")
        raise HaskiError(error("bad-zip", name, Text("The tasks in this zip lie in several folders."), advice))
    return folder
