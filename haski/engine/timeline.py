"""A run that can be looked at in any order. It is computed in slices, and keeps checkpoints to replay from."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from haski.engine.explaining import result_of
from haski.engine.result import Result
from haski.engine.run import Run
from haski.engine.runner import Runner
from haski.engine.steps import Step, take_steps
from haski.engine.table import FORWARD, MISS, Thought
from haski.world.model import World

SLICE = 400  # commands: a millisecond or two, if each is watched
SLICE_WORK = 4_000
CHECKPOINT_WORK = 10_000  # between two checkpoints, to begin with
MOST_CHECKPOINTS, CHECKPOINT_BYTES = 512, 90_000_000  # past either, every other one is dropped
MISS_RESOLUTION = 4096  # finer than any timeline is drawn
MOST_MOVES = 300_000  # different moves remembered, over all robots

Move = tuple[int, int, int, int]  # the first tick in which a robot made a move, the robot, and from where to where


class Look(NamedTuple):
    """A run between two ticks."""

    tick: int
    world: World
    steps: dict[int, Step]  # of the next tick, by robot
    after: Run  # those steps, with the robots' memories; only lent, until the timeline is asked about another tick


class Timeline:
    def __init__(self, run: Run) -> None:
        """`run` has not begun, and now belongs to the timeline."""
        self.front = run  # as far as it has been computed
        self.result: Result | None = None  # once all of it has
        self.misses: list[int] = []  # the ticks with a miss, in order; late in a long run, not all of close ones
        self._next_miss = 0
        self.moves: list[Move] = []  # in order
        self._walked: list[set[int]] = [set() for _ in run.runners]  # by robot: the pose after each of its moves
        self._checkpoints = [run.copy()]
        self._spacing = CHECKPOINT_WORK
        self._cursor = run.copy()  # where the last look was, since the next is mostly just after it
        self._look: Look | None = None

    @property
    def ticks(self) -> int:
        """How many are known so far."""
        return self.front.tick

    def compute_slice(self) -> None:
        if self.result:
            return
        self.front.advance(self._slice_ticks, self._note)
        if self.front.ending:
            self.result = result_of(self.front)
        elif self.front.work - self._checkpoints[-1].work >= self._spacing:
            self._checkpoints.append(self.front.copy())
            if len(self._checkpoints) > MOST_CHECKPOINTS or sum(map(_bytes, self._checkpoints)) > CHECKPOINT_BYTES:
                self._checkpoints, self._spacing = self._checkpoints[::2], 2 * self._spacing

    def compute_all(self) -> Result:
        while not self.result:
            self.compute_slice()
        return self.result

    def at(self, tick: int) -> Run:
        """The run after that many ticks. It is only lent, until the next call: copy it to keep or advance it."""
        tick, self._look = min(tick, self.ticks), None
        checkpoint = self._checkpoints[bisect_right(self._checkpoints, tick, key=lambda run: run.tick) - 1]
        if not checkpoint.tick <= self._cursor.tick <= tick:
            self._cursor = checkpoint.copy()
        return self._cursor.advance(tick - self._cursor.tick)

    def look(self, tick: int) -> Look:
        """Looking at one tick after another replays nothing and copies nothing."""
        if not self._look or self._look.tick != tick:
            run = self.at(tick)
            self._look = Look(tick, run.world, {step.robot: step for step in take_steps(run, 1)}, run)
        return self._look

    def search(self, tick: int, wanted: Callable[[Step], bool]) -> Iterator[int]:
        """Look on from `tick` for a wanted step, a slice at a time, giving how far it has come after each.

        The last tick given is the one just before that step, or the end of the run.
        """
        scout = self.at(tick).copy()
        while not scout.ending:
            found = next(filter(wanted, take_steps(scout, self._slice_ticks)), None)
            while self.ticks < scout.tick and not self.result:
                self.compute_slice()
            if found:
                yield found.tick - 1
                return
            yield scout.tick

    @property
    def _slice_ticks(self) -> int:
        """Fewer where the ticks so far took much thought, and so few at first."""
        tick, work = self.front.tick + 1, self.front.work + 1
        return max(1, min(SLICE // len(self.front.runners), 4 * tick, SLICE_WORK * tick // work))

    def _note(self, runner: Runner, thought: Thought) -> None:
        if thought.effect == FORWARD:
            pose, walked = runner.pose, self._walked[runner.index]
            if pose not in walked and len(self.moves) < MOST_MOVES:
                walked.add(pose)
                start = runner.field - self.front.start.strides[runner.facing]
                self.moves.append((runner.steps, runner.index, start, runner.field))
        elif thought.effect == MISS and runner.steps >= self._next_miss:
            self.misses.append(runner.steps)
            self._next_miss = runner.steps + 1 + runner.steps // MISS_RESOLUTION


def _bytes(run: Run) -> int:
    """About what a checkpoint takes."""
    return 40 * len(run.items) + sum(300 + 8 * len(runner.stack) for runner in run.runners)
