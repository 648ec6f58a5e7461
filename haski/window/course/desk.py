"""The folder with a student's programs, and those of them that are open. They are saved as they are written."""

import os
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from haski.diagnostics import HaskiError, Source, error
from haski.files import PROGRAM
from haski.tasks.task import Outline
from haski.window.course.lessons import is_of_course
from haski.window.disk import DISK
from haski.workspace.documents import Document

PAUSE = 0.7  # seconds without a change, after which a program is saved


class Trouble(NamedTuple):
    """Why a program is not being saved."""

    text: str
    in_the_way: bool = False  # a file under its name that would be lost; else it is the folder that refuses


def usable_folder(folder: Path) -> Path:
    """It need not exist yet."""
    if os.path.lexists(folder) and not os.path.isdir(folder):
        hint = "`haski edit MAP PROGRAM` opens single files."
        raise HaskiError(error(str(folder), "This is a file, but I need a folder for your programs.", hint))
    return folder


class Desk:
    """A program stays open when its task is left, so its history, and any text that could not be saved, are kept."""

    def __init__(self, folder: Path, course_files: Collection[str]) -> None:
        self.folder = folder.absolute()
        self.troubles: dict[Document, Trouble] = {}
        self._course_files = {name.casefold() for name in course_files}
        self._open: dict[Path, Document] = {}
        self._tried: dict[Document, Source] = {}  # the text that was last saved, or could not be
        self._seen: list[Source] = []
        self._quiet = 0.0

    @property
    def documents(self) -> list[Document]:
        return list(self._open.values())

    def paths(self, task: Outline) -> list[Path]:
        """Where a task's programs belong. Names that another task may use too get a folder of their own."""
        plain = [self.folder / name for name in task.files]
        if is_of_course(task):
            return plain
        apart = self.folder / task.name
        taken = any(name.casefold() in self._course_files for name in task.files)
        put_there = any(map(os.path.isfile, plain)) and not any(os.path.isfile(apart / name) for name in task.files)
        if not taken and (task.files == (f"{task.name}.rob",) or put_there):
            return plain
        return [apart / name for name in task.files]

    def programs(self, task: Outline) -> list[Document]:
        """Nothing is written until a program is changed or checked."""
        paths = self.paths(task)
        for path, starter in zip(paths, task.starters, strict=True):
            if path not in self._open:
                self._open[path] = document = self._opened(path, starter)
                self._tried[document] = document.buffer.source
        return [self._open[path] for path in paths]

    def update(self, seconds: float) -> bool:
        """Save once the typing pauses. Returns whether anything has happened."""
        sources = [document.buffer.source for document in self.documents]
        self._quiet, self._seen = self._quiet + seconds if sources == self._seen else 0, sources
        if self._quiet < PAUSE:
            return False
        self._quiet, before = 0, dict(self.troubles)
        for document in before:
            self._look_again(document)
        return self.save_changes() or self.troubles != before

    def save_changes(self) -> bool:
        changed = [document for document, tried in self._tried.items() if document.buffer.source is not tried]
        for document in changed:
            self.save(document)
        return bool(changed)

    def save(self, document: Document) -> None:
        """Without a question, and so only where nothing can be lost. The shell's keeper asks about the rest."""
        if document.named and document.needs_saving:
            with suppress(HaskiError):  # the file has vanished, or is `undecoded` now
                if document.look_outside():
                    return
            if document.undecoded:
                self.troubles[document] = _undecoded(document)
            else:
                self._write(document, Path(document.path))
        self._tried[document] = document.buffer.source

    def set_aside(self, document: Document) -> Path:
        """Give the file that is in a program's way another name, and return that."""
        path = Path(document.path)
        names = (path.with_stem(f"{path.stem}-old{f'-{number}' * (number > 1)}") for number in count(1))
        aside = next(name for name in names if not os.path.lexists(name))
        try:
            path.rename(aside)
        except OSError as failure:
            hint = "If it is open in another program, close it there. Or choose another folder for your work."
            raise HaskiError(error(str(path), f"I can't rename this file: {failure.strerror}.", hint)) from None
        self._write(document, path)
        return aside

    def pass_unsaved_to(self, other: "Desk") -> None:
        """Save there what could not be saved here, wherever that replaces nothing."""
        self.save_changes()
        for path, document in self._open.items():
            new = other.folder / path.relative_to(self.folder)
            if document.modified and not os.path.lexists(new):
                self._write(document, new)

    def _opened(self, path: Path, starter: str) -> Document:
        try:
            document = Document(DISK, path, PROGRAM, starter)
        except HaskiError as problem:
            document = Document(DISK, path, PROGRAM, starter, named=False)
            said = f"`{path.name}`: {problem.diagnostics[0].message} I won't save over it."
            self.troubles[document] = Trouble(said, in_the_way=True)
        if document.undecoded:
            self.troubles[document] = _undecoded(document)
        return document

    def _look_again(self, document: Document) -> None:
        """The trouble may have been mended outside, or by an answer to the keeper."""
        if not document.named:
            try:
                Document(DISK, document.path, PROGRAM)
            except HaskiError:
                return
            document.named = True  # so the keeper loads the file, or asks which version to go on with
        if not (document.undecoded or (document.needs_saving and not self.troubles[document].in_the_way)):
            del self.troubles[document]
            if document.modified:
                self.save(document)

    def _write(self, document: Document, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            document.save(path)
        except OSError as failure:
            cause = f"I can't make the folder `{path.parent}`. {failure.strerror}."
        except HaskiError as problem:
            cause = problem.diagnostics[0].message
        else:
            self.troubles.pop(document, None)
            return
        self.troubles[document] = Trouble(f"`{document.name}` is not saved. {cause} Your text is still here.")


def _undecoded(document: Document) -> Trouble:
    return Trouble(f"I can't read all of `{document.name}` as UTF-8 text, so I won't save over it.", in_the_way=True)
