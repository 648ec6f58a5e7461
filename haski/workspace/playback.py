"""A place in something that goes step by step, and how it moves as time passes."""

from collections.abc import Callable, Sequence
from math import ceil, inf
from typing import NamedTuple

from haski.messages import Text
from haski.workspace.actions import Action

SPEEDS = (1, 2, 4, 8, 16, 40, 100, 1_000, 10_000, inf)  # ticks a second
GLIDE = 7  # ticks a second, for a single step


class Unit(NamedTuple):
    """The words for what is played: the ticks of a run, or the steps of a method."""

    back: Text
    on: Text
    per_second: Text
    drag: Text
    position: Callable[[int, int], Text]  # how many of how many
    position_so_far: Callable[[int, int], Text]


TICKS = Unit(
    Text("One tick back"),
    Text("One tick on"),
    Text("Ticks a second"),
    Text("Drag to any tick."),
    lambda done, length: Text("Tick {done:,} of {length:,}", done=done, length=length),
    lambda done, length: Text("Tick {done:,} of {length:,} so far…", done=done, length=length),
)
STEPS = Unit(
    Text("One step back"),
    Text("One step on"),
    Text("Steps a second"),
    Text("Drag to any step."),
    lambda done, length: Text("Step {done:,} of {length:,}", done=done, length=length),
    lambda done, length: Text("Step {done:,} of {length:,} so far…", done=done, length=length),
)


class PlaybackView(NamedTuple):
    buttons: list[Action]
    tick: int
    moment: float
    playing: bool
    length: int
    position: Text
    tip: Text
    speed: int  # a place in `SPEEDS`
    fastest: int  # the last of them
    speed_label: Text
    speed_tip: Text
    misses: Sequence[int] = ()  # the ticks with one, in order
    repeats_from: int | None = None  # the first of the ticks that repeat for ever


class Playback:
    """Its owner keeps `length` and `complete` up to date while the steps are being computed."""

    def __init__(self, length: int = 0, complete: bool = True, unit: Unit = TICKS) -> None:
        self.length, self.complete, self.unit = length, complete, unit
        self.tick = 0  # how many steps are done
        self.moment = 0.0  # what to show: `tick`, or somewhere on the way to or from it
        self.playing = False
        self.speed = SPEEDS.index(4)
        self.rushing = False  # playing as fast as it goes, whatever the speed

    @property
    def begun(self) -> bool:
        return self.moment > 0

    @property
    def at_end(self) -> bool:
        return self.complete and self.tick >= self.length

    def actions(self, extra: Sequence[Action] = ()) -> list[Action]:
        """`extra` are more ways to step, which stand before End."""
        begun, more, tenth = self.begun, not self.at_end, ceil(self.length / 10)
        label, run, icon = (Text("Pause"), self.pause, "pause") if self.playing else (Text("Play"), self.play, "play")
        start, playable = Text("Back to the start"), more or self.length > 0
        return [
            Action(Text("Reset"), lambda: self.seek(0), ("F4", "Home"), "reset", start, begun, name="reset"),
            Action(Text("Back"), lambda: self.step(-1), ("F6", "Left"), "back", self.unit.back, begun, name="back"),
            Action(label, run, ("F5", "Space", "Ctrl+Enter"), icon, Text("Play or pause"), playable, name="play"),
            Action(Text("Step"), self.step, ("F7", "Right"), "step", self.unit.on, more, name="step"),
            *extra,
            Action(Text("End"), self.to_end, ("Shift+F5", "End"), "end", Text("Jump to the end"), more, name="end"),
            Action(Text("Slower"), lambda: self.set_speed(self.speed - 1), ("Ctrl+Down", "-"), name="slower"),
            Action(Text("Faster"), lambda: self.set_speed(self.speed + 1), ("Ctrl+Up", "+", "="), name="faster"),
            Action(Text("A tenth back"), lambda: self.seek(self.tick - tenth), ("PageUp",), name="tenth-back"),
            Action(Text("A tenth on"), lambda: self.seek(self.tick + tenth), ("PageDown",), name="tenth-on"),
        ]

    def inputs(self) -> dict[str, Callable[..., object]]:
        return {"seek": self.seek, "speed": self.set_speed}

    def view(self, extra: Sequence[Action] = ()) -> PlaybackView:
        unit, speed = self.unit, SPEEDS[self.speed]
        return PlaybackView(
            [action for action in self.actions(extra) if action.icon],
            self.tick,
            self.moment,
            self.playing,
            self.length,
            (unit.position if self.complete else unit.position_so_far)(self.tick, self.length),
            unit.drag,
            self.speed,
            len(SPEEDS) - 1,
            Text("Full speed") if speed == inf else Text("Speed {speed:,}/s", speed=speed),
            unit.per_second,
        )

    def play(self) -> None:
        if self.at_end:
            self.seek(0)
        self.playing, self.rushing = True, False

    def pause(self) -> None:
        if self.playing:
            self.tick = min(ceil(self.moment), self.length)
        self.playing = self.rushing = False

    def seek(self, tick: int) -> None:
        self.pause()
        self.moment = self.tick = max(0, min(tick, self.length))

    def step(self, by: int = 1) -> None:
        start = self.tick
        self.seek(start + by)
        self.moment = start

    def to_end(self) -> None:
        self.seek(self.length)
        self.playing = self.rushing = not self.complete

    def set_speed(self, speed: int) -> None:
        self.speed = max(0, min(speed, len(SPEEDS) - 1))

    def pass_time(self, seconds: float) -> bool:
        """Returns whether anything moves."""
        if self.playing:
            speed = inf if self.rushing else SPEEDS[self.speed]
            limit, final = self.limit()
            self.moment = min(limit, inf if speed == inf else self.moment + speed * seconds)
            self.tick = int(self.moment)
            if final and self.tick == limit:
                self.arrive()
        elif self.moment < self.tick:
            self.moment = min(self.tick, self.moment + GLIDE * seconds)
        elif self.moment > self.tick:
            self.moment = max(self.tick, self.moment - GLIDE * seconds)
        else:
            return False
        return True

    def limit(self) -> tuple[int, bool]:
        """How far playing may go for now, and whether it is to stop there."""
        return self.length, self.complete

    def arrive(self) -> None:
        self.pause()
