"""Mistakes, warnings and the outcome, in words."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from haski.diagnostics import Source, Span
from haski.drawing.shapes import blit_centred, disc
from haski.drawing.themes import Colour, Theme
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.ui import Spot, Ui
from haski.window.kit.widgets import HAND, Scroller, draw_icon
from haski.window.notes import Note

LOWEST = 82
_ICONS = {"error": "cross", "warning": "warning", "endless": "endless", "good": "check", "info": "info"}


def tone_colour(theme: Theme, tone: str) -> Colour:
    return {"error": theme.error, "good": theme.good, "info": theme.accent}.get(tone, theme.warning)


class MessagePanel:
    def __init__(self, go_to: Callable[[Span], object]) -> None:
        self._go_to, self._scroller = go_to, Scroller()
        self._first = ""

    def draw(self, ui: Ui, room: Rect, notes: Sequence[Note], shown: Source, gap: int) -> None:
        """Take what the notes need off the bottom of the room. One on another source than `shown` names its file."""
        if notes and notes[0].message != self._first:
            self._first, self._scroller.offset = notes[0].message, 0
        notes = [_placed(note, shown) for note in notes]
        width = room.width - ui.px(56)
        needed = sum(
            prose_size(ui, note.message, width, face="bold")[1] + prose_size(ui, note.hint or "", width)[1] + ui.px(8)
            for note in notes
        )
        height = min(max(needed + ui.px(14), ui.px(LOWEST)), room.height * 2 // 5)
        box = ui.cut(room, "bottom", height / ui.scale, gap)
        ui.card(box)
        box = ui.inset(box, 12, 10)
        box.width += ui.px(8)
        self._scroller.draw(ui, box, partial(self._draw_notes, ui, notes))

    def _draw_notes(self, ui: Ui, notes: Sequence[Note], box: Rect) -> int:
        margin = ui.cut(box, "left", 20, 8)
        for note in notes:
            top = box.y
            centre = margin.centerx, top + ui.px(10)
            blit_centred(ui.surface, disc(ui.px(20), tone_colour(ui.theme, note.tone)), centre)
            draw_icon(ui, _ICONS[note.tone], centre, ui.theme.on_accent, 14)
            box.y = draw_prose(ui, note.message, box, face="bold")
            box.y = draw_prose(ui, note.hint or "", box, ui.theme.muted)
            if note.span:
                whole, go = Rect(margin.x, top, box.right - margin.x, box.y - top), partial(self._go_to, note.span)
                ui.add(Spot(whole, note.message, "Click to go there  `F2`", go, cursor=HAND))
            box.y += ui.px(8)
        return box.y - ui.px(8)


def _placed(note: Note, shown: Source) -> Note:
    if not note.span:
        return note
    place = "Line" if note.span.source is shown else f"{note.span.source.name}, line"
    return note._replace(message=f"{place} {note.span.line}: {note.message}")
