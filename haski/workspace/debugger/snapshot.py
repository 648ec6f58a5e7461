"""What there is to show of the watched robot at one moment of a run."""

from itertools import takewhile
from typing import NamedTuple

from haski.engine.memory import memory
from haski.engine.steps import Decision
from haski.engine.timeline import Missed, TickState, Timeline
from haski.language.program import Choice, Loop, Node
from haski.language.vocabulary import COMMANDS
from haski.messages import Span, Text
from haski.workspace.debugger.memory import CallRow, call_rows
from haski.world.scene import Miss, Scene

MOST_MISSES, LONGEST_QUOTE = 60, 60  # marked at once, and the characters of a condition in a sentence


class Answer(NamedTuple):
    """A condition that has just been tested."""

    condition: Span
    holds: bool
    label: Text
    branch: Span | None  # what the answer leads into
    sentence: Text


class Snapshot(NamedTuple):
    tick: int
    scene: Scene
    next: Span | None  # the command or the condition
    answers: list[Answer]  # since the last command, the latest last
    calls: list[CallRow]
    depth: int  # how many calls wait
    finished: bool
    missed: list[Span]  # the commands that have missed so far


def snapshot(timeline: Timeline, look: TickState, scene: Scene, robot: int, answered: int | None) -> Snapshot:
    """After that many of the decisions on the way to its next command. With None they are not shown."""
    runner, step, decisions = look.after.runners[robot], look.steps.get(robot), look.decisions.get(robot, [])
    answers = {taken.node: _answer(taken) for taken in decisions[: answered or 0]}
    latest = [answers.pop(decisions[:answered][-1].node)] if answers else []
    next_up, calls, depth = None, [], 0
    if answered is not None and answered < len(decisions):
        node, _, place, depth, frames = decisions[answered]
        next_up, calls = node.condition.span, call_rows(memory(runner, place, frames))
    elif step:
        next_up, calls, depth = step.command.span, call_rows(memory(runner, step.place)), step.depth
    misses = list(takewhile(lambda miss: timeline.missed[miss] <= look.tick, timeline.missed))[-MOST_MISSES:]
    scene.misses = list(dict.fromkeys(map(_on_the_board, misses)))
    missed = list(dict.fromkeys(miss.command.span for miss in misses))
    return Snapshot(look.tick, scene, next_up, [*answers.values(), *latest], calls, depth, runner.finished, missed)


def _on_the_board(miss: Missed) -> Miss:
    return Miss(miss.field, miss.facing if COMMANDS[miss.command.name].needs == "front_free" else None)


def _answer(decision: Decision) -> Answer:
    node, holds = decision.node, decision.answer
    branch: Node | None = node.parts[0] if holds else node.otherwise if isinstance(node, Choice) else None
    label = Text("true") if holds else Text("false")
    return Answer(node.condition.span, holds, label, branch.span if branch else None, _sentence(node, holds))


def _sentence(node: Choice | Loop, holds: bool) -> Text:
    test = " ".join(node.condition.span.text.split())
    test = test if len(test) <= LONGEST_QUOTE else test[:LONGEST_QUOTE] + "…"
    if isinstance(node, Loop):
        if holds:
            return Text("`{test}` is true, so the loop goes round.", test=test)
        return Text("`{test}` is false, so the loop is over.", test=test)
    if node.otherwise:
        if holds:
            return Text("`{test}` is true, so the first branch follows.", test=test)
        return Text("`{test}` is false, so the second branch follows.", test=test)
    if holds:
        return Text("`{test}` is true, so the command follows.", test=test)
    return Text("`{test}` is false, so the command is left out.", test=test)
