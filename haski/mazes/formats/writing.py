"""Writing a maze. Only a map can hold everything, so the other formats come with warnings of what they lose."""

from typing import Literal, NamedTuple

from haski.diagnostics import Diagnostic, Source, warning
from haski.mazes.formats import matrix, text
from haski.mazes.maze import Maze
from haski.world.model import FACING_NAMES, UP
from haski.world.writing import map_text

WritableFormat = Literal["map", "text", "matrix"]


class Written(NamedTuple):
    text: str
    warnings: list[Diagnostic]


def write_maze(maze: Maze, format: WritableFormat, comment: str = "") -> Written:
    """Only a map has room for the comment."""
    if format == "map":
        return Written(map_text(maze.world, comment), _missing_robot(maze))
    module = text if format == "text" else matrix
    written = module.write(maze)
    return Written(written, _losses(maze, module.read(Source("", written), 0)))


def _missing_robot(maze: Maze) -> list[Diagnostic]:
    if maze.world.robots:
        return []
    message = "This maze has no start, so the map has no robot."
    return [warning(maze.world.name, message, "Add one, such as `R(0,0,0)`, before you run a program on it.")]


def _losses(maze: Maze, copy: Maze) -> list[Diagnostic]:
    """What differs between a maze and the copy that is read back from its file."""
    world = maze.world

    def moved(field: int) -> int:
        return copy.world.field_at(*matrix.cell_of(maze, field)) if copy.format == "matrix" else field

    found = []
    if world.robots and (start := moved(maze.start)) != copy.start:
        message = f"cannot mark this start. Read again, the maze starts at {copy.place(copy.start)}."
        found.append((message, f"Solve it with `--start {copy.place(start)}`."))
    if (goals := set(map(moved, maze.goals))) != copy.goals:
        what = "cannot mark all these goals" if len(goals) > 1 else "cannot mark this goal"
        message = f"{what if goals else 'always has a goal'}. Read again, it ends at {copy.place(min(copy.goals))}."
        found.append((message, f"Solve it with `--goal {copy.place(min(goals - copy.goals))}`." if goals else ""))
    dropped = {
        f"that the robot faces {FACING_NAMES[maze.facing] if world.robots else ''}": world.robots and maze.facing != UP,
        "what the robot carries": world.robots and world.robots[0].carrying,
        "any robot but the first": len(world.robots) > 1,
        "how many items lie on a field": any(count > 1 for count in world.items.values()),
    }
    if lost := [what for what, is_lost in dropped.items() if is_lost]:
        found.append((f"does not keep {', nor '.join(lost)}.", "`--format map` keeps everything."))
    return [warning(world.name, f"The {copy.format} format {message}", hint or None) for message, hint in found]
