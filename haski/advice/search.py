"""The likeliest small change after which programs pass every world that a student may see."""

from collections.abc import Sequence
from typing import NamedTuple

from haski.advice.changes import ROUNDS
from haski.advice.changes.change import Change, Probe, Sites
from haski.advice.changes.stock import Stock
from haski.advice.evidence import Evidence
from haski.advice.mends import mend_of
from haski.advice.traces import Trace
from haski.advice.trials import Trials, in_trying_order
from haski.language.loading import load_program
from haski.language.nodes import size_of
from haski.language.program import Program
from haski.messages import HaskiError
from haski.tasks.rules import broken_rules
from haski.tasks.slices import Sliced
from haski.tasks.task import Task
from haski.tasks.verdict import Failure, Mend

BUDGET = 600_000


class Found(NamedTuple):
    mend: Mend
    look: Probe


class Search:
    def __init__(self, task: Task, programs: Sequence[Program], failure: Failure) -> None:
        self._task, self._programs, self._size = task, programs, sum(map(size_of, programs))
        shown = [case for entry in task.entries if not entry.hidden for case in entry.cases]
        self._cases, self.trials = [failure.case, *in_trying_order(shown)], Trials(BUDGET)

    def finding(self, trace: Trace) -> Sliced[Found | None]:
        of_programs = [Sites(each, Stock(self._task, self._cases, each), trace) for each in self._programs]
        for changes in ROUNDS:
            likely: list[tuple[float, int, int, int, Change]] = []
            seen: dict[Probe, Evidence | None] = {}
            for index, sites in enumerate(of_programs):
                for change in changes(sites):
                    if change.look not in seen:
                        seen[change.look] = change.look(trace)
                    if evidence := seen[change.look]:
                        # Of equally likely ones, that which leaves most of the run as it was.
                        likely.append((round(change.cost, 2), -evidence.moment.tick, len(likely), index, change))
                    self.trials.work += 10 + self._size // 10 + trace.moments // 100
                    if self.trials.is_spent:
                        return None
                    yield
            for *_, index, change in sorted(likely):
                if mend := (yield from self._trying(index, change)):
                    return Found(mend, change.look)
                if self.trials.is_spent:
                    return None
        return None

    def _trying(self, index: int, change: Change) -> Sliced[Mend | None]:
        original, programs = self._programs[index], [*self._programs]
        programs[index] = change.made_to(original)
        self.trials.work += 60 + 3 * self._size
        if not (yield from self.trials.passing_all(programs, self._cases)):
            return None
        mend = mend_of(change, original, programs[index])
        try:
            programs[index] = load_program(original.source.edited(mend.edits))
        except HaskiError:  # the edit takes it past a limit of the language
            return None
        # A group's own rule that was broken before has its own message.
        kept = (entry.rules for entry in self._task.entries if not broken_rules(entry.rules, self._programs))
        return None if any(broken_rules(rules, programs) for rules in (self._task, *kept)) else mend
