"""The folder of results. A run replaces all of an earlier run's files, at once, and nothing else."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import file_digest
from pathlib import Path

from haski.diagnostics import HaskiError, error
from haski.files import refuse_overwriting, save
from haski.grading.interrupts import uninterrupted
from haski.tasks.file_names import folded

FEEDBACK = "feedback"
RECORD = ".haski-written"  # a line for each file that a run wrote: its checksum and its name
DRAFT = ".haski-draft"


def holds_results(folder: Path) -> bool:
    return os.path.lexists(folder / RECORD) or os.path.lexists(folder / DRAFT)


class ResultFolder:
    """`names` are the files that this run will write, with `/`. Refuses at once if they would destroy anything."""

    def __init__(self, path: Path, names: Sequence[str], inputs: Collection[Path]) -> None:
        self.path, self.names, self.inputs = path, names, inputs
        self.strangers: list[str] = []  # pages among the feedback that this run did not write
        with self._explaining():
            self._earlier_files()

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A folder to write all the files into. They take their places only when the last is whole."""
        draft = self.path / DRAFT
        with self._explaining():
            shutil.rmtree(draft, ignore_errors=True)  # left by a run that was killed
            try:
                (draft / FEEDBACK).mkdir(parents=True)
                yield draft
                new, earlier = [_line(draft, name) for name in self.names], self._earlier_files()
                with uninterrupted():
                    self._replace(draft, new, earlier)
            finally:
                shutil.rmtree(draft, ignore_errors=True)

    def _replace(self, draft: Path, new: list[str], earlier: dict[str, str]) -> None:
        (self.path / FEEDBACK).mkdir(exist_ok=True)
        self._record([*earlier.values(), *new])  # after a power cut, the next run still knows both as its own
        for name in earlier.keys() - self.names:
            (self.path / name).unlink()
        for name in self.names:
            (draft / name).replace(self.path / name)
        self._record(new)
        written = set(map(folded, self.names))
        self.strangers = [name for name in self._present() if "/" in name and folded(name) not in written]

    def _record(self, lines: Iterable[str]) -> None:
        save(self.path / RECORD, "".join(f"{line}\n" for line in lines))

    def _earlier_files(self) -> dict[str, str]:
        """The files that are as an earlier run wrote them, each with its line of the record."""
        recorded: set[str] = set()
        with suppress(FileNotFoundError):
            recorded = set((self.path / RECORD).read_text(encoding="utf-8", errors="replace").split("\n"))
        known, coming = {line.partition("  ")[2] for line in recorded}, set(map(folded, self.names))
        inputs = {path.resolve() for path in self.inputs}
        earlier = {}
        for name in self._present():
            path, is_known, is_coming = self.path / name, folded(name) in known, folded(name) in coming
            if is_coming:
                refuse_overwriting([*self.inputs], [path])
            if is_known and path.is_file() and (line := _line(self.path, name)) in recorded:
                if path.resolve() not in inputs:
                    path.open("r+b").close()  # Excel locks a file that it shows, and it is better to know now
                    earlier[name] = line
            elif is_coming:
                why = "It has been changed since I wrote it" if is_known else "It is not from an earlier grading"
                hint = "Move it away, or choose another folder with `-o`."
                raise HaskiError(error(str(path), f"I won't write over this file. {why}.", hint))
        return earlier

    def _present(self) -> Iterator[str]:
        for prefix in ("", f"{FEEDBACK}/"):
            with suppress(FileNotFoundError):
                paths = sorted((self.path / prefix).iterdir())
                yield from (prefix + path.name for path in paths if not path.name.startswith("."))

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as failure:
            hint = "If the file is open in another program, close it." if isinstance(failure, PermissionError) else None
            message = f"I can't write the results here: {failure.strerror}."
            raise HaskiError(error(str(failure.filename or self.path), message, hint)) from None


def _line(folder: Path, name: str) -> str:
    with (folder / name).open("rb") as file:
        return f"{file_digest(file, 'sha256').hexdigest()}  {folded(name)}"
