"""Where a run should stop: at breakpoints, and after stepping over or out of a call."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator

from haski.engine.steps import Step
from haski.language.program import Choice, Condition, Loop, Node, Program, Sequence
from haski.language.tokens import tokenize

Stop = Callable[[Step], bool]  # the run stops before the first step of which this is true


def stopping_lines(program: Program, breakpoints: Iterable[int]) -> dict[int, int]:
    """For each line that a robot can pass, the breakpoint that it stands for.

    A breakpoint on a line that no robot passes, such as `main =` or a comment, counts for the next that one does.
    One in a named condition counts for the lines that test that condition.
    """
    nodes = [node for body in program.bodies.values() for node in _nodes(body) if not isinstance(node, Sequence)]
    tests = [node.condition for node in nodes if isinstance(node, Choice | Loop)]
    meant = {node.span.line: {node.span.line} for node in nodes}
    for test in tests:
        for part in (test, *_conditions_within(program, test)):
            for line in range(part.span.line, part.span.line + part.span.text.count("\n") + 1):
                meant.setdefault(line, set()).add(test.span.line)
    lines = sorted(meant)
    return {
        passed: line
        for line in sorted(breakpoints)
        for passed in meant[lines[min(bisect_left(lines, line), len(lines) - 1)]]
    }


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    for part in node.parts:
        yield from _nodes(part)


def _conditions_within(program: Program, test: Condition) -> list[Condition]:
    found: dict[str, Condition] = {}
    waiting = [token.text for token in tokenize(test.span.text)]
    while waiting:
        definition = program.definitions.get(waiting.pop())
        if definition and definition.name not in found and isinstance(definition.body, Condition):
            found[definition.name] = definition.body
            waiting += definition.words
    return list(found.values())


def above(depth: int, robot: int) -> Stop:
    return lambda step: step.robot == robot and step.shallowest < depth
