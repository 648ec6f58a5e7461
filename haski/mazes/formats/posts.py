"""Mazes drawn with posts and walls: `+--+` as Haski prints them, `+-+`, and a micromouse's `o---o`."""

import re
from collections.abc import Iterator
from typing import Literal

from haski.mazes.formats.lines import (
    GOALS,
    STARTS,
    Line,
    check_length,
    check_size,
    closed_gaps,
    lines_from,
    malformed,
    second_start,
)
from haski.mazes.maze import Maze
from haski.messages import Diagnostic, Source, Span, Text, warning
from haski.world.model import ARROWS, MOST_ROBOTS, UP, Robot, World

FIRST_LINE = r"[oO+](?:(?:--?|-{4,9})[oO+]|  ?\+(?:-|[ +]*\n[ \t]*\|))"
MICROMOUSE_FIRST_LINE = r"[oO+](?:-|   [oO+])|\| [ SG] "  # the top wall, or a row that lacks it

_MICROMOUSE_PITCH, _OWN_PITCH = 4, 3  # a pitch is the number of columns from one post to the next
_MANY = 100  # Haski prints `**` for this many items or more
_PATH = " .*o"
_WALL = re.compile(r"\||---|[oO+]--?[oO+](?!.*[^\W\dOo])")
_MARK = re.compile(f"[^{_PATH}]")
_OWN_MARK = re.compile(rf"[{re.escape(ARROWS)}][1-9]?|[1-9][0-9]?|\*\*|[^{_PATH}#]")

Mark = tuple[int, Span]  # a field, and what is written on it


def read(source: Source, start: int, format: Literal["posts", "micromouse"]) -> Maze:
    lines = _maze_lines(source, start)
    top = lines[0]
    first_wall = re.match("[oO+][- ]+", top.text)
    pitch = first_wall.end() if first_wall and format == "posts" else _MICROMOUSE_PITCH
    width, height = max(1, (len(top.text) - 1 + pitch // 2) // pitch), len(lines) // 2
    check_size(top.span(), width, height)
    walls, gaps, marks = set(), list[Mark](), list[Mark]()
    for number, line in enumerate(lines):
        first, is_row = number // 2 * width, number % 2
        if is_row and format == "posts":  # a door on the right is only spaces
            line = line._replace(text=line.text.ljust(pitch * width + 1))
        edges = list(_between_fields(line, pitch) if is_row else _between_posts(line, pitch))
        if is_row:
            marks += [(first + column // pitch, mark) for column, mark in _marks(line, pitch)]
        check_length(line, pitch * width + 1, Text("a maze {width} wide", width=width))
        for column, is_wall in edges:
            field = first + column // pitch
            before = field - (1 if is_row else width)
            if not (column in (0, pitch * width) if is_row else number in (0, 2 * height)):
                if is_wall:
                    walls.add((before, field))
            elif not is_wall:
                inside = before if (column if is_row else number) else field
                gaps.append((inside, line.span(column, 1 if is_row else pitch - 1)))
    if len(lines) % 2 == 0 or not height:
        advice = Text(
            "A row of fields stands between two lines of posts, such as `o---o---o`. Is the end of the file missing?"
        )
        raise malformed(lines[-1].span(), Text("The maze ends here, before its bottom wall."), advice)
    robots, items = _robots(marks), _items(marks)
    if format == "micromouse":
        robots = robots or [Robot((height - 1) * width, UP)]
    elif len(gaps) == 2 and not marks:  # the way in and the way out
        robots, items, gaps = [Robot(gaps[0][0], UP)], {gaps[1][0]: 1}, []
    notes = (*closed_gaps([gap for _, gap in gaps]), *_uncounted(marks))
    return Maze(World(width, height, frozenset(walls), items, tuple(robots), warnings=notes), format)


def _maze_lines(source: Source, start: int) -> list[Line]:
    """Without empty lines, the indentation that all share, and any notes below the maze."""
    lines = [line for line in lines_from(source, start) if line.text.strip()]
    while len(lines) > 1 and not _WALL.search(lines[-1].text):
        lines.pop()
    return [line.trimmed(lines[0].indent) for line in lines]


def _between_posts(line: Line, pitch: int) -> Iterator[tuple[int, bool]]:
    """The column of each place for a wall, and whether one stands there."""
    dashes = "-" * (pitch - 1)
    for column in range(0, len(line.text), pitch):
        if line.text[column] not in "oO+.":
            raise line.unexpected(column, Text("a post, `o` or `+`,"))
        if wall := line.text[column + 1 : column + pitch]:
            if wall != dashes and wall.strip(" .*"):
                raise line.unexpected(
                    column + 1, Text("`{wall}` for a wall or spaces for none", wall=dashes), len(wall)
                )
            yield column + 1, wall == dashes


def _between_fields(line: Line, pitch: int) -> Iterator[tuple[int, bool]]:
    for column in range(0, len(line.text), pitch):
        if line.text[column] not in "| .*":
            raise line.unexpected(column, Text("`|` for a wall or a space for none"))
        yield column, line.text[column] == "|"


def _marks(line: Line, pitch: int) -> Iterator[tuple[int, Span]]:
    """All but paths and paint. Only Haski's own drawings have arrows, numbers and `X`."""
    is_own = pitch == _OWN_PITCH
    fields = re.sub(f"(?s).(.{{0,{pitch - 1}}})", r" \1", line.text)
    fields = re.sub("o[1-9]", "  ", fields) if is_own else fields  # a field that a numbered robot must visit
    for mark in (_OWN_MARK if is_own else _MARK).finditer(fields):
        if mark[0] not in STARTS + GOALS and not (is_own and mark[0][0] in f"{ARROWS}123456789*X"):
            raise line.unexpected(mark.start(), Text("a space, `S` for the start or `G` for a goal"))
        yield mark.start(), line.span(mark.start(), len(mark[0]))


def _robots(marks: list[Mark]) -> list[Robot]:
    """Those with numbers come first."""
    starts = [(field, mark) for field, mark in marks if mark.text in STARTS]
    if len(starts) > 1:
        raise second_start(starts[1][1])
    arrows = sorted((mark.text[1:] or "later", field, mark.text[0]) for field, mark in marks if mark.text[0] in ARROWS)
    robots = [Robot(field, UP) for field, _ in starts] + [Robot(field, ARROWS.index(sign)) for _, field, sign in arrows]
    return list({robot.field: robot for robot in robots}.values())[:MOST_ROBOTS]


def _items(marks: list[Mark]) -> dict[int, int]:
    counts = {**dict.fromkeys(f"{GOALS}X", 1), **{str(count): count for count in range(1, _MANY)}, "**": _MANY}
    return {field: counts[mark.text] for field, mark in marks if mark.text in counts}


def _uncounted(marks: list[Mark]) -> list[Diagnostic]:
    problem = Text("`**` stands for {many} items or more. I took it for {many}, and so for a goal.", many=_MANY)
    return [warning("maze-doubt", mark, problem) for _, mark in marks if mark.text == "**"][:1]
