"""A workbench on files: it opens and saves them, and has a mode for drawing the world."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from haski.files import PROGRAM, is_map
from haski.messages import Text
from haski.workspace.actions import Action, Actions
from haski.workspace.documents import Document, open_map, open_program
from haski.workspace.project import Project
from haski.workspace.questions import PathQuestion
from haski.workspace.saving import Saver
from haski.workspace.storage import Storage
from haski.workspace.workbench import Workbench, WorkbenchView
from haski.workspace.world_editor.editor import WorldEditor
from haski.workspace.world_editor.task_making import make_task

DRAWING, FILES = Text("Drawing the world"), Text("Files")


class Studio(Workbench):
    def __init__(self, saver: Saver, project: Project, playing: bool = False) -> None:
        super().__init__(saver, project)
        self.building = False
        self.world_editor = WorldEditor(project, saver.dialogs)
        self._seed = project.seed
        if project.map and not project.plan:
            self.tabs.choose(project.map)
        elif playing:
            self.typing = False
            self.debugger.play()
        elif project.map and not project.map.exists:
            self.set_building(True)

    def set_building(self, building: bool) -> None:
        """The world editor works on the fullest of a map's worlds."""
        self.building, self.typing = building, not building
        self.project.seed = None if building else self._seed
        if self.project.plan and self.project.plan.varies:
            self.project.check()
            self.keep_up()
        if building:
            self.debugger.seek(0)

    def open(self, path: PurePath) -> None:
        """A map takes the place of the map, and a program that of the program in view."""
        if already := self._open_already(path):
            self.choose(already)
        elif is_map(path.name):
            self._set_map(open_map(self.saver.storage, path))
        else:
            self._set_program(open_program(self.saver.storage, path))

    def new_document(self, open_file: Callable[[Storage, PurePath, bool], Document], name: str) -> Document:
        """It gets its real name when it is saved."""
        return open_file(self.saver.storage, self.document.path.parent / name, False)

    def pass_time(self, seconds: float) -> bool:
        if self.building and ((playing := self.debugger.playing) or self.debugger.begun):
            self.set_building(False)
            self.typing = False
            if playing and not self.debugger.playing:
                self.debugger.play()
        return super().pass_time(seconds)

    def actions(self) -> Actions:
        usual = {**super().actions(), FILES: self.file_actions()}
        if not self.project.map:
            return usual
        switch = partial(self.set_building, not self.building)
        mode = Action(Text("Draw the world, or stop"), switch, ("Ctrl+E",), on=self.building, name="draw-the-world")
        ready = self.building and not self.typing and self.project.plan is not None
        tools = [action._replace(enabled=action.enabled and ready) for action in self.world_editor.actions()]
        drawing = {DRAWING: [mode, *tools]}
        return {**drawing, **usual} if self.building else {**usual, **drawing}

    def inputs(self) -> dict[str, Callable[..., object]]:
        return {**super().inputs(), **(self.world_editor.inputs() if self.building else {})}

    def view(self) -> WorkbenchView:
        view = super().view()
        if not (self.building and self.project.map):
            return view
        return view._replace(scene=replace(view.scene, selected=None), world_editor=self.world_editor.view())

    def undo_target(self) -> Document:
        return self.project.map if self.building and not self.typing and self.project.map else self.document

    def file_actions(self) -> list[Action]:
        document, programs = self.document, self.project.programs
        new_program = partial(self.new_document, open_program, "program.rob")
        new_map = partial(self.new_document, open_map, "world.map")

        def choosing(title: Text, accept: Callable[[PurePath], None]) -> Callable[[], None]:
            return partial(self.saver.dialogs.ask, PathQuestion(title, "open", document.path.parent, accept))

        closable = document in programs and len(programs) > 1
        return [
            Action(Text("Open a map or a program…"), choosing(Text("Open"), self.open), ("Ctrl+O",), name="open"),
            Action(Text("New program"), lambda: self._set_program(new_program()), ("Ctrl+N",), name="new-program"),
            Action(Text("New world"), lambda: self._set_map(new_map()), ("Ctrl+Shift+N",), name="new-world"),
            Action(Text("Save this tab as…"), partial(self.saver.save_as, document), ("Ctrl+Shift+S",), name="save-as"),
            Action(Text("New program for another robot"), lambda: self._add_program(new_program()), name="add-program"),
            Action(
                Text("Open one for another robot…"), choosing(Text("Open a program"), self._add_file), name="add-file"
            ),
            Action(
                Text("Close this program"), self._close_program, ("Ctrl+W",), enabled=closable, name="close-program"
            ),
            Action(
                Text("Make a task of this world…"), self._make_task, enabled=bool(self.project.map), name="make-task"
            ),
        ]

    def _make_task(self) -> None:
        self.settle()
        make_task(self.saver, self.project, self.debugger.result)

    def _open_already(self, path: PurePath) -> Document | None:
        resolved = self.saver.storage.resolved
        return next(
            (found for found in self.documents() if found.named and resolved(found.path) == resolved(path)), None
        )

    def _set_map(self, document: Document) -> None:
        def switch() -> None:
            self.project.map, self.project.goal = document, None
            self.project.check()
            self.set_building(self.building or not document.exists)
            if not self.project.plan:
                self.tabs.choose(document)

        self.saver.leave([self.project.map] if self.project.map else [], switch)

    def _set_program(self, document: Document) -> None:
        programs = self.project.programs
        old = self.document if self.document in programs else programs[0]
        self.saver.leave([old], lambda: self._use([document if p is old else p for p in programs], document))

    def _add_file(self, path: PurePath) -> None:
        already = self._open_already(path)
        self._add_program(already if already and already.kind is PROGRAM else open_program(self.saver.storage, path))

    def _add_program(self, document: Document) -> None:
        self._use([*self.project.programs, document], document)

    def _close_program(self) -> None:
        old = self.document
        others = [program for program in self.project.programs if program is not old] or [old]
        self.saver.leave([old], lambda: self._use(others, others[0]))

    def _use(self, programs: list[Document], shown: Document) -> None:
        self.project.programs = programs
        self.project.check()
        self.choose(shown)
        self.typing = True
