"""The rooms of UVa problem 784: a count, then that many mazes, each ended by a line of underscores."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from haski.files import UNDECODED
from haski.mazes.formats.file import Fit, MazeFile
from haski.mazes.formats.lines import Line, check_size, lines_from, malformed, unexpected
from haski.mazes.maze import Maze, block_maze
from haski.mazes.paint import flood
from haski.messages import Plural, Source, Text
from haski.world.model import MOST_ROBOTS

_COUNT = re.compile(r"\s*+[0-9]{1,9}[^\S\n]*(?:\n|\Z)")
_SEPARATOR = re.compile(r"^_++[^\S\n]*$", re.MULTILINE)


class Rooms(NamedTuple):
    first_line: Line
    lines: list[str]
    separator: str


def fit(file: MazeFile) -> Fit:
    """Walls may be any character, so rooms are known by two of three: the count, a star, the underscores."""
    text = file.source.text
    has_star = "*" in text.replace("/*", "").replace("*/", "")
    if bool(_COUNT.match(text)) + has_star + bool(_SEPARATOR.search(text)) >= 2:
        return Fit.SURELY
    return Fit.PERHAPS if _is_answer(text) else Fit.NO


def _is_answer(text: str) -> bool:
    """Painted rooms have neither count nor star. A `#` is paint, unless the top wall has one too."""
    top, _, rest = text.lstrip().partition("\n")
    is_bare = not _COUNT.match(text) and "*" not in text and "#" not in top
    return is_bare and "#" in rest and bool(_SEPARATOR.match(rest.rstrip().rpartition("\n")[2]))


def painted(source: Source) -> str:
    """The judge's answer: all but the count echoed, with `#` wherever the paint from a star reaches."""
    return "".join(f"{line}\n" for rooms in _split(source) for line in [*_paint(rooms.lines), rooms.separator])


def read(source: Source) -> Maze:
    """The file's first maze. What lies beyond the last wall of a short line is solid."""
    if _is_answer(source.text):
        first = _SEPARATOR.split(source.text, maxsplit=1)[0]
        return read(Source(source.name, f"1\n{first.replace('#', ' ')}_"))
    if not (mazes := _split(source)):
        raise malformed(next(lines_from(source)).span(), Text("This file holds no maze: its count is 0."))
    first_line, lines, _ = mazes[0]
    lines = [line.rstrip() for line in lines]
    if not any(" " in line or "*" in line for line in lines):
        raise malformed(first_line.span(), Text("The first maze has no room in it."))
    width, height = max(map(len, lines)), len(lines)
    check_size(first_line.span(), width, height)
    cells = "".join(line.ljust(width, "X") for line in lines)
    solid = frozenset(field for field, char in enumerate(cells) if char not in " *")
    stars = [field for field, char in enumerate(cells) if char == "*"]
    return block_maze("rooms", width, height, solid, stars[:MOST_ROBOTS])


def _split(source: Source) -> list[Rooms]:
    if (undecoded := source.text.find(UNDECODED)) >= 0:  # it could not be echoed
        raise unexpected(source.span(undecoded, undecoded + 1), Text("a wall"))
    lines = lines_from(source)
    count = next(line for line in lines if line.text.strip())
    if not _COUNT.match(source.text):
        advice = Text("For one maze, put a line with `1` above it.")
        raise malformed(count.span(), Text("The first line must say how many mazes follow."), advice)
    mazes, body = [], []
    for line in lines:
        body.append(line)
        if _SEPARATOR.match(line.text):
            mazes.append(Rooms(body[0], [row.text for row in body[:-1]], line.text))
            body = []
    if unended := [line for line in body if line.text.strip()]:
        advice = Text("Put a line such as `_____` below it.")
        raise malformed(unended[-1].span(), Text("The last maze does not end with a line of underscores."), advice)
    if len(mazes) != int(count.text):
        problem = Plural(
            "This line promises {count:,} maze, but the file holds {found:,}.",
            "This line promises {count:,} mazes, but the file holds {found:,}.",
            count=int(count.text),
            found=len(mazes),
        )
        raise malformed(count.span(), problem, Text("Each maze ends with a line of underscores."))
    return mazes


def _paint(lines: list[str]) -> list[str]:
    """Paints the text itself: ragged lines need no rectangle around them, and so no limit but the file's."""
    cells = [list(line) for line in lines]
    stride = max(map(len, lines), default=0)

    def spaces_beside(place: int) -> Iterator[int]:
        row, column = divmod(place, stride)
        for y, x in ((row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)):
            if 0 <= y < len(lines) and 0 <= x < len(lines[y]) and cells[y][x] == " ":
                yield y * stride + x

    stars = (row * stride + star.start() for row, line in enumerate(lines) for star in re.finditer(r"\*", line))
    for place in flood(stars, spaces_beside):
        cells[place // stride][place % stride] = "#"
    return ["".join(row) for row in cells]
