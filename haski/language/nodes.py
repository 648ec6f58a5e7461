"""Walking and rebuilding a checked program, with no text in between."""

from collections import abc
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from operator import and_, or_

from haski.language import graphs
from haski.language.program import Choice, Command, Condition, Loop, Node, Program, Repeat, Sequence
from haski.language.readings import ALWAYS

Form = Choice | Loop | Repeat


def walk(node: Node) -> Iterator[Node]:
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.parts)


def within(condition: Condition) -> Iterator[Condition]:
    """Itself and all its parts."""
    yield condition
    for part in condition.parts:
        yield from within(part)


def steps_of(node: Node) -> tuple[Node, ...]:
    return node.steps if isinstance(node, Sequence) else (node,)


def turns(node: Node) -> int | None:
    """How often it turns, if it does nothing else."""
    if isinstance(node, Repeat | Sequence):
        counts = [*map(turns, node.parts)]
        return None if None in counts else sum(filter(None, counts)) * (node.times if isinstance(node, Repeat) else 1)
    return 1 if isinstance(node, Command) and node.name == "turn_right" else None


def word_of(form: Form) -> str:
    if isinstance(form, Choice):
        return "IfThenElse" if form.otherwise else "IfThen"
    return "Repeat" if isinstance(form, Repeat) else "While" if form.tests_first else "DoWhile"


def block(old: Node, steps: abc.Sequence[Node]) -> Node:
    """What stands in the place of `old` with these steps instead of its own."""
    if len(steps) == 1:
        return steps[0]
    return Sequence(old.span, tuple(steps))


def with_parts(node: Node, parts: abc.Sequence[Node], condition: Condition | None = None) -> Node:
    match node:
        case Sequence():
            return Sequence(node.span, tuple(parts))
        case Choice():
            return Choice(node.span, condition or node.condition, *parts)
        case Loop():
            return Loop(node.span, condition or node.condition, parts[0], node.tests_first)
        case Repeat():
            return Repeat(node.span, node.times, parts[0], node.times_span)
    return node


def combined(like: Condition, word: str, parts: abc.Sequence[Condition]) -> Condition:
    truths = [part.truths for part in parts]
    whole = ALWAYS ^ truths[0] if word == "Not" else reduce(and_ if word == ":&" else or_, truths)
    return Condition(like.span, whole, word, tuple(parts))


def with_bodies(program: Program, change: Callable[[Node], Node]) -> Program:
    definitions = dict(program.definitions)
    for name, body in program.bodies.items():
        if (changed := change(body)) is not body:
            definitions[name] = definitions[name]._replace(body=changed)
    return Program(program.source, definitions)


def with_node(program: Program, old: Node, new: Node) -> Program:
    place = old.span.start

    def changed(node: Node) -> Node:
        if node is old:
            return new
        if not (node.parts and node.span.start <= place < node.span.end):
            return node
        return with_parts(node, [*map(changed, node.parts)])

    return with_bodies(program, changed)


def with_condition(program: Program, old: Condition, new: Condition) -> Program:
    """Every condition that names the changed one follows it."""

    def changed(node: Node) -> Node:
        asked = condition_with(node.condition, old, new, named) if isinstance(node, Choice | Loop) else None
        return with_parts(node, [*map(changed, node.parts)], asked)

    named = named_conditions(program, old, new)
    bodies: dict[str, Node | Condition] = {name: changed(body) for name, body in program.bodies.items()}
    bodies |= named
    return Program(
        program.source, {name: program.definitions[name]._replace(body=body) for name, body in bodies.items()}
    )


def named_conditions(program: Program, old: Condition, new: Condition) -> dict[str, Condition]:
    """As they are after the change."""
    bodies = {name: found.body for name, found in program.definitions.items() if isinstance(found.body, Condition)}
    uses = {name: [part.word for part in within(body)] for name, body in bodies.items()}
    named: dict[str, Condition] = {}
    for name in graphs.walk(uses, uses).reached:  # each after those that it names
        named[name] = condition_with(bodies[name], old, new, named)
    return named


def condition_with(whole: Condition, old: Condition, new: Condition, named: Mapping[str, Condition]) -> Condition:
    if whole is old:
        return new
    if whole.parts:
        return combined(whole, whole.word, [condition_with(part, old, new, named) for part in whole.parts])
    return whole._replace(truths=named[whole.word].truths) if whole.word in named else whole


def size_of(program: Program) -> int:
    """Its definitions, nodes and conditions."""
    nodes = [node for body in program.bodies.values() for node in walk(body)]
    conditions = [node.condition for node in nodes if isinstance(node, Choice | Loop)]
    conditions += [found.body for found in program.definitions.values() if isinstance(found.body, Condition)]
    return len(program.definitions) + len(nodes) + sum(1 for whole in conditions for _ in within(whole))
