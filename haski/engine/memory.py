"""A robot's memory and sensors, as a student is shown them."""

from collections.abc import Iterator
from typing import NamedTuple

from haski.engine.poses import reading_of
from haski.engine.runner import Runner
from haski.engine.table import Frame, Place
from haski.language.program import Call, Node, Program, Repeat, Sequence
from haski.language.readings import SENSOR_TRUTHS, holds
from haski.world.model import Robot, World


class ToDo(NamedTuple):
    node: Node
    rounds: int | None = None  # that a `Repeat` which is under way has yet to begin


class WaitingCall(NamedTuple):
    """A definition that the robot is in the middle of."""

    name: str
    at: Node  # the command that it is performing, the choice or loop that it is deciding, or the call that it waits for
    to_do: list[ToDo]  # after that


def memory(runner: Runner, now: Place, stack: list[Frame] | None = None) -> Iterator[WaitingCall]:
    """The calls of a robot at a command, or at a decision with its `stack`, innermost first. There may be a million."""
    frames = reversed(runner.stack if stack is None else stack)
    place: Place | int | None = now
    while isinstance(place, Place) and (at := place.node):
        to_do: list[ToDo] = []
        place = place.then
        while not runner.table.is_last(place):
            node = place.node
            if isinstance(node, Sequence):
                to_do += map(ToDo, node.steps[place.progress :])
            elif isinstance(node, Repeat):
                rounds = node.times - place.progress if node in runner.table.folded else next(frames)
                to_do += [ToDo(node, rounds)] if isinstance(rounds, int) and rounds else []
            elif node:
                to_do.append(ToDo(node))
            place = place.then
        yield WaitingCall(_definition_around(runner.program, at), at, to_do)
        if not isinstance(place.node, Call):
            place = next(frames, None)


def _definition_around(program: Program, node: Node) -> str:
    return next(name for name, body in program.bodies.items() if body.span.start <= node.span.start < body.span.end)


def sensors(world: World, robot: Robot) -> dict[str, bool]:
    reading = reading_of(world, robot, robot.field in world.items)
    return {name: holds(truths, reading) for name, truths in SENSOR_TRUTHS.items()}
