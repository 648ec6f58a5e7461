"""A studio that saves as one goes, and opens as it was left."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import Annotated, Literal

import msgspec

from haski.files import MAP, PROGRAM
from haski.messages import HaskiError
from haski.tasks.work_zip import OWN_FOLDER, PLAYGROUND
from haski.workspace.autosave import Autosave
from haski.workspace.documents import NEW_MAP, Document, new_program
from haski.workspace.notes import Note
from haski.workspace.project import Project
from haski.workspace.saving import Saver
from haski.workspace.storage import Storage, unused_name
from haski.workspace.studio import Studio

OPEN_FILES = f"{OWN_FOLDER}/playground.json"
_USUAL = ("world.map", "program.rob")


class _OpenFiles(msgspec.Struct):
    format: Literal[1]
    names: Annotated[list[str], msgspec.Meta(min_length=2, max_length=101)]  # the map, then the programs


def remembered_names(data: bytes) -> list[str]:
    """Paths within the work folder are relative to it, so that they hold on another computer."""
    with suppress(ValueError, RecursionError):
        return msgspec.json.decode(data, type=_OpenFiles).names
    return []


class Playground(Studio):
    """Only its own files are saved unasked. One that is opened from elsewhere waits for Save, as in any studio."""

    def __init__(self, saver: Saver, folder: PurePath, paths: Sequence[PurePath] = ()) -> None:
        """With `paths`, a map and then programs, it opens those, and leaves alone what is remembered."""
        self._storage, self._folder, self.autosave = saver.storage, folder, Autosave(saver.storage)
        map_path, *program_paths = paths or self._last_paths()
        programs = [self.autosave.open(path, PROGRAM, new_program()) for path in program_paths]
        super().__init__(saver, Project(programs, self.autosave.open(map_path, MAP, NEW_MAP)))
        self.shows_palette, self._remembers = True, not paths
        self._remembered = self._open_names() if saver.storage.exists(folder / OPEN_FILES) else []
        self._keep_own()

    def new_document(self, open_file: Callable[[Storage, PurePath, bool], Document], name: str) -> Document:
        """It has a name of its own at once, and so never replaces the last."""
        for document in self.autosave.documents:  # which also takes their names
            self.autosave.save(document)
        return open_file(self._storage, unused_name(self._storage, self._folder / PLAYGROUND / name), True)

    def save_changes(self) -> None:
        self._keep_own()
        self.autosave.save_changes()
        self._remember()

    def pass_time(self, seconds: float) -> bool:
        self._keep_own()
        if saved := self.autosave.pass_time(seconds):
            self.notes = [
                Note("warning", trouble.text, code="not-saved") for trouble in self.autosave.troubles.values()
            ]
        self._remember()
        return super().pass_time(seconds) or saved

    def _last_paths(self) -> list[PurePath]:
        """The first release proposed the usual names in the work folder itself."""
        storage, folder, names = self._storage, self._folder, []
        with suppress(HaskiError):
            names = remembered_names(storage.read(folder / OPEN_FILES, MAP))
        places = [[folder / PLAYGROUND / name, folder / name] for name in _USUAL]
        world, program = (next(filter(storage.exists, paths), paths[0]) for paths in places)
        last = [path if self._is_own(path := folder / name) or storage.exists(path) else None for name in names]
        return [(last[0] if last else None) or world, *([path for path in last[1:] if path] or [program])]

    def _is_own(self, path: PurePath) -> bool:
        return path.parent == self._folder / PLAYGROUND or (path.parent == self._folder and path.name in _USUAL)

    def _keep_own(self) -> None:
        self.autosave.keep(document for document in self.documents() if self._is_own(document.path))

    def _open_names(self) -> list[str]:
        paths = [document.path for document in (self.project.map, *self.project.programs) if document]
        return [
            (path.relative_to(self._folder) if path.is_relative_to(self._folder) else path).as_posix() for path in paths
        ]

    def _remember(self) -> None:
        """Not before there is a file: just looking makes no folder."""
        names = self._open_names()
        if self._remembers and names != self._remembered and any(document.exists for document in self.documents()):
            self._remembered = names
            with suppress(HaskiError):
                self._storage.make_folder(self._folder / OWN_FOLDER)
                self._storage.write(self._folder / OPEN_FILES, msgspec.json.encode(_OpenFiles(1, names)))
