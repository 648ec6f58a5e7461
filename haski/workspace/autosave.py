"""Documents that are saved as they are written: without a question, and so only where nothing can be lost."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from haski.files import FileKind
from haski.messages import HaskiError, Source, Text
from haski.workspace.documents import Document, Pause
from haski.workspace.storage import Storage, unused_name

PAUSE = 0.7  # seconds without a change, after which a document is saved


class Trouble(NamedTuple):
    """Why a document is not being saved."""

    text: Text
    in_the_way: bool = False  # a file under its name that would be lost; else it is the folder that refuses


class Autosave:
    """A document stays open, so its history, and any text that could not be saved, are kept.

    What needs a question, such as a change from outside, is left to the `saving.Saver` that watches them.
    """

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.troubles: dict[Document, Trouble] = {}
        self._tried: dict[Document, Source] = {}  # the text that was last saved, or could not be
        self._pause = Pause()

    @property
    def documents(self) -> list[Document]:
        return list(self._tried)

    def open(self, path: PurePath, kind: FileKind, starter: str = "") -> Document:
        """It never fails, and nothing is written until the text is changed or `save` is called."""
        if already := next((document for document in self._tried if document.path == path), None):
            return already
        try:
            document = Document(self.storage, path, kind, starter)
        except HaskiError as problem:
            document = Document(self.storage, path, kind, starter, named=False)
            cause = problem.diagnostics[0].problem
            said = Text("`{name}`: {cause} I won't save over it.", name=path.name, cause=cause)
            self.troubles[document] = Trouble(said, in_the_way=True)
        if document.undecoded:
            self.troubles[document] = _undecoded(document)
        self._tried[document] = document.buffer.source
        return document

    def replace_starter(self, document: Document, starter: str) -> None:
        """Like `open`, this writes nothing new."""
        document.begin_with(starter)
        if not document.modified:
            self._tried[document] = document.buffer.source

    def keep(self, documents: Iterable[Document]) -> None:
        """From now on, exactly these are saved."""
        self._tried = {document: self._tried.get(document, document.buffer.source) for document in documents}
        self.troubles = {document: trouble for document, trouble in self.troubles.items() if document in self._tried}

    def pass_time(self, seconds: float) -> bool:
        """Save once the typing pauses. Returns whether anything has happened."""
        self._pause.pass_time(seconds, self._tried)
        if self._pause.seconds < PAUSE:
            return False
        self._pause.seconds, before = 0, dict(self.troubles)
        for document in before:
            self._look_again(document)
        return self.save_changes() or self.troubles != before

    def save_changes(self) -> bool:
        changed = [document for document, tried in self._tried.items() if document.buffer.source is not tried]
        for document in changed:
            self.save(document)
        return bool(changed)

    def save(self, document: Document) -> None:
        if document.named and document.needs_saving:
            with suppress(HaskiError):  # the file has vanished, or is `undecoded` now
                if document.look_outside():
                    return
            if document.undecoded:
                self.troubles[document] = _undecoded(document)
            else:
                self.write(document, document.path)
        self._tried[document] = document.buffer.source

    def set_aside(self, document: Document) -> PurePath:
        """Give the file that is in a document's way another name, and return that."""
        path = document.path
        self.storage.rename(path, aside := unused_name(self.storage, path.with_stem(f"{path.stem}-old")))
        self.write(document, path)
        return aside

    def write(self, document: Document, path: PurePath) -> None:
        """Over whatever is there. A failure becomes a trouble."""
        try:
            self.storage.make_folder(path.parent)
            document.save(path)
        except HaskiError as problem:
            cause = problem.diagnostics[0].problem
            said = Text("`{name}` is not saved. {cause} Your text is still here.", name=document.name, cause=cause)
            self.troubles[document] = Trouble(said)
        else:
            self.troubles.pop(document, None)

    def _look_again(self, document: Document) -> None:
        """The trouble may have been mended outside, or by an answer to the saver."""
        if not document.named:
            try:
                Document(self.storage, document.path, document.kind)
            except HaskiError:
                return
            document.named = True  # so the saver loads the file, or asks which version to go on with
        if not (document.undecoded or (document.needs_saving and not self.troubles[document].in_the_way)):
            del self.troubles[document]
            if document.modified:
                self.save(document)


def _undecoded(document: Document) -> Trouble:
    said = Text("I can't read all of `{name}` as UTF-8 text, so I won't save over it.", name=document.name)
    return Trouble(said, in_the_way=True)
