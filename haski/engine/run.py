"""A run of one robot or many, which can be advanced by any number of ticks, watched and copied."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from haski.diagnostics import HaskiError, counted, error
from haski.engine.machine import MOST_WAITING, Ending, Machine, Watcher
from haski.engine.proof import Anchor
from haski.engine.result import Outcome
from haski.engine.runner import Runner
from haski.engine.table import table_for
from haski.engine.ticking import SPRINT_WORK, sprint, take_turns
from haski.language.program import Program
from haski.world.model import World

DEFAULT_MAX_TICKS, MOST_TICKS = 1_000_000, 1_000_000_000
BASE_WORK, WORK_PER_TICK = 1_000_000, 10


class Run(Machine):
    """However a run is cut into calls of `advance`, it goes through the same states to the same ending."""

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
        """The ticks that an endless run goes through again and again; None if it is stuck in thought."""
        recurs = self.ending and self.ending.cause == "recurring"
        return range(self.anchor.tick + 1, self.tick + 1) if recurs and self.anchor else None

    def copy(self) -> "Run":
        twin = copy(self)
        twin.runners = [runner.copy() for runner in self.runners]
        twin.items = self.items.copy()
        twin.anchor = self.anchor and self.anchor.copy()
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

    def advance(self, ticks: int, watch: Watcher | None = None) -> "Run":
        """Perform that many ticks, or fewer if the run ends. That it has finished is noticed in the tick after."""
        until = self.tick + ticks
        while self.tick < until and not self.ending:
            active = self._active()
            next_anchor = 1 << self.tick.bit_length()
            if self.tick == next_anchor // 2 > (self.anchor.tick if self.anchor else 0):
                self.anchor = Anchor(self.tick, self.items, self.fingerprint, active)
            stop = min(until, next_anchor, self.max_ticks)
            if self.tick == self.max_ticks:
                self._think_once_more(active, watch)
            elif len(active) == 1 and not watch and self.work_left >= SPRINT_WORK:
                sprint(self, active[0], stop)
            else:
                take_turns(self, active, stop, watch)
            self.tick = max([runner.steps for runner in active])
            if not self._active():
                self.ending = Ending("finished", "done")
        return self

    def _active(self) -> list[Runner]:
        return [runner for runner in self.runners if not runner.finished]

    def _think_once_more(self, active: list[Runner], watch: Watcher | None) -> None:
        """After the last allowed tick: robots that have no command left have finished in time."""
        for runner in active:
            thought, self.work_left = self.think(runner, self.senses()[runner.pose], self.work_left, watch)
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
