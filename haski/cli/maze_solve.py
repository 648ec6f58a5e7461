"""`haski maze solve`"""

import os
from itertools import islice
from pathlib import Path
from typing import get_args

import click

from haski.cli import declaring
from haski.cli.declaring import option
from haski.cli.maze_arguments import (
    FORMATS_HELP,
    field_from,
    file_from,
    film_options,
    maze_from,
    reading_options,
    show_film,
)
from haski.cli.options import FileName, check_outputs
from haski.cli.output import EXIT_FAILED, EXIT_OK, json_option, show_json, show_messages
from haski.drawing.maze_text import path_text, table_text
from haski.files import save
from haski.mazes.films.methods import solving_film
from haski.mazes.formats.matrix import OPEN_ADVICE
from haski.mazes.maze import Format, Maze
from haski.mazes.route import is_route, route_program
from haski.mazes.solve import Cost, Method, Solution, solve, stack_table
from haski.mazes.walking import all_paths, most_paths
from haski.messages import HaskiError, Plural, Text, all_of, error, lines, sentences


@declaring.command(
    "solve",
    Text("Find a way from the start to the goal."),
    Text("The exit code is 0 if it found one, 1 if it did not, and 2 for bad input."),
    FORMATS_HELP,
    examples=[
        "haski maze solve maps/maze.map --method left-hand --watch",
        "haski maze solve maps/islands.map --cost ticks --program route.rob",
        "haski maze solve maps/mazes/matrix.txt --method backtrack --all",
    ],
)
@click.argument("path", metavar="FILE")
@reading_options
@option(
    "--method",
    type=click.Choice(get_args(Method), case_sensitive=False),
    help=Text("Follow a wall, backtrack, or find a shortest path (bfs, the default, and dijkstra)."),
)
@option("--start", metavar="ROW,COL", help=Text("Start here, and not where the file says."))
@option("--goal", metavar="ROW,COL", help=Text("End here, and not where the file says."))
@option(
    "--cost",
    type=click.Choice(get_args(Cost), case_sensitive=False),
    default="moves",
    help=Text("For dijkstra: `ticks` finds what is fastest for a robot, turns included."),
)
@option("--all", "every_path", is_flag=True, help=Text("For backtrack: list every path."))
@option("--table", is_flag=True, help=Text("For backtrack: print the stack."))
@option("--program", type=FileName(), metavar="FILE", help=Text("Write a Haski program that walks the path."))
@json_option
@film_options(
    Text("Show the search in a window, step by step."), Text("Draw the result (.png) or all of the search (.gif).")
)
def solve_command(
    path: str,
    from_format: Format | None,
    open_digit: int | None,
    method: Method | None,
    start: str | None,
    goal: str | None,
    cost: Cost,
    every_path: bool,
    table: bool,
    program: str | None,
    as_json: bool,
    watch: bool,
    picture: str | None,
) -> int:
    chosen = _method_for(method, {"--all": every_path, "--table": table}, cost)
    check_outputs([path], program, picture=picture)
    if program is not None:
        _refuse_replacing_work(program)
    maze = _with_ends(maze_from(file_from(path, from_format, open_digit)), start, goal, open_digit)
    solution = solve(maze, chosen, cost)
    if program is not None and solution.found:
        save(program, route_program(solution))
    if as_json:
        show_json(_json(solution, every_path, table))
    else:
        _print(solution, every_path, table)
    if not solution.found:
        show_messages([solution.failure()])
    show_film(lambda: solving_film(maze, chosen, cost, every_path), watch, picture)
    return EXIT_OK if solution.found else EXIT_FAILED


def _method_for(named: Method | None, backtracking: dict[str, bool], cost: Cost) -> Method:
    """An option that only one method has also chooses that method."""
    needs: dict[str, Method] = {name: "backtrack" for name, is_given in backtracking.items() if is_given}
    if cost == "ticks":
        needs["--cost ticks"] = "dijkstra"
    method = named or next(iter(needs.values()), "bfs")
    for name, needed in needs.items():
        if needed != method:
            problem = Text(
                "`{option}` goes with `--method {needed}`, but the method is `{method}`.",
                option=name,
                needed=needed,
                method=method,
            )
            raise HaskiError(error("bad-option", None, problem))
    return method


