"""In the place of a page: while Haski is at work, or if a task has a mistake."""

from pygame import Rect

from haski.window.course.pieces import draw_badge
from haski.window.kit.prose import draw_prose
from haski.window.kit.screen import Screen
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import buttons
from haski.workspace.course.waiting import BrokenView, WaitingView


class WaitingScreen(Screen):
    def __init__(self, view: WaitingView) -> None:
        self._view = view

    def draw(self, ui: Ui, box: Rect) -> None:
        ui.card(box)
        ui.text(self._view.text, box, ui.theme.muted, ui.font(17), 0.5)


class BrokenScreen(Screen):
    def __init__(self, view: BrokenView) -> None:
        self._view = view

    def draw(self, ui: Ui, box: Rect) -> None:
        ui.card(box)
        box = Rect(box.centerx - ui.px(320), box.y + box.height // 6, ui.px(640), box.height)
        top = ui.cut(box, "top", 36, 12)
        draw_badge(ui, ui.cut(top, "left", 32, 12).center, "warning", ui.theme.warning, 32)
        ui.text(self._view.headline, top, font=ui.font(21, "bold"))
        box.y = draw_prose(ui, self._view.text, box, size=15) + ui.px(20)
        buttons(ui, ui.cut(box, "top", 38), [self._view.read_again])
