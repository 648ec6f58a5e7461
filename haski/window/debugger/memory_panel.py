"""The robot's memory: what it still has to do, one call to a row."""

from functools import lru_cache, partial
from typing import NamedTuple

from pygame import Rect, Surface

from haski.drawing import sprites
from haski.drawing.shapes import blit_centred
from haski.drawing.themes import Theme, mixed, robot_colour
from haski.window.kit.kept import KeptPicture
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import Scroller, heading
from haski.workspace.debugger.panels import MemoryView

_ROW, _AROUND_NAME = 22, 14


class _Style(NamedTuple):
    width: int  # of a row
    names: int  # the width of their column
    theme: Theme
    scale: float
    prose_scale: float


class MemoryPanel:
    def __init__(self) -> None:
        self._scroller, self._kept = Scroller(), KeptPicture()

    def draw(self, ui: Ui, box: Rect, view: MemoryView) -> None:
        shows = view._replace(calls=[]), [(call.name, call.to_do) for call in view.calls], self._scroller.offset
        self._kept.draw(ui, box, shows, partial(self._draw_anew, ui, view))

    def _draw_anew(self, ui: Ui, view: MemoryView, box: Rect) -> None:
        ui.card(box)
        box = ui.inset(box, 12, 8)
        top, robot = ui.cut(box, "top", 22, 4), sprites.robot(ui.px(20), robot_colour(view.robot))
        blit_centred(ui.surface, robot, ui.cut(top, "left", 20, 4).center)
        ui.cut(top, "left", heading(ui, top, view.title).width / ui.scale, 6)
        if view.waiting:
            ui.text(view.waiting, top, ui.theme.muted, ui.font(12), 1)
        box.width += ui.px(8)
        self._scroller.draw(ui, box, partial(_draw_calls, ui, view))


def _draw_calls(ui: Ui, view: MemoryView, box: Rect) -> int:
    font = ui.font(13, "code")
    widths = (font.width(name) + ui.px(_AROUND_NAME) for name in {call.name for call in view.calls})
    style = _Style(
        box.width,
        max((width for width in widths if width <= box.width // 2), default=0),
        ui.theme,
        ui.scale,
        ui.prose_scale,
    )
    gap, bottom = ui.px(2), ui.surface.get_clip().bottom
    for number, call in enumerate(view.calls):
        picture = _row_picture(call.name, call.to_do, not number, style)
        if box.y < bottom:
            ui.surface.blit(picture, box)
        box.y += picture.height + gap
    return draw_prose(ui, view.last_line or "", box, ui.theme.muted)


@lru_cache(maxsize=128)  # the rows of a recursion are much alike
def _row_picture(name: str, to_do: str, running: bool, style: _Style) -> Surface:
    """A name is never cut short for the sake of what follows it: a long one gets a line of its own."""
    ui, theme, code = (
        Ui(Surface((0, 0)), style.theme, style.scale, prose_scale=style.prose_scale),
        style.theme,
        f"`{to_do}`",
    )
    font = ui.font(13, "code")
    needed = font.width(name) + ui.px(_AROUND_NAME)
    label = Rect(0, 0, min(max(needed, style.names), style.width), ui.px(_ROW))
    x, y = label.topright if needed <= style.names else label.bottomleft
    words = Rect(x + ui.px(8), y + ui.px(2), style.width - x - ui.px(12), 0)
    ui.surface = Surface(
        (style.width, max(label.height, words.y + prose_size(ui, code, words.width, 13)[1] + ui.px(2)))
    )
    ui.surface.fill(theme.panel)
    ui.box(ui.surface.get_rect(), mixed(theme.panel, theme.accent, 0.16) if running else theme.raised, 6)
    ui.box(label, theme.accent if running else theme.outline, 6)
    ui.text(name, ui.inset(label, 6, 0), theme.on_accent if running else theme.text, font, 0.5)
    draw_prose(ui, code, words, size=13)
    return ui.surface
