"""A run that can be looked at in any order. It is computed in slices, and keeps checkpoints to replay from."""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from haski.engine.explaining import result_of
from haski.engine.result import Result
from haski.engine.run import MOST_TICKS, Run
from haski.engine.runner import Runner
from haski.engine.steps import Decision, Recorder, Step, TickRecorder
from haski.engine.table import FORWARD, MISS, Transition
from haski.language.program import Command
from haski.world.model import World

CHECKPOINT_WORK = 10_000  # between two checkpoints, to begin with
MOST_CHECKPOINTS, CHECKPOINT_BYTES = 512, 90_000_000  # past either, every other one is dropped
MISS_RESOLUTION = 4096  # finer than any timeline is drawn
MOST_MOVES = 300_000  # different moves remembered, over all robots
MOST_MISSED = 1_000

Move = tuple[int, int, int, int]  # the first tick in which a robot made a move, the robot, and from where to where


class Missed(NamedTuple):
    robot: int
    command: Command
    field: int
    facing: int


class TickState(NamedTuple):
    """A run between two ticks."""

    tick: int
    world: World
    steps: dict[int, Step]  # of the next tick, by robot
    decisions: dict[int, list[Decision]]  # on the way to those steps, or to a robot's end
    entered: dict[int, int]  # see `TickRecorder`
    after: Run  # those steps, with the robots' memories; only lent, until the timeline is asked about another tick


class Timeline:
    def __init__(self, run: Run) -> None:
        """`run` has not begun, and now belongs to the timeline."""
        self.front = run  # as far as it has been computed
        self.result: Result | None = None  # once all of it has
        self.misses: list[int] = []  # the ticks with a miss, in order; late in a long run, not all of close ones
        self._next_miss = 0
        self.missed: dict[Missed, int] = {}  # the first different misses, each with its first tick
        self.moves: list[Move] = []  # in order
        self._walked: list[set[int]] = [set() for _ in run.runners]  # by robot: the pose after each of its moves
        self._checkpoints = [run.copy()]
        self._spacing = CHECKPOINT_WORK
        self._cursor: Run | None = None  # where the last look was, since the next is mostly just after it
        self._look: TickState | None = None

    @property
    def ticks(self) -> int:
        """How many are known so far."""
        return self.front.tick

    def compute_slice(self) -> None:
        if self.result:
            return
        # A checkpoint must lie between two ticks, so one that is due waits for no more than the tick under way.
        # The first slices are short too, since the table is still learning then.
        self.front.advance_slice(1 if self._checkpoint_is_due else 4 * (self.ticks + 1), self._note)
        if self.front.ending:
            self.result = result_of(self.front)
        elif self._checkpoint_is_due and not self.front.paused:
            self._checkpoints.append(self.front.copy())
            if len(self._checkpoints) > MOST_CHECKPOINTS or sum(map(_bytes, self._checkpoints)) > CHECKPOINT_BYTES:
                self._checkpoints, self._spacing = self._checkpoints[::2], 2 * self._spacing

    def compute_all(self) -> Result:
        while not self.result:
            self.compute_slice()
        return self.result

    def at(self, tick: int) -> Run:
        """The run after that many ticks. It is only lent, until the next call: copy it to keep or advance it."""
        run = self._cursor = self._nearest(tick)
        return run.advance(min(tick, self.ticks) - run.tick)

    def look(self, tick: int) -> TickState:
        """Looking at one tick after another replays nothing and copies nothing."""
        deque(self.looking(tick), maxlen=0)
        assert self._look
        return self._look

    def looking(self, tick: int) -> Iterator[None]:
        """The work of `look`, a slice at a time. It yields nothing if that look is ready."""
        if self._look and self._look.tick == tick:
            return
        run = self._nearest(tick)
        yield from run.advancing(min(tick, self.ticks) - run.tick)
        world, recorder = run.world, TickRecorder()
        yield from run.advancing(1, recorder.watch)
        steps = {step.robot: step for step in recorder.steps}
        self._cursor, self._look = run, TickState(tick, world, steps, recorder.decisions, recorder.entered, run)

    def search(self, tick: int, wanted: Callable[[Step], bool]) -> Iterator[int]:
        """Look on from `tick` for a wanted step, a slice at a time, giving how far it has come after each.

        The last tick given is the one just before that step, or the end of the run.
        """
        scout, recorder, found = self._checkpoint_before(tick).copy(), Recorder(), None
        for _ in scout.advancing(min(tick, self.ticks) - scout.tick):
            yield tick
        while not (found or scout.ending):
            scout.advance_slice(MOST_TICKS, recorder.watch)
            found = next(filter(wanted, recorder.steps), None)
            recorder.steps.clear()
            while self.ticks < (found.tick if found else scout.tick) and not self.result:
                self.compute_slice()
                yield tick
            tick = found.tick - 1 if found else scout.tick
            yield tick

    @property
    def _checkpoint_is_due(self) -> bool:
        return self.front.work - self._checkpoints[-1].work >= self._spacing

    def _checkpoint_before(self, tick: int) -> Run:
        return self._checkpoints[bisect_right(self._checkpoints, tick, key=lambda run: run.tick) - 1]

    def _nearest(self, tick: int) -> Run:
        """The run from which the way to that tick is shortest. It is the caller's now."""
        cursor, checkpoint = self._cursor, self._checkpoint_before(tick)
        self._cursor = self._look = None
        return cursor if cursor and checkpoint.tick <= cursor.tick <= tick else checkpoint.copy()

    def _note(self, runner: Runner, transition: Transition) -> None:
        if transition.effect == FORWARD:
            pose, walked = runner.pose, self._walked[runner.index]
            if pose not in walked and len(self.moves) < MOST_MOVES:
                walked.add(pose)
                start = runner.field - self.front.start.strides[runner.facing]
                self.moves.append((runner.steps, runner.index, start, runner.field))
        elif transition.effect == MISS:
            if runner.steps >= self._next_miss:
                self.misses.append(runner.steps)
                self._next_miss = runner.steps + 1 + runner.steps // MISS_RESOLUTION
            if len(self.missed) < MOST_MISSED and isinstance(command := transition.passed[-1].node, Command):
                self.missed.setdefault(Missed(runner.index, command, runner.field, runner.facing), runner.steps)


def _bytes(run: Run) -> int:
    """About what a checkpoint takes."""
    return 40 * len(run.items) + sum(300 + 8 * len(runner.stack) for runner in run.runners)
