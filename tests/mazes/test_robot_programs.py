"""The maze programs in programs/, run by the real engine."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haski.engine.explaining import result_of
from haski.engine.run import Run
from haski.files import MAP, PROGRAM, read_source
from haski.language.loading import load_program
from haski.mazes.generate import new_maze
from haski.world.model import Robot
from haski.world.reading import read_world
from tests.mazes.samples import distances, mazes

ROOT = Path(__file__).parents[2]


@cache
def program(name):
    return load_program(read_source(ROOT / "programs" / f"{name}.rob", PROGRAM))


def run(name, world, strict=True):
    return result_of(Run(world, [program(name)], strict=strict).finish())


def with_bag(world, items):
    return replace(world, robots=(replace(world.robots[0], carrying=items),))


@pytest.mark.parametrize("name", ["left-hand", "backtrack", "paint"])
def test_programs_have_no_warnings(name):
    assert not program(name).warnings


@given(st.integers(1, 14), st.integers(1, 14), st.integers(0, 10**6), st.data())
def test_the_left_hand_solves_every_perfect_maze_from_anywhere(width, height, seed, data):
    start, goal = (data.draw(st.integers(0, width * height - 1)) for _ in "sg")
    robot = Robot(start, data.draw(st.integers(0, 3)))
    result = run("left-hand", replace(new_maze(width, height, seed, goals=[goal]), robots=(robot,)))
    assert (result.outcome, result.robots[0].field, result.robots[0].carrying) == ("finished", goal, 1)


@given(mazes())
def test_backtracking_ends_on_a_goal_if_it_can_reach_one_and_else_where_it_began(maze):
    result = run("backtrack", with_bag(maze.world, 2 * len(maze.world.fields)))
    ends = maze.goals.intersection(distances(maze)) or {maze.start}
    assert result.outcome == "finished"
    assert result.robots[0].field in ends


@given(mazes())
def test_painting_covers_just_what_can_be_reached(maze):
    result = run("paint", with_bag(maze.world, 2 * len(maze.world.fields)))
    assert (result.outcome, result.robots[0].field, result.robots[0].facing) == ("finished", maze.start, maze.facing)
    assert result.items == {**maze.world.items, **dict.fromkeys(distances(maze), 2)}


@pytest.mark.parametrize("name", ["backtrack", "paint"])
@pytest.mark.parametrize("bag", [0, 1, 7, 20])
def test_a_bag_that_runs_out_ends_the_run(name, bag):
    assert run(name, new_maze(8, 8, 1, loops=9, carry=bag), strict=False).outcome == "finished"


@pytest.mark.parametrize(
    ("map_name", "name", "outcome", "field"),
    [
        ("maze", "left-hand", "finished", 299),
        ("maze", "backtrack", "finished", 299),
        ("maze", "paint", "finished", 0),
        ("islands", "left-hand", "endless", None),
        ("islands", "backtrack", "finished", 150),
        ("islands", "paint", "finished", 0),
    ],
)
def test_the_example_maps(map_name, name, outcome, field):
    result = run(name, read_world(read_source(ROOT / "maps" / f"{map_name}.map", MAP)))
    assert result.outcome == outcome
    assert field in (None, result.robots[0].field)
