"""Flood fill: paint a field, then whatever can be reached from it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from haski.mazes.events import ways_on
from haski.world.model import World


def flood(starts: Iterable[int], neighbours: Callable[[int], Iterable[int]]) -> Iterator[int]:
    """Each place that the paint reaches, once, the nearest first."""
    wet = deque(dict.fromkeys(starts))
    painted = set(wet)
    while wet:
        place = wet.popleft()
        yield place
        for neighbour in neighbours(place):
            if neighbour not in painted:
                painted.add(neighbour)
                wet.append(neighbour)


def reachable(world: World, starts: Iterable[int]) -> Iterator[int]:
    """The fields that a robot can walk to from any of `starts`."""
    openings, ways = world.openings, ways_on(world.width)
    return flood(starts, lambda field: [field + step for _, step in ways[openings[field]]])


def unreachable_items(world: World) -> list[int]:
    """The fields with items that no robot can reach, in order. In a world without robots, that is all of them."""
    if not world.items:
        return []
    return sorted(set(world.items).difference(reachable(world, (robot.field for robot in world.robots))))
