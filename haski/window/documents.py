"""A file that is open in the window: its text here, and what is known of it on the disk."""

import os
from pathlib import Path
from typing import NamedTuple

from haski.diagnostics import HaskiError, Source, error
from haski.files import MAP, PROGRAM, UNDECODED, FileKind, FilePath, decode, read_bytes, save
from haski.window.buffer import Buffer

NEW_MAP = "S(10,8)\nR(0,0,1)\n"
NEW_PROGRAM = "-- F1 lists all the words.\nmain = go_forward\n"

Stamp = tuple[int, ...] | None  # changes whenever the file does; None without a file


class Version(NamedTuple):
    """What a file held at some time."""

    data: bytes
    text: str
    stamp: Stamp


class Document:
    def __init__(self, path: FilePath, kind: FileKind, starter: str = "", *, named: bool = True) -> None:
        """Open a file, or begin with the starter if there is none. Unless `named`, the path is only a proposal."""
        self.path, self.kind, self.named = Path(path).absolute(), kind, named
        self._saved = self._read() if named and _stamp(self.path) else Version(b"", starter, None)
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

    def save(self, path: Path | None = None) -> None:
        """Save as UTF-8, with the line ends that the file had. Raises a `HaskiError` if it cannot."""
        path, text = path or self.path, self.buffer.text
        data = (text.replace("\n", "\r\n") if b"\r" in self._saved.data else text).encode()
        self.kind.check_size(str(path), len(data))
        save(path, data)
        if path.name != self.name:
            self.buffer.source = Source(path.name, text)
        self.path, self.named = path, True
        self.adopt(Version(data, text, _stamp(path)))

    def look_outside(self) -> Version | None:
        """What another program has saved here, if it differs. Raises, once, if the file is gone or unreadable."""
        stamp = _stamp(self.path)
        if not self.named or stamp == self._saved.stamp:
            return None
        try:
            if not stamp:
                raise HaskiError(error(self.name, "This file was deleted or moved."))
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
        stamp = _stamp(self.path)  # first, so that a change during the reading is noticed later
        data = read_bytes(self.path, self.kind)
        return Version(data, decode(os.fspath(self.path), data, self.kind).text, stamp)


def open_map(path: FilePath, named: bool = True) -> Document:
    return Document(path, MAP, NEW_MAP, named=named)


def open_program(path: FilePath, named: bool = True) -> Document:
    return Document(path, PROGRAM, NEW_PROGRAM, named=named)


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _is_undecoded(version: Version) -> bool:
    return version.text.count(UNDECODED) > version.data.count(UNDECODED.encode())
