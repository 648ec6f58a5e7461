"""Reading a maze in any format, which is recognised from the content."""

import re
from dataclasses import replace

from haski.files import MAP, FileKind
from haski.mazes.formats import karel, matrix, micromouse, rooms, text
from haski.mazes.formats.lines import blanked
from haski.mazes.maze import Maze, solid_fields
from haski.messages import HaskiError, Source, Text, error
from haski.world.reading import read_world
from haski.world.tokens import COMMENT_START

MAZE = FileKind(Text("a maze"), Text("I can't find this maze."), MAP.most_bytes)

_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around a maze that was copied from Markdown
_READERS = {"text": text.read, "micromouse": micromouse.read, "karel": karel.read, "matrix": matrix.read}
_FIRST_LINES = {
    "map": r"[,; \t]*+(?:[RISris]\s*+\(|\(\s*+[0-9])",
    "text": text.FIRST_LINE,
    "micromouse": micromouse.FIRST_LINE,
    "karel": karel.FIRST_LINE,
    "matrix": rf"(?!{COMMENT_START}|#|//)(?:{matrix.FIRST_LINE})",
}
# The first line that begins like one of the formats decides. Whatever stands above it is a title.
_FIRST_LINE = re.compile(
    r"^[ \t]*+(?:" + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _FIRST_LINES.items()) + ")", re.MULTILINE
)


def read_maze(source: Source) -> Maze:
    """The maze in a file. It may lack a start or a goal; what is odd about it is in its world's `warnings`."""
    source = _with_plain_spaces(source)
    first = _FIRST_LINE.search(source.text)
    if _holds_rooms(source):
        maze = rooms.read(source)
    elif first and first.lastgroup in _READERS:
        maze = _READERS[first.lastgroup](Source(source.name, blanked(_FENCE, source.text)), first.start())
    elif first or (source.name.lower().endswith(".map") and source.text.strip()):
        world = read_world(source)
        maze = Maze(world, "map", solid_fields(world))
    else:
        raise _not_a_maze(source)
    return replace(maze, world=replace(maze.world, name=source.name))


def painted_rooms(source: Source) -> str | None:
    """The answer to UVa problem 784, or None if the file is in another format."""
    source = _with_plain_spaces(source)
    return rooms.painted(source) if _holds_rooms(source) or source.text.strip() == "0" else None


def _holds_rooms(source: Source) -> bool:
    """Walls may be any character, so rooms are known by two of three: the count, a star, the underscores."""
    content = source.text
    has_star = "*" in content.replace("/*", "").replace("*/", "")
    return rooms.begins_with_count(content) + has_star + rooms.has_separator(content) >= 2


def _with_plain_spaces(source: Source) -> Source:
    """Web pages and word processors swap spaces for no-break ones."""
    return Source(source.name, source.text.replace("\xa0", " ").replace("\u202f", " "))


def _not_a_maze(source: Source) -> HaskiError:
    advice = Text(
        "I can read a Haski map, the text of `maze.c`, a matrix of 0 and 1, the rooms of UVa problem 784,\n"
        "a micromouse maze and a Stanford Karel world. `haski maze new` makes a maze to try."
    )
    if not (content := re.search(r"\S.*", source.text)):
        return HaskiError(
            error("not-a-maze", source.span(0, 0), Text("This file is empty, but I need a maze."), advice)
        )
    return HaskiError(
        error("not-a-maze", source.span(*content.span()), Text("This does not look like a maze."), advice)
    )
