import pytest
from hypothesis import given
from hypothesis import strategies as st

from haski.mazes.generate import every_wall, new_maze
from haski.mazes.maze import Maze
from haski.mazes.paint import reachable, unreachable_items
from haski.messages import HaskiError
from haski.world.model import Robot, World
from tests.mazes.samples import distances, mazes

sides, seeds = st.integers(1, 16), st.integers(0, 10**9)


def passages(world):
    return len(every_wall(world.width, world.height) - world.walls)


@given(sides, sides, seeds)
def test_a_new_maze_is_perfect(width, height, seed):
    world = new_maze(width, height, seed)
    assert len(distances(Maze(world))) == width * height
    assert passages(world) == width * height - 1
    assert (world.robots, world.items) == ((Robot(0, 0, 0),), {width * height - 1: 1})


@given(sides, sides, seeds, st.data())
def test_loops_open_so_many_more_walls_of_the_same_maze(width, height, seed, data):
    loops = data.draw(st.integers(0, (width - 1) * (height - 1)))
    perfect, looped = new_maze(width, height, seed), new_maze(width, height, seed, loops=loops)
    assert looped.walls <= perfect.walls
    assert len(perfect.walls - looped.walls) == loops


def test_no_more_walls_can_be_opened_than_there_are():
    assert not new_maze(4, 3, 1, loops=6).walls
    with pytest.raises(HaskiError, match="7 more walls: a maze of 4 × 3 has 6"):
        new_maze(4, 3, 1, loops=7)


def test_seeds_give_different_mazes():
    assert len({new_maze(8, 8, seed).walls for seed in range(30)}) == 30


def test_the_largest_maze_needs_no_deep_stack():
    assert passages(new_maze(256, 256, 1)) == 256 * 256 - 1


@given(mazes())
def test_paint_reaches_each_field_once_and_the_nearest_first(maze):
    far = distances(maze)
    painted = list(reachable(maze.world, [maze.start]))
    assert sorted(painted) == sorted(far)
    assert painted == sorted(painted, key=far.get)
    assert unreachable_items(maze.world) == sorted(maze.goals - far.keys())


def test_an_item_is_reachable_if_any_robot_reaches_it():
    world = World(3, 1, frozenset({(0, 1), (1, 2)}), {0: 1, 1: 1, 2: 1}, (Robot(0), Robot(2)))
    assert unreachable_items(world) == [1]
