"""A verdict as plain text, for the terminal and for the reports that quote it."""

from collections.abc import Sequence
from itertools import zip_longest
from textwrap import wrap

from haski.drawing.text import Area, area_around, world_text
from haski.messages import Plural, Text, joined, printable, render
from haski.messages.terminal import marked
from haski.tasks.demands import demands
from haski.tasks.differences import MOST_TOLD
from haski.tasks.task import Case, Outline, Task
from haski.tasks.verdict import Cause, EntryVerdict, Failure, Verdict
from haski.world.model import World
from haski.world.scene import Scene

WIDTH = 80
START, GOAL = Text("Start"), Text("Goal")
_LARGEST = 30, 26  # rows and columns that are printed whole. That many columns fill the width
_PART = 9, 7  # of a larger world. Three of these fit side by side
_GAP = "    "


def verdict_text(task: Task, verdict: Verdict) -> str:
    """All but the verdict's own diagnostics, which are messages."""
    lines: list[object] = [heading_text(task), ""]
    for entry in verdict.entries:
        lines.append(f"{'[x]' if entry.passed else '[ ]'} {printable(str(entry.label))}: {entry.summary}")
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
    summary = "\n\n".join([f"{label[0].upper()}{label[1:]}.", *map(render, entry.broken)])
    return f"{summary}\n\n{_failure_text(task, entry, entry.failure)}" if entry.failure else summary


def case_text(task: Outline, case: Case) -> str:
    """A start beside its goal, and the compared parts of the goal that a drawing cannot show."""
    goal = task.goal(case)
    changed = [field for difference in goal.differences(case.start)[:MOST_TOLD] for field in difference.fields]
    scenes = [(START, Scene(case.start)), (GOAL, goal.picture)]
    return _lines(_side_by_side(scenes, changed), *goal.unseen(case.start))


def _score(verdict: Verdict) -> Text:
    return joined("\n", [verdict.conclusion, verdict.challenge])


def _failure_text(task: Outline, entry: EntryVerdict, failure: Failure) -> str:
    heading = Plural(
        "It goes wrong in `{entry}`:",
        "The smallest world of `{entry}` where it goes wrong:",
        count=entry.worlds,
        entry=printable(str(entry.label)),
    )
    goal = task.goal(failure)
    left = Scene(failure.left, to_visit=goal.left_out(failure.visited))
    worlds = _side_by_side(
        [(START, Scene(failure.start)), (Text("Your program"), left), (GOAL, goal.picture)], failure.fields
    )
    nearest = [Text("More than one end is right here. This goal is the nearest.")] * bool(goal.others)
    reasons = [reason.problem if failure.outcome == "finished" else render(reason) for reason in failure.reasons]
    return _lines(heading, "", worlds, *nearest, *reasons, *(["", _cause_text(failure.cause)] if failure.cause else []))


def _cause_text(cause: Cause) -> str:
    span = cause.span
    heading = Text("Why? Look at line {line} of `{file}`:", line=span.line, file=printable(span.source.name))
    return _lines(
        heading, *marked(span), *wrap(printable(str(cause.text)), WIDTH, initial_indent="  ", subsequent_indent="  ")
    )


def _side_by_side(scenes: Sequence[tuple[Text, Scene]], fields: Sequence[int]) -> str:
    """Captioned worlds, as many to a row as fit. Of a large one, the part around these fields or the robots."""
    world, area, notes = scenes[0][1].world, None, list[Text]()
    if world.height > _LARGEST[0] or world.width > _LARGEST[1]:
        robots = [robot.field for _, scene in (*scenes[1:], scenes[0]) for robot in scene.world.robots]
        area = area_around(world, fields or robots, *(_PART if world.height > _PART[0] else (_PART[0], _LARGEST[1])))
        notes.append(
            Text(
                "This is a part of a world of {width} by {height} fields, from field {first} to field {last}.",
                width=world.width,
                height=world.height,
                first=world.field_at(area[0][0], area[1][0]),
                last=world.field_at(area[0][-1], area[1][-1]),
            )
        )
    if any(any(scene.to_visit) for _, scene in scenes):
        several = Text("An o marks a field that is to be visited, and o2 one that is just robot 2's.")
        notes.append(several if world.robots[1:] else Text("An o marks a field that is to be visited."))
    blocks = [_lines(caption, _drawn(scene, area), *_beneath(scene.world)).split("\n") for caption, scene in scenes]
    width = max(len(line) for block in blocks for line in block)
    across = max(1, (WIDTH + len(_GAP)) // (width + len(_GAP)))
    rows = [zip_longest(*blocks[first : first + across], fillvalue="") for first in range(0, len(blocks), across)]
    return _lines(*(_GAP.join(part.ljust(width) for part in line).rstrip() for row in rows for line in row), *notes)


def _drawn(scene: Scene, area: Area | None) -> str:
    marks: dict[int, str] = {}
    for number, fields in enumerate(scene.to_visit, 1):
        own = f"o{number}" if 1 < len(scene.to_visit) < 10 else "o"
        marks |= {field: "o" if field in marks else own for field in fields}
    return world_text(scene.world, marks, area)


def _beneath(world: World) -> list[Text]:
    """In a drawing, a robot covers the items of its field."""
    heaps = [world.items[field] for field in sorted({robot.field for robot in world.robots} & world.items.keys())]
    if len(world.robots) == 1:
        return [Text("{items:,} under the robot", items=items) for items in heaps]
    return [Text("{items:,} under a robot", items=items) for items in heaps]


def _lines(*lines: object) -> str:
    return "\n".join(map(str, lines))
