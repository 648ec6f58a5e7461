"""What the formats share whose walls are whole cells. Each turns its file into a grid, and the grid makes the maze."""

from collections.abc import Sequence
from typing import NamedTuple

from haski.mazes.formats.lines import Line, malformed
from haski.mazes.maze import Format, Maze, block_maze
from haski.messages import Plural, Text, Where

OPEN, WALL = "0", "1"


class Grid(NamedTuple):
    cells: str  # `OPEN` or `WALL` for each, row by row
    width: int

    @property
    def height(self) -> int:
        return len(self.cells) // self.width

    @property
    def border(self) -> list[int]:
        size, width = len(self.cells), self.width
        return sorted(
            {*range(width), *range(0, size, width), *range(width - 1, size, width), *range(size - width, size)}
        )

    @property
    def doors(self) -> list[int]:
        return [field for field in self.border if self.cells[field] == OPEN]

    @property
    def is_walled(self) -> bool:
        """Whether a wall runs all around, but for a few doors."""
        corners = {self.cells[field] for field in (0, self.width - 1, -self.width, -1)}
        return corners == {WALL} and len(self.doors) <= max(2, len(self.border) // 10)

    def flipped(self) -> "Grid":
        return Grid(self.cells.translate(str.maketrans(OPEN + WALL, WALL + OPEN)), self.width)

    def maze(self, format: Format, starts: Sequence[int] = (), goals: Sequence[int] = ()) -> Maze:
        """With no marks, it runs from the first door to the last, or else from the first open cell to the last."""
        doors = self.doors
        if not (starts or goals):
            ends = doors if len(doors) > 1 else [self.cells.index(OPEN), self.cells.rindex(OPEN)]
            starts, goals = ends[:1], ends[-1:]
        solid = frozenset(field for field, cell in enumerate(self.cells) if cell == WALL)
        return block_maze(format, self.width, self.height, solid, starts, goals)


def check_open(where: Where, grid: Grid) -> None:
    if OPEN not in grid.cells:
        raise malformed(where, Text("This maze has no open cell."))


def check_row(line: Line, count: int, width: int) -> None:
    if count != width:
        problem = Plural(
            "This row has {count:,} cell, but the first row has {width:,}.",
            "This row has {count:,} cells, but the first row has {width:,}.",
            count=count,
            width=width,
        )
        raise malformed(line.span(), problem, Text("All rows of a maze must be equally long."))
