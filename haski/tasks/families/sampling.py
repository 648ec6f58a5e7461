"""Which worlds a task uses: all that a map or a family allows if they are few, or else a fixed sample."""

from collections.abc import Hashable, Iterable
from itertools import chain
from typing import NamedTuple, Protocol

from haski.tasks.slices import Sliced
from haski.world.chance import Chance
from haski.world.model import World
from haski.world.plan import Plan, Variants

TRIES = 10  # for each world wanted, since different choices may give the same world


class Sized(NamedTuple):
    size: tuple[int, ...]
    world: World


class TooManyWaysError(Exception):
    pass


class Variety(Protocol):
    def smallest(self) -> Sized: ...

    def largest(self) -> Sized: ...

    def draw(self, chance: Chance) -> Sized: ...

    def every(self, most: int) -> Iterable[Sized]:
        """All its worlds. Gives up with `TooManyWaysError` on finding more than `most` ways to choose one."""


def choosing_worlds(variety: Variety, count: int, seed: int) -> Sliced[tuple[list[Sized], bool]]:
    """Up to `count` different worlds from small to large, and whether they are all that there are."""
    try:
        worlds = yield from _first_different(variety.every(TRIES * count), count + 1)
    except TooManyWaysError:
        worlds = []
    exhaustive = 0 < len(worlds) <= count
    if not exhaustive:
        chance = Chance(seed)
        drawn = (variety.draw(chance) for _ in range(TRIES * count))
        worlds = yield from _first_different(chain([variety.smallest(), variety.largest()], drawn, worlds), count)
    return sorted(worlds, key=lambda sized: sized.size), exhaustive


def _first_different(worlds: Iterable[Sized], count: int) -> Sliced[list[Sized]]:
    seen: dict[Hashable, Sized] = {}
    for sized in worlds:
        world = sized.world
        seen.setdefault((world.width, world.height, world.walls, frozenset(world.items.items()), world.robots), sized)
        if len(seen) == count:
            break
        yield
    return list(seen.values())


class MapVariety:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def smallest(self) -> Sized:
        return self._sized(self._plan.smallest())

    def largest(self) -> Sized:
        return self._sized(self._plan.largest())

    def draw(self, chance: Chance) -> Sized:
        return self._sized(self._plan.draw(chance))

    def every(self, most: int) -> Iterable[Sized]:
        if not self._plan.has_at_most(most):
            raise TooManyWaysError
        return map(self._sized, sorted(self._plan.every_way(), key=self._plan.size))

    def _sized(self, choices: Variants) -> Sized:
        return Sized(self._plan.size(choices), self._plan.world(choices))
