"""The folder with a student's programs: which file is whose, and those that are open."""

from collections.abc import Iterable
from pathlib import PurePath

from haski.files import PROGRAM, decode
from haski.messages import HaskiError, Source, Text, error
from haski.tasks.task import Outline
from haski.tasks.work_zip import OWN_FOLDER
from haski.workspace.autosave import Autosave
from haski.workspace.course.history import History, Texts
from haski.workspace.course.lessons import is_of_course
from haski.workspace.documents import Document
from haski.workspace.storage import Storage

VERSIONS = f"{OWN_FOLDER}/versions/"


def history_name(program: str) -> str:
    """Within the work folder. A task's history is named after its first program."""
    return f"{VERSIONS}{program}.json"


def refuse_file(storage: Storage, folder: PurePath) -> None:
    """A work folder need not exist yet."""
    if storage.exists(folder) and not storage.is_folder(folder):
        problem = Text("This is a file, but I need a folder for your programs.")
        raise HaskiError(
            error("not-a-folder", str(folder), problem, Text("`haski edit MAP PROGRAM` opens single files."))
        )


class WorkFolder:
    def __init__(self, storage: Storage, path: PurePath, course: Iterable[Outline]) -> None:
        self.storage, self.path, self.autosave = storage, path, Autosave(storage)
        self._course_files = {name.casefold() for task in course for name in task.files}
        self.on_disk = True  # or else the student can reach their files only through a zip
        self._histories: dict[str, History] = {}

    def names(self, task: Outline) -> list[str]:
        """Where a task's programs belong. Names that another task may use too get a folder of their own."""
        plain, apart = list(task.files), [f"{task.name}/{name}" for name in task.files]
        if is_of_course(task):
            return plain
        if any(name.casefold() in self._course_files for name in plain):
            return apart
        return plain if plain == [f"{task.name}.rob"] or (self._has_any(plain) and not self._has_any(apart)) else apart

    def programs(self, task: Outline) -> list[Document]:
        """Nothing is written until a program is changed or checked."""
        starting = zip(self.names(task), task.starters, strict=True)
        programs = [self.autosave.open(self.path / name, PROGRAM, starter) for name, starter in starting]
        self.follow_language(task, programs)
        return programs

    def follow_language(self, task: Outline, programs: Iterable[Document]) -> None:
        """A starter that is untouched, to the letter, gives way to that of the language now spoken."""
        for program, file, starter in zip(programs, task.files, task.starters, strict=True):
            if program.buffer.text in task.starters_for(file) - {starter}:
                self.autosave.replace_starter(program, starter)

    def stamps(self, task: Outline) -> list[object]:
        """They change whenever its `texts` may have. All are None while it has no file."""
        unsaved, paths = self._unsaved(), [self.path / name for name in self.names(task)]
        return [unsaved.get(path) or self.storage.stamp(path) for path in paths]

    def texts(self, task: Outline) -> Texts | None:
        """As they would go into a zip. None if a file is missing or is no program."""
        unsaved, paths = self._unsaved(), [self.path / name for name in self.names(task)]
        try:
            sources = [unsaved.get(path) or decode("", self.storage.read(path, PROGRAM), PROGRAM) for path in paths]
        except HaskiError:
            return None
        return {path.name: source.text for path, source in zip(paths, sources, strict=True)}

    def history(self, task: Outline) -> History:
        name = history_name(self.names(task)[0])
        if name not in self._histories:
            self._histories[name] = History(self.storage, self.path / name)
        return self._histories[name]

    def put_back(self, task: Outline, texts: Texts) -> None:
        """It can be undone like any edit, and what it replaces becomes an earlier version."""
        programs = self.programs(task)
        if not are_starters(task, now := texts_of(programs)):
            self.history(task).add(now, "unchecked")
        for program in programs:
            program.buffer.set_text(texts.get(program.name, program.buffer.text))
        self.autosave.save_changes()

    def _unsaved(self) -> dict[PurePath, Source]:
        """The texts that the folder refuses."""
        return {document.path: document.buffer.source for document in self.autosave.troubles if document.modified}

    def _has_any(self, names: list[str]) -> bool:
        return any(self.storage.stamp(path := self.path / name) and not self.storage.is_folder(path) for name in names)


def texts_of(programs: Iterable[Document]) -> Texts:
    return {program.name: program.buffer.text for program in programs}


def are_starters(task: Outline, texts: Texts | None) -> bool:
    """To the letter, in whichever language."""
    return all((texts or {}).get(file) in task.starters_for(file) for file in task.files)


def starters_of(task: Outline) -> Texts:
    return dict(zip(task.files, task.starters, strict=True))
