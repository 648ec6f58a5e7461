"""Where a person's files are kept: a disk for the window, and whatever else another front end has."""

from collections.abc import Sequence
from itertools import count
from pathlib import PurePath
from typing import Protocol

from haski.files import FileKind

Stamp = tuple[int, ...] | None  # changes whenever the file does; None without a file


class Storage(Protocol):
    """Paths are absolute. Whatever fails raises a `HaskiError` that says why."""

    @property
    def spare_folders(self) -> Sequence[PurePath]:
        """For copies of work that its own folder refuses, the best first. They need not exist yet."""

    def exists(self, path: PurePath) -> bool:
        """Whether anything has this name: a file, a folder, or a link that leads nowhere."""

    def is_folder(self, path: PurePath) -> bool: ...

    def stamp(self, path: PurePath) -> Stamp: ...

    def resolved(self, path: PurePath) -> PurePath:
        """The same for all names of one file."""

    def names(self, folder: PurePath) -> list[str]:
        """Of the files and folders in it, sorted."""

    def read(self, path: PurePath, kind: FileKind) -> bytes: ...

    def write(self, path: PurePath, data: bytes) -> None:
        """All of it or nothing, into a folder that exists."""

    def make_folder(self, folder: PurePath) -> None:
        """And those above it, unless they exist."""

    def rename(self, path: PurePath, new: PurePath) -> None: ...

    def remove(self, path: PurePath) -> None:
        """A file, if it is there."""


def unused_name(storage: Storage, path: PurePath) -> PurePath:
    """`walk.rob`, or else `walk-2.rob`, and so on."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not storage.exists(name))
