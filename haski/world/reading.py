"""From the text of a map to a world."""

from dataclasses import replace
from itertools import islice

from haski.messages import MOST_MESSAGES, Source, warnings_or_raise
from haski.world import checks
from haski.world.chance import Chance
from haski.world.entries import Entry, entries_from
from haski.world.model import World
from haski.world.plan import Plan
from haski.world.tokens import without_comments


def read_world(source: Source, seed: int = 0) -> World:
    """The map's world. Where ranges and optional entries allow many, the seed picks one."""
    plan = read_plan(source)
    return plan.world(plan.draw(Chance(seed)))


def read_plan(source: Source) -> Plan:
    entries = read_entries(source)
    empty = checks.empty_world(entries)
    warnings_or_raise(islice(checks.errors(entries, empty), MOST_MESSAGES))
    assert empty, "an improper size is an error"
    warnings = tuple(islice(checks.warnings(entries, empty), MOST_MESSAGES))
    return Plan(replace(empty, name=source.name, warnings=warnings), entries)


def read_entries(source: Source) -> list[Entry]:
    """The entries in the order of the text. If all are well formed, it is not checked whether they fit the world."""
    code = without_comments(source.text)
    entries, stop = entries_from(0, code, source)
    if stop is not None:
        from haski.world.mistakes.recovering import all_errors

        warnings_or_raise(all_errors(source, code, entries, stop))
    return entries
