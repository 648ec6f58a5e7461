"""The window's storage: the files of this computer."""

import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePath

from haski.files import FileKind, read_bytes, save
from haski.messages import HaskiError, Text, error, system_reason
from haski.preferences import own_folder
from haski.workspace.storage import Stamp


class Disk:
    @property
    def spare_folders(self) -> Sequence[PurePath]:
        return [own_folder(), Path(tempfile.gettempdir())]

    def exists(self, path: PurePath) -> bool:
        return os.path.lexists(path)

    def is_folder(self, path: PurePath) -> bool:
        return os.path.isdir(path)

    def stamp(self, path: PurePath) -> Stamp:
        try:
            status = Path(path).stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino

    def resolved(self, path: PurePath) -> PurePath:
        return Path(os.path.realpath(path))

    def names(self, folder: PurePath) -> list[str]:
        with _explained("cannot-read", folder, lambda why: Text("I can't look into this folder: {why}.", why=why)):
            return sorted(path.name for path in Path(folder).iterdir())

    def read(self, path: PurePath, kind: FileKind) -> bytes:
        return read_bytes(path, kind)

    def write(self, path: PurePath, data: bytes) -> None:
        save(path, data)

    def make_folder(self, folder: PurePath) -> None:
        def problem(why: Text) -> Text:
            return Text("I can't make the folder `{folder}`. {why}.", folder=str(folder), why=why)

        with _explained("cannot-save", folder, problem):
            Path(folder).mkdir(parents=True, exist_ok=True)

    def rename(self, path: PurePath, new: PurePath) -> None:
        advice = Text("If it is open in another program, close it there. Or choose another folder for your work.")
        with _explained("cannot-save", path, lambda why: Text("I can't rename this file: {why}.", why=why), advice):
            Path(path).rename(new)

    def remove(self, path: PurePath) -> None:
        with _explained("cannot-save", path, lambda why: Text("I can't remove this file: {why}.", why=why)):
            Path(path).unlink(missing_ok=True)


DISK = Disk()


@contextmanager
def _explained(
    code: str, path: PurePath, problem: Callable[[Text], Text], advice: Text | None = None
) -> Iterator[None]:
    try:
        yield
    except OSError as failure:
        raise HaskiError(error(code, str(path), problem(system_reason(failure)), advice)) from None
