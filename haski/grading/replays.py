"""A failed run as data for a page, which plays the recorded steps and knows nothing of the language."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from haski.engine.run import Run
from haski.engine.steps import take_steps
from haski.language.program import Program
from haski.tasks.rules import goal_to_show
from haski.tasks.task import Outline
from haski.tasks.verdict import Failure
from haski.world.model import FACING_NAMES, Robot, World

MOST_STEPS = 1000  # of all robots. A longer replay then leaps to the run's end
MOST_ENDLESS_STEPS = 300
MOST_ROBOTS_TOLD = 6


class Replay(NamedTuple):
    """Both parts are JSON, which is small in memory and is quick to compare."""

    world: str  # with its goal; many students share it
    run: str


def record(task: Outline, failure: Failure, programs: Sequence[Program]) -> Replay:
    start, goal = failure.start, goal_to_show(task, failure.goal)
    aims = [
        [robot.field, robot.facing if "facing" in task.compare else None, robot.carrying * ("carrying" in task.compare)]
        for robot in goal.robots
    ]
    world = {
        "width": start.width,
        "openings": "".join(f"{sides:x}" for sides in start.openings),
        "start": _state(start),
        "goal": _state(goal) | {"robots": aims},
        "unseen": _unseen(task, failure.goal),
    }
    most = MOST_STEPS if failure.outcome in ("finished", "crashed") else MOST_ENDLESS_STEPS
    run = Run(start, programs, strict=task.strict, max_ticks=task.max_ticks)
    deeds: dict[tuple[object, ...], int] = {}  # a loop does the same again and again, so each is written once
    order = []
    for step in take_steps(run, min(failure.ticks, max(1, most // len(start.robots)))):
        after, command = step.after, step.command
        deed = (
            step.robot,
            command.name,
            command.span.line,
            int(step.missed),
            after.field,
            after.facing,
            after.carrying,
        )
        order.append(deeds.setdefault(deed, len(deeds)))
    played = {"deeds": list(deeds), "order": order, "ticks": failure.ticks, "end": _state(failure.left)}
    return Replay(_compact(world), _compact(played))


def _unseen(task: Outline, goal: World) -> str:
    """What counts about robots that the goal's picture leaves out, since their place does not."""

    def facts(robot: Robot) -> str:
        known = {"facing": f"facing {FACING_NAMES[robot.facing]}", "carrying": f"carrying {robot.carrying:,}"}
        return ", ".join(fact for part, fact in known.items() if part in task.compare)

    return "" if "field" in task.compare else "; ".join(filter(None, map(facts, goal.robots[:MOST_ROBOTS_TOLD])))


def _state(world: World) -> dict[str, object]:
    robots = [[robot.field, robot.facing, robot.carrying] for robot in world.robots]
    return {"robots": robots, "items": dict(sorted(world.items.items()))}


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
