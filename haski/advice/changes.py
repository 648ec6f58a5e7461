"""The small changes that might mend a program, each with how unlikely it is and the evidence that it needs."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from haski.advice import evidence
from haski.advice.evidence import Evidence
from haski.advice.nodes import (
    Form,
    block,
    combined,
    condition_with,
    named_conditions,
    steps_of,
    turns,
    walk,
    with_condition,
    with_node,
    with_parts,
    within,
)
from haski.advice.stock import Costed, Stock
from haski.advice.traces import Trace
from haski.language.program import Call, Choice, Command, Condition, Loop, Node, Program, Repeat, Sequence
from haski.language.readings import ALWAYS

Look = Callable[[Trace], Evidence | None]
_FARTHEST = 4  # steps that a bracket or a step is moved by


class Change(NamedTuple):
    kind: str
    cost: float  # the likeliest is tried first
    old: Node | Condition
    new: Node | Condition
    look: Look  # for the moment at which it would first make a difference

    def made_to(self, program: Program) -> Program:
        if isinstance(self.old, Node) and isinstance(self.new, Node):
            return with_node(program, self.old, self.new)
        assert isinstance(self.old, Condition) and isinstance(self.new, Condition)
        return with_condition(program, self.old, self.new)


class Changes:
    """Of one program, at the places that its failing run came to."""

    def __init__(self, program: Program, stock: Stock, trace: Trace) -> None:
        self._program, self._stock, self._trace = program, stock, trace
        nodes = [node for body in program.bodies.values() for node in walk(body)]
        self._forms = [node for node in nodes if isinstance(node, Form) and trace.starts[node]]
        self._asking = [form for form in self._forms if not isinstance(form, Repeat)]
        # `Repeat 3 turn_right` is one step to a student, who forgets nothing inside it.
        holders = [node for node in nodes if not (isinstance(node, Repeat) and turns(node))]
        blocks: dict[Node, Node | str] = {body: name for name, body in program.bodies.items()}
        blocks |= {
            part: node
            for node in holders
            for part in node.parts
            if isinstance(node, Form) or isinstance(part, Sequence)
        }
        self._blocks = {steps: holder for steps, holder in blocks.items() if trace.starts[steps]}

    def rounds(self) -> list[Iterator[Change]]:
        """Slips first, then what is forgotten, then what needs a new question. Most searches end in the first."""
        return [self._slips(), self._steps(), self._questions(), self._larger(), self._last_resorts()]

    def _slips(self) -> Iterator[Change]:
        for form in self._forms:
            yield from self._of_form(form)
        yield from self._of_conditions(self._near)
        for old in self._blocks:
            yield from self._brackets(old)
            yield from self._moves(old, 1)
            yield from self._removals(old)
            yield from self._insertions(old, self._stock.steps)

    def _steps(self) -> Iterator[Change]:
        yield from self._of_conditions(self._far)
        for old in self._blocks:
            yield from self._replacements(old)
            for distance in range(2, _FARTHEST):
                yield from self._moves(old, distance)
            yield from self._insertions(old, self._stock.phrases)
        for form in self._forms:
            yield from self._of_ifthen(form)

    def _questions(self) -> Iterator[Change]:
        for old in self._blocks:
            yield from self._guards(old)

    def _larger(self) -> Iterator[Change]:
        yield from self._of_conditions(self._extended)
        for old in self._blocks:
            yield from self._base_cases(old)
        for body in filter(self._blocks.__contains__, self._program.bodies.values()):
            yield from self._insertions(body, self._stock.pairs, only_last=True)

    def _last_resorts(self) -> Iterator[Change]:
        for body in filter(self._blocks.__contains__, self._program.bodies.values()):
            yield from self._insertions(body, self._stock.guarded, only_last=True)

    def _of_form(self, form: Form) -> Iterator[Change]:
        span = form.span
        if isinstance(form, Repeat):
            for times in {form.times + by for by in (-3, -2, -1, 1, 2, 3)} | {2 * form.times, form.times // 2}:
                look = (
                    partial(evidence.counted_on, form, times)
                    if times < form.times
                    else partial(evidence.counted_short, form)
                )
                cost, kind = (
                    1 if abs(times - form.times) == 1 else 2.5,
                    "more-rounds" if times > form.times else "fewer-rounds",
                )
                if 0 < times <= (4 if turns(form) else times):
                    yield Change(kind, cost, form, Repeat(span, times, form.body, form.times_span), look)
            for condition, cost in () if turns(form) else self._stock.conditions:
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

    def _of_ifthen(self, form: Form) -> Iterator[Change]:
        if isinstance(form, Choice) and not form.otherwise:
            look = self._skipped(form)
            yield Change("remove-question", 2, form, form.then, look)
            for step, cost in self._stock.steps:
                yield Change("add-branch", 1 + cost, form, Choice(form.span, form.condition, form.then, step), look)

    def _skipped(self, choice: Choice) -> Look:
        return partial(evidence.answered, choice.condition, [(choice, ALWAYS ^ choice.condition.truths)])

    def _of_conditions(self, others: Callable[[Condition], Iterator[tuple[str, float, Condition]]]) -> Iterator[Change]:
        named = [found.body for found in self._program.definitions.values() if isinstance(found.body, Condition)]
        for whole, forms in [(body, self._asking) for body in named] + [
            (each.condition, [each]) for each in self._asking
        ]:
            negated = [part.parts[0] for part in within(whole) if part.word == "Not"]
            for old in within(whole):
                for kind, cost, new in others(old):
                    if not (new.word == "Not" and any(old is part for part in negated)):
                        yield Change(kind, cost, old, new, partial(self._answered_otherwise, forms, old, new))

    def _answered_otherwise(
        self, forms: list[Choice | Loop], old: Condition, new: Condition, trace: Trace
    ) -> Evidence | None:
        named = named_conditions(self._program, old, new)
        doubtful = [
            (form, form.condition.truths ^ condition_with(form.condition, old, new, named).truths) for form in forms
        ]
        return evidence.answered(old, doubtful, trace)

    def _near(self, old: Condition) -> Iterator[tuple[str, float, Condition]]:
        is_named = old.word in self._program.definitions  # then its own definition is the likelier place
        if old.word == "Not":
            yield "remove-not", 1, old.parts[0]
        else:
            yield "add-not", 1 + 0.1 * is_named, self._stock.negated(old)
        if len(old.parts) > 1:
            yield (
                "and-for-or" if old.word == ":|" else "or-for-and",
                1,
                combined(old, ":&" if old.word == ":|" else ":|", old.parts),
            )
            for left in range(len(old.parts)):
                rest = old.parts[:left] + old.parts[left + 1 :]
                yield "remove-question", 2.5, combined(old, old.word, rest) if rest[1:] else rest[0]
        elif not old.parts:
            for new, cost in self._stock.conditions:
                if not new.parts and new.word != old.word and not self._is_circle(old, new):
                    yield "other-sensor", 0.2 + cost + is_named, new._replace(span=old.span)

    def _far(self, old: Condition) -> Iterator[tuple[str, float, Condition]]:
        inner = old.parts[0] if old.word == "Not" else old
        for new, cost in () if inner.parts else self._stock.conditions:
            if (new.word == "Not") != (old.word == "Not") and not self._is_circle(old, new):
                yield "other-sensor", cost + 0.1 * (inner.word in self._program.definitions), new

    def _extended(self, old: Condition) -> Iterator[tuple[str, float, Condition]]:
        for (new, cost), word in product(self._stock.conditions, (":&", ":|")):
            if not self._is_circle(old, new):
                yield "add-question", cost, combined(new, word, (old, new))

    def _is_circle(self, old: Condition, new: Condition) -> bool:
        """A named condition is put only where a command asks, so that none comes to name itself."""
        is_named = any(part.word in self._program.definitions for part in within(new))
        return is_named and not any(old is part for form in self._asking for part in within(form.condition))

    def _brackets(self, old: Node) -> Iterator[Change]:
        steps = steps_of(old)
        for at, form in enumerate(steps):
            if not (isinstance(form, Form) and self._trace.starts[form]):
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

    def _moves(self, old: Node, distance: int) -> Iterator[Change]:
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

    def _removals(self, old: Node) -> Iterator[Change]:
        steps = steps_of(old)
        for at, step in enumerate(steps):
            if any(step.span.text == following.span.text for following in steps[at + 1 : at + 2]):
                continue  # to leave out the next one is the same
            is_repeated = at and step.span.text == steps[at - 1].span.text
            rest = steps[:at] + steps[at + 1 :] or [self._stock.idle]
            cost = 1.2 if is_repeated else 2.2 if steps[1:] else 3
            yield Change(f"remove:{_sort_of(step)}", cost, old, block(old, rest), partial(evidence.performed, step))
            if is_repeated and steps[2:]:  # a left turn for a right one is two too many
                rest = steps[: at - 1] + steps[at + 1 :]
                look = partial(evidence.performed, steps[at - 1])
                yield Change(f"remove:{_sort_of(step)}", 2.3, old, block(old, rest), look)

    def _replacements(self, old: Node) -> Iterator[Change]:
        steps = steps_of(old)
        for (at, step), (new, cost) in product(enumerate(steps), self._stock.steps):
            is_turn = turns(step)
            if (is_turn or not step.parts) and getattr(new, "name", "") != getattr(step, "name", None):
                changed = block(old, [*steps[:at], new, *steps[at + 1 :]])
                yield Change(f"replace:{_sort_of(step)}", cost - 1, old, changed, partial(evidence.performed, step))

    def _insertions(self, old: Node, stock: Costed[Node], only_last: bool = False) -> Iterator[Change]:
        steps = steps_of(old)
        for at in range(len(steps) * only_last, len(steps) + 1):
            before, following = steps[at - 1] if at else None, steps[at] if at < len(steps) else None
            moments = self._trace.ends[before] if before else self._trace.starts[steps[0]]
            look = (
                partial(evidence.ended, before, following or evidence.end_of(self._blocks[old]))
                if before
                else partial(evidence.began, steps[0])
            )
            for new, cost in stock if moments else ():
                name = getattr(new, "name", "")
                if name != getattr(following, "name", None) and self._stock.can_matter(new, moments):
                    cost += _misfit(before, following, name) + self._spoils_turn(old, new)
                    yield Change(f"add:{_sort_of(new)}", cost, old, block(old, [*steps[:at], new, *steps[at:]]), look)

    def _spoils_turn(self, old: Node, new: Node) -> float:
        """A definition such as `turn_left` may lack a turn, but hardly anything else."""
        so_far = turns(old) if isinstance(self._blocks[old], str) else None
        return 0.5 if so_far and (so_far > 2 or not turns(new)) else 0

    def _guards(self, old: Node) -> Iterator[Change]:
        steps = steps_of(old)
        stretches = {(at, end) for at in range(len(steps)) for end in (at + 1, len(steps))}
        for (at, end), (condition, cost) in product(sorted(stretches), self._stock.conditions):
            first, inside = steps[at], block(steps[at], steps[at:end])
            cost += 0.1 * (0 < at < end - 1)
            nowhere = first.span.before
            choice, loop = Choice(nowhere, condition, inside), Loop(nowhere, condition, inside, tests_first=True)
            look = partial(evidence.unasked, first, condition)
            yield Change("add-ifthen", cost, old, block(old, [*steps[:at], choice, *steps[end:]]), look)
            look = partial(evidence.done_once, first, steps[end - 1], condition)
            yield Change("add-while", cost + 0.3, old, block(old, [*steps[:at], loop, *steps[end:]]), look)

    def _base_cases(self, old: Node) -> Iterator[Change]:
        """A recursion that never asks, or that does nothing where it stops."""
        if not any(isinstance(node, Call) and node.name in self._stock.recursive for node in walk(old)):
            return
        nowhere, steps = old.span.before, steps_of(old)
        for at, (condition, cost) in product(range(1, len(steps)), self._stock.conditions):
            apart = Choice(nowhere, condition, block(steps[0], steps[:at]), block(steps[at], steps[at:]))
            yield Change("add-base-case", cost - 0.3, old, apart, partial(evidence.unasked, steps[0], condition))
        for ending, cost in self._stock.endings + self._stock.pairs:
            for condition, more in self._stock.conditions if old in self._program.bodies.values() else ():
                look = partial(evidence.unasked, steps[0], condition)
                yield Change("add-base-case", cost + more - 2, old, Choice(nowhere, condition, old, ending), look)
            for choice in steps:
                if isinstance(choice, Choice) and not choice.otherwise:
                    both = Choice(choice.span, choice.condition, choice.then, ending)
                    yield Change("add-base-case", cost - 2, choice, both, self._skipped(choice))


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
