"""A verdict as plain text, for the terminal and for the reports that quote it."""

from collections.abc import Sequence
from itertools import zip_longest

from haski.diagnostics import counted, printable, render
from haski.drawing.text import world_text
from haski.tasks.rules import demands, goal_to_show
from haski.tasks.task import Case, Outline, Task
from haski.tasks.verdict import EntryVerdict, Failure, Verdict
from haski.world.model import FACING_NAMES, World

WIDTH = 80
_GAP = "    "


def verdict_text(task: Task, verdict: Verdict) -> str:
    """All but the verdict's own diagnostics, which are messages."""
    lines = [printable(task.title), *demands(task), ""]
    for entry in verdict.entries:
        lines.append(f"{'[x]' if entry.passed else '[ ]'} {printable(entry.name)}: {entry.summary}")
    shown: list[Failure] = []
    for entry in verdict.entries:
        if entry.failure and entry.failure not in shown:
            shown.append(entry.failure)
            lines += ["", _failure_text(task, entry, entry.failure)]
    if not shown and any(entry.teachers_failure for entry in verdict.entries):
        lines += ["", "It goes wrong on a hidden world. Read the statement again: which cases does it allow?"]
    return "\n".join([*lines, "", _score_text(verdict)])


def overview_text(task: Task, verdict: Verdict) -> str:
    """For a report that lists the entries itself."""
    return "\n\n".join([*map(render, verdict.diagnostics), "\n".join(demands(task)), _score_text(verdict)])


def _score_text(verdict: Verdict) -> str:
    points = f"{verdict.score} of {verdict.points} point{'s' * (verdict.points != 1)}"
    return f"{'Passed' if verdict.passed else 'Not passed yet'}: {points}."


def entry_text(task: Outline, entry: EntryVerdict) -> str:
    summary = f"{entry.summary[0].upper()}{entry.summary[1:]}."
    return f"{summary}\n\n{_failure_text(task, entry, entry.failure)}" if entry.failure else summary


def case_text(task: Outline, case: Case) -> str:
    """A start beside its goal, and the compared parts of the goal that a drawing cannot show."""
    lines = [side_by_side([("Start", case.start), ("Goal", goal_to_show(task, case.goal))])]
    for number, (robot, goal) in enumerate(zip(case.start.robots, case.goal.robots, strict=True), 1):
        facts = []
        if "carrying" in task.compare and (robot.carrying or goal.carrying):
            facts.append(f"carries {counted(robot.carrying, 'item')} at the start and {goal.carrying:,} at the end")
        if "facing" in task.compare and "field" not in task.compare:
            facts.append(f"ends facing {FACING_NAMES[goal.facing]}")
        if facts:
            lines.append(f"{'The robot' if len(case.goal.robots) == 1 else f'Robot {number}'} {', and '.join(facts)}.")
    return "\n".join(lines)


def side_by_side(worlds: Sequence[tuple[str, World]]) -> str:
    """Captioned worlds, as many to a row as fit."""
    blocks = [[caption, *world_text(world).split("\n"), *_beneath(world)] for caption, world in worlds]
    width = max(len(line) for block in blocks for line in block)
    across = max(1, (WIDTH + len(_GAP)) // (width + len(_GAP)))
    rows = [zip_longest(*blocks[first : first + across], fillvalue="") for first in range(0, len(blocks), across)]
    return "\n".join(_GAP.join(part.ljust(width) for part in line).rstrip() for row in rows for line in row)


def _beneath(world: World) -> list[str]:
    """In a drawing, a robot covers the items of its field."""
    covered = sorted({robot.field for robot in world.robots} & world.items.keys())
    return [f"{world.items[field]:,} under {'the' if len(world.robots) == 1 else 'a'} robot" for field in covered]


def _failure_text(task: Outline, entry: EntryVerdict, failure: Failure) -> str:
    name = printable(entry.name)
    heading = (
        f"It goes wrong in `{name}`:" if entry.worlds == 1 else f"The smallest world of `{name}` where it goes wrong:"
    )
    worlds = [("Start", failure.start), ("Your program", failure.left), ("Goal", goal_to_show(task, failure.goal))]
    reasons = [*failure.differences, *map(render, failure.diagnostics)]
    return "\n".join([heading, "", side_by_side(worlds), *reasons])
