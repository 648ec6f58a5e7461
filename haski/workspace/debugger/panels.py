"""The two panels beside the board: the watched robot's memory, and a lamp for each of its sensors."""

from collections.abc import Collection
from typing import NamedTuple

from haski.engine.memory import sensors
from haski.language.vocabulary import SENSORS
from haski.messages import Plural, Text, sentences
from haski.workspace.debugger.memory import CallRow
from haski.workspace.debugger.snapshot import Snapshot
from haski.world.model import World


class MemoryView(NamedTuple):
    title: Text
    robot: int
    roomy: bool  # a program calls itself, so there may be many rows
    calls: list[CallRow]
    waiting: Text | None  # how many calls do
    last_line: Text | None  # how many rows are left out, or why there is none


class Lamp(NamedTuple):
    sensor: str
    holds: bool
    tip: Text


def memory_view(now: Snapshot | None, robot: int, roomy: bool) -> MemoryView:
    several = now and len(now.scene.world.robots) > 1
    title = Text("Memory of robot {robot}", robot=robot + 1) if several else Text("Robot's memory")
    waiting = last_line = None
    if not now:
        last_line = Text("Here you will see what the robot has left to do.")
    elif not now.calls:
        stopped = Text("I stopped the run here. Go back a tick to see what the robot had left to do.")
        last_line = Text("Nothing left to do.") if now.finished else stopped
    elif now.depth:
        waiting = Plural("{count:,} call waiting", "{count:,} calls waiting", count=now.depth)
        more = now.depth + 1 - len(now.calls)
        last_line = Text("… and {more:,} more", more=more) if more > 0 else None
    return MemoryView(title, robot, roomy, now.calls if now else [], waiting, last_line)


def lamps(world: World, robot: int, shown: Collection[str]) -> list[Lamp]:
    true, false = Text("That is true now."), Text("That is false now.")
    readings = sensors(world, world.robots[robot]) if robot < len(world.robots) else {}
    return [
        Lamp(name, holds, sentences(SENSORS[name].meaning, true if holds else false))
        for name, holds in readings.items()
        if name in shown
    ]