def _refuse_replacing_work(path: str) -> None:
    """A student may well think that `--program mine.rob` tries their own program on the maze."""
    if os.path.isfile(path) and Path(path).stat().st_size and not is_route(path):
        problem = Text(
            "`--program` writes a new program, and I won't write over this file, in case it holds your work."
        )
        advice = Text("Choose another name. To try a program of your own on a maze, use `haski run MAP PROGRAM`.")
        raise HaskiError(error("would-overwrite", path, problem, advice))


def _with_ends(maze: Maze, start: str | None, goal: str | None, open_digit: int | None) -> Maze:
    first = None if start is None else field_from(start, "start", maze.world)
    last = None if goal is None else field_from(goal, "goal", maze.world)
    if walled := [field for field in (first, last) if field is not None and field in maze.solid]:
        problem = Text("The goal {place} is inside a wall.", place=maze.place(walled[0]))
        if first in maze.solid:
            problem = Text("The start {place} is inside a wall.", place=maze.place(walled[0]))
        advice = Text("Choose an open cell. The row comes first, and rows and columns count from 0.")
        may_be_flipped = maze.format == "matrix" and open_digit is None and {first, last} <= {None, *walled}
        raise HaskiError(
            error("bad-option", maze.world.name, problem, lines(advice, OPEN_ADVICE if may_be_flipped else None))
        )
    if first is not None:
        maze = maze.starting_at(first)
    if last is not None:
        maze = maze.ending_at(last)
    ends = {"start": maze.world.robots, "goal": maze.goals}
    if missing := [role for role, found in ends.items() if not found]:
        problem = Text("This maze has no goal.") if maze.world.robots else Text("This maze has no start.")
        if len(missing) > 1:
            problem = Text("This maze has no start and no goal.")
        advice = Text(
            "Choose with {options}, counting from 0.", options=all_of(f"`--{role} ROW,COL`" for role in missing)
        )
        raise HaskiError(error("no-start-or-goal", maze.world.name, problem, advice))
    return maze.starting_at(maze.start)  # without any other robots


def _json(solution: Solution, every_path: bool, table: bool) -> dict[str, object]:
    maze, result = solution.maze, solution.to_json()
    if maze.world.warnings:
        result["diagnostics"] = [note.to_json() for note in maze.world.warnings]
    if table:
        result["table"] = stack_table(maze, solution.path)
    if every_path:
        paths, places = all_paths(maze), list(map(maze.world.row_and_column, maze.world.fields))
        result["paths"] = [[places[field] for field in path] for path in islice(paths, most_paths(maze))]
        result["more_paths"] = any(paths)
    return result


def _print(solution: Solution, every_path: bool, table: bool) -> None:
    maze = solution.maze
    click.echo(f"{path_text(maze, solution.path)}\n\n{solution.method}: {solution.figures()}")
    if solution.found and every_path:
        _print_paths(maze, table)
    elif solution.found and table:
        click.echo(f"\n{table_text(maze, solution.path)}")


def _print_paths(maze: Maze, table: bool) -> None:
    paths, places, moves = all_paths(maze), list(map(maze.place, maze.world.fields)), []
    click.echo()
    for number, path in enumerate(islice(paths, most_paths(maze)), 1):
        moves.append(len(path) - 1)
        steps = f"\n{table_text(maze, path)}\n" if table else "".join(f" {places[field]}" for field in path)
        label = Plural(
            "Path {number}, {count:,} move:", "Path {number}, {count:,} moves:", count=moves[-1], number=number
        )
        click.echo(f"{label}{steps}")
    total: Text = Plural("{count:,} path in all.", "{count:,} paths in all.", count=len(moves))
    if any(paths):
        total = Plural(
            "There are more, but I stop at {count:,} path in a maze of this size.",
            "There are more, but I stop at {count:,} paths in a maze of this size.",
            count=len(moves),
        )
    best = Plural(
        "The shortest of these is path {number}, with {count:,} move.",
        "The shortest of these is path {number}, with {count:,} moves.",
        count=min(moves),
        number=moves.index(min(moves)) + 1,
    )
    click.echo(("" if table else "\n") + str(sentences(total, best if len(moves) > 1 else None)))
