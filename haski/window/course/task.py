"""One task: what it asks and the Check button on the left, and the workbench on the right."""

from functools import partial

from pygame import Rect

from haski.drawing.themes import mixed
from haski.messages import Text
from haski.window.course.pieces import CONFETTI_SECONDS, draw_badge, draw_confetti
from haski.window.course.statement import StatementPanel
from haski.window.course.verdict import VerdictCard
from haski.window.course.versions import VersionsPanel
from haski.window.kit.field import Field, copy
from haski.window.kit.keys import shown_key
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.screen import Screen
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import button, buttons
from haski.window.workbench import COMFORTABLE_TEXT, GAP, NARROWEST_BOARD, WorkbenchScreen
from haski.workspace.actions import Action, Actions
from haski.workspace.course.task_page import TaskPage, TaskView, TroubleView
from haski.workspace.course.worlds import WorldsView

NARROWEST_SIDE, WIDEST_SIDE = 250, 400


class TaskScreen(Screen):
    def __init__(self, shell: Shell, page: TaskPage) -> None:
        self._shell, self.model, self.workbench = shell, page, WorkbenchScreen(shell, page.workbench)
        self._statement, self._versions, self._card = StatementPanel(self._copy), VersionsPanel(), VerdictCard()
        self.folded = False  # the left side is put away, to make room
        self._cheering = 0.0  # seconds of confetti left
        self._cheered = page.checker.verdict
        self._asked_for: tuple[object, ...] = (None, 0, False)  # whatever of this is new brings it back

    def cheer(self, seconds: float) -> bool:
        """Let confetti fly after a success. Says whether any does."""
        verdict, flying = self.model.checker.verdict, self._cheering > 0
        self._cheering -= seconds
        if verdict and verdict.passed and verdict is not self._cheered:
            self._cheered, self._cheering = verdict, CONFETTI_SECONDS
        return flying

    def key(self, name: str) -> bool:
        return self.workbench.key(name)

    def type(self, text: str) -> None:
        self.workbench.type(text)

    def actions(self) -> Actions:
        own = [*self.model.own_actions(), self._fold_action(), *self._reading_actions()]
        return {Text("The task"): own, **self.workbench.actions()}

    def draw_header(self, ui: Ui, box: Rect) -> None:
        buttons(ui, box, [self._fold_action()], "quiet", "right")
        if self.folded:
            buttons(ui, box, [self.model.task_view().check], "strong", "right")

    def draw(self, ui: Ui, box: Rect) -> None:
        view = self.model.task_view()
        asked_for = view.verdict and view.verdict.text, len(view.statement.hints), bool(view.versions)
        if self.folded and any(now and now != before for now, before in zip(asked_for, self._asked_for, strict=True)):
            self.folded, ui.unsettled = False, True
        self._asked_for = asked_for
        if view.trouble:
            _draw_trouble(ui, box, view.trouble)
        if not self.folded:
            width = box.width / ui.scale
            spare = width - COMFORTABLE_TEXT - NARROWEST_BOARD - 2 * GAP
            self._draw_side(
                ui, ui.cut(box, "left", max(NARROWEST_SIDE, min(width * 0.3, WIDEST_SIDE, spare)), GAP), view
            )
        self.workbench.above_board = partial(_draw_worlds, view=view.worlds) if view.worlds else None
        self.workbench.draw(ui, box)

    def _draw_side(self, ui: Ui, box: Rect, view: TaskView) -> None:
        row = ui.cut(box, "bottom", 58, GAP)
        ui.card(row)
        row = ui.inset(row, 8, 7)
        buttons(ui, row, filter(None, [view.hint]))
        buttons(ui, row, filter(None, [view.earlier]), "icon", "right")
        button(ui, row, view.check, "plain" if view.verdict else "strong")
        if view.back:
            button(ui, ui.cut(box, "bottom", 32, GAP), view.back, "quiet")
        if view.versions and view.earlier:
            self._versions.draw(ui, box, view.versions, view.earlier)
            return
        if view.verdict:
            card = self._card.draw(ui, box, view.verdict, GAP)
            if self._cheering > 0:
                ui.overlays.append(partial(draw_confetti, ui, card.center, CONFETTI_SECONDS - self._cheering))
        elif view.outdated and not view.back:
            ui.text(view.outdated, ui.cut(box, "bottom", 20, GAP - 2), ui.theme.muted, ui.font(13), 0.5)
        self._statement.draw(ui, box, view.statement, self._reading_actions()[0])

    def _copy(self, example: str) -> None:
        copy(Field(example).buffer)
        self._shell.notify(Text("Copied. `{key}` puts it into your program.", key=shown_key("Ctrl+V")))

    def _reading_actions(self) -> list[Action]:
        def turn(pages: float) -> None:
            for panel in (self._versions,) if self.model.versions.shown else (self._statement, self._card):
                panel.scroller.scroll(round(pages * panel.scroller.room))

        return [
            Action(Text("Read on"), partial(turn, 0.75), ("Alt+PageDown",), tip=Text("Scroll the task down")),
            Action(Text("Read back"), partial(turn, -0.75), ("Alt+PageUp",), tip=Text("Scroll the task up")),
        ]

    def _fold_action(self) -> Action:
        switch, keys = partial(setattr, self, "folded", not self.folded), ("Ctrl+Shift+T",)
        if self.folded:
            return Action(Text("Show the task"), switch, keys, "words", Text("Bring the task back"))
        return Action(Text("More room"), switch, keys, "size", Text("Put the task away"))


def _draw_worlds(ui: Ui, room: Rect, view: WorldsView) -> None:
    """Take a strip off the top of the room."""
    box = ui.cut(room, "top", 38, GAP)
    ui.card(box)
    box, font = ui.inset(box, 4), ui.font(14, "bold")
    buttons(ui, box, view.buttons[2:], "quiet", "right")
    buttons(ui, box, reversed(view.buttons[:2]), "icon", "right")
    ui.cut(box, "left", 8)
    if view.failing:
        draw_badge(ui, ui.cut(box, "left", 20, 6).center, "cross", ui.theme.warning, 20)
    ui.text(view.label if font.width(str(view.label)) <= box.width else view.short_label, box, font=font)


def _draw_trouble(ui: Ui, room: Rect, view: TroubleView) -> None:
    """Take a bar off the top of the room."""
    width = room.width - ui.px(460)
    height = prose_size(ui, view.text, width)[1]
    box = ui.cut(room, "top", max(48, height / ui.scale + 16), GAP)
    ui.box(box, mixed(ui.theme.panel, ui.theme.warning, 0.16), 12)
    box = ui.inset(box, 12, 0)
    draw_badge(ui, ui.cut(box, "left", 22, 10).center, "warning", ui.theme.warning)
    buttons(ui, Rect(box.x, box.centery - ui.px(17), box.width, ui.px(34)), reversed(view.remedies), side="right")
    draw_prose(ui, view.text, Rect(box.x, box.centery - height // 2, width, height))
