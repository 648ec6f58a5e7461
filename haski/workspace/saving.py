"""Sees to it that no work is lost: when saving, when closing, when files change outside, and in a crash."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import Literal

from haski.files import MAP
from haski.messages import HaskiError, Text, all_of, lines
from haski.workspace.actions import Action, nothing
from haski.workspace.documents import Document, Version
from haski.workspace.questions import CANCEL, Dialogs, PathQuestion, Question, explanation
from haski.workspace.storage import Storage, unused_name

WATCH_EVERY = 0.5  # seconds

Then = Callable[[], object]


class Saver:
    """Whatever may need an answer takes a `then`, which is called once all has gone well, and else never."""

    def __init__(self, storage: Storage, dialogs: Dialogs) -> None:
        self.storage, self.dialogs = storage, dialogs
        self._since_look = 0.0

    def save(self, documents: Sequence[Document], then: Then = nothing) -> None:
        """Save those that have changed or do not exist yet."""
        waiting = sorted((found for found in documents if found.needs_saving), key=lambda found: not found.named)

        def save_from(number: int) -> None:
            if number:
                self.dialogs.tell(Text("Saved {files}.", files=_names(waiting[:number])))
            if number < len(waiting):
                self._save_one(waiting[number], lambda: save_from(number + 1))
            else:
                then()

        save_from(0)

    def save_as(self, document: Document, then: Then = nothing) -> None:
        def chosen(path: PurePath) -> None:
            path = path if path.suffix else path.with_name(path.name + document.path.suffix)
            self.unless_taken(path, partial(self._write, document, path, then))

        title = Text("Save the map as") if document.kind is MAP else Text("Save the program as")
        self.dialogs.ask(PathQuestion(title, "save", document.path.parent, chosen, document.name))

    def unless_taken(self, path: PurePath, write: Then) -> None:
        """Write at once or, if that would replace a file, after asking."""
        if not self.storage.exists(path):
            write()
            return
        answers = [Action(Text("Replace it"), write, name="replace"), CANCEL]
        taken = Text("There is a file of this name already.")
        self.dialogs.ask(Question(Text("Replace {name}?", name=path.name), taken, answers))

    def leave(self, documents: Sequence[Document], then: Then) -> None:
        """Before these documents are closed."""
        unsaved = [document for document in documents if document.modified]
        if not unsaved:
            then()
            return
        save = Action(Text("Save"), partial(self.save, unsaved, then), name="save")
        answers = [save, Action(Text("Don't save"), then, name="discard"), CANCEL]
        text = Text("Your changes to {files} are not saved yet.", files=_names(unsaved))
        self.dialogs.ask(Question(Text("Save your changes?"), text, answers))

    def watch(self, documents: Sequence[Document], seconds: float) -> bool:
        """Now and then, follow what other programs do to the files. Returns whether anything has happened."""
        self._since_look += seconds
        if self._since_look < WATCH_EVERY:
            return False
        self._since_look = 0
        return any(self._follow(document, nothing) for document in documents)

    def rescue(self, documents: Sequence[Document], details: str = "") -> Text:
        """Write copies of all unsaved work, and of the details of a fault, and say where they are."""
        copies = [self._copy(found, found.buffer.text.encode(), "recovered") for found in documents if found.modified]
        lost = Text("I could not write a copy of your work.")
        said = [Text("A copy of your work is in `{path}`.", path=str(copy)) if copy else lost for copy in copies]
        report = details and self._write_anywhere([], "haski-error.txt", details.encode(errors="replace"))
        where = Text("The details are in `{path}`.", path=str(report)) if report else None
        return lines(*(said or [Text("All your work was saved.")]), where)

    def _save_one(self, document: Document, then: Then) -> None:
        write = partial(self._write, document, document.path, then)
        if not document.named:
            self.save_as(document, then)
        elif self._follow(document, partial(self._save_one, document, then)) == "asked":
            pass
        elif document.undecoded:
            risk = Text(
                "Some of `{name}` is not UTF-8 text, and I could not read it. "
                "If I save over the file, that part is lost.",
                name=document.name,
            )
            elsewhere = Action(Text("Save as…"), partial(self.save_as, document, then), name="save-as")
            answers = [elsewhere, Action(Text("Save anyway"), write, name="save-anyway"), CANCEL]
            self.dialogs.ask(Question(Text("Save over what I could not read?"), risk, answers))
        else:
            write()

    def _write(self, document: Document, path: PurePath, then: Then) -> None:
        try:
            document.save(path)
        except HaskiError as problem:
            elsewhere = Action(Text("Save elsewhere…"), partial(self.save_as, document, then), name="save-as")
            again = Action(Text("Try again"), partial(self._write, document, path, then), name="try-again")
            text = lines(explanation(problem), Text("Your text is still here."))
            self.dialogs.ask(Question(Text("Not saved"), text, [elsewhere, again, CANCEL]))
        else:
            then()

    def _follow(self, document: Document, then: Then) -> Literal["asked", "told"] | None:
        """Deal with a change from outside, if there is one. `then` follows a question, if one is asked."""
        try:
            theirs = document.look_outside()
        except HaskiError as problem:
            self.dialogs.tell(lines(explanation(problem), Text("Your text is still here. Save it to keep it.")))
            return "told"
        if theirs is None:
            return None
        if not document.modified:
            document.adopt(theirs)
            self.dialogs.tell(Text("`{name}` was changed outside, so I loaded it again.", name=document.name))
            return "told"
        conflict = Text(
            "Another program has saved `{name}`, and you have unsaved changes here too. "
            "Which do you want to go on with? I will keep the other in a copy.",
            name=document.name,
        )
        answers = [
            Action(Text("The file's"), partial(self._go_on_with, document, theirs, False, then), name="theirs"),
            Action(Text("Mine"), partial(self._go_on_with, document, theirs, True, then), name="mine"),
        ]
        self.dialogs.ask(Question(Text("Two versions"), conflict, answers))
        return "asked"

    def _go_on_with(self, document: Document, theirs: Version, mine: bool, then: Then) -> None:
        other, label = (theirs.data, "theirs") if mine else (document.buffer.text.encode(), "mine")
        if not (copy := self._copy(document, other, label)):
            text = Text("I can't write a copy anywhere, so I have changed nothing.")
            self.dialogs.ask(Question(Text("Not saved"), text))
            return
        document.adopt(theirs, keep_text=mine)
        then()
        self.dialogs.tell(Text("The other version is kept in `{path}`.", path=str(copy)))

    def _copy(self, document: Document, data: bytes, label: str) -> PurePath | None:
        path = document.path
        return self._write_anywhere([path.parent], f"{path.stem}-{label}{path.suffix}", data)

    def _write_anywhere(self, folders: Sequence[PurePath], name: str, data: bytes) -> PurePath | None:
        """Under an unused name, in the first of these folders or of the spare ones that allows it."""
        for folder in (*folders, *self.storage.spare_folders):
            with suppress(HaskiError):
                if folder not in folders:
                    self.storage.make_folder(folder)
                self.storage.write(path := unused_name(self.storage, folder / name), data)
                return path
        return None


def _names(documents: Sequence[Document]) -> Text:
    return all_of([f"`{document.name}`" for document in documents])
