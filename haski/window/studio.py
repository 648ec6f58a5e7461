"""A studio on the screen: a workbench with a file menu, and the world editor."""

from functools import partial
from pathlib import Path

from pygame import Rect

from haski.messages import Text
from haski.window.builder import panel
from haski.window.builder.state import Builder
from haski.window.builder.strokes import begin_stroke
from haski.window.kit.dialogs import Menu
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Drag, Pointer, Spot, Ui
from haski.window.kit.widgets import buttons
from haski.window.workbench import GAP, WorkbenchScreen
from haski.workspace.actions import Action, Actions
from haski.workspace.editing.editor import history
from haski.workspace.studio import DRAWING, FILES, Studio
from haski.workspace.workbench import WorkbenchView


class StudioScreen(WorkbenchScreen):
    model: Studio

    def __init__(self, shell: Shell, model: Studio) -> None:
        super().__init__(shell, model)
        self.builder = Builder(model.project)
        self._panel, self._menu_at = panel.BuilderPanel(shell, self.builder), (0, 0)

    def actions(self) -> Actions:
        model, table = self.model, dict(super().actions())
        table[FILES] = [*table[FILES], Action(Text("The file menu"), self._open_files, ("F10",))]
        if DRAWING in table:
            ready = model.building and not model.typing and model.project.plan is not None
            drawing = (action._replace(enabled=action.enabled and ready) for action in self._panel.actions())
            table[DRAWING] = [*table[DRAWING], *drawing]
        return table

    def gives_board_the_keys(self, spot: Spot) -> bool:
        return self.model.building or super().gives_board_the_keys(spot)

    def drop(self, path: Path) -> None:
        self.model.open(path.absolute())

    def draw_header(self, ui: Ui, box: Rect) -> None:
        model, self._menu_at = self.model, (box.x, box.bottom + ui.px(4))
        files = Action(
            Text("File"), self._open_files, ("F10",), "folder", Text("New, open, save as, and more programs")
        )
        unsaved = any(document.needs_saving for document in self.documents())
        buttons(ui, box, [files, model.save_action()._replace(tip=Text("Save all files"), enabled=unsaved)], "quiet")
        if model.project.map:
            ui.cut(box, "right", 16)
            modes = [(True, Text("Draw the world"), "pencil"), (False, Text("Program"), "code")]
            actions = [
                Action(label, partial(model.set_building, mode), ("Ctrl+E",), icon, on=model.building == mode)
                for mode, label, icon in modes
            ]
            buttons(ui, box, actions, "quiet", "right")

    def draw_world(self, ui: Ui, box: Rect, view: WorkbenchView) -> None:
        project = self.model.project
        if not (self.model.building and project.map):
            super().draw_world(ui, box, view)
            return
        lower, plan, scene = ui.cut(box, "bottom", panel.HEIGHT, GAP), project.plan, view.scene
        scene.selected = None
        undo, redo = history(project.map.buffer)
        extra = [
            undo._replace(label=Text("Undo drawing")),
            redo._replace(label=Text("Redo drawing")),
            *view.board_tools,
        ]
        caption = Text("This map allows many worlds: you see the fullest.") if plan and plan.varies else panel.KEYS
        self.board.draw(ui, box, scene, press=self._press_board, extra=extra, caption=caption, focused=not view.typing)
        if plan:
            self._panel.draw_marks(ui, self.board, not view.typing)
            self._panel.draw(ui, lower)
        else:
            ui.card(lower)
            ui.text(Text("Mend the map's text first, or undo."), lower, ui.theme.muted, align=0.5)

    def _press_board(self, pointer: Pointer) -> Drag | None:
        self.model.settle()
        return begin_stroke(self.builder, self.board.view, pointer) if self.model.project.plan else None

    def _open_files(self) -> None:
        self.shell.open(Menu(self._menu_at, self.model.file_actions()))
