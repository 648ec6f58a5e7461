"""The likeliest small change after which programs pass every world that a student may see."""

from collections.abc import Sequence
from typing import NamedTuple

from haski.advice.changes import ROUNDS
from haski.advice.changes.change import Change, Look, Sites
from haski.advice.changes.stock import Stock
from haski.advice.evidence import Evidence
from haski.advice.mends import mend_of
from haski.advice.traces import Trace
from haski.language.loading import load_program
from haski.language.nodes import size_of
from haski.language.program import Program
from haski.messages import HaskiError
from haski.tasks.rules import broken_rules
from haski.tasks.slices import Sliced
from haski.tasks.task import Case, Task
from haski.tasks.verdict import Failure, Mend
from haski.world.model import World

# Work is counted in what takes about a microsecond, so that the search is the same on every machine.
BUDGET = 600_000
_LEARNING = 100  # the work of a run that costs most, since the engine is still filling the program's table


class Found(NamedTuple):
    mend: Mend
    look: Look


class Search:
    def __init__(self, task: Task, programs: Sequence[Program], failure: Failure) -> None:
        self._task, self._programs, self._size = task, programs, sum(map(size_of, programs))
        shown = sorted((case for entry in task.entries if not entry.hidden for case in entry.cases), key=_fields)
        # A change that gets past the smallest failing world mostly fails on any other, unless that is a tiny one.
        tiny = len(shown) // 8
        self._cases = [failure.case, *shown[tiny:], *shown[:tiny]]
        self.work = 0

    def finding(self, trace: Trace) -> Sliced[Found | None]:
        of_programs = [Sites(each, Stock(self._task, self._cases, each), trace) for each in self._programs]
        for changes in ROUNDS:
            likely: list[tuple[float, int, int, int, Change]] = []
            seen: dict[Look, Evidence | None] = {}
            for index, sites in enumerate(of_programs):
                for change in changes(sites):
                    if change.look not in seen:
                        seen[change.look] = change.look(trace)
                    if evidence := seen[change.look]:
                        # Of equally likely ones, that which leaves most of the run as it was.
                        likely.append((round(change.cost, 2), -evidence.moment.tick, len(likely), index, change))
                    self.work += 10 + self._size // 10 + trace.moments // 100
                    if self.work > BUDGET:
                        return None
                    yield
            for *_, index, change in sorted(likely):
                if mend := (yield from self._trying(index, change)):
                    return Found(mend, change.look)
                if self.work > BUDGET:
                    return None
        return None

    def _trying(self, index: int, change: Change) -> Sliced[Mend | None]:
        original, programs = self._programs[index], [*self._programs]
        programs[index] = change.made_to(original)
        self.work += 60 + 3 * self._size
        for number, case in enumerate(self._cases):
            if not (yield from self._passing(programs, case)):
                self._cases.insert(0, self._cases.pop(number))  # it may well stop the next change, too
                return None
        mend = mend_of(change, original, programs[index])
        try:
            programs[index] = load_program(original.source.edited(mend.edits))
        except HaskiError:  # the edit takes it past a limit of the language
            return None
        return None if broken_rules(self._task, programs) else mend

    def _passing(self, programs: Sequence[Program], case: Case) -> Sliced[bool]:
        ticks = _enough_ticks(case.start)
        run = case.run(programs, ticks)
        while not run.ending and run.work < 20 * ticks * len(run.runners) and self.work + run.work // 4 < 2 * BUDGET:
            run.advance_slice(ticks + 1)
            yield
        passes = case.is_passed(run)
        self.work += 25 + 10 * len(run.runners) + _fields(case) // 8 + run.work // 4
        self.work += 0 if passes else 4 * min(run.work, _LEARNING)
        return passes


def _fields(case: Case) -> int:
    return len(case.start.fields)


def _enough_ticks(world: World) -> int:
    """For any way that a student may mean to go."""
    items = sum(world.items.values()) + sum(robot.carrying for robot in world.robots)
    return 200 + 50 * len(world.fields) + 20 * min(items, 10_000)
