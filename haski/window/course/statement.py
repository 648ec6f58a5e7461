"""A task's statement, in a card that scrolls."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from haski.drawing.themes import mixed
from haski.messages import Text, lines
from haski.window.course.markdown import draw_markdown
from haski.window.course.pieces import draw_small_scene
from haski.window.kit.kept import KeptPicture
from haski.window.kit.keys import tooltip
from haski.window.kit.prose import draw_prose
from haski.window.kit.ui import Spot, Ui
from haski.window.kit.widgets import HAND, Scroller, heading
from haski.workspace.actions import Action
from haski.workspace.course.statement import StatementView


class StatementPanel:
    def __init__(self, copy: Callable[[str], object]) -> None:
        """`copy` gets an example."""
        self._copy, self.scroller, self._kept = copy, Scroller(), KeptPicture()
        self._hints = 0  # as last drawn
        self._hint_top = 0  # of the last hint, within the scrolled text

    def draw(self, ui: Ui, box: Rect, view: StatementView, read_on: Action) -> None:
        self._kept.draw(ui, box, (view, self.scroller.offset), partial(self._draw_card, ui, view, read_on))

    def _draw_card(self, ui: Ui, view: StatementView, read_on: Action, box: Rect) -> None:
        ui.card(box)
        box, scroller = ui.inset(box, 14, 12), self.scroller
        box.width += ui.px(11)
        scroller.draw(ui, box, partial(self._draw_text, ui, view))
        if len(view.hints) != self._hints:
            self._hints, scroller.offset, ui.unsettled = len(view.hints), self._hint_top if view.hints else 0, True
        if scroller.offset + box.height < scroller.height - ui.px(8):
            _draw_read_on(ui, box, read_on)

    def _draw_text(self, ui: Ui, view: StatementView, box: Rect) -> int:
        box, top = box.copy(), box.y
        box.y = draw_prose(ui, view.title, box, size=19, face="bold") + ui.px(6)
        box.y = draw_markdown(ui, view.markdown, box, self._copy)
        for title, hint in view.hints:
            self._hint_top, start = box.y - top + ui.px(8), box.y + ui.px(18)
            _section(ui, box, title, 12)
            box.y = draw_markdown(ui, hint, Rect(box.x + ui.px(12), box.y, box.width - ui.px(12), 0), self._copy)
            ui.box(Rect(box.x, start, ui.px(3), box.y - start), mixed(ui.theme.panel, ui.theme.accent, 0.7), 1)
        if view.hand_in:
            _section(ui, box, Text("Hand in"))
            box.y = draw_prose(ui, view.files, box)
        _section(ui, box, Text("How it is checked"))
        box.y = draw_markdown(ui, "".join(f"- {sentence}\n" for sentence in view.demands), box, size=14)
        if view.goal:
            _section(ui, box, Text("The goal on this world"))
            world = view.goal.world
            height = min(ui.px(130), min(ui.px(30), box.width // world.width) * world.height + ui.px(12))
            draw_small_scene(ui, Rect(box.topleft, (box.width, height)), view.goal)
            box.y = draw_prose(ui, lines(*view.unseen_goal), box.move(0, height), ui.theme.muted)
        if not view.hand_in:
            _section(ui, box, Text("Saved as you type"))
            box.y = draw_prose(ui, view.files, box, ui.theme.muted, 13)
        return box.y


def _section(ui: Ui, box: Rect, title: Text, indent: int = 0) -> None:
    heading(ui, Rect(box.x + ui.px(indent), box.y + ui.px(16), box.width, ui.px(18)), title)
    box.y += ui.px(38)


def _draw_read_on(ui: Ui, box: Rect, action: Action) -> None:
    """A thin scroll bar is easily missed, and the job itself often comes last."""
    strip = Rect(box.x, box.bottom - ui.px(18), box.width - ui.px(12), ui.px(28))
    ui.box(strip, ui.theme.panel, 0)
    pill = ui.inset(strip, 0, 2)
    ui.box(pill, ui.theme.outline if ui.hovers(pill) else ui.theme.raised, 11)
    ui.text(f"{action.label} ↓", pill, ui.theme.accent, ui.font(13, "bold"), 0.5)
    ui.add(Spot(pill, action.label, tooltip(action), action.run, cursor=HAND))
