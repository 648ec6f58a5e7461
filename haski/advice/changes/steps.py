"""Changes of the steps of a block: one more, one less, another, or another order."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from haski.advice import evidence
from haski.advice.changes.change import Change, Sites
from haski.advice.changes.stock import Costed
from haski.language.nodes import block, steps_of, turns, walk
from haski.language.program import Command, Loop, Node, Repeat


def moves(old: Node, distance: int) -> Iterator[Change]:
    steps = steps_of(old)
    for first in range(len(steps) - distance):
        last = first + distance
        moved = steps[first : last + 1]
        orders = {moved[1:] + moved[:1]: moved[1], moved[-1:] + moved[:-1]: moved[-1]}
        orders.setdefault((moved[-1], *moved[1:-1], moved[0]), moved[-1])
        for order, sooner in orders.items():
            if moved[0].span.text != sooner.span.text:
                look = partial(evidence.came_first, moved[0], sooner)
                yield Change("reorder", 1.5, old, block(old, steps[:first] + order + steps[last + 1 :]), look)


def removals(sites: Sites, old: Node) -> Iterator[Change]:
    steps = steps_of(old)
    for at, step in enumerate(steps):
        if any(step.span.text == following.span.text for following in steps[at + 1 : at + 2]):
            continue  # to leave out the next one is the same
        is_repeated = at and step.span.text == steps[at - 1].span.text
        rest = steps[:at] + steps[at + 1 :] or [sites.stock.idle]
        cost = 1.2 if is_repeated else 2.2 if steps[1:] else 3
        yield Change(f"remove:{_sort_of(step)}", cost, old, block(old, rest), partial(evidence.performed, step))
        if is_repeated and steps[2:]:  # a left turn for a right one is two too many
            rest = steps[: at - 1] + steps[at + 1 :]
            look = partial(evidence.performed, steps[at - 1])
            yield Change(f"remove:{_sort_of(step)}", 2.3, old, block(old, rest), look)


def replacements(sites: Sites, old: Node) -> Iterator[Change]:
    steps = steps_of(old)
    for (at, step), (new, cost) in product(enumerate(steps), sites.stock.steps):
        if (turns(step) or not step.parts) and getattr(new, "name", "") != getattr(step, "name", None):
            changed = block(old, [*steps[:at], new, *steps[at + 1 :]])
            yield Change(f"replace:{_sort_of(step)}", cost - 1, old, changed, partial(evidence.performed, step))


def insertions(sites: Sites, old: Node, stock: Costed[Node], only_last: bool = False) -> Iterator[Change]:
    steps = steps_of(old)
    for at in range(len(steps) * only_last, len(steps) + 1):
        before, following = steps[at - 1] if at else None, steps[at] if at < len(steps) else None
        if before:
            moments = sites.trace.ends[before]
            look = partial(evidence.ended, before, following or evidence.end_of(sites.blocks[old]))
        else:
            moments, look = sites.trace.starts[steps[0]], partial(evidence.began, steps[0])
        for new, cost in stock if moments else ():
            name = getattr(new, "name", "")
            if name != getattr(following, "name", None) and sites.stock.can_matter(new, moments):
                cost += _misfit(before, following, name) + _spoils_turn(sites, old, new)
                yield Change(f"add:{_sort_of(new)}", cost, old, block(old, [*steps[:at], new, *steps[at:]]), look)


def _spoils_turn(sites: Sites, old: Node, new: Node) -> float:
    """A definition such as `turn_left` may lack a turn, but hardly anything else."""
    so_far = turns(old) if isinstance(sites.blocks[old], str) else None
    return 0.5 if so_far and (so_far > 2 or not turns(new)) else 0


def _sort_of(step: Node) -> str:
    """The same for all students, whatever they call it."""
    return step.name if isinstance(step, Command) else "step"


def _misfit(before: Node | None, following: Node | None, name: str) -> float:
    """Of several places where a step would do, students mostly forgot it at an end, or beside a loop."""
    if name == getattr(before, "name", None):
        return -0.3
    loops = [step for step in (before, following) if isinstance(step, Loop | Repeat)]
    if any(getattr(node, "name", None) == name for loop in loops for node in walk(loop.body)):
        return -0.2
    return 0.2 if not before else 0
