"""What a task demands of a program: its `forbid` and `require`, and all its demands in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from haski.diagnostics import Diagnostic, Span, counted, error, in_a_row
from haski.language.program import Program
from haski.language.usage import usage_of
from haski.tasks.task import RECURSION, Outline, Task
from haski.world.model import World

_COMPARED = {
    "items": "the items on the fields",
    "field": "where {robot} stands",
    "facing": "which way {robot} faces",
    "carrying": "what {robot} carries",
}
_RECURSION_IS = "Recursion is a definition that calls itself, directly or through others."


def broken_rules(task: Outline, programs: Sequence[Program]) -> Iterator[Diagnostic]:
    """Judged on what `main` can reach. Of several programs, one that uses a required word is enough."""
    if not (task.forbid or task.require):
        return
    uses = [_uses(program) for program in programs]
    for word in task.forbid:
        for used in uses:
            if word in used:
                hint = _RECURSION_IS if word == RECURSION else "Find a way without it."
                yield error(used[word], f"This task does not allow {_named(word)}.", hint)
    for word in task.require:
        if not any(word in used for used in uses):
            is_there = any(word in found.words for program in programs for found in program.definitions.values())
            hint = "Only what `main` can reach counts." if is_there or word == RECURSION else "Find a way with it."
            hint = f"{_RECURSION_IS} " * (word == RECURSION) + hint
            yield error(programs[0].source.name, f"This task must be solved with {_named(word)}.", hint)


def demands(task: Task) -> list[str]:
    """Sentences that tell a student what is compared, and what else counts."""
    several = any(len(case.start.robots) > 1 for entry in task.entries for case in entry.cases)
    parts = [_COMPARED[part].format(robot="each robot" if several else "the robot") for part in task.compare]
    sentences = [f"What counts at the end: {in_a_row(parts)}."]
    if task.require:
        sentences.append(f"You must use {in_a_row([*map(_named, task.require)])}.")
    if task.forbid:
        sentences.append(f"You may not use {in_a_row([*map(_named, task.forbid)], 'or')}.")
    if task.strict:
        sentences.append("A miss, such as walking into a wall, is a crash.")
    if task.max_ticks < 1000:  # a limit that a right program might meet
        sentences.append(f"A run may take {counted(task.max_ticks, 'tick')} at most.")
    return sentences


def goal_to_show(task: Outline, goal: World) -> World:
    """The goal without the robots or the items if their places are not compared, lest students aim at those."""
    return replace(
        goal,
        items=goal.items if "items" in task.compare else {},
        robots=goal.robots if "field" in task.compare else (),
    )


def _uses(program: Program) -> dict[str, Span]:
    words, recursion = usage_of(program)
    words.pop(RECURSION, None)  # just the name of a definition
    return words | ({RECURSION: recursion} if recursion else {})


def _named(word: str) -> str:
    return word if word == RECURSION else f"`{word}`"
