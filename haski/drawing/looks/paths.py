"""The one kind of shape that every look is made of, and short ways to write it."""

from collections.abc import Sequence
from math import cos, radians, sin
from typing import NamedTuple

from haski.drawing.themes import INK, Colour, mixed, rgb
from haski.world.scene import Point

EDGE = 0.11  # what a dark edge adds to the width of a line


class Path(NamedTuple):
    """A line through the points, with round ends and corners, as SVG draws one. Through one point, it is a disc.

    Both coordinates run from -1 to 1, to the right and downwards.
    """

    colour: Colour
    points: tuple[Point, ...]
    width: float
    filled: bool = False  # and so closed
    is_edge: bool = False  # left out where a thing is only outlined


Look = Sequence[Path]  # from back to front


def line(colour: int, width: float, *coordinates: float) -> Path:
    return Path(rgb(colour), tuple(zip(coordinates[::2], coordinates[1::2], strict=True)), width)


def spot(colour: int, x: float, y: float, radius: float) -> Path:
    return line(colour, 2 * radius, x, y)


def area(colour: int, rounding: float, *coordinates: float) -> Path:
    return line(colour, 2 * rounding, *coordinates)._replace(filled=True)


def box(colour: int, left: float, top: float, right: float, bottom: float, rounding: float = 0) -> Path:
    left, top, right, bottom = left + rounding, top + rounding, right - rounding, bottom - rounding
    return area(colour, rounding, left, top, right, top, right, bottom, left, bottom)


def arc(x: float, y: float, across: float, down: float, start: float = 0, end: float = 360) -> list[float]:
    """Coordinates along an ellipse, between two angles that count clockwise from the right."""
    steps = max(2, round(abs(end - start) / 12))
    angles = (radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [round(value, 3) for angle in angles for value in (x + across * cos(angle), y + down * sin(angle))]


def curve(x0: float, y0: float, x1: float, y1: float, x2: float, y2: float) -> list[float]:
    """Coordinates from the first point to the third, drawn towards the second."""
    shares, axes = (step / 8 for step in range(9)), ((x0, x1, x2), (y0, y1, y2))
    return [round((1 - t) ** 2 * a + 2 * t * (1 - t) * b + t * t * c, 3) for t in shares for a, b, c in axes]


def edged(*paths: Path) -> list[Path]:
    """With one dark edge around them all, so that they stand out from any floor."""
    edges = (Path(mixed(p.colour, INK, 0.72), p.points, p.width + EDGE, p.filled, is_edge=True) for p in paths)
    return [*edges, *paths]


def tilted(degrees: float, *paths: Path) -> list[Path]:
    """Turned clockwise about the middle."""
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return [
        path._replace(points=tuple((round(x * c - y * s, 3), round(x * s + y * c, 3)) for x, y in path.points))
        for path in paths
    ]
