"""A run's commands one by one, for traces and the debugger."""

from functools import lru_cache
from typing import NamedTuple

from haski.engine.run import Run
from haski.engine.runner import Runner
from haski.engine.table import MISS, Place, Thought
from haski.language.program import Call, Choice, Command, Loop, Node, Repeat
from haski.world.model import Robot


class Step(NamedTuple):
    """One robot's turn in one tick. Depths count the calls that wait in its memory."""

    tick: int
    robot: int  # counted from 0
    command: Command
    missed: bool
    after: Robot
    lines: frozenset[int]  # of the command, and of every call, test and loop on the way to it
    depth: int  # at the command
    shallowest: int  # on the way to it
    place: Place  # of the command


def take_steps(run: Run, ticks: int) -> list[Step]:
    """Advance the run, and return what its robots did."""
    steps: list[Step] = []
    on_the_way: dict[int, tuple[frozenset[int], int]] = {}  # by robot: the lines and the shallowest depth so far

    def watch(runner: Runner, thought: Thought) -> None:
        lines, shallowest = _summary(thought)
        shallowest += runner.calls
        if earlier := on_the_way.pop(runner.index, None):
            lines, shallowest = earlier[0] if lines <= earlier[0] else lines | earlier[0], min(shallowest, earlier[1])
        place = thought.passed[-1]
        if thought.pending or not isinstance(place.node, Command):
            on_the_way[runner.index] = (lines, shallowest)
            return
        depth, missed = runner.calls + place.calls, thought.effect == MISS
        steps.append(
            Step(runner.steps, runner.index, place.node, missed, runner.robot, lines, depth, shallowest, place)
        )

    run.advance(ticks, watch)
    return steps


@lru_cache(maxsize=4096)
def _summary(thought: Thought) -> tuple[frozenset[int], int]:
    lines = {line for place in thought.passed for line in _lines(place.node, place.progress)}
    return frozenset(lines), min(place.calls for place in thought.passed)


def _lines(node: Node | None, progress: int) -> list[int]:
    """The lines that a robot passes at a place. A sequence and the way back from a call have none of their own."""
    match node:
        case Command() | Repeat():
            return [node.span.line]
        case Call() if not progress:
            return [node.span.line]
        case Loop() if not node.tests_first:
            return [node.condition.span.line if progress else node.span.line]
        case Choice() | Loop():
            return [node.span.line, node.condition.span.line]
    return []
