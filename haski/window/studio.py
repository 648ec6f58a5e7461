"""A workbench on files: it opens and saves them, and draws the world."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from haski.engine.memory import WaitingCall
from haski.files import PROGRAM
from haski.window.builder import panel
from haski.window.builder.state import Builder
from haski.window.builder.strokes import begin_stroke
from haski.window.documents import Document, open_map, open_program
from haski.window.kit.chooser import Chooser
from haski.window.kit.dialogs import Menu
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Drag, Pointer, Spot, Ui
from haski.window.kit.widgets import buttons
from haski.window.project import Project
from haski.window.workbench import GAP, Workbench
from haski.workspace.actions import Action


class Studio(Workbench):
    def __init__(self, shell: Shell, project: Project, playing: bool = False) -> None:
        super().__init__(shell, project)
        self.builder = Builder(project)
        self.building = False
        self._panel, self._seed = panel.BuilderPanel(shell, self.builder), project.seed
        self._menu_at = (0, 0)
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

    def update(self, seconds: float) -> bool:
        if self.building and ((playing := self.debugger.playing) or self.debugger.tick):
            self.set_building(False)
            self.typing = False
            if playing and not self.debugger.playing:
                self.debugger.play()
        return super().update(seconds)

    def actions(self) -> dict[str, list[Action]]:
        usual = {**super().actions(), "Files": self._file_actions()}
        if not self.project.map:
            return usual
        ready = self.building and not self.typing and self.project.plan is not None
        drawing = [action._replace(enabled=action.enabled and ready) for action in self._panel.actions()]
        switch = Action("Draw the world, or stop", lambda: self.set_building(not self.building), ("Ctrl+E",))
        groups = {"Drawing the world": [switch, *drawing]}
        return {**groups, **usual} if self.building else {**usual, **groups}

    def undo_target(self) -> Document:
        return self.project.map if self.building and not self.typing and self.project.map else self.tabs.document

    def gives_board_the_keys(self, spot: Spot) -> bool:
        return self.building or super().gives_board_the_keys(spot)

    def drop(self, path: Path) -> None:
        """A map takes the place of the map, and a program that of the program in view."""
        if already := self._open_already(path):
            self.tabs.choose(already)
        elif path.name.lower().endswith((".map", ".map.txt")):
            self._set_map(open_map(path))
        else:
            self._set_program(open_program(path))

    def draw_header(self, ui: Ui, box: Rect) -> None:
        self._menu_at = box.x, box.bottom + ui.px(4)
        files = Action("File", self._open_menu, ("F10",), "folder", "New, open, save as, and more programs")
        unsaved = any(document.needs_saving for document in self.documents())
        save = Action("Save", self.save, ("Ctrl+S",), "save", "Save all files", unsaved)
        buttons(ui, box, [files, save], "quiet")
        if self.project.map:
            ui.cut(box, "right", 16)
            modes = [(True, "Draw the world", "pencil"), (False, "Program", "code")]
            actions = [
                Action(label, partial(self.set_building, mode), ("Ctrl+E",), icon, on=self.building == mode)
                for mode, label, icon in modes
            ]
            buttons(ui, box, actions, "quiet", "right")

    def draw_world(self, ui: Ui, box: Rect, calls: list[WaitingCall]) -> None:
        if not (self.building and self.project.map):
            super().draw_world(ui, box, calls)
            return
        lower, plan, scene = ui.cut(box, "bottom", panel.HEIGHT, GAP), self.project.plan, self.scene()
        scene.selected = None
        undo, redo = self.history(self.project.map)
        extra = [undo._replace(label="Undo drawing"), redo._replace(label="Redo drawing"), self.preview_action()]
        caption = "This map allows many worlds: you see the fullest." if plan and plan.varies else panel.KEYS
        self.board.draw(ui, box, scene, press=self._press_board, extra=extra, caption=caption, focused=not self.typing)
        if plan:
            self._panel.draw_marks(ui, self.board, not self.typing)
            self._panel.draw(ui, lower)
        else:
            ui.card(lower)
            ui.text("Mend the map's text first, or undo.", lower, ui.theme.muted, align=0.5)

    def _press_board(self, pointer: Pointer) -> Drag | None:
        self.project.settle()
        return begin_stroke(self.builder, self.board.view, pointer) if self.project.plan else None

    def _file_actions(self) -> list[Action]:
        document, programs, saver = self.tabs.document, self.project.programs, self.shell.saver
        folder = Path(document.path.parent)

        def choosing(title: str, accept: Callable[[Path], None]) -> None:
            self.shell.open(Chooser(title, "open", folder, accept))

        def new_program() -> Document:
            return open_program(folder / "program.rob", named=False)

        return [
            Action("Open a map or a program…", partial(choosing, "Open", self.drop), ("Ctrl+O",)),
            Action("New program", lambda: self._set_program(new_program()), ("Ctrl+N",)),
            Action("New world", lambda: self._set_map(open_map(folder / "world.map", False)), ("Ctrl+Shift+N",)),
            Action("Save this tab as…", partial(saver.save_as, document), ("Ctrl+Shift+S",)),
            Action("New program for another robot", lambda: self._add_program(new_program())),
            Action("Open one for another robot…", partial(choosing, "Open a program", self._add_file)),
            Action(
                "Close this program",
                self._close_program,
                ("Ctrl+W",),
                enabled=document in programs and len(programs) > 1,
            ),
            Action("This menu", self._open_menu, ("F10",), tip="The file menu"),
        ]

    def _open_menu(self) -> None:
        self.shell.open(Menu(self._menu_at, self._file_actions()[:-1]))

    def _open_already(self, path: Path) -> Document | None:
        return next(
            (found for found in self.documents() if found.named and Path(found.path).resolve() == path.resolve()), None
        )

    def _set_map(self, document: Document) -> None:
        def replace() -> None:
            self.project.map, self.project.goal = document, None
            self.project.check()
            self.board.fit()
            self.set_building(self.building or not document.exists)
            if not self.project.plan:
                self.tabs.choose(document)

        self.shell.saver.leave([self.project.map] if self.project.map else [], replace)

    def _set_program(self, document: Document) -> None:
        programs = self.project.programs
        old = self.tabs.document if self.tabs.document in programs else programs[0]
        self.shell.saver.leave([old], lambda: self._use([document if p is old else p for p in programs], document))

    def _add_file(self, path: Path) -> None:
        already = self._open_already(path)
        self._add_program(already if already and already.kind is PROGRAM else open_program(path))

    def _add_program(self, document: Document) -> None:
        self._use([*self.project.programs, document], document)

    def _close_program(self) -> None:
        old = self.tabs.document
        others = [program for program in self.project.programs if program is not old] or [old]
        self.shell.saver.leave([old], lambda: self._use(others, others[0]))

    def _use(self, programs: list[Document], shown: Document) -> None:
        self.project.programs = programs
        self.project.check()
        self.tabs.choose(shown)
        self.typing = True
