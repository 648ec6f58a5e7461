"""One frame being drawn. Whatever is drawn also says here what the mouse can do to it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame
from pygame import Rect

from haski.drawing.fonts import Face, Font
from haski.drawing.shapes import rounded_box
from haski.drawing.themes import Colour, Theme
from haski.messages import Text

Pixel = tuple[int, int]
Label = Text | str  # a `str` is shown as it is: code, a number, or a user's own text
SMALLEST_TEXT = 10
NOWHERE = (-1, -1)


class Pointer(NamedTuple):
    at: Pixel
    button: int = pygame.BUTTON_LEFT
    clicks: int = 1  # 2 in a double click
    shift: bool = False
    ctrl: bool = False
    released: bool = False  # the last call of a drag


Drag = Callable[[Pointer], object]


class Spot(NamedTuple):
    """A part of the frame that answers the mouse. Later spots lie on top of earlier ones."""

    box: Rect
    name: Label = ""  # what tests and double clicks know it by
    tip: Label = ""
    click: Callable[[], object] | None = None
    press: Callable[[Pointer], Drag | None] | None = None  # what it returns follows the mouse until it is released
    wheel: Callable[[Pointer, float], object] | None = None  # positive is up
    cursor: int = pygame.SYSTEM_CURSOR_ARROW


@dataclass
class Ui:
    """Boxes are in real pixels. Sizes are as on a small screen, and pass through `px` or `font`."""

    surface: pygame.Surface
    theme: Theme
    scale: float = 1
    mouse: Pixel = NOWHERE
    prose_scale: float = 1  # paragraphs can wrap and scroll, so they grow on where the window has no room for more
    spots: list[Spot] = field(default_factory=list)
    overlays: list[Callable[[], object]] = field(default_factory=list)  # drawn last, over all panels

    unsettled: bool = False  # drawing has changed a size or a place, so this frame must be drawn once more

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def font(self, size: float = 14, face: Face = "regular") -> Font:
        return Font(face, self.px(size))

    def prose_font(self, size: float = 14, face: Face = "regular") -> Font:
        return self.font(size * self.prose_scale, face)

    def add(self, spot: Spot) -> None:
        self.spots.append(spot._replace(box=spot.box.clip(self.surface.get_clip()), name=str(spot.name)))

    def hovers(self, box: Rect) -> bool:
        return box.clip(self.surface.get_clip()).collidepoint(self.mouse)

    @contextmanager
    def clipped(self, box: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(box.clip(before))
        yield
        self.surface.set_clip(before)

    def box(self, box: Rect, colour: Colour, radius: float = 8, rim: float = 0) -> None:
        rounded_box(self.surface, colour, box, self.px(radius), max(1, self.px(rim)) if rim else 0)

    def card(self, box: Rect, focused: bool = False) -> None:
        """The ground of a panel. The one that gets the keys has a rim."""
        self.box(box, self.theme.panel, 12)
        if focused:
            self.box(box.inflate(self.px(2) * 2, self.px(2) * 2), self.theme.accent, 14, rim=2)

    def text(
        self, text: Label, box: Rect, colour: Colour | None = None, font: Font | None = None, align: float = 0
    ) -> Rect:
        """One line, halfway down the box. To fit, it is set smaller or cut short. `align` runs from 0, left, to 1."""
        font = _fitting(str(text), font or self.font(), box.width, self.px(SMALLEST_TEXT))
        picture = font.render(_cut_short(str(text), font, box.width), colour or self.theme.text)
        place = picture.get_rect(x=box.x + round((box.width - picture.width) * align), centery=box.centery)
        self.surface.blit(picture, place)
        return place

    def inset(self, box: Rect, across: float, down: float | None = None) -> Rect:
        return box.inflate(-2 * self.px(across), -2 * self.px(across if down is None else down))

    def cut(self, box: Rect, side: str, size: float, gap: float = 0) -> Rect:
        """Take a strip off the `left`, `right`, `top` or `bottom` of a box, which shrinks, and return the strip."""
        strip, thick = box.copy(), self.px(size)
        if side in ("left", "right"):
            strip.width, box.width = thick, max(0, box.width - thick - self.px(gap))
        else:
            strip.height, box.height = thick, max(0, box.height - thick - self.px(gap))
        if side == "left":
            box.left = strip.right + self.px(gap)
        elif side == "top":
            box.top = strip.bottom + self.px(gap)
        elif side == "right":
            strip.left = box.right + self.px(gap)
        else:
            strip.top = box.bottom + self.px(gap)
        return strip


def _fitting(text: str, font: Font, width: int, smallest: int) -> Font:
    """A little smaller, if that is enough: the room was measured for English, and most languages need more."""
    if font.face == "code" or len(text) > width or font.width(text) <= width:
        return font
    sizes = range(font.size - 1, max(smallest, round(0.75 * font.size)) - 1, -1)
    return next((smaller for size in sizes if (smaller := Font(font.face, size)).width(text) <= width), font)


def _cut_short(text: str, font: Font, width: int) -> str:
    text = text[: max(1, width)]
    if font.width(text) <= width:
        return text
    keep = len(text) * width // font.width(text)
    while keep > 0 and font.width(text[:keep] + "…") > width:
        keep -= 1
    return text[: max(0, keep)] + "…"
