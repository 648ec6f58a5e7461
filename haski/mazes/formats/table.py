"""Every format that can be read. Recognising, `--from`, the help and the messages all follow from this table."""

import re
from collections.abc import Callable
from typing import NamedTuple

from haski.mazes.formats import blocks, hashes, karel, matrix, mouse, picture, posts, reeborg, rooms, text
from haski.mazes.formats.file import Fit, MazeFile
from haski.mazes.maze import Format, Maze, solid_fields
from haski.messages import Text, joined, lines
from haski.world.reading import read_world
from haski.world.tokens import COMMENT_START


class MazeFormat(NamedTuple):
    description: Text  # a label, which stands beside the format's name
    read: Callable[[MazeFile, int], Maze]  # from where its first line starts
    first_line: str = ""  # of the formats that have one, the first in the file fits. Above it stands a title
    fit: Callable[[MazeFile], Fit] = lambda file: Fit.NO
    has_open_digit: bool = False


def _read_map(file: MazeFile, start: int) -> Maze:
    world = read_world(file.source)
    return Maze(world, "map", solid_fields(world))


FORMATS: dict[Format, MazeFormat] = {
    "map": MazeFormat(
        Text("a Haski map"),
        _read_map,
        r"[,; \t]*+(?:[RISris]\s*+\(|\(\s*+[0-9])",
        lambda file: Fit.PERHAPS if file.name.lower().endswith(".map") and file.source.text.strip() else Fit.NO,
    ),
    "text": MazeFormat(
        Text("the text of `maze.c`"), lambda file, start: text.read(file.unfenced, start), text.FIRST_LINE
    ),
    "posts": MazeFormat(
        Text("walls drawn as `+--+` or `+-+`"),
        lambda file, start: posts.read(file.unfenced, start, "posts"),
        posts.FIRST_LINE,
    ),
    "hash": MazeFormat(Text("walls drawn as `#`"), lambda file, _: hashes.read(file.unfenced), fit=hashes.fit),
    "blocks": MazeFormat(Text("walls drawn as `[]`"), lambda file, _: blocks.read(file.source), fit=blocks.fit),
    "num": MazeFormat(
        Text("a micromouse maze in lines of `X Y N E S W`"),
        lambda file, _: mouse.read_num(file.unfenced),
        fit=mouse.fit_num,
    ),
    "matrix": MazeFormat(
        Text("a matrix of 0 and 1"),
        lambda file, start: matrix.read(file.unfenced, start, file.open),
        rf"(?!{COMMENT_START}|#|//|{hashes.SIZE_LINE})(?:{matrix.FIRST_LINE})",
        has_open_digit=True,
    ),
    "picture": MazeFormat(
        Text("a picture of black and white blocks"),
        lambda file, _: picture.read(file),
        fit=picture.fit,
        has_open_digit=True,
    ),
    "micromouse": MazeFormat(
        Text("a micromouse maze drawn as `o---o`"),
        lambda file, start: posts.read(file.unfenced, start, "micromouse"),
        posts.MICROMOUSE_FIRST_LINE,
    ),
    "maz": MazeFormat(Text("a binary micromouse maze"), lambda file, _: mouse.read_maz(file), fit=mouse.fit_maz),
    "rooms": MazeFormat(Text("the rooms of UVa problem 784"), lambda file, _: rooms.read(file.source), fit=rooms.fit),
    "karel": MazeFormat(
        Text("a Stanford Karel world"), lambda file, start: karel.read(file.unfenced, start), karel.FIRST_LINE
    ),
    "reeborg": MazeFormat(
        Text("a world of Reeborg's, in JSON"), lambda file, _: reeborg.read(file.unfenced), fit=reeborg.fit
    ),
}


def first_line(file: MazeFile, names: list[Format]) -> re.Match[str] | None:
    """The first line that begins like one of these formats. Its `lastgroup` says which."""
    patterns = [f"(?P<{name}>{FORMATS[name].first_line})" for name in names if FORMATS[name].first_line]
    return re.search(rf"^[ \t]*+(?:{'|'.join(patterns)})", file.source.text, re.MULTILINE) if patterns else None


def listed(names: list[Format]) -> Text:
    """A line for each format."""
    return lines(*(joined("", [f"  {name:12}", FORMATS[name].description]) for name in names))
