"""The workspace's storage in a browser: files in memory, which the page hands in at the start and keeps up to date."""

from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import PurePath, PurePosixPath

from haski.files import FileKind
from haski.messages import HaskiError, Text, error
from haski.workspace.storage import Stamp

HOME = PurePosixPath("/")
WORK = HOME / "haski-work"  # the page keeps what is in it
DOWNLOADS = HOME / "Downloads"  # what is written into it leaves as a download

# Files by their paths, with one character for each byte. None stands for a file that has been removed.
Changes = Mapping[str, str | None]


class BrowserStorage:
    def __init__(self) -> None:
        self._files: dict[PurePath, bytes] = {}
        self._stamps: dict[PurePath, int] = {}
        self._folders: set[PurePath] = {HOME, WORK, DOWNLOADS}
        self._changed: dict[PurePath, bytes | None] = {}
        self._downloads: dict[str, bytes] = {}
        self._clock = count(1)

    def receive(self, changes: Changes) -> None:
        """What the page has found in the browser: at the start, or after another tab has written."""
        for name, content in changes.items():
            self._put(HOME / name, None if content is None else content.encode("latin-1"))

    def take_changes(self) -> Changes:
        """Of the work, since the last call."""
        changed, self._changed = self._changed, {}
        work = {path: data for path, data in changed.items() if path.is_relative_to(WORK)}
        return {str(path): None if data is None else data.decode("latin-1") for path, data in work.items()}

    def take_downloads(self) -> dict[str, str]:
        """By their names. A folder becomes a zip."""
        files, self._downloads = self._downloads, {}
        downloads = {name: data for name, data in files.items() if "/" not in name}
        for folder in {name.partition("/")[0] for name in files.keys() - downloads.keys()}:
            from haski.tasks.exports.copies import zipped

            downloads[f"{folder}.zip"] = zipped({name: files[name] for name in files if name.startswith(f"{folder}/")})
        return {name: data.decode("latin-1") for name, data in downloads.items()}

    def files_in(self, folder: PurePath) -> dict[PurePath, bytes]:
        """At any depth."""
        within = f"{folder}/"  # much quicker than `is_relative_to`, and each view comes here
        return {path: self._files[path] for path in sorted(self._files, key=str) if str(path).startswith(within)}

    @property
    def spare_folders(self) -> Sequence[PurePath]:
        return [DOWNLOADS]

    def exists(self, path: PurePath) -> bool:
        return path in self._files or path in self._folders

    def is_folder(self, path: PurePath) -> bool:
        return path in self._folders

    def stamp(self, path: PurePath) -> Stamp:
        return (self._stamps.get(path, 0),) if self.exists(path) else None

    def resolved(self, path: PurePath) -> PurePath:
        return path

    def names(self, folder: PurePath) -> list[str]:
        return sorted(path.name for path in (*self._files, *self._folders) if path.parent == folder != path)

    def read(self, path: PurePath, kind: FileKind) -> bytes:
        if path not in self._files:
            raise HaskiError(error("missing-file", str(path), kind.missing))
        kind.check_size(str(path), len(self._files[path]))
        return self._files[path]

    def write(self, path: PurePath, data: bytes) -> None:
        if path in self._folders:
            raise HaskiError(error("cannot-save", str(path), Text("I can't save this file. A folder has its name.")))
        self.make_folder(path.parent)
        if path.is_relative_to(DOWNLOADS):
            self._downloads[path.relative_to(DOWNLOADS).as_posix()] = data
        else:
            self._changed[path] = data
            self._put(path, data)

    def make_folder(self, folder: PurePath) -> None:
        if any(path in self._files for path in (folder, *folder.parents)):
            raise HaskiError(error("cannot-save", str(folder), Text("I can't make this folder. A file has its name.")))
        if not folder.is_relative_to(DOWNLOADS):
            self._folders.update([folder, *folder.parents])

    def rename(self, path: PurePath, new: PurePath) -> None:
        if path not in self._files:
            raise HaskiError(error("missing-file", str(path), Text("This file was deleted or moved.")))
        self.write(new, self._files[path])
        self.remove(path)

    def remove(self, path: PurePath) -> None:
        self._changed[path] = None
        self._put(path, None)

    def _put(self, path: PurePath, data: bytes | None) -> None:
        if data is None:
            self._files.pop(path, None)
        else:
            self._files[path], self._stamps[path] = data, next(self._clock)
            self._folders.update(path.parents)
