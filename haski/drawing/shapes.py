"""Smooth shapes. pygame draws jagged edges, so each shape is drawn too large, shrunk, and kept."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame

from haski.drawing.themes import Colour
from haski.world.scene import Point


class Sketch:
    """A square on which both coordinates run from -1 to 1."""

    def __init__(self, size: int, edge: Colour) -> None:
        self.size = max(1, size)
        self._half = self.size * (2 if size < 256 else 1)
        self._surface = pygame.Surface((2 * self._half, 2 * self._half), pygame.SRCALPHA)
        self._surface.fill((*edge, 0))  # shrinking blends the rim with this colour

    def disc(self, colour: pygame.typing.ColorLike, centre: Point, radius: float) -> None:
        pygame.draw.circle(self._surface, colour, self._pixel(centre), radius * self._half)

    def stroke(self, colour: pygame.typing.ColorLike, points: Sequence[Point], width: float) -> None:
        """A line through the points, with round ends and corners."""
        for start, end in pairwise(map(pygame.Vector2, points)):
            if start != end:
                side = (end - start).normalize().rotate(90) * width / 2
                self.polygon(colour, [(x, y) for x, y in (start + side, end + side, end - side, start - side)])
        for point in points:
            self.disc(colour, point, width / 2)

    def polygon(self, colour: pygame.typing.ColorLike, points: Sequence[Point], rounding: float = 0) -> None:
        pygame.draw.polygon(self._surface, colour, [self._pixel(point) for point in points])
        if rounding:
            self.stroke(colour, [*points, points[0]], 2 * rounding)

    def path(self, colour: pygame.typing.ColorLike, points: Sequence[Point], width: float, filled: bool) -> None:
        if filled:
            self.polygon(colour, points, width / 2)
        else:
            self.stroke(colour, points, width)

    def finished(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._surface, (self.size, self.size))

    def _pixel(self, point: Point) -> Point:
        return (point[0] + 1) * self._half, (point[1] + 1) * self._half


def turned(degrees: float) -> Callable[[Point], Point]:
    """Turns points clockwise about the middle of a sketch."""

    def turn(point: Point) -> Point:
        x, y = pygame.Vector2(point).rotate(degrees)
        return x, y

    return turn


@lru_cache(maxsize=256)
def disc(size: int, colour: Colour, rim: int = 0) -> pygame.Surface:
    """A disc, or only a rim that thick."""
    sketch = Sketch(size, colour)
    sketch.disc(colour, (0, 0), 1)
    if rim:
        sketch.disc((*colour, 0), (0, 0), 1 - 2 * rim / size)
    return sketch.finished()


def rounded_box(surface: pygame.Surface, colour: Colour, box: pygame.Rect, radius: int, rim: int = 0) -> None:
    """A box with round corners, or only a rim that thick."""
    radius = max(0, min(radius, box.width // 2, box.height // 2))
    wide, tall = box.inflate(0, -2 * radius), box.inflate(-2 * radius, 0)
    if rim:
        bars = [(wide.x, wide.y, rim, wide.h), (wide.right - rim, wide.y, rim, wide.h)]
        bars += [(tall.x, tall.y, tall.w, rim), (tall.x, tall.bottom - rim, tall.w, rim)]
    else:
        bars = [(wide.x, wide.y, wide.w, wide.h)]
        bars += [(tall.x, tall.y, tall.w, radius), (tall.x, wide.bottom, tall.w, radius)]
    for bar in bars:
        fill(surface, colour, bar)
    if radius:
        corners = disc(2 * radius, colour, rim)
        for x, left in ((box.left, 0), (box.right - radius, radius)):
            for y, top in ((box.top, 0), (box.bottom - radius, radius)):
                surface.blit(corners, (x, y), (left, top, radius, radius))


def fill(surface: pygame.Surface, colour: Colour, box: pygame.typing.RectLike) -> None:
    """`Surface.fill` would shift a box that starts off the surface, where this cuts it."""
    surface.fill(colour, surface.get_clip().clip(box))


def blit_centred(surface: pygame.Surface, picture: pygame.Surface, centre: Point) -> None:
    surface.blit(picture, (round(centre[0] - picture.width / 2), round(centre[1] - picture.height / 2)))
