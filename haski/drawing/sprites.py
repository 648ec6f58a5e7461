"""What stands on a field: robots, items and their numbers."""

from functools import lru_cache

import pygame

from haski.drawing.fonts import Font
from haski.drawing.shapes import Sketch, blit_centred, disc, rounded_box, turned
from haski.drawing.themes import INK, WHITE, Colour, mixed

MOST_DOTS = 9
SMALLEST_DETAILED = 14  # pixels a field; below this, dots and eyes could not be told apart

_ARROW = ((0, -0.66), (0.56, 0.52), (0, 0.3), (-0.56, 0.52))
# Which of the nine places hold a dot, as on a die.
_DOTS = ("", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")


@lru_cache(maxsize=256)
def robot(size: int, colour: Colour, degrees: int = 0) -> pygame.Surface:
    """An arrow with a face, turned clockwise from up."""
    edge, turn = mixed(colour, INK, 0.72), turned(degrees)
    sketch = Sketch(size, edge)
    arrow = [turn(point) for point in _ARROW]
    sketch.polygon(edge, arrow, rounding=0.21)
    sketch.polygon(colour, arrow, rounding=0.14)
    if size >= SMALLEST_DETAILED:
        sketch.stroke(INK, [turn((-0.15, 0)), turn((0.15, 0))], 0.34)
        for x in (-0.14, 0.14):
            sketch.disc(WHITE, turn((x, -0.01)), 0.085)
    return sketch.finished()


@lru_cache(maxsize=64)
def robot_outline(size: int, colour: Colour, degrees: int) -> pygame.Surface:
    """Where a robot would be."""
    sketch = Sketch(size, colour)
    arrow = [turned(degrees)(point) for point in _ARROW]
    sketch.polygon((*colour, 220), arrow, rounding=0.19)
    sketch.polygon((*colour, 45), arrow, rounding=0.1)
    return sketch.finished()


@lru_cache(maxsize=256)
def items(size: int, count: int, colour: Colour, text: Colour, hollow: bool = False) -> pygame.Surface:
    """Dots up to nine, and above that the number. Hollow ones show where items should be."""
    if size < SMALLEST_DETAILED:
        return disc(max(2, size * 2 // 3), colour, int(hollow))
    if count > MOST_DOTS:
        return badge(round(size * 0.56), short_number(count), colour, text, round(size * 0.88), hollow)
    sketch = Sketch(size, colour)
    radius, gap = (0.3, 0) if count == 1 else (0.22, 0.32) if count in (2, 4) else (0.18, 0.45)
    for place in map(int, _DOTS[count]):
        x, y = (place % 3 - 1) * gap, (place // 3 - 1) * gap
        sketch.disc(colour, (x, y), radius + 0.04 * hollow)
        if hollow:
            sketch.disc((*colour, 0), (x, y), radius - 0.04)
    return sketch.finished()


@lru_cache(maxsize=512)
def badge(height: int, label: str, colour: Colour, text: Colour, widest: int, hollow: bool = False) -> pygame.Surface:
    """A number on a pill."""
    words = Font("bold", max(6, round(height * 0.74))).render(label, colour if hollow else text)
    width = max(height, min(widest, words.width + height // 2))
    if words.width > width - 2:
        words = pygame.transform.smoothscale_by(words, (width - 2) / words.width)
    pill = pygame.Surface((width, height), pygame.SRCALPHA)
    rounded_box(pill, colour, pill.get_rect(), height // 2, max(1, height // 12) * hollow)
    blit_centred(pill, words, (width / 2, height / 2 - height / 30))
    return pill


def short_number(number: int) -> str:
    """At most four characters: `950`, `12k`, `3M`."""
    if number < 10_000:
        return str(number)
    unit, letter = next(pair for pair in ((10**9, "bn"), (10**6, "M"), (10**3, "k")) if number >= pair[0])
    return f"{number // unit}{letter}"
