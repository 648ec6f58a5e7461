"""What stands on a field: robots, items and their numbers."""

from functools import lru_cache

import pygame

from haski.drawing.fonts import Font
from haski.drawing.looks.piles import GROUPS, MOST_DOTS, NUMBERED, dots_of, short_number
from haski.drawing.looks.things import LOOKS
from haski.drawing.shapes import Sketch, blit_centred, disc, rounded_box, turned
from haski.drawing.themes import INK, WHITE, Colour, mixed
from haski.world.looks import GoalLook, ItemLook

SMALLEST_ROBOT = 12  # pixels: in a huge world a robot is larger than its field, so that it can be found
SMALLEST_GROUP = 30  # pixels a field; below this, several things of a story are one picture with a number
SMALLEST_DETAILED = 14  # pixels a field; below this, dots and eyes could not be told apart

_ARROW = ((0, -0.66), (0.56, 0.52), (0, 0.3), (-0.56, 0.52))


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
def robot_outline(size: int, colour: Colour, degrees: int | None) -> pygame.Surface:
    """Where a robot would be. If it may face any way, it is round."""
    sketch = Sketch(size, colour)
    if degrees is None:
        sketch.disc((*colour, 220), (0, 0), 0.86)
        sketch.disc((*colour, 20), (0, 0), 0.77)
    else:
        arrow = [turned(degrees)(point) for point in _ARROW]
        sketch.polygon((*colour, 220), arrow, rounding=0.19)
        sketch.polygon((*colour, 45), arrow, rounding=0.1)
    return sketch.finished()


@lru_cache(maxsize=8)
def burst(size: int, colour: Colour) -> pygame.Surface:
    """The mark of a miss."""
    sketch = Sketch(size, WHITE)
    spikes = [turned(22.5 * number)((0, -0.5 if number % 2 else -0.84)) for number in range(16)]
    sketch.polygon(WHITE, spikes, rounding=0.15)
    sketch.polygon(colour, spikes, rounding=0.04)
    if size >= SMALLEST_DETAILED:
        sketch.stroke(WHITE, [(0, -0.32), (0, 0.02)], 0.2)
        sketch.disc(WHITE, (0, 0.32), 0.11)
    return sketch.finished()


@lru_cache(maxsize=16)
def dashed_ring(size: int, colour: Colour) -> pygame.Surface:
    """Around items that must go."""
    sketch = Sketch(size, colour)
    for start in range(0, 360, 30):
        sketch.stroke(colour, [turned(start + along)((0, -0.85)) for along in (-6, 0, 6)], max(0.05, 2 / size))
    return sketch.finished()


@lru_cache(maxsize=64)
def thing(size: int, name: ItemLook | GoalLook, outline: Colour | None = None) -> pygame.Surface:
    """One thing of a story. With an outline it is faint, to show where it should be."""
    look = LOOKS[name]
    sketch = Sketch(size, outline or INK)
    for path in look if outline else ():
        sketch.path(outline or INK, path.points, path.width + 0.03, path.filled)
    for path in look:
        if not outline:
            sketch.path(path.colour, path.points, path.width, path.filled)
        elif not path.is_edge:
            sketch.path((*mixed(path.colour, outline, 0.3), 110), path.points, path.width, path.filled)
    return sketch.finished()


@lru_cache(maxsize=256)
def things(size: int, name: ItemLook, count: int, colour: Colour, text: Colour, hollow: bool = False) -> pygame.Surface:
    """A field's items in a task's look: a few side by side, or one with their number."""
    if name == "dot" or size < SMALLEST_DETAILED:
        return dots(size, count, colour, text, hollow)
    is_group = count == 1 or (count in GROUPS and size >= SMALLEST_GROUP)
    share, places = GROUPS[count] if is_group else NUMBERED
    picture, one = (
        pygame.Surface((size, size), pygame.SRCALPHA),
        thing(round(size * share), name, colour if hollow else None),
    )
    for x, y in places:
        blit_centred(picture, one, ((1 + x) * size / 2, (1 + y) * size / 2))
    if not is_group:
        number = badge(max(9, round(size * 0.36)), short_number(count), colour, text, round(size * 0.88))
        picture.blit(number, number.get_rect(bottomright=(round(size * 0.93), round(size * 0.93))))
    return picture


@lru_cache(maxsize=256)
def dots(size: int, count: int, colour: Colour, text: Colour, hollow: bool = False) -> pygame.Surface:
    """Dots up to nine, and above that the number. Hollow ones show where items should be."""
    if size < SMALLEST_DETAILED:
        return disc(max(2, size * 2 // 3), colour, int(hollow))
    if count > MOST_DOTS:
        return badge(round(size * 0.56), short_number(count), colour, text, round(size * 0.88), hollow)
    sketch = Sketch(size, colour)
    radius, places = dots_of(count)
    for x, y in places:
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
