"""A run's commands one by one, for traces and the debugger."""

from functools import lru_cache
from typing import NamedTuple

from haski.engine.run import Run
from haski.engine.runner import Runner
from haski.engine.table import MISS, Frame, Place, Transition
from haski.language.program import Call, Choice, Command, Loop, Node, Repeat
from haski.world.model import Robot

MOST_DECISIONS = 50  # about; of one robot in one tick
KEPT_FRAMES = 500  # more than a screen can show


class Step(NamedTuple):
    """One robot's turn in one tick. Depths count the calls that wait in its memory."""

    tick: int
    robot: int  # counted from 0
    command: Command
    missed: bool
    after: Robot
    lines: frozenset[int]  # of the command, and of every call, test and loop on the way to it
    depth: int  # at the command
    shallowest: int  # on the way to it
    place: Place  # of the command


class Decision(NamedTuple):
    """The test of one condition, on the way to a command or to the program's end."""

    node: Choice | Loop
    answer: bool
    place: Place
    depth: int
    frames: list[Frame]  # the top of the robot's stack


class Recorder:
    """Its `watch` collects the steps of a run."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._on_the_way: dict[int, tuple[set[int], int]] = {}  # by robot: the lines and shallowest depth so far

    def watch(self, runner: Runner, transition: Transition) -> None:
        lines, shallowest = _summary(transition)
        shallowest += runner.calls
        place = transition.passed[-1]
        if transition.pending or not isinstance(place.node, Command):
            passed, earlier = self._on_the_way.get(runner.index) or (set(), shallowest)
            passed |= lines  # in place, or a way through thousands of lines would take quadratic time
            self._on_the_way[runner.index] = (passed, min(shallowest, earlier))
            return
        if way := self._on_the_way.pop(runner.index, None):
            lines, shallowest = lines | way[0], min(shallowest, way[1])
        depth, missed = runner.calls + place.calls, transition.effect == MISS
        self.steps.append(
            Step(runner.steps, runner.index, place.node, missed, runner.robot, lines, depth, shallowest, place)
        )


class CommandRecorder(Recorder):
    """For a replay, which shows nothing of the way to a command. That is much quicker where the way is long."""

    def watch(self, runner: Runner, transition: Transition) -> None:
        if not transition.pending:
            super().watch(runner, transition)


class TickRecorder(Recorder):
    """For one tick, it also notes by robot what happens on the way to the command."""

    def __init__(self) -> None:
        super().__init__()
        self.decisions: dict[int, list[Decision]] = {}
        # The depth inside the outermost call that is entered and not left. One in last position has its caller's.
        self.entered: dict[int, int] = {}

    def watch(self, runner: Runner, transition: Transition) -> None:
        super().watch(runner, transition)
        robot, calls = runner.index, runner.calls
        decisions = self.decisions.setdefault(robot, [])
        if len(decisions) < MOST_DECISIONS:
            for place, node, answer in transition.tests():
                decisions.append(Decision(node, answer, place, calls + place.calls, runner.stack[-KEPT_FRAMES:]))
        for place in transition.passed:
            depth = calls + place.calls
            if depth < self.entered.get(robot, 0):  # that call performed nothing
                del self.entered[robot]
            if isinstance(place.node, Call) and not place.progress:
                self.entered.setdefault(robot, depth + (not runner.table.is_last(place.then)))


def take_steps(run: Run, ticks: int) -> list[Step]:
    """Advance the run, and return what its robots did."""
    recorder = Recorder()
    run.advance(ticks, recorder.watch)
    return recorder.steps


@lru_cache(maxsize=4096)
def _summary(transition: Transition) -> tuple[frozenset[int], int]:
    lines = {line for place in transition.passed for line in _lines(place.node, place.progress)}
    return frozenset(lines), min(place.calls for place in transition.passed)


def _lines(node: Node | None, progress: int) -> list[int]:
    """The lines that a robot passes at a place. A sequence and the way back from a call have none of their own."""
    match node:
        case Command() | Repeat():
            return [node.span.line]
        case Call() if not progress:
            return [node.span.line]
        case Loop() if not node.tests_first:
            return [node.condition.span.line if progress else node.span.line]
        case Choice() | Loop():
            return [node.span.line, node.condition.span.line]
    return []
