"""Mistakes with their fixes, warnings and the outcome, in words."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from haski.drawing.shapes import blit_centred, disc
from haski.drawing.themes import Colour, Theme, mixed
from haski.messages import Source, Span, Text
from haski.window.kit.keys import shown_key
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.ui import Spot, Ui
from haski.window.kit.widgets import HAND, Scroller, draw_icon
from haski.workspace.notes import FixButton, Note

LOWEST = 82
_ICONS = {"error": "cross", "warning": "warning", "endless": "endless", "good": "check", "info": "info"}
_BETWEEN, _ICON, _PADDING = 8, 28, 4  # the room between notes, for a note's icon, and within a fix's button


class _Measured(NamedTuple):
    note: Note
    headline: str
    height: int  # of its words
    buttons: list[tuple[int, int]]  # their sizes


def tone_colour(theme: Theme, tone: str) -> Colour:
    return {"error": theme.error, "good": theme.good, "info": theme.accent}.get(tone, theme.warning)


class MessagePanel:
    def __init__(self, go_to: Callable[[Span], object]) -> None:
        self._go_to, self._scroller = go_to, Scroller()
        self._first: Text | None = None

    def draw(self, ui: Ui, room: Rect, notes: Sequence[Note], shown: Source, gap: int) -> None:
        """Take what the notes need off the bottom of the room. One on another source than `shown` names its file."""
        if notes and notes[0].text != self._first:
            self._first, self._scroller.offset = notes[0].text, 0
        measured = [_measured(ui, note, shown, room.width - ui.px(28 + _ICON)) for note in notes]
        needed = sum(_height(ui, found) + ui.px(_BETWEEN) for found in measured) + ui.px(14)
        most = room.height * (5 if any(note.fixes for note in notes) else 4) // 10
        box = ui.cut(room, "bottom", min(max(needed, min(ui.px(LOWEST), room.height // 7)), most) / ui.scale, gap)
        ui.card(box)
        box = ui.inset(box, 12, 10)
        box.width += ui.px(8)
        self._scroller.draw(ui, box, partial(self._draw_notes, ui, measured))

    def _draw_notes(self, ui: Ui, measured: Sequence[_Measured], box: Rect) -> int:
        for found in measured:
            place = box.move_to(height=_height(ui, found))
            if place.colliderect(ui.surface.get_clip()):
                self._draw_note(ui, found, place)
            box.y += _height(ui, found) + ui.px(_BETWEEN)
        return box.y - ui.px(_BETWEEN)

    def _draw_note(self, ui: Ui, found: _Measured, box: Rect) -> None:
        note, centre = found.note, (box.x + ui.px(10), box.y + ui.px(10))
        if note.span:
            go, tip = partial(self._go_to, note.span), Text("Click to go there  `F2`")
            ui.add(Spot(box.move_to(height=found.height), found.headline, tip, go, cursor=HAND))
        blit_centred(ui.surface, disc(ui.px(20), tone_colour(ui.theme, note.tone)), centre)
        draw_icon(ui, _ICONS[note.tone], centre, ui.theme.on_accent, 14)
        ui.cut(box, "left", _ICON)
        box.y = draw_prose(ui, found.headline, box, face="bold")
        box.y = draw_prose(ui, note.advice or "", box, ui.theme.muted)
        for fix, size in zip(note.fixes, found.buttons, strict=True):
            _draw_fix(ui, fix, button := Rect((box.x, box.y + ui.px(_PADDING)), size))
            box.y = button.bottom


def _measured(ui: Ui, note: Note, shown: Source, width: int) -> _Measured:
    headline, span = note.text, note.span
    if span and span.source is shown:
        headline = Text("Line {line}: {message}", line=span.line, message=note.text)
    elif span:
        headline = Text("{file}, line {line}: {message}", file=span.source.name, line=span.line, message=note.text)
    words = str(headline)
    height = prose_size(ui, words, width, face="bold")[1] + prose_size(ui, note.advice or "", width)[1]
    sizes = (prose_size(ui, _words_of(fix), width - ui.px(4 * _PADDING), 13) for fix in note.fixes)
    return _Measured(note, words, height, [(w + ui.px(4 * _PADDING) + 1, h + ui.px(2 * _PADDING)) for w, h in sizes])


def _height(ui: Ui, found: _Measured) -> int:
    return found.height + sum(height + ui.px(_PADDING) for _, height in found.buttons)


def _words_of(fix: FixButton) -> str:
    code = (fix.outcome or "").replace("`", "'")
    return f"{fix.action.label}\n`{code}`" if code else str(fix.action.label)


def _draw_fix(ui: Ui, fix: FixButton, box: Rect) -> None:
    theme, words = ui.theme, box.move(ui.px(2 * _PADDING), ui.px(_PADDING))
    ui.box(box, mixed(theme.panel, theme.accent, 0.26 if ui.hovers(box) else 0.12), 7)
    ui.box(box, theme.accent, 7, rim=1)
    draw_prose(ui, _words_of(fix), words.move_to(width=box.width - ui.px(4 * _PADDING)), size=13)
    ui.add(
        Spot(
            box,
            fix.action.label,
            Text("Undo takes it back  `{key}`", key=shown_key("Ctrl+Z")),
            fix.action.run,
            cursor=HAND,
        )
    )
