"""A maze as plain ASCII, with a path or with paint on it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from haski.drawing.text import world_text
from haski.mazes.formats import text
from haski.mazes.maze import Maze
from haski.mazes.solve import stack_table
from haski.world.model import ARROWS

LINE_WIDTH = 80


def path_text(maze: Maze, path: list[int]) -> str:
    if maze.format == "text":
        return text.marked(maze, path).rstrip("\n")
    return _marked(maze, dict.fromkeys(path, "o") | dict.fromkeys(maze.goals, "X"))


def paint_text(maze: Maze, painted: Iterable[int]) -> str:
    marks = dict.fromkeys(painted, "##")
    return _marked(maze, marks | {goal: "#X" if goal in marks else "X" for goal in maze.goals})


def table_text(maze: Maze, path: list[int]) -> str:
    """Backtracking's stack, from the start on the left. A long one goes on in further blocks."""
    table = stack_table(maze, path)
    width = len(str(max(table["x"] + table["y"]))) + 1
    columns = (LINE_WIDTH - 2) // width
    return "\n\n".join(
        "\n".join(
            heading + "".join(f"{number:{width}}" for number in row[first : first + columns])
            for heading, row in table.items()
        )
        for first in range(0, len(path), columns)
    )


def _marked(maze: Maze, marks: Mapping[int, str]) -> str:
    world = maze.world
    if not maze.is_blocks:
        return world_text(replace(world, items={}), marks)
    cells = {**dict.fromkeys(maze.solid, "[]"), **marks} | {robot.field: ARROWS[robot.facing] for robot in world.robots}
    rows = (world.fields[first : first + world.width] for first in world.fields[:: world.width])
    return "\n".join("".join(f"{cells.get(field, '.'):>2}" for field in row) for row in rows)
