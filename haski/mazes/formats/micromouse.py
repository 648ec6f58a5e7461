"""Micromouse mazes: posts `o` or `+`, walls `---` and `|`, four columns to a field, `S` the start and `G` a goal."""

from collections.abc import Iterator

from haski.mazes.formats.lines import Line, check_length, check_size, closed_gaps, lines_from, malformed
from haski.mazes.maze import Maze
from haski.messages import Source, Text
from haski.world.model import UP, Robot, World

FIRST_LINE = r"[oO+](?:-|   [oO+])|\| [ SG] "  # the top wall, or a row that lacks it


def read(source: Source, start: int) -> Maze:
    lines = _maze_lines(source, start)
    top = lines[0]
    width, height = max(1, (len(top.text) + 1) // 4), len(lines) // 2
    check_size(top.span(), width, height)
    walls, gaps = set(), []
    marks: dict[str, list[int]] = {"S": [], "G": []}
    for number, line in enumerate(lines):
        first = number // 2 * width
        edges = list(_between_fields(line) if number % 2 else _between_posts(line))
        check_length(line, 4 * width + 1, Text("a maze {width} wide", width=width))
        for column, is_wall in edges:
            field = first + column // 4
            if not (column in (0, 4 * width) if number % 2 else number in (0, 2 * height)):
                if is_wall:
                    walls.add((field - (1 if number % 2 else width), field))
            elif not is_wall:
                gaps.append(line.span(column, 1 if number % 2 else 3))
        for column, char in enumerate(line.text.upper() if number % 2 else ""):
            if char == "S" and marks["S"]:
                raise malformed(line.span(column, 1), Text("This is a second `S`, but a maze has only one start."))
            if char in marks:
                marks[char].append(first + column // 4)
    if len(lines) % 2 == 0 or not height:
        advice = Text(
            "A row of fields stands between two lines of posts, such as `o---o---o`. Is the end of the file missing?"
        )
        raise malformed(lines[-1].span(), Text("The maze ends here, before its bottom wall."), advice)
    robot = Robot(marks["S"][0] if marks["S"] else (height - 1) * width, UP)
    items = dict.fromkeys(marks["G"], 1)
    return Maze(World(width, height, frozenset(walls), items, (robot,), warnings=closed_gaps(gaps)), "micromouse")


def _maze_lines(source: Source, start: int) -> list[Line]:
    """Without empty lines, the indentation that all share, and any notes below the maze."""
    lines = [line for line in lines_from(source, start) if line.text.strip()]
    while len(lines) > 1 and "|" not in lines[-1].text and "---" not in lines[-1].text:
        lines.pop()
    return [line.trimmed(lines[0].indent) for line in lines]


def _between_posts(line: Line) -> Iterator[tuple[int, bool]]:
    """The column of each place for a wall, and whether one stands there."""
    for column in range(0, len(line.text), 4):
        if line.text[column] not in "oO+":
            raise line.unexpected(column, Text("a post, `o` or `+`,"))
        if wall := line.text[column + 1 : column + 4]:
            if wall not in ("---", "   "):
                raise line.unexpected(column + 1, Text("`---` for a wall or three spaces for none"), 3)
            yield column + 1, wall == "---"


def _between_fields(line: Line) -> Iterator[tuple[int, bool]]:
    for column, char in enumerate(line.text):
        if column % 4 == 0:
            if char not in "| ":
                raise line.unexpected(column, Text("`|` for a wall or a space for none"))
            yield column, char == "|"
        elif char not in " SGsg":
            raise line.unexpected(column, Text("a space, `S` for the start or `G` for a goal"))
