"""A path written out as a Haski program."""

import re
from itertools import groupby
from textwrap import fill

from haski.files import PROGRAM, FilePath, read_source
from haski.mazes.solve import Solution, facings_along
from haski.mazes.words import moves_in_words, ticks_in_words
from haski.messages import HaskiError
from haski.messages.languages import speaking
from haski.world.model import FACING_NAMES

Leg = tuple[int, int]  # so many right turns, then so many fields ahead

_TURNS = ("", "turn_right", "turn_around", "turn_left")
_SHORT_TURNS = "frbl"


def route_program(solution: Solution) -> str:
    """A program that walks the path in exactly `solution.ticks`."""
    maze, legs = solution.maze, _legs(solution)
    # `is_route` knows a file by this line, so it is the same in every language.
    heading = (
        f"-- From {maze.place(maze.start)} (row, column), facing {FACING_NAMES[maze.facing]}, "
        f"to {maze.place(solution.path[-1])}: "
    )
    with speaking("en"):
        heading += f"{moves_in_words(solution.moves)} in {ticks_in_words(solution.ticks)}.\n"
    used = sorted({turns for turns, _ in legs if turns > 1})
    helpers = "".join(f"{_TURNS[turns]} = Repeat {turns} turn_right\n" for turns in used)
    helpers = helpers and f"\n{helpers}"
    text = heading + _spelt_out(legs) + helpers
    return text if len(text) <= PROGRAM.most_bytes else heading + _abridged(legs) + helpers


def is_route(path: FilePath) -> bool:
    """Whether a file begins with the heading of `route_program`."""
    try:
        return bool(re.match(r"-- From [0-9]+,[0-9]+ \(row, column\), facing ", read_source(path, PROGRAM).text))
    except HaskiError:
        return False


def _legs(solution: Solution) -> list[Leg]:
    legs, facing = [], solution.maze.facing
    for way, steps in groupby(facings_along(solution.maze, solution.path)):
        legs.append(((way - facing) % 4, len(list(steps))))
        facing = way
    return legs


def _commands(leg: Leg) -> str:
    turns, fields = leg
    ahead = "go_forward" if fields == 1 else f"Repeat {fields} go_forward"
    return f"{_TURNS[turns]} &> {ahead}" if turns else ahead


def _spelt_out(legs: list[Leg]) -> str:
    return "main =\n  " + (" &>\n  ".join(map(_commands, legs)) or "Repeat 0 go_forward") + "\n"


def _abridged(legs: list[Leg]) -> str:
    """Each kind of leg gets a short name: `l3` turns left and goes three fields. So even the longest path fits."""
    names = {leg: f"{_SHORT_TURNS[leg[0]]}{leg[1] if leg[1] > 1 else ''}" for leg in sorted(set(legs))}
    main = fill("&> ".join(names[leg] for leg in legs), width=120).replace(" ", "")
    return f"main =\n{main}\n\n" + "".join(f"{name} = {_commands(leg)}\n" for leg, name in names.items())
