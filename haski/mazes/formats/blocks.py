"""What `solve` and `paint` print for a maze of solid cells: two characters to a cell, and `[]` for a wall."""

import re
from dataclasses import replace
from itertools import islice

from haski.mazes.formats.file import Fit, MazeFile
from haski.mazes.formats.grid import OPEN, WALL, Grid, check_open, check_row
from haski.mazes.formats.lines import check_size, lines_from, malformed
from haski.mazes.maze import Maze
from haski.messages import Source, Text
from haski.world.model import ARROWS, MOST_ROBOTS, Robot

_CELL = re.compile(r"\[\]|#[#X]|(?:^| )[.oX^>v<]")
_ROW = re.compile(r"^[ \t]*+(?:\[\]|#[#X]|[.oX^>v<])(?:\[\]|#[#X]| [.oX^>v<])*[ \t]*+$", re.MULTILINE)


def fit(file: MazeFile) -> Fit:
    drawing = "".join("".join(_ROW.findall(file.source.text)).split())
    if "[][]" in drawing or (len(set(drawing)) > 1 and set(drawing) & set(ARROWS)):
        return Fit.YES
    return Fit.PERHAPS if set(drawing) & set(ARROWS) else Fit.NO


def read(source: Source) -> Maze:
    if not (drawn := [number for number, text in enumerate(source.lines) if "[]" in text or _ROW.match(text)]):
        raise malformed(source.name, Text("This maze has no row with a `[]`."))
    check_size(source.line_span(drawn[0] + 1), 0, len(drawn))
    lines = list(islice(lines_from(source, source.line_starts[drawn[0]]), drawn[-1] + 1 - drawn[0]))
    lines = [line.trimmed(line.indent) for line in lines if line.text.strip()]
    width = len(_CELL.findall(lines[0].text))
    check_size(lines[0].span(), width, len(lines))
    cells = []
    for line in lines:
        if stray := re.search("[^\0]", _CELL.sub(lambda cell: "\0" * len(cell[0]), line.text)):
            raise line.unexpected(stray.start(), Text("a cell (`[]`, `.`, `o`, `X`, `##` or an arrow)"))
        row = _CELL.findall(line.text)
        check_row(line, len(row), width)
        cells += [cell[-1] for cell in row]
    grid = Grid("".join(WALL if cell == "]" else OPEN for cell in cells), width)
    check_open(lines[0].span(), grid)
    robots = [Robot(field, ARROWS.index(cell)) for field, cell in enumerate(cells) if cell in ARROWS][:MOST_ROBOTS]
    goals = [field for field, cell in enumerate(cells) if cell == "X"]
    maze = grid.maze("blocks", [robot.field for robot in robots], goals)
    return replace(maze, world=replace(maze.world, robots=tuple(robots))) if robots else maze
