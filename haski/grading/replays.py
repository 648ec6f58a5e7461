"""A failed run as data for a page, which plays the recorded steps and knows nothing of the language."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

from haski.drawing.svg.replay import layers
from haski.engine.steps import CommandRecorder, Step
from haski.language.program import Program
from haski.messages import Text
from haski.tasks.task import Outline
from haski.tasks.verdict import Failure
from haski.world.model import World

MOST_STEPS = 1000  # of all robots. A longer replay then leaps to the run's end
MOST_ENDLESS_STEPS = 300
MOST_ROBOTS_TOLD = 6


@dataclass
class Replay:
    width: int
    height: int
    run: str  # JSON for `replay.js`, in which nothing needs escaping between apostrophes
    end: list[str]  # the layers of a board, with the world as the run left it
    goal: list[str]
    unseen: list[Text]  # what counts besides, and the goal's board cannot show

    def __setstate__(self, state: dict[str, object]) -> None:
        """As it arrives from a worker. Thousands of replays have the same floor, which is then held once."""
        self.__dict__ = state
        self.end, self.goal = [*map(sys.intern, self.end)], [*map(sys.intern, self.goal)]


def steps_of(failure: Failure, programs: Sequence[Program]) -> list[Step]:
    most = MOST_STEPS if failure.outcome in ("finished", "crashed") else MOST_ENDLESS_STEPS
    run, recorder = failure.case.run(programs), CommandRecorder()
    run.advance(min(failure.ticks, max(1, most // len(failure.start.robots))), recorder.watch)
    return recorder.steps


def record(task: Outline, failure: Failure, steps: Sequence[Step]) -> Replay:
    start, left, goal = failure.start, failure.left, task.goal(failure)
    robots, routes = list(start.robots), [[robot.field] for robot in start.robots]
    changing = {field for field, _ in start.items.items() ^ left.items.items()}
    deeds: dict[tuple[object, ...], int] = {}  # a loop does the same again and again, so each is written once
    order = []
    for step in steps:
        after, command = step.after, step.command
        if after.carrying != robots[step.robot].carrying:
            changing.add(after.field)
        robots[step.robot] = after
        routes[step.robot].append(after.field)
        deed = (step.robot, command.name, command.span.line, +step.missed, after.field, after.facing, after.carrying)
        order.append(deeds.setdefault(deed, len(deeds)))
    stood_on = {field for route in routes for field in route} | {robot.field for robot in left.robots}
    piles = sorted(changing | (stood_on & start.items.keys()))
    run = {"start": _state(start, piles), "deeds": [*deeds], "order": order, "ticks": failure.ticks}
    marked = {*failure.fields, *(failure.cause.fields if failure.cause else ())}
    if failure.outcome != "finished":  # its message tells where a robot crashed, or is stuck
        marked |= {robot.field for robot in left.robots[:MOST_ROBOTS_TOLD]}
    wanted, ended = goal.picture, replace(left, items=dict.fromkeys(piles, 0) | dict(left.items))
    return Replay(
        start.width,
        start.height,
        json.dumps(run | {"end": _state(left, piles)}, separators=(",", ":")),
        layers(replace(wanted, world=ended, marked=marked, to_visit=goal.left_out(failure.visited)), routes),
        layers(replace(wanted, marked=failure.fields), shows_facing=goal.counts("facing")),
        goal.unseen(start)[:MOST_ROBOTS_TOLD],
    )


def _state(world: World, piles: Sequence[int]) -> dict[str, object]:
    robots = [[robot.field, robot.facing, robot.carrying] for robot in world.robots]
    return {"robots": robots, "items": {field: world.items.get(field, 0) for field in piles}}
