"""Mazes to test with, and slow but plain answers to compare with. Those read only `World.walls`."""

from hypothesis import strategies as st

from haski.mazes.maze import Maze
from haski.world.chance import Chance
from haski.world.model import Robot, World

STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


@st.composite
def mazes(draw, largest=9):
    """Any walls at all, from none to so many that the goals are cut off."""
    width, height = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    chance, percent = Chance(draw(st.integers(0, 10**6))), draw(st.sampled_from([30, 45, 15, 0, 60]))
    empty = World(width, height)
    sides = [(field, other) for field in empty.fields for other in neighbours(empty, field).values() if other > field]
    walls = frozenset(side for side in sides if chance.below(100) < percent)
    goals = {chance.pick(empty.fields): 1 for _ in range(draw(st.integers(1, 2)))}
    return Maze(World(width, height, walls, goals, (Robot(chance.pick(empty.fields), chance.below(4)),)))


def neighbours(world, field):
    """By facing, the fields that no wall cuts off."""
    row, column = divmod(field, world.width)
    places = {facing: (row + down, column + right) for facing, (down, right) in enumerate(STEPS)}
    inside = {f: y * world.width + x for f, (y, x) in places.items() if 0 <= y < world.height and 0 <= x < world.width}
    return {facing: other for facing, other in inside.items() if tuple(sorted((field, other))) not in world.walls}


def rings(start, onward):
    """By state, the fewest steps that lead there."""
    found, ring, steps = {}, {start}, 0
    while ring:
        found |= dict.fromkeys(ring, steps)
        ring, steps = {new for state in ring for new in onward(state)} - found.keys(), steps + 1
    return found


def distances(maze):
    return rings(maze.start, lambda field: neighbours(maze.world, field).values())
