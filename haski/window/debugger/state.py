"""Where in a run the user is, and which robot they watch."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from time import perf_counter

from haski.diagnostics import Source
from haski.drawing.runs import Film
from haski.drawing.scene import Scene
from haski.engine.result import Result
from haski.engine.run import Run
from haski.engine.steps import Step
from haski.engine.timeline import Look, Timeline
from haski.window.debugger.stops import Stop, above, depth_of_next_call, stopping_lines
from haski.workspace.playback import Playback

FIRST_BUDGET, BUDGET = 0.001, 0.005  # seconds for computing ahead, in the frame of a keystroke and in any other


class Debugger(Playback):
    def __init__(self) -> None:
        super().__init__()
        self.robot = 0
        self.timeline: Timeline | None = None
        self.stopped_by: tuple[int, int] | None = None  # the robot and the breakpoint that has just stopped the run
        self._film: Film | None = None
        self._breakpoints: Mapping[Source, frozenset[int]] = {}
        self._stopping: list[dict[int, int]] = []  # by robot, as `stopping_lines` gives them
        self._goal: Stop | None = None
        self._search: Iterator[int] | None = None  # for the next stop
        self._clear_until, self._stop_found = 0, False

    def load(self, run: Run | None) -> None:
        """Begin again, paused, with another run or with none."""
        self.timeline = timeline = Timeline(run.copy()) if run else None
        self._film = Film(timeline) if timeline else None
        self.robot = min(self.robot, len(run.runners) - 1) if run else 0
        self.length, self.complete = 0, not run
        self._breakpoints, self._stopping = {}, []
        self.seek(0)

    @property
    def result(self) -> Result | None:
        return self.timeline.result if self.timeline else None

    @property
    def look(self) -> Look | None:
        return self.timeline.look(int(self.moment)) if self.timeline else None

    @property
    def next_step(self) -> Step | None:
        """What the watched robot is about to do."""
        return self.look.steps.get(self.robot) if self.look else None

    def scene(self, preview: bool) -> Scene | None:
        if not self._film:
            return None
        scene = self._film.scene_at(self.moment)
        scene.selected = self.robot if len(scene.world.robots) > 1 else None
        if not preview or self.at_end:
            return scene
        ends = self.result and self.result.outcome in ("finished", "crashed")
        end = self.result.world if self.result and ends else None
        return replace(scene, preview=end, preview_trails=self._film.trails_at(self.length))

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
        self._aim(None, self.tick + 1 if held or self.tick else 0)

    def pause(self) -> None:
        super().pause()
        self._search = self._goal = self.stopped_by = None

    def step_over(self) -> None:
        if self.timeline:
            self._step_above(depth_of_next_call(self.timeline.at(self.tick), self.robot))

    def step_out(self) -> None:
        if self.timeline:
            step = self.timeline.look(self.tick).steps.get(self.robot)
            self._step_above(step and step.depth)

    def update(self, seconds: float) -> bool:
        timeline, computing = self.timeline, not self.complete
        deadline = perf_counter() + (BUDGET if self.length else FIRST_BUDGET)
        while timeline and not self.complete and perf_counter() < deadline:
            if self._search and not self._stop_found:
                break  # a search computes as it goes
            timeline.compute_slice()
            self.complete = bool(timeline.result)
        while self._search and not self._stop_found and perf_counter() < deadline:
            reached = next(self._search, None)
            self._clear_until, self._stop_found = reached or self._clear_until, reached is None
        if timeline:
            self.length, self.complete = timeline.ticks, bool(timeline.result)
        return self.pass_time(seconds) or computing

    def limit(self) -> tuple[int, bool]:
        return (self._clear_until, self._stop_found) if self._search else super().limit()

    def arrive(self) -> None:
        searched = self._search
        self.pause()
        if searched and self.look:
            lines = ((step.robot, self._breakpoint_on(step)) for step in self.look.steps.values())
            self.stopped_by = next(((robot, line) for robot, line in lines if line), None)
            self.robot = self.stopped_by[0] if self.stopped_by else self.robot

    def _step_above(self, depth: int | None) -> None:
        if depth is None:
            self.step()
            return
        self.seek(self.tick)
        self.playing = self.rushing = True
        self._aim(above(depth, self.robot), self.tick + 1)

    def _aim(self, goal: Stop | None, earliest: int) -> None:
        """Look for the first tick, from `earliest` on, after which the goal or a breakpoint comes."""

        def wanted(step: Step) -> bool:
            return step.tick > earliest and bool((goal and goal(step)) or self._breakpoint_on(step))

        self._goal, self._clear_until, self._stop_found, self.stopped_by = goal, self.tick, False, None
        self._search = self.timeline.search(self.tick, wanted) if self.timeline and (goal or self._stopping) else None

    def _breakpoint_on(self, step: Step) -> int | None:
        stopping = self._stopping[step.robot] if self._stopping else {}
        return min((stopping[line] for line in step.lines & stopping.keys()), default=None)
