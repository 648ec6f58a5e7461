"""Sees to it that no work is lost: when saving, when closing, when files change outside, and in a crash."""

import os
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from haski.diagnostics import HaskiError
from haski.files import MAP, save
from haski.window.documents import Document
from haski.window.kit.chooser import Chooser
from haski.window.kit.dialogs import Dialog, Question, explanation, nothing
from haski.window.kit.settings import own_folder

WATCH_EVERY = 0.5  # seconds

Then = Callable[[], object]


class Keeper:
    """Whatever may need an answer takes a `then`, which is called once all has gone well, and else never."""

    def __init__(self, open_dialog: Callable[[Dialog], None], notify: Callable[[str], None]) -> None:
        self._open, self._notify = open_dialog, notify
        self._since_look = 0.0

    def save(self, documents: Sequence[Document], then: Then = nothing) -> None:
        """Save those that have changed or do not exist yet."""
        waiting = sorted((found for found in documents if found.needs_saving), key=lambda found: not found.named)

        def save_from(number: int) -> None:
            if number:
                self._notify(f"Saved {_names(waiting[:number])}.")
            if number < len(waiting):
                self._save_one(waiting[number], lambda: save_from(number + 1))
            else:
                then()

        save_from(0)

    def save_as(self, document: Document, then: Then = nothing) -> None:
        def chosen(path: Path) -> None:
            path = path if path.suffix else path.with_name(path.name + Path(document.name).suffix)
            if not os.path.lexists(path):
                self._write(document, path, then)
                return
            answers = {"Replace it": lambda: self._write(document, path, then), "Cancel": nothing}
            self._open(Question(f"Replace {path.name}?", "There is a file of this name already.", answers))

        title = "Save the map as" if document.kind is MAP else "Save the program as"
        self._open(Chooser(title, "save", document.path.parent, chosen, document.name))

    def leave(self, documents: Sequence[Document], then: Then) -> None:
        """Before these documents are closed."""
        unsaved = [document for document in documents if document.modified]
        if not unsaved:
            then()
            return
        answers = {"Save": lambda: self.save(unsaved, then), "Don't save": then, "Cancel": nothing}
        self._open(Question("Save your changes?", f"Your changes to {_names(unsaved)} are not saved yet.", answers))

    def watch(self, documents: Sequence[Document], seconds: float) -> bool:
        """Now and then, follow what other programs do to the files. Returns whether anything has happened."""
        self._since_look += seconds
        if self._since_look < WATCH_EVERY:
            return False
        self._since_look = 0
        return any(self._follow(document, nothing) for document in documents)

    def rescue(self, documents: Sequence[Document], details: str = "") -> str:
        """Write copies of all unsaved work, and say where they are."""
        copies = [
            self._copy(document, document.buffer.text, "recovered") for document in documents if document.modified
        ]
        report = (
            _first_saved([own_folder(), Path(tempfile.gettempdir())], "haski-error", ".txt", details)
            if details
            else None
        )
        said = [
            f"A copy of your work is in `{copy}`." if copy else "I could not write a copy of your work."
            for copy in copies
        ]
        return "\n".join(
            [*(said or ["All your work was saved."]), *([f"The details are in `{report}`."] if report else [])]
        )

    def _save_one(self, document: Document, then: Then) -> None:
        def write() -> None:
            self._write(document, document.path, then)

        if not document.named:
            self.save_as(document, then)
        elif self._follow(document, lambda: self._save_one(document, then)) == "asked":
            pass
        elif document.undecoded:
            text = (
                f"Some of `{document.name}` is not UTF-8 text, and I could not read it. "
                "If I save over the file, that part is lost."
            )
            answers = {"Save as…": lambda: self.save_as(document, then), "Save anyway": write, "Cancel": nothing}
            self._open(Question("Save over what I could not read?", text, answers))
        else:
            write()

    def _write(self, document: Document, path: Path, then: Then) -> None:
        try:
            document.save(path)
        except HaskiError as problem:
            answers = {
                "Save elsewhere…": lambda: self.save_as(document, then),
                "Try again": lambda: self._write(document, path, then),
                "Cancel": nothing,
            }
            self._open(Question("Not saved", f"{explanation(problem)}\nYour text is still here.", answers))
        else:
            then()

    def _follow(self, document: Document, then: Then) -> str | None:
        """Deal with a change from outside, if there is one. `then` follows a question, if one is `asked`."""
        try:
            theirs = document.look_outside()
        except HaskiError as problem:
            self._notify(f"{explanation(problem)}\nYour text is still here. Save it to keep it.")
            return "told"
        if theirs is None:
            return None
        if not document.modified:
            document.adopt(theirs)
            self._notify(f"`{document.name}` was changed outside, so I loaded it again.")
            return "told"

        def settle(keep_mine: bool) -> None:
            loser, label = (theirs.data, "theirs") if keep_mine else (document.buffer.text, "mine")
            if not (copy := self._copy(document, loser, label)):
                self._open(Question("Not saved", "I can't write a copy anywhere, so I have changed nothing."))
                return
            document.adopt(theirs, keep_text=keep_mine)
            then()
            self._notify(f"The other version is kept in `{copy}`.")

        text = (
            f"Another program has saved `{document.name}`, and you have unsaved changes here too. "
            "Which do you want to go on with? I will keep the other in a copy."
        )
        self._open(Question("Two versions", text, {"The file's": lambda: settle(False), "Mine": lambda: settle(True)}))
        return "asked"

    def _copy(self, document: Document, content: str | bytes, label: str) -> Path | None:
        folders = [document.path.parent, own_folder(), Path(tempfile.gettempdir())]
        return _first_saved(folders, f"{document.path.stem}-{label}", document.path.suffix, content)


def _names(documents: Sequence[Document]) -> str:
    return " and ".join(f"`{document.name}`" for document in documents)


def _first_saved(folders: Sequence[Path], stem: str, suffix: str, content: str | bytes) -> Path | None:
    """Save under a new name, in the first folder that allows it."""
    for folder in folders:
        names = (f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
        path = next(folder / name for name in names if not os.path.lexists(folder / name))
        with suppress(OSError, HaskiError):
            if folder == own_folder():
                folder.mkdir(parents=True, exist_ok=True)
            save(path, content)
            return path
    return None
