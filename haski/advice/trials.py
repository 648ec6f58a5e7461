"""Trying changed programs on worlds, cheaply and with counted work."""

from collections.abc import Sequence

from haski.language.program import Program
from haski.tasks.slices import Sliced
from haski.tasks.task import Case
from haski.world.model import World

_LEARNING = 100  # the work of a run that costs most, since the engine is still filling the program's table


class Trials:
    """Work is counted in what takes about a microsecond, so that a search is the same on every machine."""

    def __init__(self, budget: int) -> None:
        self._budget, self.work = budget, 0

    @property
    def is_spent(self) -> bool:
        return self.work > self._budget

    def passing_all(self, programs: Sequence[Program], cases: list[Case]) -> Sliced[bool]:
        """The case that stops them moves to the front, since it may well stop the next change, too."""
        for number, case in enumerate(cases):
            if not (yield from self.passing(programs, case)):
                cases.insert(0, cases.pop(number))
                return False
        return True

    def passing(self, programs: Sequence[Program], case: Case) -> Sliced[bool]:
        """False, too, for a run that is far longer than any that is meant, or that goes on to twice the budget."""
        ticks = _enough_ticks(case.start)
        run = case.run(programs, ticks)
        most = 20 * ticks * len(run.runners)
        while not run.ending and run.work < most and self.work + run.work // 4 < 2 * self._budget:
            run.advance_slice(ticks + 1)
            yield
        passes = case.is_passed(run)
        self.work += 25 + 10 * len(run.runners) + fields_of(case) // 8 + run.work // 4
        self.work += 0 if passes else 4 * min(run.work, _LEARNING)
        return passes


def in_trying_order(cases: Sequence[Case]) -> list[Case]:
    """A wrong program mostly fails on any world, unless that is a tiny one."""
    ordered, tiny = sorted(cases, key=fields_of), len(cases) // 8
    return ordered[tiny:] + ordered[:tiny]


def fields_of(case: Case) -> int:
    return len(case.start.fields)


def _enough_ticks(world: World) -> int:
    """For any way that a student may mean to go."""
    items = sum(world.items.values()) + sum(robot.carrying for robot in world.robots)
    return 200 + 50 * len(world.fields) + 20 * min(items, 10_000)
