"""From the text of a map to a world."""

from dataclasses import replace
from itertools import islice

from haski.diagnostics import MOST_MESSAGES, Source, warnings_or_raise
from haski.world import checks
from haski.world.chance import Chance
from haski.world.entries import scan
from haski.world.model import World
from haski.world.plan import Plan


def read_world(source: Source, seed: int = 0) -> World:
    """The map's world. Where ranges and optional entries allow many, the seed picks one."""
    plan = read_plan(source)
    return plan.world(plan.draw(Chance(seed)))


def read_plan(source: Source) -> Plan:
    entries, mistakes, size_is_known = scan(source)
    empty = checks.empty_world(entries) if size_is_known else None
    warnings_or_raise([*mistakes, *islice(checks.errors(entries, empty), MOST_MESSAGES)])
    assert empty, "a size that is unknown or improper is an error"
    warnings = tuple(islice(checks.warnings(entries, empty), MOST_MESSAGES))
    return Plan(replace(empty, name=source.name, warnings=warnings), entries)
