"""Matrices of 0 (open) and 1 (wall), or the other way round: plain rows, or an array as C or Python writes it."""

import re
from math import isqrt
from typing import NamedTuple

from haski.mazes.formats.grid import OPEN, WALL, Grid
from haski.mazes.formats.lines import blanked, check_size, malformed, unexpected
from haski.mazes.maze import Maze
from haski.mazes.paint import reachable
from haski.messages import HaskiError, Plural, Source, Span, Text, error, verbatim, warning
from haski.world.model import DOWN, MOST_FIELDS_EACH_WAY, RIGHT

_NO_ARRAY = r"[^\W\d]{2}|[0-9]++, *+[0-9]++[\]})]"  # what follows the bracket in `[draft]` or `start = (1, 0)`
FIRST_LINE = (
    r"""["']?[0-9]++(?:\.0*+(?:[eE]\+0++)?)?(?:[ \t,;"']++[0-9]|[ \t,;"']*+$)"""
    rf"|(?:[\[{{]|[^\n=]*+=[^\n\[{{(]*+[\[{{(])(?!{_NO_ARRAY})"
    r"|.*?[\[{]\s*+[\[{]\s*+[01]"  # rows in brackets after any words, as in NumPy's `array([[1, 0],`
)

# A spreadsheet's `#N/A` or `#REF!` is no comment.
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|(?://|#(?!N/A|[A-Z/0]{3,5}[!?])|--)[^\n]*", re.DOTALL)
_FRACTION = re.compile(r"(?<=(?<![0-9.])[01])\.0*+(?>[eE]\+0++|)(?![0-9.])")  # NumPy writes 1 as `1.` or `1.000e+00`
_DECLARED_SIZE = re.compile(r"\[ *+(\w*+) *+\] *+(?:\[ *+(\w*+) *+\] *+)?(?=[={])")  # as in `int m[10][10] =`
_OPENER = re.compile(r"[\[{]|(?<==) *\(")
_TOKEN = re.compile(r"""[01]+(?![0-9.])|[0-9.]+|[^\s,;"']|\n""")
_CLOSERS = {"[": "]", "{": "}", "(": ")"}

OPEN_ADVICE = Text("If 1 is open, add `--open 1`. If 0 is, `--open 0` says so.")


class MatrixRow(NamedTuple):
    span: Span
    cells: str


def read(source: Source, start: int, open: int | None = None) -> Maze:
    """`open` is the digit of the open cells, if the user has said so."""
    text = blanked(_COMMENT, source.text)
    declared = _DECLARED_SIZE.search(text)
    text = blanked(_FRACTION, blanked(_DECLARED_SIZE, text))
    opener = _OPENER.search(text, start)
    rows = _array_rows(source, text, opener.end() - 1, declared) if opener else _plain_rows(source, text, start)
    if not rows:
        raise malformed(source.span(start, start + 1), Text("This matrix has no rows of 0 and 1."))
    width = len(rows[0].cells)
    for row in rows:
        if len(row.cells) != width:
            problem = Plural(
                "This row has {count:,} cell, but the first row has {width:,}.",
                "This row has {count:,} cells, but the first row has {width:,}.",
                count=len(row.cells),
                width=width,
            )
            raise malformed(row.span, problem, Text("All rows of a matrix must be equally long."))
    check_size(rows[0].span, width, len(rows))
    grid = Grid("".join(row.cells for row in rows), width)
    if open:
        grid = grid.flipped()
    if OPEN not in grid.cells:
        usual = Text("A 0 is open, and a 1 is a wall. If 1 is open, add `--open 1`.")
        raise malformed(rows[0].span, Text("This matrix has no open cell."), None if open else usual)
    maze = grid.maze("matrix")
    if open is None and _may_be_flipped(grid, maze):
        doubt = Text("I took 1 for a wall, but in this matrix 1 may mean open.")
        return maze.warning_of(warning("maze-doubt", source.name, doubt, OPEN_ADVICE))
    return maze


def _may_be_flipped(grid: Grid, maze: Maze) -> bool:
    """Where 1 is open, a maze runs from corner to corner, or between two doors in a wall of 0.

    But the corners are also 1 in any maze with a wall of 1 around it.
    """
    if grid.cells[0] == grid.cells[-1] == WALL:
        doors = len(grid.doors)
        return not (grid.is_walled and (doors == 0 or (doors > 1 and _has_way(maze))))
    other = grid.flipped()
    return (
        min(grid.width, grid.height) > 3
        and other.is_walled
        and len(other.doors) == 2
        and _has_way(other.maze("matrix"))
    )


def _has_way(maze: Maze) -> bool:
    return not maze.goals.isdisjoint(reachable(maze.world, maze.starts))


def _plain_rows(source: Source, text: str, start: int) -> list[MatrixRow]:
    """A row to a line. A first line that only gives the size of the rest is passed over."""
    above = text.rfind("\n", 0, max(0, start - 1)) + 1
    if len(re.findall("[01]", text[above:start])) > len(re.findall(r"[^\W01]", text[above:start])):
        start = above  # no title, but a row with a slip in its first cell
    end_of_first = start + len(text[start:].partition("\n")[0])
    size = re.findall("[0-9]+", text[start:end_of_first])
    if len(size) in (1, 2) and not re.search(r"[^\d\s,;xX×]", text[start:end_of_first]):
        rest = _lines_of(source, text, end_of_first, len(text))
        height, width = str(len(rest)), str(len(rest[0].cells)) if rest else ""
        is_row = set("".join(size)) <= {"0", "1"} and str(len("".join(size))) == width
        if (size[0], size[-1]) in ((height, width), (width, height)) and not is_row:
            return rest
    return _lines_of(source, text, start, len(text))


def _lines_of(source: Source, text: str, start: int, end: int) -> list[MatrixRow]:
    rows = []
    for line in re.compile("[^\n]+").finditer(text, start, end):
        if (row := _row(source, text, *line.span())).cells:
            rows.append(row)
            check_size(row.span, 0, len(rows))
    return rows


def _row(source: Source, text: str, start: int, end: int) -> MatrixRow:
    cells = []
    for token in _TOKEN.finditer(text, start, end):
        if token[0].strip("01\n"):
            raise unexpected(source.span(*token.span()), Text("0 or 1"))
        cells.append(token[0].strip())
    indent = end - start - len(text[start:end].lstrip())
    return MatrixRow(source.span(start + indent, end), "".join(cells))


def _array_rows(source: Source, text: str, start: int, declared: re.Match[str] | None) -> list[MatrixRow]:
    """Each innermost pair of brackets is a row, if there are several."""
    innermost, end = _brackets(source, text, start)
    if more := re.compile(r"^[\s,;]{0,80}[\[{(\"']*[01]", re.MULTILINE).search(text, end):
        raise malformed(source.span(more.end() - 1, more.end()), Text("This stands after the end of the array."))
    if innermost != [(start + 1, end - 1)]:
        check_size(source.span(start, start + 1), 0, len(innermost))
        return [_row(source, text, *inside) for inside in innermost]
    flat = _row(source, text, start + 1, end - 1)
    if strings := list(re.compile("""["'][01]{2,}["']""").finditer(text, start, end)):
        return [_row(source, text, *string.span()) for string in strings]
    cells, side = flat.cells, isqrt(len(flat.cells))
    sizes = [int(size) for size in (declared.groups() if declared else ()) if size and re.fullmatch("[0-9]{1,3}", size)]
    if len(sizes) == 2 and sizes[0] * sizes[1] == len(cells):
        side = sizes[1]
    else:
        lines = [line for line in text[start:end].split("\n") if "0" in line or "1" in line]
        lengths = [line.count("0") + line.count("1") for line in lines]
        if len(lines) > 1 and (side * side != len(cells) or len(set(lengths)) == 1):
            return _lines_of(source, text, start + 1, end - 1)
        if side * side != len(cells):
            problem = Plural(
                "I can't tell where the rows end: {count:,} cell does not make a square.",
                "I can't tell where the rows end: {count:,} cells do not make a square.",
                count=len(cells),
            )
            raise malformed(flat.span, problem, Text("Put each row on a line of its own, or in its own brackets."))
    return [MatrixRow(flat.span, cells[first : first + side]) for first in range(0, len(cells), side or 1)]


def _brackets(source: Source, text: str, start: int) -> tuple[list[tuple[int, int]], int]:
    """The insides of the innermost brackets of the array that opens at `start`, and where that array ends."""
    opened: list[int] = []
    innermost, last = [], start
    for bracket in re.compile(r"[][{}()]").finditer(text, start):
        at = bracket.start()
        if opened and bracket[0] not in _CLOSERS and last == opened[-1]:
            innermost.append((last + 1, at))
        elif stray := re.compile(r"[^\s,;]").search(text, last + 1, at):
            raise unexpected(source.span(*stray.span()), Text("a row in brackets"))
        if bracket[0] in _CLOSERS:
            opened.append(at)
        elif bracket[0] != (wanted := _CLOSERS[text[opened.pop()]]):
            raise unexpected(source.span(at, at + 1), verbatim(f"`{wanted}`"))
        if not opened:
            return innermost, at + 1
        last = at
    raise malformed(source.span(opened[-1], opened[-1] + 1), Text("This bracket is never closed."))


def write(maze: Maze) -> str:
    """A maze of blocks has a cell for each field. In any other, walls and corners need cells of their own."""
    world = maze.world
    if maze.is_blocks:
        cells = ["1" if field in maze.solid else "0" for field in world.fields]
        return "".join(" ".join(cells[first : first + world.width]) + "\n" for first in world.fields[:: world.width])
    _check_fits(world.width, world.height)
    rows = [["1"] * (2 * world.width + 1) for _ in range(2 * world.height + 1)]
    for field in world.fields:
        row, column = cell_of(maze, field)
        rows[row][column] = "0"
        if right := world.is_free(field, RIGHT):
            rows[row][column + 1] = "0"
        if down := world.is_free(field, DOWN):
            rows[row + 1][column] = "0"
        if right and down and world.is_free(field + 1, DOWN) and world.is_free(field + world.width, RIGHT):
            rows[row + 1][column + 1] = "0"  # a corner that no wall touches
    return "".join(" ".join(row) + "\n" for row in rows)


def cell_of(maze: Maze, field: int) -> tuple[int, int]:
    """The row and column that a field has in the written matrix."""
    row, column = maze.world.row_and_column(field)
    return (row, column) if maze.is_blocks else (2 * row + 1, 2 * column + 1)


def _check_fits(width: int, height: int) -> None:
    most = (MOST_FIELDS_EACH_WAY - 1) // 2
    if max(width, height) > most:
        problem = Text(
            "A maze of {width} × {height} is too large for a matrix. Its walls need cells of their own, "
            "and a matrix may have {most} cells each way.",
            width=width,
            height=height,
            most=MOST_FIELDS_EACH_WAY,
        )
        advice = Text("Use another format, or a maze of up to {most} × {most}.", most=most)
        raise HaskiError(error("map-size", None, problem, advice))
