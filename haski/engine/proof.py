"""Proofs that a run can never finish.

Both rest on one fact. What a robot does between two moments depends only on the world, its place, and the frames at
the top of its stack that it comes back to in between. If all those are the same at the second moment, it does the same
again, and so on for ever. That holds whether the stack is as it was (a loop) or has grown beneath them (recursion).
"""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import NamedTuple

from haski.engine.runner import Runner
from haski.engine.table import NEXT_ROUND, RETURN, Frame, Place, Transition


class Cycle(NamedTuple):
    """What one robot does for ever."""

    transitions: Sequence[Transition]  # those of a round that it makes in calls that it never returns from
    added: Sequence[Frame]  # what each round leaves on its stack


class Anchor:
    """The one earlier state that a run is compared with. By Brent's method it is set anew at ticks 1, 2, 4, 8, ..."""

    def __init__(self, tick: int, items: Mapping[int, int], fingerprint: int, runners: Sequence[Runner]) -> None:
        self.tick, self.items = tick, dict(items)
        self.robots = [(runner.place, runner.pose, runner.carrying) for runner in runners]
        self.stacks = [runner.stack.copy() for runner in runners]
        self.at_a_glance = runners[-1].place, runners[-1].pose, fingerprint  # what to compare first, after each tick
        # Deep stacks that are nearly equal would make comparing them at every tick quadratic. So we look first
        # where they differed last time, and give up on this anchor if even that does not help.
        self.differences = [1] * len(runners)
        self.comparisons_left = 16 * tick + 4 * sum(map(len, self.stacks))
        for runner in runners:
            runner.untouched = len(runner.stack)

    def copy(self) -> "Anchor":
        twin = copy(self)
        twin.differences = self.differences.copy()
        return twin

    def recurs(self, items: Mapping[int, int], runners: Sequence[Runner]) -> bool:
        if len(runners) != len(self.stacks):
            return False
        for index, runner in enumerate(runners):
            now, then, back = runner.stack, self.stacks[index], self.differences[index]
            if len(now) < len(then) or (runner.place, runner.pose, runner.carrying) != self.robots[index]:
                return False
            if back <= len(then) - runner.untouched and now[-back] != then[-back]:
                return False
        return all(map(self._same_top, range(len(runners)), runners)) and items == self.items

    def _same_top(self, index: int, runner: Runner) -> bool:
        now, then = runner.stack, self.stacks[index]
        if self.comparisons_left < 0:
            return False
        for back in range(1, len(then) - runner.untouched + 1):
            if now[-back] != then[-back]:
                self.differences[index] = back
                self.comparisons_left -= back - 1
                return False
        return True


class LongTurn:
    """A robot that has been thinking for long. Its reading cannot change meanwhile, so neither can its transitions.

    That proves some thinking endless. It also lets a call or a round that performed nothing be skipped the next time,
    with its work still counted, so that no tick takes longer than the program and the stack are large.
    """

    def __init__(self, long_below: int) -> None:
        self.long_below = long_below  # the work left at which the turn has become long enough for all this
        # Places that the robot has passed with a frame on top that it has not come back to since. To be at one of
        # them again is to think for ever. Each has the transition there, the stack's size and the work that was left.
        self.open: dict[Place, tuple[Transition, int, int]] = {}
        # From a place, the transition that comes back to the top frame, and the work on the way to that transition.
        self._shortcuts: dict[Place, tuple[Transition, int]] = {}

    def copy(self) -> "LongTurn":
        twin = copy(self)
        twin.open, twin._shortcuts = self.open.copy(), self._shortcuts.copy()
        return twin

    def cycle(self, place: Place, stack: list[Frame]) -> Cycle:
        transitions = [transition for transition, _, _ in self.open.values()]
        return Cycle(transitions[list(self.open).index(place) :], stack[self.open[place][1] :])

    def skip(self, place: Place, transition: Transition, stack: list[Frame], work_left: int) -> tuple[Transition, int]:
        """The transition to go on with instead, and the work that is left after what that skips."""
        size = len(stack)
        self.open[place] = (transition, size, work_left)
        if place in self._shortcuts:
            transition, skipped = self._shortcuts[place]
            work_left -= skipped
        if transition.effect not in (RETURN, NEXT_ROUND):
            return transition, work_left
        while self.open:
            earlier, entry = self.open.popitem()
            if entry[1] != size:
                self.open[earlier] = entry
                break
            self._shortcuts[earlier] = (transition, entry[2] - work_left)
        if transition.effect == NEXT_ROUND:
            round_end, round_work = self._shortcuts.get(transition.place, (None, 0))
            if round_end is transition and isinstance(rounds := stack[-1], int):
                work_left -= rounds * (round_work + transition.work)
                stack[-1] = 0
        return transition, work_left
