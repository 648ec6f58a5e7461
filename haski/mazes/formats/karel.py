"""Stanford Karel worlds (`.w`): lines such as `Wall: (3, 2); west`, with x and y from 1 at the bottom left."""

import re
from collections import Counter
from collections.abc import Iterator

from haski.mazes.formats.lines import Line, check_size, field_from_bottom, lines_from, malformed, outside
from haski.mazes.maze import Maze
from haski.messages import HaskiError, Source, Text, error, sentences
from haski.world.entries import MOST_OF_A_NUMBER
from haski.world.model import RIGHT, Robot, World, wall_between

FIRST_LINE = r"(?i:dimension|wall|beeper|karel|colou?r)[ \t]*:?[ \t]*\([ \d-]|(?i:dimension|beeperbag|speed)[ \t]*:"

_FACINGS = ("north", "east", "south", "west")
_OFFSETS = ((0, 1), (1, 0), (0, -1), (-1, 0))

_PLACE = r"\( *(?P<x>\d{1,12}) *[,;] *(?P<y>\d{1,12}) *\)"
_FACING = rf"[ ;,]*(?P<facing>{'|'.join(_FACINGS)})"
_COUNT = r"[ ;,]*(?P<count>\d{1,12}|infinit[ey])"
# By keyword: what follows it, and an example.
_ENTRIES = {
    "dimension": (_PLACE, "Dimension: (7, 5)"),
    "wall": (_PLACE + _FACING, "Wall: (3, 2); west"),
    "beeper": (_PLACE + _COUNT, "Beeper: (6, 3); 1"),
    "karel": (_PLACE + _FACING, "Karel: (1, 1); east"),
    "beeperbag": (_COUNT, "BeeperBag: 10"),
}
_PATTERNS = {keyword: re.compile(pattern, re.ASCII) for keyword, (pattern, _) in _ENTRIES.items()}
_AFTER_KEYWORD = re.compile("[^a-z]")
_DROPPED = ("speed", "color", "colour")

KarelLine = tuple[str, re.Match[str], Line]


def read(source: Source, start: int) -> Maze:
    entries = list(_entries(source, start))
    empty = _empty_world(source, start, entries)
    walls, items = set(), Counter[int]()
    field, facing, carrying = empty.field_at(empty.height - 1, 0), RIGHT, 0
    for keyword, parts, line in entries:
        if keyword == "wall":
            way = _FACINGS.index(parts["facing"])
            if (here := _field(empty, parts)) is None:
                if _field(empty, parts, *_OFFSETS[way]) is None:
                    raise outside(empty, line.span())
            elif (there := empty.beside(here, way)) is not None:  # else it is part of the wall all around
                walls.add(wall_between(here, there))
        elif keyword == "beeperbag":
            carrying = _within_limit(_count(parts), line)
        elif keyword != "dimension":
            if (here := _field(empty, parts)) is None:
                raise outside(empty, line.span())
            if keyword == "karel":
                field, facing = here, _FACINGS.index(parts["facing"])
            else:
                items[here] = _within_limit(items[here] + _count(parts), line)
    robots = (Robot(field, facing, carrying),)
    return Maze(World(empty.width, empty.height, frozenset(walls), dict(+items), robots), "karel")


def _entries(source: Source, start: int) -> Iterator[KarelLine]:
    for line in lines_from(source, start):
        if line.text != line.text.strip():
            line = line.trimmed(line.indent)
        text = " ".join(line.text.lower().split()).rstrip(";, ")
        if not text or text.startswith(("#", "//", "--")):
            continue
        keyword = _AFTER_KEYWORD.split(text, maxsplit=1)[0]
        if keyword in _DROPPED:
            continue
        if keyword not in _ENTRIES:
            wanted = Text("`Dimension`, `Wall`, `Beeper`, `Karel`, `BeeperBag`, `Color` or `Speed`")
            raise line.unexpected(0, wanted, max(1, len(keyword)))
        pattern, example = _ENTRIES[keyword]
        if not (parts := _PATTERNS[keyword].fullmatch(text[len(keyword) :].lstrip(": "))):
            directions = Text("The directions are north, east, south and west.") if _FACING in pattern else None
            advice = sentences(Text("Write it like `{example}`.", example=example), directions)
            raise malformed(line.span(), Text("I can't read this `{word}` line.", word=example.split(":")[0]), advice)
        yield keyword, parts, line


def _empty_world(source: Source, start: int, entries: list[KarelLine]) -> World:
    sizes = [((int(parts["x"]), int(parts["y"])), line) for keyword, parts, line in entries if keyword == "dimension"]
    if not sizes:
        where = next(lines_from(source, start)).span()
        raise malformed(where, Text("This Karel world has no size."), Text("Add a line such as `Dimension: (7, 5)`."))
    (width, height), line = sizes[0]
    for size, other in sizes:
        if size != (width, height):
            raise malformed(
                other.span(), Text("This is a second size: line {line} gives another.", line=line.span().line)
            )
    if not (width and height):
        raise malformed(line.span(), Text("A world needs at least one field each way."))
    check_size(line.span(), width, height)
    return World(width, height)


def _field(world: World, parts: re.Match[str], right: int = 0, up: int = 0) -> int | None:
    return field_from_bottom(world, int(parts["x"]) + right, int(parts["y"]) + up)


def _count(parts: re.Match[str]) -> int:
    return int(parts["count"]) if parts["count"].isdigit() else MOST_OF_A_NUMBER


def _within_limit(beepers: int, line: Line) -> int:
    if beepers > MOST_OF_A_NUMBER:
        problem = Text("These are too many beepers: a field or a bag holds up to {most:,}.", most=MOST_OF_A_NUMBER)
        raise HaskiError(error("map-limit", line.span(), problem))
    return beepers
