"""`haski maze`"""

from random import randrange

import click

from haski.cli import declaring
from haski.cli.declaring import option
from haski.cli.maze_arguments import (
    FORMATS_HELP,
    deliver,
    field_from,
    file_from,
    film_options,
    format_option,
    maze_from,
    output_option,
    reading_options,
    show_film,
    size_from,
)
from haski.cli.maze_solve import solve_command
from haski.cli.options import STANDARD, WholeNumber, check_outputs
from haski.drawing.maze_text import paint_text
from haski.files import PROGRAM_ENDINGS
from haski.mazes.films.carving import CarvingFilm
from haski.mazes.films.painting import PaintingFilm
from haski.mazes.formats.reading import painted_rooms
from haski.mazes.formats.writing import WritableFormat, write_maze
from haski.mazes.generate import new_maze
from haski.mazes.maze import Format, Maze
from haski.mazes.paint import reachable
from haski.messages import HaskiError, Plural, Text, error, sentences
from haski.world.entries import MOST_OF_A_NUMBER
from haski.world.model import DEFAULT_HEIGHT, DEFAULT_WIDTH, World

RANDOM_SEEDS = 1_000_000  # short enough to copy from a blackboard


@declaring.command(
    "maze",
    Text("Make, solve, paint and convert mazes."),
    Text("`-` as a FILE is standard input. Rows and columns count from 0."),
    FORMATS_HELP,
    examples=["haski maze new --watch -o mine.map", "haski maze solve mine.map --method left-hand --watch"],
    cls=click.Group,
)
def command() -> None:
    pass


@declaring.command(
    "new",
    Text("Carve a new maze with a depth-first search."),
    examples=["haski maze new -o mine.map", "haski maze new --size 12x8 --seed 7 --loops 10 --format text"],
)
@option("--size", default=f"{DEFAULT_WIDTH}x{DEFAULT_HEIGHT}", metavar="WxH", help=Text("In fields; 20x15 by default."))
@option("--seed", type=WholeNumber(), metavar="N", help=Text("The same seed gives the same maze."))
@option("--loops", type=WholeNumber(), default=0, metavar="N", help=Text("Open N more walls, to make islands."))
@option("--goal", metavar="ROW,COL|none", help=Text("Where the item lies; by default at the bottom right."))
@option("--carry", type=WholeNumber(MOST_OF_A_NUMBER), default=0, metavar="N", help=Text("Give the robot N items."))
@format_option
@output_option
@film_options(
    Text("Show the carving in a window, step by step."), Text("Draw the result (.png) or all of the carving (.gif).")
)
def new(
    size: str,
    seed: int | None,
    loops: int,
    goal: str | None,
    carry: int,
    format: WritableFormat,
    output: str | None,
    watch: bool,
    picture: str | None,
) -> None:
    check_outputs([], output, picture=picture, never=PROGRAM_ENDINGS)
    empty = World(*size_from(size))
    chosen = randrange(RANDOM_SEEDS) if seed is None else seed
    goals = None if goal is None else [] if goal.lower() == "none" else [field_from(goal, "goal", empty)]
    maze = Maze(new_maze(empty.width, empty.height, chosen, loops=loops, goals=goals, carry=carry))
    options = {"loops": loops, "goal": goal and (maze.place(goals[0]) if goals else "none"), "carry": carry}
    recipe = f"haski maze new --size {empty.width}x{empty.height} --seed {chosen}"  # not for readers
    recipe += "".join(f" --{name} {value}" for name, value in options.items() if value)
    deliver(write_maze(maze, format, str(Text("Made by: {command}", command=recipe))), output)
    if seed is None and format != "map":  # only a map has room for the comment
        click.echo(Text("`--seed {seed}` makes this maze again.", seed=chosen), err=True)
    show_film(lambda: CarvingFilm(maze, chosen, loops), watch, picture)


@declaring.command(
    "paint",
    Text("Paint all that the start can reach, with a flood fill."),
    Text("For the rooms of UVa problem 784 it prints the judge's answer. Without a FILE it reads standard input."),
    FORMATS_HELP,
    examples=["haski maze paint maps/mazes/rooms.txt"],
)
@click.argument("path", metavar="[FILE]", default=STANDARD)
@reading_options
@film_options(
    Text("Show the painting in a window, step by step."), Text("Draw the result (.png) or all of the painting (.gif).")
)
def paint(path: str, from_format: Format | None, open_digit: int | None, watch: bool, picture: str | None) -> None:
    check_outputs([path], picture=picture)
    file = file_from(path, from_format, open_digit)
    if (answer := painted_rooms(file)) is not None:
        click.echo(answer.encode(), nl=False)
        show_film(lambda: PaintingFilm(maze_from(file)), watch, picture)
        return
    maze = maze_from(file)
    if not maze.world.robots:
        problem = Text("This map has no robot, so the paint has nowhere to start.")
        advice = Text("Add one, such as `{code}`.", code="R(0,0,0)")
        if maze.format != "map":
            problem = Text("This maze has no start, so the paint has nowhere to start.")
            advice = Text("Mark one, or make a map with `haski maze convert` and add a robot to that.")
        raise HaskiError(error("no-robot", file.name, problem, advice))
    painted = set(reachable(maze.world, maze.starts))
    fields, dry = len(maze.world.fields) - len(maze.solid), len(maze.goals - painted)
    done = Plural(
        "Painted {painted:,} of {count:,} field.",
        "Painted {painted:,} of {count:,} fields.",
        count=fields,
        painted=len(painted),
    )
    missed = Plural("{count:,} goal cannot be reached.", "{count:,} goals cannot be reached.", count=dry)
    click.echo(f"{paint_text(maze, painted)}\n\n{sentences(done, missed if dry else None)}")
    show_film(lambda: PaintingFilm(maze), watch, picture)


@declaring.command(
    "convert",
    Text("Write a maze in another format, such as a map to run."),
    FORMATS_HELP,
    examples=["haski maze convert maps/mazes/micromouse.txt -o mouse.map"],
)
@click.argument("path", metavar="FILE")
@reading_options
@format_option
@output_option
def convert(
    path: str, from_format: Format | None, open_digit: int | None, format: WritableFormat, output: str | None
) -> None:
    check_outputs([path], output, never=PROGRAM_ENDINGS)
    deliver(write_maze(maze_from(file_from(path, from_format, open_digit)), format), output)


for subcommand in (new, solve_command, paint, convert):
    command.add_command(subcommand)
