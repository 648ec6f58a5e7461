"""Changes of a condition, or of a part of one, wherever it stands."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from haski.advice import evidence
from haski.advice.changes.change import Change, Sites
from haski.advice.evidence import Evidence
from haski.advice.traces import Trace
from haski.language.nodes import combined, condition_with, named_conditions, within
from haski.language.program import Choice, Condition, Loop

Others = Iterator[tuple[str, float, Condition]]  # what may stand in a condition's place, with the kind and the cost


def changes(sites: Sites, others: Callable[[Sites, Condition], Others]) -> Iterator[Change]:
    bodies = (found.body for found in sites.program.definitions.values())
    named = [(body, sites.asking) for body in bodies if isinstance(body, Condition)]
    for whole, forms in named + [(form.condition, [form]) for form in sites.asking]:
        negated = [part.parts[0] for part in within(whole) if part.word == "Not"]
        for old in within(whole):
            for kind, cost, new in others(sites, old):
                if not (new.word == "Not" and any(old is part for part in negated)):
                    yield Change(kind, cost, old, new, partial(_answered_otherwise, sites, forms, old, new))


def near(sites: Sites, old: Condition) -> Others:
    is_named = old.word in sites.program.definitions  # then its own definition is the likelier place
    if old.word == "Not":
        yield "remove-not", 1, old.parts[0]
    else:
        yield "add-not", 1 + 0.1 * is_named, sites.stock.negated(old)
    if len(old.parts) > 1:
        kind, word = ("and-for-or", ":&") if old.word == ":|" else ("or-for-and", ":|")
        yield kind, 1, combined(old, word, old.parts)
        for left in range(len(old.parts)):
            rest = old.parts[:left] + old.parts[left + 1 :]
            yield "remove-question", 2.5, combined(old, old.word, rest) if rest[1:] else rest[0]
    elif not old.parts:
        for new, cost in sites.stock.conditions:
            if not new.parts and new.word != old.word and not _is_circle(sites, old, new):
                yield "other-sensor", 0.2 + cost + is_named, new._replace(span=old.span)


def far(sites: Sites, old: Condition) -> Others:
    inner = old.parts[0] if old.word == "Not" else old
    for new, cost in () if inner.parts else sites.stock.conditions:
        if (new.word == "Not") != (old.word == "Not") and not _is_circle(sites, old, new):
            yield "other-sensor", cost + 0.1 * (inner.word in sites.program.definitions), new


def extended(sites: Sites, old: Condition) -> Others:
    for (new, cost), word in product(sites.stock.conditions, (":&", ":|")):
        if not _is_circle(sites, old, new):
            yield "add-question", cost, combined(new, word, (old, new))


def _answered_otherwise(
    sites: Sites, forms: list[Choice | Loop], old: Condition, new: Condition, trace: Trace
) -> Evidence | None:
    named = named_conditions(sites.program, old, new)
    doubtful = [
        (form, form.condition.truths ^ condition_with(form.condition, old, new, named).truths) for form in forms
    ]
    return evidence.answered(old, doubtful, trace)


def _is_circle(sites: Sites, old: Condition, new: Condition) -> bool:
    """A named condition is put only where a command asks, so that none comes to name itself."""
    is_named = any(part.word in sites.program.definitions for part in within(new))
    return is_named and not any(old is part for form in sites.asking for part in within(form.condition))
