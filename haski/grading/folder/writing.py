"""Which files in the folder are Haski's own, and how new ones take their place."""

import os
import shutil
import subprocess
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from hashlib import file_digest
from pathlib import Path
from typing import BinaryIO

from haski.files import refuse_overwriting
from haski.grading.decisions.adjustments import REMEMBERED
from haski.grading.folder import replacing
from haski.grading.folder.locking import LOCK, locked
from haski.grading.folder.replacing import BOTH, DRAFT, FEEDBACK, OLD, RECORD
from haski.grading.inputs.names import from_disk, on_disk
from haski.grading.interrupts import uninterrupted
from haski.messages import HaskiError, Text, error, system_reason
from haski.tasks.file_names import folded

_SYNCED_AT_ONCE = 16  # files. A disk takes hardly longer for many than for one


def holds_results(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in (RECORD, DRAFT, LOCK))


@contextmanager
def result_folder(path: Path, inputs: Collection[Path]) -> Iterator["ResultFolder"]:
    """For this run alone. If the run fails, the folder is as it was."""
    is_new = not os.path.lexists(path)
    try:
        with locked(path) as lock:
            shutil.rmtree(path / DRAFT, ignore_errors=True)  # left by a run that was killed
            try:
                yield ResultFolder(path, inputs, lock)
            finally:
                shutil.rmtree(path / DRAFT, ignore_errors=True)
    except BrokenPipeError:
        raise
    except OSError as failure:
        problem = Text("I can't write the results here: {reason}.", reason=system_reason(failure))
        advice = (
            Text("If the file is open in another program, close it.") if isinstance(failure, PermissionError) else None
        )
        raise HaskiError(error("cannot-save", str(failure.filename or path), problem, advice)) from None
    finally:
        if is_new:
            with suppress(OSError):
                path.rmdir()


class ResultFolder:
    """Names have `/` between their parts."""

    def __init__(self, path: Path, inputs: Collection[Path], lock: BinaryIO) -> None:
        self.path, self._draft, self._inputs, self._lock = path, path / DRAFT, inputs, lock
        self._lines: dict[str, str] = {}  # of the record, for each file in the draft

    def check(self, names: Sequence[str]) -> None:
        """Refuses before any work, if files of these names would destroy anything."""
        self._earlier_files(names)

    @contextmanager
    def writing(self, name: str) -> Iterator[BinaryIO]:
        """Into the draft."""
        if not self._lines:
            (self._draft / FEEDBACK).mkdir(parents=True)
        with (self._draft / on_disk(name)).open("w+b") as file:
            yield file
            file.seek(0)
            self._lines[name] = f"{file_digest(file, 'sha256').hexdigest()}  {folded(name)}"

    def write(self, name: str, content: bytes) -> None:
        with self.writing(name) as file:
            file.write(content)

    def read(self, name: str) -> bytes:
        return (self._draft / on_disk(name)).read_bytes()

    def replace(self) -> list[str]:
        """Makes the draft the results. Gives the pages among the feedback that this run did not write."""
        new = {name: line for name, line in self._lines.items() if name != REMEMBERED}
        earlier = self._earlier_files(list(new))
        gone = [*earlier, *[REMEMBERED] * (REMEMBERED not in self._lines)]
        (self._draft / RECORD).write_bytes(_record(new.values()))
        (self._draft / BOTH).write_bytes(_record([*earlier.values(), *new.values()]))
        (self._draft / OLD).write_bytes(b"".join(os.fsencode(name) + b"\0" for name in gone))
        with ThreadPoolExecutor(_SYNCED_AT_ONCE) as pool:
            list(pool.map(_sync, (self._draft / on_disk(name) for name in (*self._lines, RECORD, BOTH))))
        with uninterrupted():
            if not self._replaced_by_helper():
                replacing.put_in_place(self.path)  # and so learn what is in the way
        written = set(map(folded, new))
        return [name for name in map(from_disk, self._present()) if "/" in name and folded(name) not in written]

    def _replaced_by_helper(self) -> bool:
        """It shares the lock, as its input, and no signal to this process or its terminal reaches it."""
        command = [sys.executable, "-I", "-S", replacing.__file__, str(self.path)]
        apart = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        with suppress(OSError):
            return not subprocess.call(
                command, stdin=self._lock, stderr=subprocess.DEVNULL, start_new_session=True, creationflags=apart
            )
        return False

    def _earlier_files(self, names: Sequence[str]) -> dict[str, str]:
        """The files that are as an earlier run wrote them, each with its line of the record."""
        recorded: set[str] = set()
        with suppress(FileNotFoundError):
            recorded = set((self.path / RECORD).read_text(encoding="utf-8", errors="replace").split("\n"))
        known, coming = {line.partition("  ")[2] for line in recorded}, set(map(folded, names))
        inputs = {path.resolve() for path in self._inputs}
        earlier = {}
        for name in self._present():
            path, key = self.path / name, folded(from_disk(name))
            if key in coming:
                refuse_overwriting([*self._inputs], [path])
            if key in known and path.is_file() and (line := f"{_checksum(path)}  {key}") in recorded:
                if path.resolve() not in inputs:
                    path.open("r+b").close()  # Excel locks a file that it shows, and it is better to know now
                    earlier[name] = line
            elif key in coming:
                problem = Text("I won't write over this file. It is not from an earlier grading.")
                advice = Text("Move it away, or choose another folder with `-o`.")
                if key in known:
                    problem = Text("I won't write over this file. It has been changed since I wrote it.")
                    advice = Text(
                        "Move it away, or choose another folder with `-o`. To change a mark for good, use `--adjust`."
                    )
                raise HaskiError(error("would-overwrite", str(path), problem, advice))
        return earlier

    def _present(self) -> Iterator[str]:
        for prefix in ("", f"{FEEDBACK}/"):
            with suppress(FileNotFoundError):
                paths = sorted((self.path / prefix).iterdir())
                yield from (prefix + path.name for path in paths if not path.name.startswith("."))


def _record(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _sync(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
