"""What a check has found."""

from functools import partial

from pygame import Rect

from haski.drawing.themes import mixed
from haski.window.course.pieces import draw_badge
from haski.window.kit.kept import KeptPicture, looks_of
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import Scroller, button, buttons
from haski.workspace.course.checker import VerdictView


class VerdictCard:
    def __init__(self) -> None:
        self.scroller, self._kept = Scroller(), KeptPicture()
        self._text: object = None

    def draw(self, ui: Ui, room: Rect, view: VerdictView, gap: int) -> Rect:
        """Take what it needs off the bottom of the room."""
        if view.text != self._text:
            self._text, self.scroller.offset = view.text, 0
        needed = prose_size(ui, view.text, room.width - ui.px(30))[1] + ui.px(58 + 48 * bool(view.buttons))
        card = ui.cut(room, "bottom", min(needed, room.height * 0.6) / ui.scale + 1, gap)
        shows = view.text, looks_of(view.buttons), self.scroller.offset
        self._kept.draw(ui, card, shows, partial(self._draw_card, ui, view))
        return card

    def _draw_card(self, ui: Ui, view: VerdictView, card: Rect) -> None:
        theme = ui.theme
        colour, icon = (theme.good, "check") if view.passed else (theme.warning, "cross")
        ui.box(card, mixed(theme.panel, colour, 0.13), 12)
        ui.box(card, colour, 12, rim=2)
        box = ui.inset(card, 14, 12)
        top = ui.cut(box, "top", 28, 6)
        buttons(ui, top, [view.close], "icon", "right")
        draw_badge(ui, ui.cut(top, "left", 26, 8).center, icon, colour, 26)
        ui.text(view.headline, top, font=ui.font(19, "bold"))
        if view.buttons:
            row = ui.cut(box, "bottom", 38, 10)
            for other in view.buttons[1:]:
                button(ui, ui.cut(row, "right", row.width / ui.scale * 0.46, 6), other)
            button(ui, row, view.buttons[0], "strong")
        box.width += ui.px(10)
        self.scroller.draw(ui, box, partial(draw_prose, ui, view.text))
