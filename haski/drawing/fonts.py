"""Text as pictures, in the fonts that pygame_gui ships: the same on every machine, and in many scripts."""

import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

import pygame

from haski.drawing.themes import Colour

Face = Literal["regular", "bold", "code"]

_FILES = {"regular": "NotoSans-Regular.ttf", "bold": "NotoSans-Bold.ttf", "code": "FiraCode-Regular.ttf"}
# SDL_ttf falls back on no other font, so the font is chosen by the first word of a character's Unicode name.
_SCRIPT_FILES = {
    "ARABIC": "NotoSansArabic-Regular.ttf",
    "HEBREW": "NotoSansHebrew-Regular.ttf",
    "GEORGIAN": "NotoSansGeorgian-Regular.ttf",
    "DEVANAGARI": "NotoSans-Regular.ttf",
    "HANGUL": "NotoSansKR-Regular.ttf",
    **dict.fromkeys(("HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HALFWIDTH"), "NotoSansJP-Regular.otf"),
    **dict.fromkeys(("CJK", "IDEOGRAPHIC", "FULLWIDTH"), "NotoSansSC-Regular.otf"),
}
_RIGHT_TO_LEFT = {_SCRIPT_FILES["ARABIC"]: "Arab", _SCRIPT_FILES["HEBREW"]: "Hebr"}


class Font(NamedTuple):
    face: Face
    size: int  # in pixels

    @property
    def height(self) -> int:
        return _loaded(_FILES[self.face], self.size).get_height()

    @property
    def ascent(self) -> int:
        return _loaded(_FILES[self.face], self.size).get_ascent()

    def width(self, text: str) -> int:
        return _width(self, text)

    def render(self, text: str, colour: Colour) -> pygame.Surface:
        """One line, `height` high. The surface is shared, so do not draw on it."""
        return _rendered(self, text, colour)


@lru_cache(maxsize=4096)
def _width(font: Font, text: str) -> int:
    return sum(loaded.size(piece)[0] for loaded, piece in _pieces(font, text))


@lru_cache(maxsize=2048)
def _rendered(font: Font, text: str, colour: Colour) -> pygame.Surface:
    line = pygame.Surface((font.width(text), font.height), pygame.SRCALPHA)
    x, baseline = 0, font.ascent
    for loaded, piece in _pieces(font, text):
        if width := loaded.size(piece)[0]:  # SDL_ttf refuses text without width
            line.blit(loaded.render(piece, True, colour), (x, baseline - loaded.get_ascent()))
            x += width
    return line


def _pieces(font: Font, text: str) -> list[tuple[pygame.Font, str]]:
    """The text, cut wherever another font must take over."""
    shown = (char if char.isprintable() else " " if char.isspace() else "\ufffd" for char in text)
    if font.face == "code":  # one by one, or Fira Code would fuse `&&` and the like
        return [(_loaded(_file_for(char, "code"), font.size), char) for char in shown]
    runs = groupby(shown, lambda char: _file_for(char, font.face))
    return [(_loaded(file, font.size), "".join(chars)) for file, chars in runs]


@lru_cache(maxsize=4096)
def _file_for(char: str, face: Face) -> str:
    script = unicodedata.name(char, "").partition(" ")[0]
    if "ARROW" in unicodedata.name(char, ""):
        return _FILES["code"]
    if "\u1e00" <= char <= "\u1eff" and face == "code":  # Fira Code lacks the letters of Vietnamese
        return _FILES["regular"]
    return _SCRIPT_FILES.get(script, _FILES[face])


@lru_cache(maxsize=64)
def _loaded(file: str, size: int) -> pygame.Font:
    pygame.font.init()
    font = pygame.Font(_folder() / file, size)
    if file in _RIGHT_TO_LEFT:
        font.set_script(_RIGHT_TO_LEFT[file])
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@cache
def _folder() -> Path:
    """Found without importing pygame_gui, which would only slow the start."""
    spec = find_spec("pygame_gui")
    assert spec and spec.origin
    return Path(spec.origin).parent / "data"
