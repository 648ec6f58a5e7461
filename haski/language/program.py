"""A checked program: every name is known and every argument is of the right kind, so it is ready to run.

Nodes are compared by identity, since two equal commands on different lines are different places in a program.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from haski.language.readings import Truths
from haski.messages import Diagnostic, Source, Span


class Condition(NamedTuple):
    span: Span
    truths: Truths
    word: str  # a sensor, the name of a condition, `Not`, `:&` or `:|`
    parts: tuple["Condition", ...] = ()  # what `Not` or the operator works on


class Node:
    """Anything that a robot can perform. Its span leaves out the brackets around it."""

    __slots__ = ("span",)
    span: Span

    @property
    def parts(self) -> tuple["Node", ...]:
        """The nodes directly inside this one."""
        return ()


class Command(Node):
    __slots__ = ("name",)

    def __init__(self, span: Span, name: str) -> None:
        self.span, self.name = span, name


class Call(Node):
    """A use of the definition with this name."""

    __slots__ = ("name",)

    def __init__(self, span: Span, name: str) -> None:
        self.span, self.name = span, name


class Sequence(Node):
    """`a &> b &> c`, kept flat so that a long program is not a deep one."""

    __slots__ = ("steps",)

    def __init__(self, span: Span, steps: tuple[Node, ...]) -> None:
        self.span, self.steps = span, steps

    @property
    def parts(self) -> tuple[Node, ...]:
        return self.steps


class Choice(Node):
    """`IfThenElse`, or without `otherwise`, `IfThen`."""

    __slots__ = ("condition", "otherwise", "then")

    def __init__(self, span: Span, condition: Condition, then: Node, otherwise: Node | None = None) -> None:
        self.span, self.condition, self.then, self.otherwise = span, condition, then, otherwise

    @property
    def parts(self) -> tuple[Node, ...]:
        return (self.then, self.otherwise) if self.otherwise else (self.then,)


class Loop(Node):
    """`While` if it tests first, else `DoWhile`."""

    __slots__ = ("body", "condition", "tests_first")

    def __init__(self, span: Span, condition: Condition, body: Node, tests_first: bool) -> None:
        self.span, self.condition, self.body, self.tests_first = span, condition, body, tests_first

    @property
    def parts(self) -> tuple[Node, ...]:
        return (self.body,)


class Repeat(Node):
    __slots__ = ("body", "times", "times_span")

    def __init__(self, span: Span, times: int, body: Node, times_span: Span) -> None:
        self.span, self.times, self.body, self.times_span = span, times, body, times_span

    @property
    def parts(self) -> tuple[Node, ...]:
        return (self.body,)


class Definition(NamedTuple):
    name: str
    span: Span  # of the name before `=`
    body: Node | Condition
    words: frozenset[str]  # every name, capitalised word and operator in its body


class Program:
    """Definitions by name, in the order of the text. `main` is among them, and is not a condition."""

    def __init__(
        self, source: Source, definitions: Mapping[str, Definition], warnings: tuple[Diagnostic, ...] = ()
    ) -> None:
        self.source, self.definitions, self.warnings = source, definitions, warnings

    @cached_property
    def bodies(self) -> Mapping[str, Node]:
        """Of the definitions that are commands."""
        return {name: found.body for name, found in self.definitions.items() if isinstance(found.body, Node)}

    @cached_property
    def size(self) -> int:
        """How many nodes it has."""
        nodes = list(self.bodies.values())
        for node in nodes:
            nodes += node.parts
        return len(nodes)

    def __repr__(self) -> str:
        return f"<Program {self.source.name}>"
