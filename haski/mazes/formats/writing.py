"""Writing a maze. Only a map can hold everything, so the other formats come with warnings of what they lose."""

from collections.abc import Iterator
from functools import reduce
from typing import Literal, NamedTuple

from haski.mazes.formats import matrix, text
from haski.mazes.maze import Maze
from haski.messages import Diagnostic, Plural, Source, Text, sentences, warning
from haski.world.model import UP, Robot
from haski.world.words import DIRECTIONS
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
    losses = _losses(maze, module.read(Source("", written), 0))
    return Written(written, [warning("maze-loss", maze.world.name, *loss) for loss in losses])


def _missing_robot(maze: Maze) -> list[Diagnostic]:
    if maze.world.robots:
        return []
    advice = Text("Add one, such as `R(0,0,0)`, before you run a program on it.")
    return [warning("no-robot", maze.world.name, Text("This maze has no start, so the map has no robot."), advice)]


def _losses(maze: Maze, copy: Maze) -> Iterator[tuple[Text, Text | None]]:
    """What differs between a maze and the copy that is read back from its file, with advice."""
    world, format = maze.world, copy.format

    def moved(field: int) -> int:
        return copy.world.field_at(*matrix.cell_of(maze, field)) if format == "matrix" else field

    def solve_with(option: str, field: int) -> Text:
        return Text("Solve it with `{option} {place}`.", option=option, place=copy.place(field))

    if world.robots and (start := moved(maze.start)) != copy.start:
        problem = Text("The {format} format cannot mark this start.", format=format)
        result = Text("Read again, the maze starts at {place}.", place=copy.place(copy.start))
        yield sentences(problem, result), solve_with("--start", start)
    if (goals := set(map(moved, maze.goals))) != copy.goals:
        result = Text("Read again, it ends at {place}.", place=copy.place(min(copy.goals)))
        if goals:
            problem = Plural(
                "The {format} format cannot mark this goal.",
                "The {format} format cannot mark all these goals.",
                count=len(goals),
                format=format,
            )
            yield sentences(problem, result), solve_with("--goal", min(goals - copy.goals))
        else:
            yield sentences(Text("The {format} format always has a goal.", format=format), result), None
    robot = world.robots[0] if world.robots else Robot(0)
    dropped = {  # each is worded for the sentence below
        Text("that the robot faces {direction}", direction=DIRECTIONS[robot.facing]): robot.facing != UP,
        Text("what the robot carries"): robot.carrying,
        Text("any robot but the first"): len(world.robots) > 1,
        Text("how many items lie on a field"): any(count > 1 for count in world.items.values()),
    }
    if lost := [what for what, is_lost in dropped.items() if is_lost]:
        listed = reduce(lambda first, second: Text("{first}, nor {second}", first=first, second=second), lost)
        problem = Text("The {format} format does not keep {lost}.", format=format, lost=listed)
        yield problem, Text("`--format map` keeps everything.")
