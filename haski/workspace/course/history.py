"""The earlier versions of a task's programs, in one file of the work folder."""

from contextlib import suppress
from pathlib import PurePath
from typing import Literal

import msgspec

from haski.files import MB, FileKind
from haski.messages import HaskiError, Text
from haski.workspace.storage import Stamp, Storage, unused_name

MOST_VERSIONS, MOST_CHARACTERS = 50, 500_000  # of one task. The oldest go first, but never the last that passed
HISTORY = FileKind(Text("a list of earlier versions"), Text("I can't find the earlier versions."), 16 * MB)

Texts = dict[str, str]  # by the names of a task's files
VersionState = Literal["passed", "failed", "unchecked", "brought"]  # the last: from a zip or another folder


class EarlierVersion(msgspec.Struct):
    texts: Texts
    outcome: VersionState


class Record(msgspec.Struct):
    format: Literal[1]
    versions: list[EarlierVersion] = []  # the oldest first
    passed: Texts | None = None  # the last that did, with or without a press of Check

    def add(self, texts: Texts, outcome: VersionState) -> None:
        """A text that is there already moves to the end, and keeps what a check has said of it."""
        same = next((version for version in self.versions if version.texts == texts), None)
        others = [version for version in self.versions if version is not same]
        kept = [same if same and outcome not in ("passed", "failed") else EarlierVersion(texts, outcome)]
        room = MOST_CHARACTERS - _size(texts)
        while others and len(kept) < MOST_VERSIONS and (room := room - _size(others[-1].texts)) >= 0:
            kept.append(others.pop())
        self.versions = kept[::-1]


def decoded_record(data: bytes) -> Record | None:
    """None if it is damaged, or is of a later format."""
    with suppress(ValueError, RecursionError):
        return msgspec.json.decode(data, type=Record)
    return None


class History:
    """Where the folder refuses it, it lasts while Haski is open. The programs' own troubles say so."""

    def __init__(self, storage: Storage, path: PurePath) -> None:
        self._storage, self._path = storage, path
        self.record = Record(1)
        self.stamp: Stamp = None
        self.unreadable = False
        self.read_again()

    def read_again(self) -> None:
        """If the file has changed: another window may be open on the same folder."""
        stamp = self._storage.stamp(self._path)
        if stamp != self.stamp:
            record = None
            with suppress(HaskiError):
                record = decoded_record(self._storage.read(self._path, HISTORY))
            self.record, self.stamp, self.unreadable = record or Record(1), stamp, bool(stamp and not record)

    def add(self, texts: Texts, outcome: VersionState) -> None:
        self.read_again()
        self.record.add(texts, outcome)
        self._write()

    def note_passed(self, texts: Texts) -> None:
        self.read_again()
        if texts != self.record.passed:
            self.record.passed = texts
            self._write()

    def _write(self) -> None:
        storage, path = self._storage, self._path
        with suppress(HaskiError):
            if self.unreadable:
                storage.rename(path, unused_name(storage, path.with_suffix(".old")))
                self.stamp, self.unreadable = None, False
            storage.make_folder(path.parent)
            storage.write(path, msgspec.json.encode(self.record))
            self.stamp = storage.stamp(path)


def _size(texts: Texts) -> int:
    return sum(map(len, texts.values()))
