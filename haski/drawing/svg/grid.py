"""What runs along a world's grid: the floor, walls and trails, and the fields' numbers.

A large world is drawn in bands of rows, each of which is found again by its content, so that a step redraws little.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from haski.drawing.svg.pieces import paint
from haski.world.model import DOWN, RIGHT

Sides = bytes | bytearray  # by field, bit `1 << facing` for RIGHT and for DOWN, as in `World.openings`

FIELDS_IN_A_BAND = 2048
_RUN = re.compile(b"\x01+")


def bands(by_field: Sides, columns: int) -> Iterator[tuple[bytes, int]]:
    """Each with the row at its top."""
    size = FIELDS_IN_A_BAND // columns * columns
    return ((bytes(by_field[first : first + size]), first // columns) for first in range(0, len(by_field), size))


def runs(marks: bytes, length: int) -> Iterator[tuple[int, int, int]]:
    """Each unbroken run of ones, in lines of that length: its line, its start and its length."""
    apart = b"\0".join(marks[first : first + length] for first in range(0, len(marks), length))
    return ((*divmod(run.start(), length + 1), run.end() - run.start()) for run in _RUN.finditer(apart))


@lru_cache(maxsize=64)
def floor(columns: int, rows: int) -> str:
    width, height = 100 * columns, 100 * rows
    grid = [f"M{x} 0V{height}" for x in range(100, width, 100)] + [f"M0 {y}H{width}" for y in range(100, height, 100)]
    squares = "".join(f"M{100 * (row % 2)} {100 * row + 50}H{width}" for row in range(rows))
    return (
        f'<rect class="floor" width="{width}" height="{height}" fill="{paint("floor")}"/>'
        f'<g class="grid" stroke="{paint("grid")}" stroke-linecap="butt"><path d="{"".join(grid)}" stroke-width="1.5"/>'
        f'<path d="{squares}" stroke-width="100" stroke-dasharray="100" stroke-opacity=".26"/></g>'
    )


def walls(openings: Sides, columns: int, colour: str = paint("wall")) -> list[str]:
    """The last is the wall all around."""
    pen = f'class="wall" fill="none" stroke="{colour}" stroke-width="10"'
    border = f'<rect {pen} width="{100 * columns}" height="{100 * len(openings) // columns}"/>'
    return [*(_lines(band, columns, top, pen, True) for band, top in bands(openings, columns)), border]


def shadows(openings: Sides, columns: int) -> list[str]:
    """Of the walls, so that they seem to stand on the floor."""
    pen = 'fill="none" stroke="#000" stroke-opacity=".16" stroke-width="10" transform="translate(1 5)"'
    return [_lines(bytes(openings), columns, 0, pen, True), f'<path {pen} d="M0 0H{100 * columns}"/>']


def trail(crossed: Sides, columns: int, colour: str, width: int, opacity: float = 1, shift: int = 0) -> list[str]:
    pen = f'class="trail" stroke="{colour}" stroke-width="{width}" stroke-opacity="{opacity}"'
    pen += f' transform="translate({shift} {shift})"' if shift else ""
    return [_lines(band, columns, top, pen, False) for band, top in bands(crossed, columns)]


@lru_cache(maxsize=512)
def _lines(sides: bytes, columns: int, top: int, pen: str, are_walls: bool) -> str:
    """Walls run along the sides whose bit is clear; trails from centre to centre, across those whose bit is set."""
    (level, upright), (along, across) = ((DOWN, RIGHT), (0, 100)) if are_walls else ((RIGHT, DOWN), (50, 50))
    by_column = b"".join(sides[column::columns] for column in range(columns))
    strokes = [
        f"M{100 * column + along} {100 * (top + row) + across}h{100 * length}"
        for row, column, length in runs(sides.translate(_marks(level, are_walls)), columns)
    ] + [
        f"M{100 * column + across} {100 * (top + row) + along}v{100 * length}"
        for column, row, length in runs(by_column.translate(_marks(upright, are_walls)), len(sides) // columns)
    ]
    return f'<path {pen} d="{"".join(strokes)}"/>' if strokes else ""


@cache
def _marks(facing: int, where_clear: bool) -> bytes:
    return bytes((sides >> facing & 1) ^ where_clear for sides in range(256))


@lru_cache(maxsize=2)
def spots(fields: tuple[int, ...], columns: int, rows: int, colour: str) -> list[str]:
    """Tens of thousands at once, for where a field is too small to show more."""
    marks = bytearray(columns * rows)
    for field in fields:
        marks[field] = 1
    return [filled(band, columns, top, colour) for band, top in bands(marks, columns)]


@lru_cache(maxsize=128)
def filled(marks: bytes, columns: int, top: int, colour: str) -> str:
    """The fields that are marked with a one."""
    path = "".join(f"M{100 * x} {100 * (top + y)}v100h{100 * length}v-100" for y, x, length in runs(marks, columns))
    return f'<path d="{path}" fill="{colour}" shape-rendering="crispEdges"/>' if path else ""


def numbers(fields: Iterable[int], columns: int, rows: int) -> str:
    size = min(24 if columns > 5 else 19, 135 // len(str(columns * rows - 1)))
    texts = "".join(f'<text x="{n % columns * 100 + 10}" y="{n // columns * 100 + 29}">{n}</text>' for n in fields)
    return (
        f'<g class="numbers" fill="{paint("muted")}" font-size="{size}" font-weight="400" text-anchor="start" '
        f'stroke="{paint("floor")}" stroke-width="4" paint-order="stroke">{texts}</g>'
    )
