"""Bringing work into a work folder, so that neither side is lost."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePath, PurePosixPath

import msgspec

from haski.files import MAP, UNDECODED, decode
from haski.messages import HaskiError, Text, error
from haski.tasks.slices import Sliced
from haski.tasks.task import Outline
from haski.tasks.work_zip import MANIFEST, OWN_FOLDER, Work
from haski.workspace.course.history import HISTORY, MOST_VERSIONS, History, Record, VersionState, decoded_record
from haski.workspace.course.packing import carried_together, digest, is_work, own_manifest
from haski.workspace.course.playground import OPEN_FILES, remembered_names
from haski.workspace.course.work_folder import VERSIONS, WorkFolder, history_name
from haski.workspace.storage import unused_name


@dataclass
class Merged:
    """What became of the files that differed from the folder's."""

    taken: list[str] = field(default_factory=list)  # they were new, or had been carried on from the folder's
    older: list[str] = field(default_factory=list)  # the folder's had been carried on from them
    copies: list[str] = field(default_factory=list)  # both had changed, so they lie beside the folder's, by these names
    left_out: list[str] = field(default_factory=list)  # they are neither programs nor maps


def merging(folder: WorkFolder, tasks: Sequence[Outline], work: Work) -> Sliced[Merged]:
    """All of it, or an error and nothing. Whatever is replaced or passed over becomes an earlier version."""
    plan = _Plan(folder, tasks, work)
    for name, data in work.files.items():
        if name.startswith(VERSIONS) and name.endswith(".json") and (record := decoded_record(data)):
            plan.add_record(name, record)
            yield
    for name, data in work.files.items():
        if not name.startswith(f"{OWN_FOLDER}/"):
            plan.add_file(name, data)
            yield
    yield from _writing(folder, plan.writes())
    return plan.merged


class _Plan:
    def __init__(self, folder: WorkFolder, tasks: Sequence[Outline], work: Work) -> None:
        self._folder, self._storage, self._work, self._manifest = folder, folder.storage, work, own_manifest(folder)
        self.merged = Merged()
        self._records: dict[str, Record] = {}
        self._files: dict[PurePath, bytes] = {}
        self._starters: dict[str, set[str]] = {}
        self._first_names: dict[str, str] = {}  # for each of a task's files, the one that its history is named after
        for task in tasks:
            names = folder.names(task)
            self._starters |= zip(names, map(task.starters_for, task.files), strict=True)
            self._first_names |= dict.fromkeys(names, names[0])

    def add_record(self, name: str, theirs: Record) -> None:
        record = self._record(name)
        room = max(MOST_VERSIONS // 2, MOST_VERSIONS - len(record.versions))  # past the limit, each side gets half
        for version in [one for one in theirs.versions[-MOST_VERSIONS:] if one not in record.versions][-room:]:
            record.add(version.texts, version.outcome)
        if record.passed and theirs.passed and record.passed != theirs.passed:
            record.add(record.passed, "passed")
            record.add(theirs.passed, "passed")
        record.passed = record.passed or theirs.passed

    def add_file(self, name: str, theirs: bytes) -> None:
        path, merged = self._folder.path / name, self.merged
        if not is_work(name, list(self._starters)) or len(theirs) > MAP.most_bytes:
            merged.left_out += [name] * (not path.name.startswith("."))
            return
        seen_here, seen_there = self._manifest.carried.get(name, []), self._work.manifest.carried.get(name, [])
        self._manifest.carried[name] = carried_together(seen_here, seen_there, [digest(theirs)])
        mine = self._read(path)
        if mine is not None and digest(mine) == digest(theirs):
            return
        my_text, starters = _text(mine), self._starters.get(name, set())
        they_came_later = my_text is not None and digest(mine or b"") in seen_there and digest(theirs) not in seen_here
        i_came_later = digest(theirs) in seen_here and mine is not None and digest(mine) not in seen_there
        if not self._storage.exists(path) or they_came_later or my_text in starters:
            self._files[path] = theirs
            merged.taken.append(name)
            self._keep(name, my_text, "unchecked")
        elif _text(theirs) is not None and (i_came_later or _text(theirs) in starters):
            merged.older.append(name)
            self._keep(name, _text(theirs), "brought")
        else:
            copy = path.with_stem(f"{path.stem}-brought")
            copy = copy if self._read(copy) == theirs else self._unused(copy)
            self._files[copy] = theirs
            merged.copies.append(copy.relative_to(self._folder.path).as_posix())
            self._keep(name, _text(theirs), "brought")

    def writes(self) -> dict[PurePath, bytes]:
        """In an order in which nothing is lost if Haski is closed on the way."""
        folder, manifest, open_files = self._folder.path, self._manifest, self._work.files.get(OPEN_FILES, b"")
        manifest.student = manifest.student or self._work.manifest.student
        writes = {folder / name: msgspec.json.encode(record) for name, record in self._records.items()} | self._files
        names = remembered_names(open_files)
        if names and set(names) <= self._work.files.keys() and not self._storage.exists(folder / OPEN_FILES):
            writes[folder / OPEN_FILES] = open_files
        return writes | {folder / MANIFEST: msgspec.json.encode(manifest)}

    def _record(self, name: str) -> Record:
        if name not in self._records:
            history = History(self._storage, path := self._folder.path / name)
            self._records[name] = history.record
            if history.unreadable:
                self._files[self._unused(path.with_suffix(".old"))] = self._storage.read(path, HISTORY)
        return self._records[name]

    def _keep(self, name: str, text: str | None, outcome: VersionState) -> None:
        if text is not None and text not in self._starters.get(name, ()):
            record = self._record(history_name(self._first_names.get(name, name)))
            record.add({PurePosixPath(name).name: text}, outcome)

    def _read(self, path: PurePath) -> bytes | None:
        with suppress(HaskiError):
            return self._storage.read(path, MAP) if self._storage.exists(path) else None
        return None

    def _unused(self, path: PurePath) -> PurePath:
        """Not by the folder, and not by a file that is yet to come."""
        coming = {str(self._folder.path / name).casefold() for name in self._work.files}
        while str(path := unused_name(self._storage, path)).casefold() in coming:
            path = path.with_stem(f"{path.stem}-2")
        return path


def _text(data: bytes | None) -> str | None:
    """None unless an earlier version could hold all of it."""
    with suppress(HaskiError):
        if data is not None and UNDECODED not in (text := decode("", data, MAP).text):
            return text
    return None


def _writing(folder: WorkFolder, writes: dict[PurePath, bytes]) -> Sliced[None]:
    storage = folder.storage
    for path in writes:
        if not storage.resolved(path).is_relative_to(storage.resolved(folder.path)):
            problem = Text("This is a link that leads out of your folder, so I won't write to it.")
            raise HaskiError(error("cannot-save", str(path), problem))
    replaced: dict[PurePath, bytes | None] = {}
    try:
        for path, data in writes.items():
            old = storage.read(path, HISTORY) if storage.exists(path) else None
            if old != data:
                storage.make_folder(path.parent)
                storage.write(path, data)
                replaced[path] = old
            yield
    except HaskiError:
        for path, old in reversed(replaced.items()):
            storage.remove(path) if old is None else storage.write(path, old)
        raise
