"""A change of a program, and the places at which one is worth trying."""

from collections.abc import Callable
from typing import NamedTuple

from haski.advice.changes.stock import Stock
from haski.advice.evidence import Evidence
from haski.advice.traces import Trace
from haski.language.nodes import Form, turns, walk, with_condition, with_node
from haski.language.program import Condition, Node, Program, Repeat, Sequence

Probe = Callable[[Trace], Evidence | None]


class Change(NamedTuple):
    kind: str
    cost: float  # the likeliest is tried first
    old: Node | Condition
    new: Node | Condition
    look: Probe  # for the moment at which it would first make a difference

    def made_to(self, program: Program) -> Program:
        if isinstance(self.old, Node) and isinstance(self.new, Node):
            return with_node(program, self.old, self.new)
        assert isinstance(self.old, Condition) and isinstance(self.new, Condition)
        return with_condition(program, self.old, self.new)


class Sites:
    """The parts of a program that its failing run came to."""

    def __init__(self, program: Program, stock: Stock, trace: Trace) -> None:
        self.program, self.stock, self.trace = program, stock, trace
        nodes = [node for body in program.bodies.values() for node in walk(body)]
        self.forms = [node for node in nodes if isinstance(node, Form) and trace.starts[node]]
        self.asking = [form for form in self.forms if not isinstance(form, Repeat)]
        self.bodies = [body for body in program.bodies.values() if trace.starts[body]]
        # Wherever steps stand, with the name of the definition or the node that holds them.
        self.blocks: dict[Node, Node | str] = {
            body: name for name, body in program.bodies.items() if body in self.bodies
        }
        for node in nodes:
            if not (isinstance(node, Repeat) and turns(node)):  # to a student, `Repeat 3 turn_right` is one step
                parts = [part for part in node.parts if isinstance(node, Form) or isinstance(part, Sequence)]
                self.blocks |= {part: node for part in parts if trace.starts[part]}
