"""Gathering all the work in a work folder."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import PurePath

from haski.files import MAP, PROGRAM_ENDINGS
from haski.messages import HaskiError
from haski.tasks.file_names import folded
from haski.tasks.slices import Sliced
from haski.tasks.task import TASK_FILE, Outline
from haski.tasks.work_zip import FORMAT, MANIFEST, Manifest, Work, is_portable, read_manifest
from haski.workspace.course.history import HISTORY
from haski.workspace.course.playground import OPEN_FILES, remembered_names
from haski.workspace.course.work_folder import WorkFolder, history_name
from haski.workspace.documents import Document

MOST_DIGESTS = 50  # of one file


def is_work(name: str, tasks_names: Sequence[str]) -> bool:
    """The work folder may be a home folder, so nothing else is taken from it or put into it."""
    if any(part.startswith(".") for part in name.split("/")):
        return False
    return name in tasks_names or name.lower().endswith((".map", *PROGRAM_ENDINGS))


def digest(data: bytes) -> str:
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def carried_together(*lists: Sequence[str]) -> list[str]:
    """Each digest once, at its last place."""
    return [*dict.fromkeys(one for digests in reversed(lists) for one in reversed(digests))][:MOST_DIGESTS][::-1]


def own_manifest(folder: WorkFolder) -> Manifest:
    with suppress(HaskiError):
        return read_manifest(MANIFEST, folder.storage.read(folder.path / MANIFEST, MAP))
    return Manifest(FORMAT)


def packing(
    folder: WorkFolder, tasks: Sequence[Outline], documents: Sequence[Document]
) -> Sliced[tuple[Work, list[str]]]:
    """The work, with the texts of `documents` that could not be saved, and the names of what had to be left out."""
    storage, manifest = folder.storage, own_manifest(folder)
    tasks_names = [name for task in tasks for name in folder.names(task)]
    unsaved = {
        document.path.relative_to(folder.path).as_posix(): document.buffer.text.encode()
        for document in documents
        if document.modified and document.path.is_relative_to(folder.path)
    }
    files: dict[str, bytes] = {}
    left_out: list[str] = []
    taken: set[str] = set()
    for name in dict.fromkeys([*tasks_names, *unsaved, *_listed(folder, folder.path)]):
        path, history = folder.path / name, history_name(name)
        if not is_work(name, tasks_names) or storage.is_folder(path):
            continue
        if name in unsaved or storage.exists(path):
            if folded(name) in taken and any(storage.stamp(folder.path / one) == storage.stamp(path) for one in files):
                continue  # the same file, on a disk that ignores capitals
            if is_portable(history) and folded(name) not in taken:
                with suppress(HaskiError):
                    files[name] = unsaved[name] if name in unsaved else storage.read(path, MAP)
                    manifest.carried[name] = carried_together(manifest.carried.get(name, ()), [digest(files[name])])
            taken.add(folded(name))
            left_out += [name] * (name not in files)
        if is_portable(history) and name not in left_out and storage.exists(folder.path / history):
            with suppress(HaskiError):
                files[history] = storage.read(folder.path / history, HISTORY)
        yield
    with suppress(HaskiError):
        if set(remembered_names(data := storage.read(folder.path / OPEN_FILES, MAP))) <= files.keys():
            files[OPEN_FILES] = data
    return Work(manifest, files), left_out


def _listed(folder: WorkFolder, within: PurePath) -> Iterator[str]:
    """The files of the folder, and of those directly in it, where the programs for a teacher's tasks are."""
    with suppress(HaskiError):
        names = folder.storage.names(within)
        for name in names if TASK_FILE not in names else ():
            if within == folder.path and not name.startswith(".") and folder.storage.is_folder(within / name):
                yield from _listed(folder, within / name)
            else:
                yield (within / name).relative_to(folder.path).as_posix()
