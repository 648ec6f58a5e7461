"""The text that John Tromp's `maze.c` prints: a line to a row, `_` for a wall below and `|` for one between."""

from collections.abc import Mapping
from itertools import takewhile

from haski.mazes.formats.lines import check_length, check_size, closed_gaps, lines_from, malformed
from haski.mazes.maze import Maze
from haski.messages import Source, Text, warning
from haski.world.model import DOWN, RIGHT, UP, Robot, World

FIRST_LINE = r"\._|\|[_ oOX][.|]"  # the top wall, or a row that lacks it


def read(source: Source, start: int) -> Maze:
    lines = (line.trimmed(line.indent) for line in lines_from(source, start))
    top = next(lines)
    for column, char in enumerate(top.text):
        if char != "._"[column % 2]:
            raise top.unexpected(column, Text("the top wall, which is `._` once for each column,"))
    rows = list(takewhile(lambda line: line.text not in ("", "|"), lines))
    if not rows:
        raise malformed(top.span(), Text("This maze has a top wall, but no row right below it."))
    width, height = len(top.text) // 2, len(rows)
    check_size(top.span(), width, height)
    walls, goals, gaps, path = set(), [], [], set()
    for row, line in enumerate(rows):
        check_length(line, 2 * width + 1, Text("the top wall"))
        for column, char in enumerate(line.text):
            field = row * width + column // 2
            if column % 2 == 0:
                if char not in "|.":
                    raise line.unexpected(column, Text("`|` for a wall or `.` for none"))
                wall, is_border, is_open = (field - 1, field), column in (0, 2 * width), char == "."
            else:
                if char not in "_ oOXx":
                    raise line.unexpected(column, Text("a field (`_`, a space, `o`, `O` or `X`)"))
                wall, is_border, is_open = (field, field + width), row == height - 1, char not in "_O"
            if char in "oO":
                path.add(field)
            if char in "Xx":
                goals.append(field)
            elif is_open and is_border:
                gaps.append(line.span(column, 1))
            elif not is_open and not is_border:
                walls.add(wall)
    items = dict.fromkeys(goals or [width * height - 1], 1)
    world = World(width, height, frozenset(walls), items, (Robot(0, UP),), warnings=closed_gaps(gaps))
    if path and not _joins_ends(world, path | set(goals)):
        problem = Text("The path that is drawn here has other ends than the start and the goal that I took.")
        advice = Text("This format cannot mark them. Choose them with `--start` and `--goal`.")
        return Maze(world, "text").warning_of(warning("maze-doubt", source.name, problem, advice))
    return Maze(world, "text")


def _joins_ends(world: World, path: set[int]) -> bool:
    tips = {field for field in path if sum(other in path for _, other in world.exits(field)) < 2}
    return 0 in path and not path.isdisjoint(world.items) and tips <= {0, *world.items}


def write(maze: Maze) -> str:
    is_usual = maze.goals == {maze.world.fields[-1]}
    return _drawn(maze.world, {} if is_usual else _goal_marks(maze))


def marked(maze: Maze, path: list[int]) -> str:
    """The maze with `o` on the path, or `O` where a wall lies below, and `X` on the goal."""
    marks = {field: "o" if maze.world.is_free(field, DOWN) else "O" for field in path}
    return _drawn(maze.world, marks | _goal_marks(maze))


def _goal_marks(maze: Maze) -> dict[int, str]:
    """An `X` would wipe out a wall below it, so a goal above an inner wall goes without."""
    world = maze.world
    return {goal: "X" for goal in maze.goals if world.is_free(goal, DOWN) or world.beside(goal, DOWN) is None}


def _drawn(world: World, marks: Mapping[int, str]) -> str:
    cells = [
        marks.get(field, " " if sides >> DOWN & 1 else "_") + ("." if sides >> RIGHT & 1 else "|")
        for field, sides in enumerate(world.openings)
    ]
    rows = ("|" + "".join(cells[first : first + world.width]) for first in world.fields[:: world.width])
    return "\n".join(["._" * world.width, *rows]) + "\n"
