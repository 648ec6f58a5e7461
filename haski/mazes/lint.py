"""All that there is to say about a map, which takes a flood fill too."""

from collections.abc import Iterator
from itertools import islice

from haski.mazes.paint import unreachable_items
from haski.messages import MOST_MESSAGES, Diagnostic, HaskiError, Source, Text, sentences, warning
from haski.world.reading import read_entries, read_plan


def lint_map(source: Source) -> tuple[Diagnostic, ...]:
    """Its errors or, if it has none, its warnings."""
    try:
        return tuple(islice(_warnings(source), MOST_MESSAGES))
    except HaskiError as problem:
        return problem.diagnostics


def _warnings(source: Source) -> Iterator[Diagnostic]:
    plan = read_plan(source)
    world = plan.world(plan.largest())
    yield from world.warnings
    if not world.robots:
        problem = Text("This map has no robot, so nothing can run on it.")
        yield warning("no-robot", source.name, problem, Text("Add one, such as `{code}`.", code="R(0,0,1)"))
    elif walled_off := set(unreachable_items(world)):
        counted = Text("I counted every `?` wall as present.") if plan.varies else None
        advice = sentences(Text("Take away a wall, or move the items."), counted)
        for entry in read_entries(source):
            if entry.kind == "items" and entry.highest[0] in walled_off:
                problem = Text("No robot can reach the items on field {field}.", field=entry.highest[0])
                yield warning("unreachable-items", entry.span, problem, advice)
