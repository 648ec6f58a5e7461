"""The steps and conditions that a change may put in: the language's and the program's own, if the task can use them."""

from collections import abc
from functools import cached_property
from itertools import product
from typing import TypeVar

from haski.advice.traces import Moment
from haski.language.graphs import walk as walk_graph
from haski.language.nodes import Form, combined, steps_of, turns, walk
from haski.language.program import Call, Choice, Command, Condition, Loop, Node, Program, Repeat, Sequence
from haski.language.readings import SENSOR_TRUTHS, holds
from haski.language.vocabulary import COMMANDS
from haski.tasks.task import Case, Task

T = TypeVar("T")
Costed = list[tuple[T, float]]

_MOST_OWN = 20  # definitions, or phrases
_LONGEST_PHRASE = 60  # characters


class Stock:
    """Each thing comes with its cost: how unlikely it is that a student forgot just this."""

    def __init__(self, task: Task, cases: abc.Sequence[Case], program: Program) -> None:
        self._program, self._strict, self._nowhere = program, cases[0].rules.strict, program.source.span(0, 0)
        self._uses = uses = {name: found.words for name, found in program.definitions.items()}
        self._useless = _useless(task, cases, {word for words in uses.values() for word in words})
        self._own = [*program.definitions][:_MOST_OWN]
        self._unused = {*self._own} - {*walk_graph(["main"], uses).reached}
        self._commands = [
            Command(self._nowhere, name) for name in COMMANDS if name not in {*self._useless, "do_nothing"}
        ]
        self.idle = Command(self._nowhere, "do_nothing")

    @cached_property
    def recursive(self) -> set[str]:
        uses = self._uses
        return {name for name in self._own if name in walk_graph(sorted(uses[name] & uses.keys()), uses).reached}

    @cached_property
    def steps(self) -> Costed[Node]:
        """Single words, and turns. A definition that nothing calls was most likely meant for something."""
        bodies = self._program.bodies
        steps: Costed[Node] = [(command, 1.8) for command in self._commands]
        for name in filter(bodies.__contains__, self._own):
            steps.append((Call(self._nowhere, name), 2.6 if name == "main" else 1.4 if name in self._unused else 1.8))
        counts = [count for count in (2, 3) if count not in map(turns, bodies.values())]
        return steps + [(self._repeated(count, Command(self._nowhere, "turn_right")), 2) for count in counts]

    @cached_property
    def conditions(self) -> Costed[Condition]:
        plain = [(self._sensor(name), 1.0) for name in SENSOR_TRUTHS if name not in self._useless]
        for name in self._own:
            if isinstance(body := self._program.definitions[name].body, Condition):
                plain.append((Condition(self._nowhere, body.truths, name), 0.7 if name in self._unused else 1.1))
        return plain + [(self.negated(condition), cost) for condition, cost in plain]

    @cached_property
    def phrases(self) -> Costed[Node]:
        """A command with the question that makes it safe, and what the program spells out elsewhere."""
        phrases: Costed[Node] = []
        for command in self._commands:
            if needs := COMMANDS[command.name].needs:
                phrases.append((Loop(self._nowhere, self._sensor(needs), command, tests_first=True), 1.2))
                phrases.append((Choice(self._nowhere, self._sensor(needs), command), 1.3))
        nodes = [node for body in self._program.bodies.values() for node in walk(body)]
        spelt_out = {node.span.text: node for node in nodes if isinstance(node, Form) and not turns(node)}
        phrases += [(node, 1.25) for node in spelt_out.values() if len(node.span.text) < _LONGEST_PHRASE][:_MOST_OWN]
        # A loop's round is often wanted once more beside it, but without its first or its last step.
        rounds = [steps_of(node.body) for node in nodes if isinstance(node, Loop | Repeat)][:_MOST_OWN]
        parts = [part for steps in rounds if steps[2:] for part in (steps[1:], steps[:-1])]
        return phrases + [(Sequence(self._nowhere, part), 1.4) for part in parts]

    @cached_property
    def endings(self) -> Costed[Node]:
        """What may be left to do where a recursion ends."""
        return [(step, cost) for step, cost in self.steps if getattr(step, "name", "") not in self.recursive]

    @cached_property
    def pairs(self) -> Costed[Node]:
        pairs = [*product(self._commands, (step for step, _ in self.endings))]
        either_way = dict.fromkeys([*pairs, *((second, first) for first, second in pairs)])
        return [(Sequence(self._nowhere, pair), 2.4) for pair in either_way]

    @cached_property
    def guarded(self) -> Costed[Node]:
        """A step with a question of its own."""
        guarded: Costed[Node] = []
        for (condition, cost), (step, more) in product(self.conditions, self.steps):
            guarded.append((Choice(self._nowhere, condition, step), cost + more))
            guarded.append((Loop(self._nowhere, condition, step, tests_first=True), cost + more))
        return guarded

    def negated(self, condition: Condition) -> Condition:
        return combined(condition._replace(span=self._nowhere), "Not", [condition])

    def can_matter(self, step: Node, moments: abc.Sequence[Moment]) -> bool:
        """Not if, done at these moments, it would do nothing at all or crash at once."""
        if isinstance(step, Command) and (needs := COMMANDS[step.name].needs):
            return any(holds(SENSOR_TRUTHS[needs], moment.reading) for moment in moments[: 1 if self._strict else None])
        if (isinstance(step, Loop) and step.tests_first) or (isinstance(step, Choice) and not step.otherwise):
            return any(holds(step.condition.truths, moment.reading) for moment in moments)
        return True

    def _sensor(self, name: str) -> Condition:
        return Condition(self._nowhere, SENSOR_TRUTHS[name], name)

    def _repeated(self, count: int, step: Node) -> Node:
        return Repeat(self._nowhere, count, step, self._nowhere)


def _useless(task: Task, cases: abc.Sequence[Case], used: set[str]) -> set[str]:
    """The words that a right program is unlikely to need."""
    compare = {part for entry in task.entries for part in entry.rules.compare}
    counts_items = "items" in compare or "carrying" in compare
    useless = set() if counts_items else {"take_item", "drop_item", "is_carrying"}
    if used.isdisjoint(SENSOR_TRUTHS) and all(case.start == cases[0].start for case in cases):  # no need to ask
        useless |= {*SENSOR_TRUTHS}
    if not (counts_items or any(case.start.items for case in cases)):
        useless.add("field_has_item")
    if "facing" not in compare:
        useless |= {name for name in SENSOR_TRUTHS if name.startswith("facing_")}
    return useless - used | {*task.forbid}
