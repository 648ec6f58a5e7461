"""One run at a time in a folder. The system ends the lock with the last process that holds its file open."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from haski.messages import Diagnostic, HaskiError, Text, error

LOCK = ".haski-lock"
PATIENCE = 10  # seconds


@contextmanager
def locked(folder: Path, in_use: Diagnostic | None = None) -> Iterator[BinaryIO]:
    """Another holder is waited for, unless there is an error for finding it `in_use`."""
    path, end = folder / LOCK, time.monotonic() + PATIENCE
    take = _take_on_windows if sys.platform == "win32" else _take
    while True:
        folder.mkdir(parents=True, exist_ok=True)
        if file := take(path):
            break
        if in_use:
            raise HaskiError(in_use)
        if time.monotonic() > end:
            advice = Text("Wait until it has finished, or choose another folder with `-o`.")
            raise HaskiError(
                error("folder-in-use", str(folder), Text("Another grading is writing into this folder."), advice)
            )
        time.sleep(0.05)
    with file:
        try:
            yield file
        finally:
            if sys.platform == "win32":
                file.close()
            with suppress(OSError):
                path.unlink()


def _take_on_windows(path: Path) -> BinaryIO | None:
    """There, a file that is open can't be deleted."""
    try:
        path.unlink(missing_ok=True)
    except PermissionError:
        return None
    try:
        return path.open("x+b")
    except FileExistsError:
        return None


def _take(path: Path) -> BinaryIO | None:
    assert sys.platform != "win32"
    import fcntl

    try:
        file = path.open("a+b")
    except FileNotFoundError:  # a run that failed has just removed its empty folder
        return None
    with suppress(BlockingIOError, FileNotFoundError):
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise
        except OSError:  # some network drives have no locks
            return file
        if os.path.samestat(os.fstat(file.fileno()), path.stat()):  # else its holder has deleted it meanwhile
            return file
    file.close()
    return None
