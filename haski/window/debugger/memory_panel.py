"""The robot's memory: what it still has to do, one call to a row."""

from functools import cache, partial

from pygame import Rect

from haski.drawing import sprites
from haski.drawing.shapes import blit_centred
from haski.drawing.themes import mixed, robot_colour
from haski.window.kit.kept import KeptPicture
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import Scroller, heading
from haski.workspace.debugger.panels import MemoryView

_ROW = 22


class MemoryPanel:
    def __init__(self) -> None:
        self._scroller, self._kept = Scroller(), KeptPicture()

    def draw(self, ui: Ui, box: Rect, view: MemoryView) -> None:
        self._kept.draw(ui, box, (view, self._scroller.offset), partial(self._draw_anew, ui, view))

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
    """A name is never cut short for the sake of what follows it: a long one gets a line of its own."""
    theme, font, clip, space = ui.theme, ui.font(13, "code"), ui.surface.get_clip(), ui.px(2)
    widths = {call.name: font.width(call.name) + ui.px(14) for call in view.calls}
    column = max((width for width in widths.values() if width <= box.width // 2), default=0)

    @cache  # the rows of a recursion are much alike
    def places(name: str, to_do: str) -> tuple[Rect, Rect]:
        label = Rect(0, 0, min(max(widths[name], column), box.width), ui.px(_ROW))
        x, y = label.topright if widths[name] <= column else label.bottomleft
        width = box.width - x - ui.px(12)
        return label, Rect(x + ui.px(8), y + space, width, prose_size(ui, f"`{to_do}`", width, 13)[1])

    for number, call in enumerate(view.calls):
        label, words = places(call.name, call.to_do)
        row = Rect(box.x, box.y, box.width, max(label.height, words.bottom + space))
        if row.colliderect(clip):
            label = label.move(row.topleft)
            ui.box(row, theme.raised if number else mixed(theme.panel, theme.accent, 0.16), 6)
            ui.box(label, theme.outline if number else theme.accent, 6)
            ui.text(call.name, ui.inset(label, 6, 0), theme.text if number else theme.on_accent, font, 0.5)
            draw_prose(ui, f"`{call.to_do}`", words.move(row.topleft), size=13)
        box.y = row.bottom + space
    return draw_prose(ui, view.last_line or "", box, theme.muted)
