"""A run of one robot or many, which can be advanced by any number of ticks, watched and copied."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from haski.engine.machine import MOST_WAITING, Ending, Machine, Watcher
from haski.engine.proof import Anchor
from haski.engine.result import Outcome
from haski.engine.runner import Runner
from haski.engine.table import table_for
from haski.engine.ticking import LONE_WORK, run_alone, take_turns
from haski.language.program import Program
from haski.messages import HaskiError, Plural, Text, error
from haski.world.model import World

DEFAULT_MAX_TICKS, MOST_TICKS = 1_000_000, 1_000_000_000
BASE_WORK, WORK_PER_TICK = 1_000_000, 10
SLICE_COMMANDS, SLICE_WORK = 400, 2_000  # a millisecond or two, if each transition is watched


class Run(Machine):
    """However a run is cut into slices and calls of `advance`, it goes through the same states to the same ending."""

    def __init__(
        self, world: World, programs: Sequence[Program], *, strict: bool = False, max_ticks: int = DEFAULT_MAX_TICKS
    ) -> None:
        self.programs = _program_for_each_robot(world, programs)
        self.max_ticks, self.work_allowed = max_ticks, BASE_WORK + WORK_PER_TICK * max_ticks
        different = len(set(programs))
        runners = [
            Runner(index, robot, program, table_for(program, different))
            for index, (robot, program) in enumerate(zip(world.robots, self.programs, strict=True))
        ]
        super().__init__(world, runners, strict, self.work_allowed)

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
        """The ticks that an endless run goes through again and again; None if a robot thinks in circles."""
        recurs = self.ending and self.ending.cause == "recurring"
        return range(self.anchor.tick + 1, self.tick + 1) if recurs and self.anchor else None

    def name_of(self, runner: Runner) -> Text:
        """As the subject at the start of a sentence."""
        return Text("The robot") if len(self.runners) == 1 else Text("Robot {number}", number=runner.index + 1)

    def copy(self) -> "Run":
        twin = copy(self)
        twin.runners = [runner.copy() for runner in self.runners]
        twin.items = self.items.copy()
        twin.anchor = self.anchor and self.anchor.copy()
        twin.paused = self.paused and self.paused.copy()
        twin.known_senses = None
        return twin

    def another_round(self, watch: Watcher) -> "Run":
        """A copy of an endless run, taken through its repeating ticks once more, whatever the limits say."""
        ticks = len(self.repeating or ())
        twin = self.copy()
        twin.ending = twin.anchor = None
        twin.work_left, twin.memory_left = self.work_allowed, 2 * MOST_WAITING
        take_turns(twin, twin._active(), self.tick + ticks, watch)
        return twin

    def finish(self, watch: Watcher | None = None) -> "Run":
        return self.advance(self.max_ticks + 1, watch)

    def advancing(self, ticks: int, watch: Watcher | None = None) -> Iterator[None]:
        """`advance`, a slice at a time."""
        until = self.tick + ticks
        while self.tick < until and not self.ending:
            self.advance_slice(until - self.tick, watch)
            yield

    def advance_slice(self, most_ticks: int, watch: Watcher | None = None) -> None:
        """Do a little work. That may leave the run `paused` within a tick, which any way of advancing it completes."""
        scale = 1 if watch else 4
        self.pause_below = self.work_left - scale * SLICE_WORK
        self.advance(min(most_ticks, max(1, scale * SLICE_COMMANDS // len(self.runners))), watch)
        self.pause_below = -1

    def advance(self, ticks: int, watch: Watcher | None = None) -> "Run":
        """Perform that many ticks, or fewer if the run ends. That it has finished is noticed in the tick after."""
        until = self.tick + ticks
        while self.tick < until and not self.ending:
            active = self._active()
            next_anchor = 1 << self.tick.bit_length()
            if self.tick == next_anchor // 2 > (self.anchor.tick if self.anchor else 0):
                self.anchor = Anchor(self.tick, self.items, self.fingerprint, active)
            stop = self.tick + 1 if self.paused else min(until, next_anchor, self.max_ticks)
            if self.tick == self.max_ticks:
                self._think_once_more(active, watch)
            elif len(active) == 1 and not (watch or self.paused) and self.work_left >= LONE_WORK:
                run_alone(self, active[0], stop)
            else:
                take_turns(self, active, stop, watch)
            if self.paused:
                self.tick = min([runner.steps for runner in self._active()])
                break
            self.tick = max([runner.steps for runner in active])
            if not self._active():
                self.ending = Ending("finished", "done")
        return self

    def _active(self) -> list[Runner]:
        return [runner for runner in self.runners if not runner.finished]

    def _think_once_more(self, active: list[Runner], watch: Watcher | None) -> None:
        """After the last allowed tick: robots that have no command left have finished in time."""
        for runner in active:
            transition, self.work_left = self.think(runner, self.senses()[runner.pose], self.work_left, watch)
            if not runner.finished:
                if not (self.ending or self.paused):
                    self.ending = Ending("limit", "ticks", runner.index, transition)
                return


def _program_for_each_robot(world: World, programs: Sequence[Program]) -> tuple[Program, ...]:
    robots = len(world.robots)
    if not robots:
        advice = Text("Add one, such as `R(0,0,1)`: on field 0, carrying 0 items, facing 1 (right).")
        raise HaskiError(error("no-robot", world.name, Text("This map has no robot."), advice))
    if len(programs) not in (1, robots):
        problem = Plural(
            "This map has {count:,} robot, but I was given {programs}.",
            "This map has {count:,} robots, but I was given {programs}.",
            count=robots,
            programs=Plural("{count:,} program", "{count:,} programs", count=len(programs)),
        )
        advice = Text(
            "Give one program for all the robots, or {robots} in the order of the map's `R` entries.", robots=robots
        )
        if robots == 1:
            advice = Text("Give one program, or add robots.")
        raise HaskiError(error("program-count", world.name, problem, advice))
    return tuple(programs) * (robots // len(programs))
