"""Where in a run the person is, and which robot they watch."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from haski.engine.result import Result
from haski.engine.run import Run
from haski.engine.scenes import RunScenes
from haski.engine.steps import Step
from haski.engine.timeline import TickState, Timeline
from haski.messages import Source
from haski.workspace.actions import Action
from haski.workspace.debugger.snapshot import Snapshot, snapshot
from haski.workspace.debugger.stops import Stop, above, stopping_lines
from haski.workspace.jobs import Job
from haski.workspace.playback import Playback, PlaybackView

# Done at once for a tick that is to be shown. One that needs more is shown when `work` has got there.
SLICES_FOR_A_STEP, SLICES_FOR_A_JUMP = 6, 60


class Position(NamedTuple):
    robot: int
    tick: int | None  # None while the way there is being worked out
    answered: int | None
    stopped: bool


class Debugger(Playback):
    def __init__(self) -> None:
        super().__init__()
        self.robot = 0
        self.timeline: Timeline | None = None
        self.preview = True
        self.stops_at_conditions = False  # Step tests one condition at a time, before it performs the command
        self.stopped_by: tuple[int, int] | None = None  # the robot and the breakpoint that has just stopped the run
        self._answered: int | None = 0  # of the decisions before the next command; None for all
        self._scenes: RunScenes | None = None
        self._jumped_to: int | None = None
        self._looked_at: int | None = None
        self._looking: Job[None] | None = None
        self._snapshot: Snapshot | None = None
        self._waiting: Callable[[], object] | None = None  # what was asked for before the run was known that far
        self._breakpoints: Mapping[Source, frozenset[int]] = {}
        self._stopping: list[dict[int, int]] = []  # by robot, as `stopping_lines` gives them
        self._goal: Stop | None = None
        self._search: Iterator[int] | None = None  # for the next stop
        self._clear_until, self._stop_found = 0, False
        self._worked = False  # since time last passed

    def load(self, run: Run | None) -> None:
        """Begin again, paused, with another run or with none."""
        self.timeline = timeline = Timeline(run.copy()) if run else None
        self._scenes = RunScenes(timeline) if timeline else None
        self._looked_at = self._looking = self._snapshot = None
        self.robot = min(self.robot, len(run.runners) - 1) if run else self.robot
        self.length, self.complete = 0, not run
        self._breakpoints, self._stopping = {}, []
        self.seek(0)

    @property
    def result(self) -> Result | None:
        return self.timeline.result if self.timeline else None

    @property
    def position(self) -> Position:
        return Position(
            self.robot, None if self._is_looking else int(self.moment), self._answered, bool(self.stopped_by)
        )

    @property
    def begun(self) -> bool:
        return super().begun or bool(self.stops_at_conditions and (look := self.look()) and self._answered_at(look))

    @property
    def at_end(self) -> bool:
        return super().at_end and not self._has_decision_left()

    def look(self) -> TickState | None:
        """At the moment to show, unless the way there is long and still being worked out."""
        tick = int(self.moment)
        if self.timeline and self._looked_at != tick:
            self._looked_at, self._looking = tick, Job(self.timeline.looking(tick))
            for _ in range(SLICES_FOR_A_JUMP if tick == self._jumped_to else SLICES_FOR_A_STEP):
                self._looking.advance()
        return self.timeline.look(tick) if self.timeline and not self._is_looking else None

    def snapshot(self) -> Snapshot | None:
        """Of the moment to show or, while the way there is still being worked out, the last one."""
        if self.timeline and self._scenes and (look := self.look()):
            scene, result = self._scenes.scene_at(self.moment), self.result
            scene.selected = self.robot if len(scene.world.robots) > 1 else None
            if self.preview and not super().at_end:
                scene.preview = result.world if result and result.outcome in ("finished", "crashed") else None
                scene.preview_trails = self._scenes.trails_at(self.length)
            self._snapshot = snapshot(self.timeline, look, scene, self.robot, self._answered_at(look))
        return self._snapshot

    def view(self, extra: Sequence[Action] = ()) -> PlaybackView:
        if not self.timeline:
            return super().view(extra)
        repeating = self.timeline.front.repeating
        return (
            super()
            .view(extra)
            ._replace(misses=self.timeline.misses, repeats_from=repeating.start if repeating else None)
        )

    def set_breakpoints(self, breakpoints: Mapping[Source, frozenset[int]]) -> None:
        """By the source of each program that has any."""
        if self.timeline and breakpoints != self._breakpoints:
            programs = self.timeline.front.programs
            lines = {
                program: stopping_lines(program, breakpoints[program.source])
                for program in set(programs)
                if program.source in breakpoints
            }
            self._breakpoints = breakpoints
            self._stopping = [lines.get(program, {}) for program in programs] if lines else []
            if self.playing and (self._goal or not self.rushing):
                self._aim(self._goal, self.tick + (self.moment > 0))

    def play(self) -> None:
        held = self.stopped_by and not self.at_end
        super().play()
        self._answered = None
        self._aim(None, self.tick + 1 if held or self.tick else 0)

    def pause(self) -> None:
        super().pause()
        self._search = self._goal = self.stopped_by = self._waiting = None

    def seek(self, tick: int) -> None:
        self._jumped_to = tick if abs(tick - self.tick) > 1 else None
        super().seek(tick)
        self._answered = None if self.tick else 0

    def seek_when_known(self, tick: int) -> None:
        self.seek(tick)
        if self.length < tick and not self.complete:
            self._waiting = lambda: self.seek_when_known(tick)

    def to_end(self) -> None:
        super().to_end()
        self._answered = None

    def step(self, by: int = 1) -> None:
        if self.stops_at_conditions and not self.playing:
            self.pause()
            self.moment = self.tick
            if look := self.look():
                answered = (self._answered_at(look) or 0) + by
                if 0 <= answered <= len(look.decisions.get(self.robot, ())):
                    self._answered = answered
                    return
        start = self.tick
        super().step(by)
        self._answered = 0 if self.tick > start or not start else None

    def step_over(self) -> None:
        self._step_above(lambda look: look.entered.get(self.robot))

    def step_out(self) -> None:
        self._step_above(lambda look: step.depth if (step := look.steps.get(self.robot)) else None)

    def pass_time(self, seconds: float) -> bool:
        """The run waits for a look that takes long."""
        if self._is_looking:
            return False
        worked, self._worked = self._worked, False
        return super().pass_time(seconds) or worked

    def work(self) -> bool:
        """The look that is to be shown comes first. A search computes the run as it goes."""
        timeline = self.timeline
        if not timeline:
            return False
        if self._looking and self._is_looking:
            self._looking.advance()
        elif self._search and not self._stop_found:
            reached = next(self._search, None)
            self._clear_until, self._stop_found = reached or self._clear_until, reached is None
        elif not timeline.result:
            timeline.compute_slice()
        elif not self._waiting:
            return False
        self.length, self.complete, self._worked = timeline.ticks, bool(timeline.result), True
        if (waiting := self._waiting) and not self._is_looking:
            self._waiting = None
            waiting()
        return True

    def limit(self) -> tuple[int, bool]:
        return (self._clear_until, self._stop_found) if self._search else super().limit()

    def arrive(self) -> None:
        searched = self._search
        self.pause()
        if searched:
            self._with_look(self._note_breakpoint)

    @property
    def _is_looking(self) -> bool:
        return bool(self._looking and not self._looking.done and self._looked_at == int(self.moment))

    def _answered_at(self, look: TickState) -> int | None:
        if self.playing or not self.stops_at_conditions:
            return None
        decisions = len(look.decisions.get(self.robot, ()))
        return decisions if self._answered is None or look.tick != self.tick else min(self._answered, decisions)

    def _has_decision_left(self) -> bool:
        if not (self.timeline and self.stops_at_conditions) or self._answered is None:
            return False
        look = self.look()
        return not look or look.tick != self.tick or self._answered < len(look.decisions.get(self.robot, ()))

    def _with_look(self, then: Callable[[TickState], object]) -> None:
        if look := self.look():
            then(look)
        elif self.timeline:
            self._waiting = lambda: self._with_look(then)

    def _note_breakpoint(self, look: TickState) -> None:
        lines = ((step.robot, self._breakpoint_on(step)) for step in look.steps.values())
        self.stopped_by = next(((robot, line) for robot, line in lines if line), None)
        self.robot = self.stopped_by[0] if self.stopped_by else self.robot

    def _step_above(self, depth_of: Callable[[TickState], int | None]) -> None:
        def go(look: TickState) -> None:
            if (depth := depth_of(look)) is None:
                self.step()
            else:
                self.playing = self.rushing = True
                self._answered = None
                self._aim(above(depth, self.robot), self.tick + 1)

        self.pause()
        self.moment = self.tick
        self._with_look(go)

    def _aim(self, goal: Stop | None, earliest: int) -> None:
        """Look for the first tick, from `earliest` on, after which the goal or a breakpoint comes."""

        def wanted(step: Step) -> bool:
            return step.tick > earliest and bool((goal and goal(step)) or self._breakpoint_on(step))

        self._goal, self._clear_until, self._stop_found, self.stopped_by = goal, self.tick, False, None
        self._search = self.timeline.search(self.tick, wanted) if self.timeline and (goal or self._stopping) else None

    def _breakpoint_on(self, step: Step) -> int | None:
        stopping = self._stopping[step.robot] if self._stopping else {}
        return min((stopping[line] for line in step.lines & stopping.keys()), default=None)
