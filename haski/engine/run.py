"""The engine: a run of one robot or many, which can be advanced by any number of ticks, watched and copied."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from haski.diagnostics import HaskiError, counted, error
from haski.engine import poses
from haski.engine.poses import toggle_item
from haski.engine.proof import Anchor, Cycle, Pondering
from haski.engine.result import Outcome
from haski.engine.runner import Runner
from haski.engine.table import (
    CALL,
    COUNT,
    DROP,
    FOREVER,
    FORWARD,
    MISS,
    RETURN,
    TAKE,
    TURN,
    UNKNOWN,
    Place,
    Thought,
    table_for,
)
from haski.language.program import Program
from haski.language.readings import IS_CARRYING
from haski.world.model import World

DEFAULT_MAX_TICKS, MOST_TICKS = 1_000_000, 1_000_000_000
MOST_WAITING = 1_000_000  # calls and `Repeat`s in the memories of all robots
BASE_WORK, WORK_PER_TICK = 1_000_000, 20
QUICK_THOUGHTS = 8  # in one turn, before it pays to ask whether the robot thinks in circles

Watcher = Callable[[Runner, Thought], None]  # sees a command once it is performed, any other thought before its effect


class Ending(NamedTuple):
    outcome: Outcome
    cause: Literal["done", "recurring", "thinking", "miss", "ticks", "work", "memory"]
    robot: int = 0  # whose turn it was
    thought: Thought | None = None
    cycle: Cycle | None = None


class Run:
    """However a run is cut into calls of `advance`, it goes through the same states to the same ending."""

    def __init__(
        self, world: World, programs: Sequence[Program], *, strict: bool = False, max_ticks: int = DEFAULT_MAX_TICKS
    ) -> None:
        self.start, self.strict, self.max_ticks = world, strict, max_ticks
        self.programs = _program_for_each_robot(world, programs)
        different = len(set(programs))
        self.runners = [
            Runner(index, robot, program, table_for(program, different))
            for index, (robot, program) in enumerate(zip(world.robots, self.programs, strict=True))
        ]
        self.items = dict(world.items)
        self.tick = 0
        self.ending: Ending | None = None
        self.work_allowed = self.work_left = BASE_WORK + WORK_PER_TICK * max_ticks
        self.memory_left = MOST_WAITING
        self.anchor: Anchor | None = None
        self._fingerprint = 0  # of the items; equal whenever they are

    @property
    def outcome(self) -> Outcome | None:
        return self.ending.outcome if self.ending else None

    @property
    def work(self) -> int:
        """The commands, calls, tests and rounds of `Repeat` so far."""
        return self.work_allowed - max(0, self.work_left)

    @property
    def world(self) -> World:
        return replace(self.start, items=dict(self.items), robots=tuple(runner.robot for runner in self.runners))

    @property
    def repeating(self) -> range | None:
        """The ticks that an endless run goes through again and again; None if it is stuck in thought."""
        recurs = self.ending and self.ending.cause == "recurring"
        return range(self.anchor.tick + 1, self.tick + 1) if recurs and self.anchor else None

    def copy(self) -> "Run":
        twin = copy(self)
        twin.runners = [runner.copy() for runner in self.runners]
        twin.items = self.items.copy()
        twin.anchor = self.anchor and self.anchor.copy()
        vars(twin).pop("_senses", None)
        return twin

    def another_round(self, watch: Watcher) -> "Run":
        """A copy of an endless run, taken through its repeating ticks once more, whatever the limits say."""
        ticks = len(self.repeating or ())
        twin = self.copy()
        twin.ending = twin.anchor = None
        twin.work_left, twin.memory_left = self.work_allowed, 2 * MOST_WAITING
        twin._perform([runner for runner in twin.runners if not runner.finished], self.tick + ticks, watch)
        return twin

    def finish(self, watch: Watcher | None = None) -> "Run":
        return self.advance(self.max_ticks + 1, watch)

    def advance(self, ticks: int, watch: Watcher | None = None) -> "Run":
        """Perform that many ticks, or fewer if the run ends. That it has finished is noticed in the tick after."""
        until = self.tick + ticks
        while self.tick < until and not self.ending:
            active = [runner for runner in self.runners if not runner.finished]
            if self.tick == self.max_ticks:
                self._think_once_more(active, watch)
            else:
                next_anchor = 1 << self.tick.bit_length()
                if self.tick == next_anchor // 2 > 0:
                    self.anchor = Anchor(self.tick, self.items, self._fingerprint, active)
                self._perform(active, min(until, next_anchor, self.max_ticks), watch)
            if all(runner.finished for runner in active):
                self.ending = Ending("finished", "done")
        return self

    @cached_property
    def _senses(self) -> list[int]:
        return poses.senses(self.start, self.items)

    def _perform(self, active: list[Runner], until: int, watch: Watcher | None) -> None:
        """Go on to tick `until`, or to the end of the first tick in which a robot finishes or the run ends.

        Nearly all the time of a run is spent here, which is why it keeps its state in local variables.
        """
        senses, items, anchor, think = self._senses, self.items, self.anchor, self._think
        ahead, turned, weights = poses.grid(self.start.width, self.start.height)
        work_left, fingerprint = self.work_left, self._fingerprint
        anchor_pose, anchor_fingerprint = (anchor.pose, anchor.fingerprint) if anchor else (-1, 0)
        turn_length = until - self.tick if len(active) == 1 else 1  # a lone robot need not take turns
        interrupted = False
        for first in range(self.tick + 1, until + 1, turn_length):
            ticks = range(first, first + turn_length)
            for runner in active:
                place, pose, carrying, lookout = runner.place, runner.pose, runner.carrying, runner.lookout
                bag = IS_CARRYING if carrying else 0
                for tick in ticks:
                    thought = place.row[senses[pose] + bag]
                    if thought.pending:
                        thought, work_left = think(runner, place, senses[pose] + bag, work_left, watch)
                        if thought.pending:
                            tick -= 1
                            break
                    work_left -= thought.work
                    if work_left < 0:
                        self.ending = Ending("limit", "work", runner.index, thought)
                        tick -= 1
                        break
                    place = thought.place
                    effect = thought.effect
                    if effect == FORWARD:
                        pose = ahead[pose]
                    elif effect == TURN:
                        pose = turned[pose]
                    elif effect == TAKE:
                        field = pose >> 2
                        if items[field] > 1:
                            items[field] -= 1
                        else:
                            del items[field]
                            toggle_item(senses, field)
                        carrying += 1
                        bag = IS_CARRYING
                        fingerprint -= weights[field]
                    elif effect == DROP:
                        field = pose >> 2
                        if field in items:
                            items[field] += 1
                        else:
                            items[field] = 1
                            toggle_item(senses, field)
                        carrying -= 1
                        bag = IS_CARRYING if carrying else 0
                        fingerprint += weights[field]
                    elif effect == MISS:
                        runner.misses += 1
                        if self.strict:
                            self.ending = Ending("crashed", "miss", runner.index, thought)
                            if watch:
                                runner.pose, runner.carrying, runner.steps = pose, carrying, tick
                                watch(runner, thought)
                            break
                    if watch:
                        runner.pose, runner.carrying, runner.steps = pose, carrying, tick
                        watch(runner, thought)
                    if place is lookout and pose == anchor_pose and fingerprint == anchor_fingerprint:
                        runner.place, runner.pose, runner.carrying = place, pose, carrying
                        if anchor and not interrupted and anchor.recurs(items, active):
                            self.ending = Ending("endless", "recurring")
                            break
                else:
                    runner.place, runner.pose, runner.carrying, runner.steps = place, pose, carrying, tick
                    continue
                runner.place, runner.pose, runner.carrying, runner.steps = place, pose, carrying, tick
                interrupted = True
                if self.ending:
                    break
            if interrupted:
                break
        self.work_left, self._fingerprint = work_left, fingerprint
        self.tick = max(self.tick, *[runner.steps for runner in active])

    def _think(
        self, runner: Runner, place: Place, reading: int, work_left: int, watch: Watcher | None
    ) -> tuple[Thought, int]:
        """Work through calls, returns and counters to the thought with the next command, and say what work is left.

        If the thought returned is still pending, there is no such command: the robot has finished or the run has ended.
        """
        stack = runner.stack
        quick_thoughts, pondering = QUICK_THOUGHTS, None
        while True:
            thought = place.row[reading]
            if thought.effect == UNKNOWN:
                thought = runner.table.thought(place, reading)
            if not thought.pending:
                return thought, work_left
            if quick_thoughts:
                quick_thoughts -= 1
            else:
                pondering = pondering or Pondering()
                if cycle := pondering.cycle(place, stack):
                    self.ending = Ending("endless", "thinking", runner.index, thought, cycle)
                    return thought, work_left
                thought, skipped = pondering.skip(place, thought, stack, work_left)
                work_left -= skipped
            if watch:
                watch(runner, thought)
            effect = thought.effect
            work_left -= thought.work
            if effect == FOREVER:
                self.ending = Ending("endless", "thinking", runner.index, thought, Cycle([thought], []))
                return thought, work_left
            if work_left < 0:
                self.ending = Ending("limit", "work", runner.index, thought)
                return thought, work_left
            if effect <= COUNT:  # or CALL
                if not self.memory_left:
                    self.ending = Ending("limit", "memory", runner.index, thought)
                    return thought, work_left
                self.memory_left -= 1
                runner.counters += effect != CALL
                stack.append(thought.frame)
                place = thought.place
                continue
            if not stack:
                runner.finished = True
                return thought, work_left
            frame = stack.pop()
            if len(stack) < runner.untouched:
                runner.untouched = len(stack)
            if effect == RETURN:
                self.memory_left += 1
                place = frame  # type: ignore[assignment]  # a call's frame is a place
            elif frame:
                stack.append(frame - 1)  # type: ignore[operator]  # and a counter's is a number
                place = thought.place
            else:
                self.memory_left += 1
                runner.counters -= 1
                place = thought.passed[-1].then

    def _think_once_more(self, active: list[Runner], watch: Watcher | None) -> None:
        """After the last allowed tick: robots that have no command left have finished in time."""
        for runner in active:
            reading = self._senses[runner.pose] + (IS_CARRYING if runner.carrying else 0)
            thought, self.work_left = self._think(runner, runner.place, reading, self.work_left, watch)
            if not runner.finished:
                self.ending = self.ending or Ending("limit", "ticks", runner.index, thought)
                return


def _program_for_each_robot(world: World, programs: Sequence[Program]) -> tuple[Program, ...]:
    robots = len(world.robots)
    if not robots:
        hint = "Add one, such as `R(0,0,1)`: on field 0, carrying 0 items, facing 1 (right)."
        raise HaskiError(error(world.name, "This map has no robot.", hint))
    if len(programs) not in (1, robots):
        message = f"This map has {counted(robots, 'robot')}, but I was given {counted(len(programs), 'program')}."
        each = f"Give one program for all the robots, or {robots} in the order of the map's `R` entries."
        raise HaskiError(error(world.name, message, each if robots > 1 else "Give one program, or add robots."))
    return tuple(programs) * (robots // len(programs))
