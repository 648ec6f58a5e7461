"""A file that is open: its text here, and what is known of it in the storage."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

from haski.files import MAP, PROGRAM, UNDECODED, FileKind, decode
from haski.language.vocabulary import COMMENT
from haski.messages import HaskiError, Source, Text, error
from haski.workspace.buffer import Buffer
from haski.workspace.storage import Stamp, Storage

NEW_MAP = "S(10,8)\nR(0,0,1)\n"


class Version(NamedTuple):
    """What a file held at some time."""

    data: bytes
    text: str
    stamp: Stamp


class Document:
    def __init__(
        self, storage: Storage, path: PurePath, kind: FileKind, starter: str = "", *, named: bool = True
    ) -> None:
        """Open a file, or begin with the starter if there is none. Unless `named`, the path is only a proposal."""
        self.storage, self.path, self.kind, self.named = storage, path, kind, named
        self._saved = self._read() if named and storage.stamp(path) else Version(b"", starter, None)
        self.buffer = Buffer(self._saved.text, self.name)
        if not self.exists:
            self.buffer.move(len(starter.rstrip()))  # where a beginner goes on writing
        self._orphaned = False  # its file has vanished or become unreadable, so the text exists only here
        self.undecoded = _is_undecoded(self._saved)  # saving would lose bytes that could not be read

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def modified(self) -> bool:
        return self._orphaned or self.buffer.text != self._saved.text

    @property
    def exists(self) -> bool:
        return self._saved.stamp is not None

    @property
    def needs_saving(self) -> bool:
        return self.modified or (self.named and not self.exists)

    def save(self, path: PurePath | None = None) -> None:
        """Save as UTF-8, with the line ends that the file had. Raises a `HaskiError` if it cannot."""
        path, text = path or self.path, self.buffer.text
        data = (text.replace("\n", "\r\n") if b"\r" in self._saved.data else text).encode()
        self.kind.check_size(str(path), len(data))
        self.storage.write(path, data)
        if path.name != self.name:
            self.buffer.source = Source(path.name, text)
        self.path, self.named = path, True
        self.adopt(Version(data, text, self.storage.stamp(path)))

    def begin_with(self, starter: str) -> None:
        """In place of an untouched one. Where there is no file yet, that is no reason to make one."""
        self.buffer.set_text(starter)
        self.buffer.move(len(starter.rstrip()))
        if not (self.exists or self._orphaned):
            self._saved = self._saved._replace(text=starter)

    def look_outside(self) -> Version | None:
        """What another program has saved here, if it differs. Raises, once, if the file is gone or unreadable."""
        stamp = self.storage.stamp(self.path)
        if not self.named or stamp == self._saved.stamp:
            return None
        try:
            if not stamp:
                raise HaskiError(error("missing-file", self.name, Text("This file was deleted or moved.")))
            theirs = self._read()
        except HaskiError:
            self._saved, self._orphaned, self.undecoded = self._saved._replace(stamp=stamp), True, bool(stamp)
            raise
        if self._orphaned and self.buffer.text == self._saved.text:  # some editors delete a file to save it
            self._orphaned = False
        if theirs.text not in (self._saved.text, self.buffer.text):
            return theirs
        self.adopt(theirs, keep_text=True)
        return None

    def adopt(self, version: Version, keep_text: bool = False) -> None:
        """Take note that the file holds this version, and show it. That can be undone like any edit."""
        self._saved, self._orphaned, self.undecoded = version, False, _is_undecoded(version)
        if not keep_text and version.text != self.buffer.text:
            self.buffer.set_text(version.text)

    def _read(self) -> Version:
        stamp = self.storage.stamp(self.path)  # first, so that a change during the reading is noticed later
        data = self.storage.read(self.path, self.kind)
        return Version(data, decode(str(self.path), data, self.kind).text, stamp)


def open_map(storage: Storage, path: PurePath, named: bool = True) -> Document:
    return Document(storage, path, MAP, NEW_MAP, named=named)


def open_program(storage: Storage, path: PurePath, named: bool = True) -> Document:
    return Document(storage, path, PROGRAM, new_program(), named=named)


def new_program() -> str:
    """Worded here, since from now on it is the person's own text."""
    remark = Text("F1 lists all the words.")
    return f"{COMMENT} {remark}\nmain = go_forward\n"


def _is_undecoded(version: Version) -> bool:
    return version.text.count(UNDECODED) > version.data.count(UNDECODED.encode())


class Pause:
    """Tells how long the texts of some documents have been left alone."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._seen: list[Source] = []

    def pass_time(self, seconds: float, documents: Iterable[Document]) -> None:
        sources = [document.buffer.source for document in documents]
        self.seconds, self._seen = self.seconds + seconds if sources == self._seen else 0, sources
