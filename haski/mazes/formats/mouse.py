"""Micromouse mazes that list each field's walls, from the bottom left: `.num` in lines, and `.maz` in bytes."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import isqrt

from haski.mazes.formats.file import Fit, MazeFile
from haski.mazes.formats.lines import check_size, closed_gaps, malformed
from haski.mazes.maze import Format, Maze
from haski.messages import HaskiError, Plural, Source, Text, Where, warning
from haski.world.model import MOST_FIELDS_EACH_WAY, UP, Robot, World

_NORTH, _EAST, _SOUTH, _WEST = 1, 2, 4, 8
_GAP = r"""[ \t,;"']"""
_NUM = rf"{_GAP}*+([0-9]{{1,9}}){_GAP}++([0-9]{{1,9}})" + rf"{_GAP}++([01])" * 4 + rf"{_GAP}*+$"
_NUM_LINE = re.compile(f"^{_NUM}", re.MULTILINE)
# Each line that begins with a number, or is a few of them with a slip at the start. Any other is a title or a note.
_ANY_LINE = re.compile(rf"^(?:{_NUM}|{_GAP}*+(?:-?[0-9]|\w{_GAP}++[0-9]).*)", re.MULTILINE)
_SIZE = re.compile(rf"{_GAP}*+[0-9]++(?:[ \t,;x]++[0-9]++)?{_GAP}*+")


def fit_num(file: MazeFile) -> Fit:
    """A maze of up to 2 × 2 has only 0 and 1, like a matrix. Then its name decides, or its walls must be flawless."""
    places = set()
    for line in _NUM_LINE.finditer(file.source.text):
        places.add(line.group(1, 2))
        if len(places) > 8 or file.is_named(".num", ".maz"):
            return Fit.SURELY
    with suppress(HaskiError):
        if places and (not read_num(file.unfenced).world.warnings or re.search("[2-9]", str(places))):
            return Fit.YES
    return Fit.NO


def read_num(source: Source) -> Maze:
    fields: dict[tuple[int, int], re.Match[str]] = {}
    for line in _ANY_LINE.finditer(source.text):
        if not line[1]:
            if not fields and _SIZE.fullmatch(line[0]):
                continue
            advice = Text("A line is `X Y N E S W`: a field's place, and then 1 or 0 for each of its four walls.")
            raise malformed(source.span(*line.span()), Text("I can't read this line."), advice)
        x, y = place = int(line[1]), int(line[2])
        if max(place) >= MOST_FIELDS_EACH_WAY:
            check_size(source.span(*line.span()), x + 1, y + 1)
        if fields.setdefault(place, line) is not line:
            raise malformed(source.span(*line.span()), Text("This is a second line for X {x} and Y {y}.", x=x, y=y))
    if not fields:
        raise malformed(source.span(0, 0), Text("This maze has no line of `X Y N E S W`."))
    width, height = (max(numbers) + 1 for numbers in zip(*fields, strict=True))
    places = [(x, y) for x in range(width) for y in range(height)]
    if missing := next((place for place in places if place not in fields), None):
        problem = Text("This maze has no line for X {x} and Y {y}.", x=missing[0], y=missing[1])
        raise malformed(source.name, problem, Text("Each field needs one, and X and Y count from 0."))
    lines = [fields[place] for place in places]
    sides = [int("".join(line.group(6, 5, 4, 3)), 2) for line in lines]
    return _maze("num", sides, height, lambda number: source.span(*lines[number].span()))


def fit_maz(file: MazeFile) -> Fit:
    """Some programs keep flags in the upper half of each byte."""
    is_plain = max(file.data, default=16) < 16 and file.data.strip(b"\0\t\n\r")
    has_flags = file.is_named(".maz") and len(file.data) in (256, 1024) and file.data[0] & 15 == _EAST | _SOUTH | _WEST
    return Fit.SURELY if is_plain or (has_flags and not file.data.isascii()) else Fit.PERHAPS if has_flags else Fit.NO


def read_maz(file: MazeFile) -> Maze:
    side = isqrt(len(file.data))
    if side * side != len(file.data) or not side:
        problem = Plural(
            "A binary micromouse maze has a byte for each field of a square, but this file has {count:,} byte.",
            "A binary micromouse maze has a byte for each field of a square, but this file has {count:,} bytes.",
            count=len(file.data),
        )
        raise malformed(file.name, problem)
    check_size(file.name, side, side)
    return _maze("maz", file.data, side, lambda _: file.name)


def _maze(format: Format, sides: Sequence[int], height: int, where: Callable[[int], Where]) -> Maze:
    """`sides` run up each column, from the left. An inner wall is told from both sides, which shows a wrong order."""
    width = len(sides) // height
    walls, gaps, one_sided = set(), [], []
    for number, own in enumerate(sides):
        x, y = divmod(number, height)
        field = (height - 1 - y) * width + x
        outer = (y == height - 1) * _NORTH | (x == width - 1) * _EAST | (y == 0) * _SOUTH | (x == 0) * _WEST
        if outer & ~own:
            gaps.append(number)
        for side, back, other, wall in (
            (_NORTH, _SOUTH, number + 1, (field - width, field)),
            (_EAST, _WEST, number + height, (field, field + 1)),
        ):
            if not outer & side and (own & side or sides[other] & back):
                walls.add(wall)
                if not (own & side and sides[other] & back):
                    one_sided.append((number, wall))
    if len(one_sided) > max(1, len(walls) // 10) or len(gaps) > max(2, (width + height) // 2):
        problem = Text("The walls of these fields do not fit together.")
        advice = Text("I expect the field at the bottom left first, and its walls as north, east, south and west.")
        raise malformed(where(min(gaps + [number for number, _ in one_sided])), problem, advice)
    notes = list(closed_gaps([where(number) for number in gaps[:1]]))
    for number, wall in one_sided[:1]:
        first, second = ("{},{}".format(*divmod(field, width)) for field in wall)
        problem = Text(
            "Of the fields {first} and {second}, only one has the wall between them. I kept every such wall.",
            first=first,
            second=second,
        )
        notes.append(warning("maze-doubt", where(number), problem))
    robot = Robot((height - 1) * width, UP)
    return Maze(World(width, height, frozenset(walls), {}, (robot,), warnings=tuple(notes)), format)
