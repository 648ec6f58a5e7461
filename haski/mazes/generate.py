"""New mazes, carved by a randomised depth-first search."""

from collections.abc import Generator, Iterable

from haski.mazes.events import BACK, ENTER, OPEN, Event, opposite, result_of, ways_on
from haski.messages import HaskiError, Plural, Text, error
from haski.world.chance import Chance
from haski.world.model import DOWN, RIGHT, UP, Robot, Wall, World, wall_between


def new_maze(
    width: int, height: int, seed: int, *, loops: int = 0, goals: Iterable[int] | None = None, carry: int = 0
) -> World:
    """A maze with a robot at the top left, facing up, and an item on each of `goals`: by default the last field.

    It is perfect, with just one way between any two fields, unless `loops` more walls are opened.
    """
    walls = result_of(carve(width, height, seed, loops))
    items = dict.fromkeys([width * height - 1] if goals is None else goals, 1)
    return World(width, height, walls, items, (Robot(0, UP, carry),))


def carve(width: int, height: int, seed: int, loops: int = 0) -> Generator[Event, None, frozenset[Wall]]:
    """Begin with every wall standing, break through to each field once, and return the walls that are left."""
    spare_walls = (width - 1) * (height - 1)
    if loops > spare_walls:
        problem = Plural(
            "I can't open {count:,} more wall: a maze of {width} × {height} has {walls:,}.",
            "I can't open {count:,} more walls: a maze of {width} × {height} has {walls:,}.",
            count=loops,
            width=width,
            height=height,
            walls=spare_walls,
        )
        raise HaskiError(error("bad-option", None, problem, Text("Ask for fewer loops, or for a larger maze.")))
    pick = Chance(seed).below
    inside, ways = World(width, height).openings, ways_on(width)
    standing = every_wall(width, height)
    visited = bytearray(width * height)
    visited[0] = True
    stack = [(0, UP)]
    yield ENTER, 0, UP, 0
    while True:
        field = stack[-1][0]
        if choices := [(facing, field + step) for facing, step in ways[inside[field]] if not visited[field + step]]:
            facing, ahead = choices[pick(len(choices))]
            standing.remove(wall_between(field, ahead))
            visited[ahead] = True
            stack.append((ahead, facing))
            yield ENTER, ahead, facing, 0
        elif len(stack) > 1:
            _, facing = stack.pop()
            yield BACK, stack[-1][0], opposite(facing), 0
        else:
            break
    walls = sorted(standing) if loops else list(standing)
    for _ in range(loops):
        chosen = pick(len(walls))
        walls[chosen], walls[-1] = walls[-1], walls[chosen]
        first, second = walls.pop()
        yield OPEN, first, DOWN if second - first == width else RIGHT, 0
    return frozenset(walls)


def every_wall(width: int, height: int) -> set[Wall]:
    fields = width * height
    across = {(field, field + 1) for field in range(fields) if (field + 1) % width}
    return across | {(field, field + width) for field in range(fields - width)}
