"""Paragraphs, wrapped to fit, with `code` between backticks coloured as in the editor."""

import re
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from haski.drawing.fonts import Face, Font
from haski.drawing.themes import Colour, Theme
from haski.language.vocabulary import COMMANDS, FORMS, OPERATORS, SENSORS
from haski.window.kit.ui import Label, Ui

_WORD_KINDS = {
    **dict.fromkeys(COMMANDS, "command"),
    **dict.fromkeys(SENSORS, "sensor"),
    **dict.fromkeys(FORMS, "form"),
    **dict.fromkeys(OPERATORS, "operator"),
}


class _Word(NamedTuple):
    text: str
    font: Font
    x: int
    row: int


def word_colour(theme: Theme, word: str, otherwise: Colour) -> Colour:
    kind = "number" if word.isdigit() else _WORD_KINDS.get(word)
    return getattr(theme, kind) if kind else otherwise


def draw_prose(
    ui: Ui, text: Label, box: Rect, colour: Colour | None = None, size: float = 14, face: Face = "regular"
) -> int:
    """Draw downwards from the top of the box, however high it is, and return where the text ends."""
    text, font, clip = str(text), ui.prose_font(size, face), ui.surface.get_clip()
    for word in _wrapped(text, font, box.width):
        y = box.y + word.row * _leading(font)
        if clip.top - _leading(font) < y < clip.bottom:
            is_code = word.font.face == "code"
            ink = word_colour(ui.theme, word.text, ui.theme.text) if is_code else colour or ui.theme.text
            ui.surface.blit(word.font.render(word.text, ink), (box.x + word.x, y + font.ascent - word.font.ascent))
    return box.y + prose_size(ui, text, box.width, size, face)[1]


def prose_size(ui: Ui, text: Label, width: int, size: float = 14, face: Face = "regular") -> tuple[int, int]:
    font = ui.prose_font(size, face)
    words = _wrapped(str(text), font, width)
    widest = max((word.x + word.font.width(word.text) for word in words), default=0)
    return widest, (words[-1].row + 1) * _leading(font) if words else 0


def _leading(font: Font) -> int:
    return round(font.size * 1.42)


@lru_cache(maxsize=512)
def _wrapped(text: str, font: Font, width: int) -> list[_Word]:
    code = Font("code", round(font.size * 0.95))
    words: list[_Word] = []
    x = row = unbroken = 0  # the words from `unbroken` on have no space between them
    for number, part in enumerate(text.split("`")):
        used = code if number % 2 else font
        for piece in re.findall(r"\n| +|[()/\\]|[^\s()/\\]{1,24}", part):
            if piece.isspace():
                x, row = (0, row + 1) if piece == "\n" else (x + used.width(piece), row)
                unbroken = len(words)
                continue
            if x and x + used.width(piece) > width:
                shift = words[unbroken].x if unbroken < len(words) else x
                if not shift:  # longer than a whole row
                    shift, unbroken = x, len(words)
                x, row = x - shift, row + 1
                words[unbroken:] = [word._replace(x=word.x - shift, row=row) for word in words[unbroken:]]
            words.append(_Word(piece, used, x, row))
            x += used.width(piece)
    return words
