"""A verdict as plain text, for the terminal and for the reports that quote it."""

from collections.abc import Sequence
from itertools import zip_longest
from textwrap import wrap

from haski.drawing.text import world_text
from haski.messages import Plural, Text, joined, printable, render
from haski.messages.terminal import marked
from haski.tasks.demands import demands
from haski.tasks.task import Case, Outline, Task
from haski.tasks.verdict import Cause, EntryVerdict, Failure, Verdict
from haski.world.model import World

WIDTH = 80
START, GOAL = Text("Start"), Text("Goal")
_GAP = "    "


def verdict_text(task: Task, verdict: Verdict) -> str:
    """All but the verdict's own diagnostics, which are messages."""
    lines: list[object] = [heading_text(task), ""]
    for entry in verdict.entries:
        lines.append(f"{'[x]' if entry.passed else '[ ]'} {printable(entry.name)}: {entry.summary}")
    shown: list[Failure] = []
    for entry in verdict.entries:
        if entry.failure and entry.failure not in shown:
            shown.append(entry.failure)
            lines += ["", _failure_text(task, entry, entry.failure)]
    if not shown and any(entry.teachers_failure for entry in verdict.entries):
        lines += ["", Text("It goes wrong on a hidden world. Read the statement again: which cases does it allow?")]
    return _lines(*lines, "", _score(verdict))


def heading_text(task: Task) -> str:
    return _lines(printable(task.title), *demands(task))


def overview_text(task: Task, verdict: Verdict) -> str:
    """For a report that lists the entries itself."""
    return "\n\n".join([*map(render, verdict.diagnostics), _lines(*demands(task)), str(_score(verdict))])


def entry_text(task: Outline, entry: EntryVerdict) -> str:
    label = str(entry.summary)
    summary = f"{label[0].upper()}{label[1:]}."
    return f"{summary}\n\n{_failure_text(task, entry, entry.failure)}" if entry.failure else summary


def case_text(task: Outline, case: Case) -> str:
    """A start beside its goal, and the compared parts of the goal that a drawing cannot show."""
    goal = task.goal(case)
    return _lines(_side_by_side([(START, case.start), (GOAL, goal.shown)]), *goal.unseen(case.start))


def _score(verdict: Verdict) -> Text:
    return joined("\n", [verdict.conclusion, verdict.challenge])


def _failure_text(task: Outline, entry: EntryVerdict, failure: Failure) -> str:
    heading = Plural(
        "It goes wrong in `{entry}`:",
        "The smallest world of `{entry}` where it goes wrong:",
        count=entry.worlds,
        entry=printable(entry.name),
    )
    worlds = [(START, failure.start), (Text("Your program"), failure.left), (GOAL, task.goal(failure).shown)]
    reasons = [reason.problem if failure.outcome == "finished" else render(reason) for reason in failure.reasons]
    return _lines(
        heading, "", _side_by_side(worlds), *reasons, *(["", _cause_text(failure.cause)] if failure.cause else [])
    )


def _cause_text(cause: Cause) -> str:
    span = cause.span
    heading = Text("Why? Look at line {line} of `{file}`:", line=span.line, file=printable(span.source.name))
    return _lines(
        heading, *marked(span), *wrap(printable(str(cause.text)), WIDTH, initial_indent="  ", subsequent_indent="  ")
    )


def _side_by_side(worlds: Sequence[tuple[Text, World]]) -> str:
    """Captioned worlds, as many to a row as fit."""
    blocks = [_lines(caption, world_text(world), *_beneath(world)).split("\n") for caption, world in worlds]
    width = max(len(line) for block in blocks for line in block)
    across = max(1, (WIDTH + len(_GAP)) // (width + len(_GAP)))
    rows = [zip_longest(*blocks[first : first + across], fillvalue="") for first in range(0, len(blocks), across)]
    return "\n".join(_GAP.join(part.ljust(width) for part in line).rstrip() for row in rows for line in row)


def _beneath(world: World) -> list[Text]:
    """In a drawing, a robot covers the items of its field."""
    heaps = [world.items[field] for field in sorted({robot.field for robot in world.robots} & world.items.keys())]
    if len(world.robots) == 1:
        return [Text("{items:,} under the robot", items=items) for items in heaps]
    return [Text("{items:,} under a robot", items=items) for items in heaps]


def _lines(*lines: object) -> str:
    return "\n".join(map(str, lines))
