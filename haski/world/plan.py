"""All the worlds that one map allows, through its ranges and its optional entries."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import prod

from haski.world.chance import Chance
from haski.world.checks import on_the_border
from haski.world.entries import Entry
from haski.world.model import Robot, World, wall_between

Variant = tuple[int, ...] | None  # the numbers of one entry, or None to leave it out
Variants = tuple[Variant, ...]  # for each entry that varies


class Plan:
    """A checked map. Each way to settle its entries gives a world."""

    def __init__(self, empty: World, entries: Sequence[Entry]) -> None:
        # Robots count as open even where they are not, so that they keep their order.
        self._open = [entry for entry in entries if entry.kind == "robot" or entry.varies]
        self._fixed = _added(empty, [(e, e.numbers) for e in entries if e.kind != "robot" and not e.varies])

    @property
    def varies(self) -> bool:
        return any(entry.varies for entry in self._open)

    def world(self, choices: Variants) -> World:
        return _added(self._fixed, list(zip(self._open, choices, strict=True)))

    def size(self, choices: Variants) -> tuple[int, int]:
        """Smaller means fewer optional entries, then a smaller sum of the numbers."""
        present = [numbers for numbers in choices if numbers]
        return len(present), sum(map(sum, present))

    def smallest(self) -> Variants:
        return tuple(None if entry.optional else entry.numbers for entry in self._open)

    def largest(self) -> Variants:
        return tuple(entry.highest for entry in self._open)

    def draw(self, chance: Chance) -> Variants:
        return tuple(_drawn(entry, chance) if entry.varies else entry.numbers for entry in self._open)

    def has_at_most(self, ways: int) -> bool:
        """Whether there are no more ways to choose than that. Two ways may still give the same world."""
        so_far = 1
        for entry in self._open:
            so_far *= prod(map(len, entry.ranges)) + entry.optional
            if so_far > ways:
                return False
        return True

    def every_way(self) -> Iterator[Variants]:
        return product(*([*[None] * entry.optional, *product(*entry.ranges)] for entry in self._open))


def _drawn(entry: Entry, chance: Chance) -> Variant:
    if entry.optional and chance.below(2):
        return None
    return entry.numbers if entry.numbers == entry.highest else tuple(map(chance.pick, entry.ranges))


def _added(world: World, settled: Sequence[tuple[Entry, Variant]]) -> World:
    walls, items, robots = set(), Counter(world.items), []
    for entry, numbers in settled:
        if numbers is None:
            continue
        if entry.kind == "wall" and not on_the_border(numbers, world.width):
            walls.add(wall_between(*numbers))
        elif entry.kind == "items" and numbers[1]:
            items[numbers[0]] += numbers[1]
        elif entry.kind == "robot":
            field, carrying, facing = numbers
            robots.append(Robot(field, facing, carrying))
    return replace(world, walls=world.walls | walls if walls else world.walls, items=dict(items), robots=tuple(robots))
