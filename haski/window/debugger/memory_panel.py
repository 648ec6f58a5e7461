"""The robot's memory: what it still has to do, one call to a row."""

from functools import partial

from pygame import Rect

from haski.drawing import sprites
from haski.drawing.shapes import blit_centred
from haski.drawing.themes import mixed, robot_colour
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import Scroller, heading
from haski.workspace.debugger.panels import MemoryView

_ROW = 22


class MemoryPanel:
    def __init__(self) -> None:
        self._scroller = Scroller()

    def draw(self, ui: Ui, box: Rect, view: MemoryView) -> None:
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
    """A name is never cut short for the sake of what follows it: a long one gets a line of its own."""
    theme, font, clip = ui.theme, ui.font(13, "code"), ui.surface.get_clip()
    widths = [font.width(call.name) + ui.px(14) for call in view.calls]
    column = max((width for width in widths if width <= box.width // 2), default=0)
    for number, (call, width) in enumerate(zip(view.calls, widths, strict=True)):
        name, text = Rect(box.topleft, (min(max(width, column), box.width), ui.px(_ROW))), f"`{call.to_do}`"
        x, y = name.topright if width <= column else name.bottomleft
        words = Rect(x + ui.px(8), y + ui.px(2), box.right - x - ui.px(12), 0)
        row = Rect(
            box.topleft,
            (box.width, max(name.height, words.y - box.y + prose_size(ui, text, words.width, 13)[1] + ui.px(2))),
        )
        if row.colliderect(clip):
            ui.box(row, theme.raised if number else mixed(theme.panel, theme.accent, 0.16), 6)
            ui.box(name, theme.outline if number else theme.accent, 6)
            ui.text(call.name, ui.inset(name, 6, 0), theme.text if number else theme.on_accent, font, 0.5)
            draw_prose(ui, text, words, size=13)
        box.y = row.bottom + ui.px(2)
    return draw_prose(ui, view.last_line or "", box, theme.muted)
