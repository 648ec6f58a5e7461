"""A world: fields, the walls between them, items and robots. It is a value, and never changes."""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from haski.messages import Diagnostic

DEFAULT_WIDTH, DEFAULT_HEIGHT = 20, 15
MOST_FIELDS_EACH_WAY = 256
MOST_ROBOTS = 300

UP, RIGHT, DOWN, LEFT = FACINGS = range(4)  # clockwise, so a right turn adds one
FACING_NAMES = ("up", "right", "down", "left")  # as files spell them; for readers, see words.py
ARROWS = "^>v<"  # as drawings in plain text show them

Wall = tuple[int, int]  # two neighbouring fields, the smaller first


def wall_between(field: int, other: int) -> Wall:
    return (field, other) if field < other else (other, field)


@dataclass(frozen=True)
class Robot:
    field: int
    facing: int = UP
    carrying: int = 0


@dataclass(frozen=True)
class World:
    """Fields are numbered from 0 at the top left, row by row. The wall all around is not among `walls`."""

    width: int = DEFAULT_WIDTH
    height: int = DEFAULT_HEIGHT
    walls: frozenset[Wall] = frozenset()
    items: Mapping[int, int] = dataclasses.field(default_factory=dict)  # by field; no empty fields
    robots: tuple[Robot, ...] = ()
    # Of the map that this world was read from.
    name: str | None = dataclasses.field(default=None, compare=False)
    warnings: tuple[Diagnostic, ...] = dataclasses.field(default=(), compare=False, repr=False)

    @property
    def fields(self) -> range:
        return range(self.width * self.height)

    def field_at(self, row: int, column: int) -> int:
        return row * self.width + column

    def row_and_column(self, field: int) -> tuple[int, int]:
        return divmod(field, self.width)

    def beside(self, field: int, facing: int) -> int | None:
        """The next field that way, wall or no wall; None past the border."""
        row, column = divmod(field, self.width)
        at_border = (row == 0, column == self.width - 1, row == self.height - 1, column == 0)[facing]
        return None if at_border else field + self.strides[facing]

    @cached_property
    def strides(self) -> tuple[int, int, int, int]:
        """By facing, what a step adds to the field's number."""
        return -self.width, 1, self.width, -1

    @cached_property
    def openings(self) -> bytes:
        """By field, the sides without a wall: bit `1 << facing` is set where a robot can walk on."""
        return _openings(self.width, self.height, self.walls)

    def is_free(self, field: int, facing: int) -> bool:
        return bool(self.openings[field] >> facing & 1)

    def exits(self, field: int) -> Iterator[tuple[int, int]]:
        """Each (facing, field) that a robot can step to from here."""
        sides = self.openings[field]
        return ((facing, field + stride) for facing, stride in enumerate(self.strides) if sides >> facing & 1)


@lru_cache(maxsize=4)  # the worlds of one run differ in items and robots, but share their walls
def _openings(width: int, height: int, walls: frozenset[Wall]) -> bytes:
    sides = bytearray([0b1111]) * (width * height)
    borders = {
        UP: range(width),
        RIGHT: range(width - 1, len(sides), width),
        DOWN: range(len(sides) - width, len(sides)),
        LEFT: range(0, len(sides), width),
    }
    for facing, fields in borders.items():
        for field in fields:
            sides[field] &= ~(1 << facing)
    for first, second in walls:
        forth, back = (DOWN, UP) if second - first == width else (RIGHT, LEFT)
        sides[first] &= ~(1 << forth)
        sides[second] &= ~(1 << back)
    return bytes(sides)
