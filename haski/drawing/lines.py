"""Walls and trails: lines along a world's grid, quick to draw however large the world is.

Both come as `LineBits`. Neighbouring pieces are drawn as one line, and where fields are small, and so are many,
the lines are drawn once onto tiles, which are found again by their content.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame

from haski.drawing.shapes import disc
from haski.drawing.themes import Colour
from haski.drawing.view import View
from haski.world.model import DOWN, RIGHT

LineBits = bytes | bytearray  # by field, bit `1 << facing` for RIGHT and for DOWN, as in `World.openings`

_TILE = 256  # pixels
_LARGEST_TILED_CELL = 24
_RUN = re.compile(b"\x01+")


class Pen(NamedTuple):
    colour: Colour
    width: int
    walls: bool  # along the sides whose bit is clear; else from centre to centre, across those whose bit is set


def draw_lines(surface: pygame.Surface, view: View, sides: LineBits, pen: Pen) -> None:
    rows, columns = view.visible(surface.get_clip())

    def block(top: int, bottom: int, left: int, right: int) -> tuple[bytes, int]:
        right, starts = min(right, view.columns), range(0, len(sides), view.columns)[top:bottom]
        return b"".join(sides[start + left : start + right] for start in starts), right - left

    if not (rows and columns):
        return
    if view.cell > _LARGEST_TILED_CELL:
        x, y = view.field_box(rows.start * view.columns + columns.start).topleft
        _draw_block(surface, x, y, *block(rows.start, rows.stop, columns.start, columns.stop), view.cell, pen)
        return
    step = min(64, _TILE // view.cell)
    for top in range(rows.start // step * step, rows.stop, step):
        for left in range(columns.start // step * step, columns.stop, step):
            fields, width = block(top, top + step, left, left + step)
            if pen.walls or fields.strip(b"\0"):
                corner = view.left + left * view.cell - pen.width, view.top + top * view.cell - pen.width
                surface.blit(_tile(fields, width, view.cell, pen), corner)


@lru_cache(maxsize=400)
def _tile(fields: bytes, width: int, cell: int, pen: Pen) -> pygame.Surface:
    size = [(count + 1) * cell + 2 * pen.width for count in (width, len(fields) // width)]
    tile = pygame.Surface(size, depth=8)
    nothing = (255 - pen.colour[0], 0, 1)
    tile.set_palette([nothing, pen.colour])
    _draw_block(tile, pen.width, pen.width, fields, width, cell, pen)
    tile.set_colorkey(0, pygame.RLEACCEL)
    return tile


def _draw_block(surface: pygame.Surface, x: int, y: int, fields: bytes, width: int, cell: int, pen: Pen) -> None:
    cap = disc(pen.width, pen.colour) if cell > _LARGEST_TILED_CELL else None
    boxes, ends = _strokes(fields, width, cell, pen, rounded=bool(cap))
    if cap:
        surface.fblits([(cap, (x + across, y + down)) for across, down in ends])
    clip = surface.get_clip()
    for box in boxes:
        surface.fill(pen.colour, clip.clip(box.move(x, y)))


@lru_cache(maxsize=16)  # a world's walls are the same in every frame
def _strokes(
    fields: bytes, width: int, cell: int, pen: Pen, rounded: bool
) -> tuple[list[pygame.Rect], set[tuple[int, int]]]:
    """The boxes to fill and, if they are `rounded`, the corners of the discs at their ends."""
    along, across = (0, cell) if pen.walls else (cell // 2, cell // 2)
    thick, along, across = pen.width, along - pen.width // 2, across - pen.width // 2
    level, upright = (DOWN, RIGHT) if pen.walls else (RIGHT, DOWN)
    marks = fields.translate(_marks(level, pen.walls))
    boxes = [
        pygame.Rect(start * cell + along, row * cell + across, length * cell + thick, thick)
        for row, start, length in _runs([marks[at : at + width] for at in range(0, len(marks), width)])
    ]
    marks = fields.translate(_marks(upright, pen.walls))
    boxes += [
        pygame.Rect(column * cell + across, start * cell + along, thick, length * cell + thick)
        for column, start, length in _runs([marks[at::width] for at in range(width)])
    ]
    if not rounded:
        return boxes, set()
    ends = {end for box in boxes for end in (box.topleft, (box.right - thick, box.bottom - thick))}
    return [box.inflate((-thick, 0) if box.width > box.height else (0, -thick)) for box in boxes], ends


def _runs(lines: list[bytes]) -> Iterator[tuple[int, int, int]]:
    """Each unbroken run of marks: its line, its start and its length."""
    for number, line in enumerate(lines):
        for run in _RUN.finditer(line):
            yield number, run.start(), run.end() - run.start()


@lru_cache
def _marks(facing: int, where_clear: bool) -> bytes:
    return bytes((sides >> facing & 1) ^ where_clear for sides in range(256))
