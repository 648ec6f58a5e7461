"""A studio on the screen: a workbench with a file menu, and the world editor."""

from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath

from pygame import Rect

from haski.drawing.pictures import GifFrame, render, save_png
from haski.messages import Text
from haski.window import world_editor
from haski.window.kit.dialogs import Menu
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Spot, Ui
from haski.window.kit.widgets import buttons
from haski.window.workbench import GAP, WorkbenchScreen
from haski.workspace.actions import Action, Actions
from haski.workspace.questions import PathQuestion
from haski.workspace.studio import FILES, Studio
from haski.workspace.workbench import WorkbenchView


class StudioScreen(WorkbenchScreen):
    model: Studio

    def __init__(self, shell: Shell, model: Studio) -> None:
        super().__init__(shell, model)
        self._menu_at = (0, 0)

    def actions(self) -> Actions:
        table = dict(super().actions())
        table[FILES] = [*self._file_actions(), Action(Text("The file menu"), self._open_files, ("F10",))]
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
        if not (tools := view.world_editor):
            super().draw_world(ui, box, view)
            return
        editor, focused = self.model.world_editor, not view.typing
        lower = ui.cut(box, "bottom", world_editor.HEIGHT, GAP)
        press, extra = partial(world_editor.press_board, self.board, editor), [*tools.history, *view.board_tools]
        self.board.draw(ui, box, view.scene, press=press, extra=extra, caption=tools.caption, focused=focused)
        if not tools.trouble:
            world_editor.draw_marks(ui, self.board, editor, focused)
        world_editor.draw_tools(ui, lower, tools)

    def _file_actions(self) -> list[Action]:
        return [*self.model.file_actions(), Action(Text("Save a picture…"), self._ask_for_picture)]

    def _open_files(self) -> None:
        self.shell.open(Menu(self._menu_at, self._file_actions()))

    def _ask_for_picture(self) -> None:
        """Of the whole world as it stands, with its trails and numbers if they are shown, in the light theme."""
        model, saver = self.model, self.model.saver
        scene = replace(self.board.shown(model.scene()), selected=None, preview=None, preview_trails=())
        proposal = (model.project.map or model.document).path.with_suffix(".png")

        def save(path: PurePath) -> None:
            save_png(path, render(GifFrame(scene)))
            saver.dialogs.tell(Text("Saved {files}.", files=path.name))

        def chosen(path: PurePath) -> None:
            path = path if path.suffix.lower() == ".png" else path.with_name(f"{path.name}.png")
            saver.unless_taken(path, partial(save, path))

        saver.dialogs.ask(
            PathQuestion(Text("Save a picture"), "save", proposal.parent, chosen, proposal.name, (".png",))
        )
