"""Changes of loops and choices: another form or count, brackets elsewhere, and forms that were missing."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from haski.advice import evidence
from haski.advice.changes.change import Change, Probe, Sites
from haski.language.nodes import Form, block, steps_of, turns, walk, with_parts
from haski.language.program import Call, Choice, Loop, Node, Repeat
from haski.language.readings import ALWAYS
from haski.world.model import FACINGS

_FARTHEST = 4  # steps that a bracket is moved by


def other_forms(sites: Sites, form: Form) -> Iterator[Change]:
    span = form.span
    if isinstance(form, Repeat):
        yield from _other_counts(form)
        for condition, cost in () if turns(form) else sites.stock.conditions:
            look = partial(evidence.counted_blindly, form, condition)
            yield Change("repeat-to-while", 0.45 + cost, form, Loop(span, condition, form.body, True), look)
    elif isinstance(form, Loop):
        other = Loop(span, form.condition, form.body, not form.tests_first)
        if form.tests_first:
            yield Change("while-to-dowhile", 2.5, form, other, partial(evidence.never_began, form))
            choice = Choice(span, form.condition, form.body)
            yield Change("while-to-ifthen", 2, form, choice, partial(evidence.went_round_again, form))
        else:
            yield Change("dowhile-to-while", 1.5, form, other, partial(evidence.acted_first, form))
    elif form.otherwise:
        look = partial(evidence.answered, form.then, [(form, ALWAYS)])
        yield Change("swap-branches", 1.5, form, Choice(span, form.condition, form.otherwise, form.then), look)
    else:
        loop = Loop(span, form.condition, form.then, tests_first=True)
        yield Change("ifthen-to-while", 1, form, loop, partial(evidence.asked_once, form))


def other_branches(sites: Sites, form: Form) -> Iterator[Change]:
    if isinstance(form, Choice) and not form.otherwise:
        look = _skipped(form)
        yield Change("remove-question", 2, form, form.then, look)
        for step, cost in sites.stock.steps:
            yield Change("add-branch", 1 + cost, form, Choice(form.span, form.condition, form.then, step), look)


def brackets(sites: Sites, old: Node) -> Iterator[Change]:
    steps = steps_of(old)
    for at, form in enumerate(steps):
        if not (isinstance(form, Form) and sites.trace.starts[form]):
            continue
        *others, last = form.parts
        before, inside, after = steps[:at], steps_of(last), steps[at + 1 :]
        for count in range(1, len(after) + 1):
            if count <= _FARTHEST or count == len(after):
                wider = with_parts(form, [*others, block(last, inside + after[:count])])
                look = partial(evidence.left_out, form, last, after[0])
                yield Change("cover-more", 1, old, block(old, [*before, wider, *after[count:]]), look)
        for kept in range(max(1, len(inside) - _FARTHEST), len(inside)):
            narrower = with_parts(form, [*others, block(last, inside[:kept])])
            look = partial(evidence.covered, form, inside[kept])
            yield Change("cover-less", 1.5, old, block(old, [*before, narrower, *inside[kept:], *after]), look)
        if inside[1:] and not others:
            narrower = with_parts(form, [block(last, inside[1:])])
            look = partial(evidence.covered, form, inside[0])
            yield Change("cover-less", 2.5, old, block(old, [*before, inside[0], narrower, *after]), look)
        if before and not others:
            wider = with_parts(form, [block(last, before[-1:] + inside)])
            look = partial(evidence.came_first, before[-1], form)
            yield Change("cover-more", 2.5, old, block(old, [*before[:-1], wider, *after]), look)
        if isinstance(form, Choice) and not others and after:
            second = after[0].then if isinstance(after[0], Choice) and not after[0].otherwise else None
            for branch in filter(None, (second, after[0])):
                both = Choice(form.span, form.condition, form.then, branch)
                look = partial(evidence.went_on_after, form, after[0])
                yield Change("ifthen-to-ifthenelse", 2, old, block(old, [*before, both, *after[1:]]), look)


def guards(sites: Sites, old: Node) -> Iterator[Change]:
    steps = steps_of(old)
    stretches = {(at, end) for at in range(len(steps)) for end in (at + 1, len(steps))}
    for (at, end), (condition, cost) in product(sorted(stretches), sites.stock.conditions):
        first, inside = steps[at], block(steps[at], steps[at:end])
        cost += 0.1 * (0 < at < end - 1)
        nowhere = first.span.before
        choice, loop = Choice(nowhere, condition, inside), Loop(nowhere, condition, inside, tests_first=True)
        look = partial(evidence.unasked, first, condition)
        yield Change("add-ifthen", cost, old, block(old, [*steps[:at], choice, *steps[end:]]), look)
        look = partial(evidence.done_once, first, steps[end - 1], condition)
        yield Change("add-while", cost + 0.3, old, block(old, [*steps[:at], loop, *steps[end:]]), look)


def base_cases(sites: Sites, old: Node) -> Iterator[Change]:
    """A recursion that never asks, or that does nothing where it stops."""
    if not any(isinstance(node, Call) and node.name in sites.stock.recursive for node in walk(old)):
        return
    nowhere, steps = old.span.before, steps_of(old)
    for at, (condition, cost) in product(range(1, len(steps)), sites.stock.conditions):
        apart = Choice(nowhere, condition, block(steps[0], steps[:at]), block(steps[at], steps[at:]))
        yield Change("add-base-case", cost - 0.3, old, apart, partial(evidence.unasked, steps[0], condition))
    for ending, cost in sites.stock.endings + sites.stock.pairs:
        for condition, more in sites.stock.conditions if old in sites.bodies else ():
            look = partial(evidence.unasked, steps[0], condition)
            yield Change("add-base-case", cost + more - 2, old, Choice(nowhere, condition, old, ending), look)
        for choice in steps:
            if isinstance(choice, Choice) and not choice.otherwise:
                both = Choice(choice.span, choice.condition, choice.then, ending)
                yield Change("add-base-case", cost - 2, choice, both, _skipped(choice))


def _other_counts(repeat: Repeat) -> Iterator[Change]:
    old = repeat.times
    for times in sorted({*range(old - 3, old + 4), 2 * old, old // 2} - {old}):
        if times < 1 or (turns(repeat) and times > len(FACINGS)):
            continue
        cost, new = 1 if abs(times - old) == 1 else 2.5, Repeat(repeat.span, times, repeat.body, repeat.times_span)
        if times < old:
            yield Change("fewer-rounds", cost, repeat, new, partial(evidence.counted_on, repeat, times))
        else:
            yield Change("more-rounds", cost, repeat, new, partial(evidence.counted_short, repeat))


def _skipped(choice: Choice) -> Probe:
    return partial(evidence.answered, choice.condition, [(choice, ALWAYS ^ choice.condition.truths)])
