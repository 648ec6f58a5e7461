"""The small pictures on buttons, drawn from lines so that they are sharp at any size."""

from functools import lru_cache
from math import cos, radians, sin
from typing import NamedTuple

import pygame

from haski.drawing.shapes import Sketch
from haski.drawing.themes import Colour
from haski.world.scene import Point


class IconPart(NamedTuple):
    points: list[Point]  # from -10 to 10 each way
    filled: bool = False


def _line(*numbers: float) -> IconPart:
    return IconPart(list(zip(numbers[::2], numbers[1::2], strict=True)))


def _solid(*numbers: float) -> IconPart:
    return _line(*numbers)._replace(filled=True)


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360, filled: bool = False) -> IconPart:
    angles = map(radians, range(start, end + 1, 10))
    return IconPart([(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles], filled)


def _dot(x: float, y: float, radius: float = 0.5) -> IconPart:
    return _arc(x, y, radius, filled=True)


def _mirrored(shapes: list[IconPart]) -> list[IconPart]:
    return [shape._replace(points=[(-x, y) for x, y in shape.points]) for shape in shapes]


_STEP = [_solid(-5, -6, 2, 0, -5, 6), _line(6, -6, 6, 6)]
_END = [_solid(-8, -5, -3, 0, -8, 5), _solid(-1, -5, 4, 0, -1, 5), _line(8, -6, 8, 6)]
_UNDO = [_line(-3, -8, -7, -4, -3, 0), _line(-7, -4, 2, -4), _arc(2, 1.5, 5.5, -90, 90), _line(2, 7, -3, 7)]
_AGAIN = [_arc(0, 0, 7, 20, 320), _line(7, -8, 7, -3, 2, -3)]
_LENS = [_arc(-1.5, -1.5, 6.5), _line(4, 4, 8, 8), _line(-4, -1.5, 1, -1.5)]
_RIGHT = [_line(-3, -6, 3, 0, -3, 6)]

ICONS = {
    "play": [_solid(-4, -7, 7, 0, -4, 7)],
    "pause": [_solid(-5, -6, -3, -6, -3, 6, -5, 6), _solid(3, -6, 5, -6, 5, 6, 3, 6)],
    "step": _STEP,
    "back": _mirrored(_STEP),
    "end": _END,
    "reset": _mirrored(_END),
    "over": [_arc(0, 2, 8, 180, 340), _line(8, -6, 8, -1, 3, -1), _dot(0, 5, 1.5)],
    "out": [_line(0, 1, 0, -8), _line(-4, -4, 0, -8, 4, -4), _dot(0, 6.5, 1.5)],
    "undo": _UNDO,
    "redo": _mirrored(_UNDO),
    "turn": _AGAIN,
    "save": [_line(-7, -7, 4, -7, 7, -4, 7, 7, -7, 7, -7, -7), _line(-3, 7, -3, 2, 3, 2, 3, 7), _line(-3, -3, 1, -3)],
    "folder": [_line(-8, -6, -3, -6, -1, -3, 8, -3, 8, 6, -8, 6, -8, -6)],
    "file": [_line(-6, -8, 2, -8, 6, -4, 6, 8, -6, 8, -6, -8), _line(-2, 0, 2, 0), _line(-2, 4, 2, 4)],
    "help": [_arc(0, -3.5, 4, 180, 420), _line(2, 0, 0, 1.5, 0, 3), _dot(0, 7.5)],
    "theme": [_arc(0, 0, 7.5), _arc(0, 0, 7, 90, 270, filled=True)],
    "globe": [_arc(0, 0, 8), _arc(7.5, 0, 11, 135, 225), _arc(-7.5, 0, 11, -45, 45), _line(-8, 0, 8, 0)],
    "trails": [_line(-7, 7, -7, 0, 0, 0, 0, -6, 6, -6), _dot(-7, 7, 1.3), _dot(7, -6, 1.3)],
    "numbers": [_line(-2, -7, -4, 7), _line(4, -7, 2, 7), _line(-6, -3, 7, -3), _line(-7, 3, 6, 3)],
    "eye": [_arc(0, 4.8, 10, 210, 330), _arc(0, -4.8, 10, 30, 150), _dot(0, 0, 1.3)],
    "zoom in": [*_LENS, _line(-1.5, -4, -1.5, 1)],
    "zoom out": _LENS,
    "fit": [_line(7 * x, 3 * y, 7 * x, 7 * y, 3 * x, 7 * y) for x in (-1, 1) for y in (-1, 1)],
    "plus": [_line(-6, 0, 6, 0), _line(0, -6, 0, 6)],
    "minus": [_line(-6, 0, 6, 0)],
    "cross": [_line(-5, -5, 5, 5), _line(5, -5, -5, 5)],
    "check": [_line(-7, 0, -2, 5, 7, -5)],
    "warning": [_line(0, -6, 0, 1), _dot(0, 6)],
    "info": [_line(0, -1, 0, 6), _dot(0, -6)],
    "endless": [_arc(-4.5, 0, 4.2), _arc(4.5, 0, 4.2)],
    "left": _mirrored(_RIGHT),
    "right": _RIGHT,
    "up": [_line(0, 7, 0, -7), _line(-6, -1, 0, -7, 6, -1)],
    "pencil": [_line(-7, 7, -6, 2, 3, -7, 7, -3, -2, 6, -7, 7)],
    "code": [_line(-3, -5, -8, 0, -3, 5), _line(3, -5, 8, 0, 3, 5)],
    "words": [shape for y in (-6, 0, 6) for shape in (_dot(-7, y, 0.3), _line(-2, y, 7, y))],
    "menu": [_dot(x, 0, 0.8) for x in (-6, 0, 6)],
    "wall": [_line(-7, 7, -7, -7, 7, -7), _line(0, -7, 0, 1, 7, 1)],
    "robot": [_solid(0, -7, 6, 6, 0, 3, -6, 6)],
    "items": [_dot(-4, 4, 2), _dot(4, 4, 2), _dot(0, -4, 2)],
    "eraser": [_line(-8, 2, 1, -7, 8, 0, 1, 7, -3, 7, -8, 2), _line(-4, -2, 3, 5)],
    "size": [_line(-7, 7, 7, -7), _line(1, -7, 7, -7, 7, -1), _line(-7, 1, -7, 7, -1, 7)],
    "text": [_line(-9, 7, -4, -7, 1, 7), _line(-7, 2, -1, 2), _line(3.5, 7, 6.5, -1, 9.5, 7), _line(5, 4.5, 8, 4.5)],
    "history": [_arc(0, 0, 8), _line(0, -4.5, 0, 0, 3.5, 2.5)],
    "copy": [_line(-2, -2, 7, -2, 7, 7, -2, 7, -2, -2), _line(-7, 2, -7, -7, 2, -7)],
    "take": [_line(-7, 2, -7, 7, 7, 7, 7, 2), _line(0, -8, 0, 2), _line(-4, -2, 0, 2, 4, -2)],
    "tidy": [_line(-7, -6, 7, -6), _line(-1, 0, 7, 0), _line(-1, 6, 7, 6), _line(-7, 0, -5, 3, -7, 6)],
    "after": [_line(-6, -7, -6, 3, 7, 3), _line(3, -1, 7, 3, 3, 7)],
    "branch": [
        _line(0, 8, 0, 1, -6, -6),
        _line(0, 1, 6, -6),
        _line(-7, -1, -7, -7, -2, -7),
        _line(7, -1, 7, -7, 2, -7),
    ],
    "maze": [_line(-3, -8, 8, -8, 8, 8, 3, 8), _line(-8, -8, -8, 8, -2, 8, -2, 3, 3, 3), _line(-8, -3, 3, -3)],
}


@lru_cache(maxsize=256)
def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    sketch = Sketch(size * 2, colour)  # thin lines need finer steps than other shapes
    for points, filled in ICONS[name]:
        scaled = [(x / 10, y / 10) for x, y in points]
        if filled:
            sketch.polygon(colour, scaled, rounding=0.1)
        else:
            sketch.stroke(colour, scaled, 0.2)
    return pygame.transform.smoothscale(sketch.finished(), (size, size))
