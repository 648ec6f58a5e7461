"""The steps and conditions that a change may put in: the language's and the program's own, if the task can use them."""

from collections.abc import Sequence as Several
from itertools import product

from haski.advice.nodes import combined, turns, walk
from haski.advice.traces import Moment
from haski.language.graphs import walk as walk_graph
from haski.language.program import Call, Choice, Command, Condition, Loop, Node, Program, Repeat, Sequence
from haski.language.readings import SENSOR_TRUTHS, holds
from haski.language.vocabulary import COMMANDS
from haski.tasks.task import Case, Task

_MOST_OWN = 20  # definitions


class Stock:
    """Each thing comes with its cost: how unlikely it is that a student forgot just this."""

    def __init__(self, task: Task, cases: Several[Case], program: Program) -> None:
        self._strict, self._nowhere = task.strict, program.source.span(0, 0)
        self.idle = Command(self._nowhere, "do_nothing")
        uses = {name: found.words for name, found in program.definitions.items()}
        reached = set(walk_graph(["main"], uses).reached)
        self.recursive = {name for name in program.bodies if name in walk_graph(uses[name] & uses.keys(), uses).reached}
        useless = _useless(task, cases) - {word for words in uses.values() for word in words} | {*task.forbid}
        own = [(name, name in reached) for name in program.definitions][:_MOST_OWN]

        commands = [Command(self._nowhere, name) for name in COMMANDS if name not in {*useless, "do_nothing"}]
        calls = [(Call(self._nowhere, name), used) for name, used in own if name in program.bodies]
        self.steps: list[tuple[Node, float]] = [(command, 1.8) for command in commands]
        self.steps += [(call, 2.6 if call.name == "main" else 1.8 if used else 1.4) for call, used in calls]
        self.steps += [(self._turns(count), 2) for count in (2, 3) if count not in map(turns, program.bodies.values())]

        sensors = [
            Condition(self._nowhere, truths, name) for name, truths in SENSOR_TRUTHS.items() if name not in useless
        ]
        named = [
            (Condition(self._nowhere, body.truths, name), used)
            for name, used in own
            if isinstance(body := program.definitions[name].body, Condition)
        ]
        plain = [(condition, 1.1 if used else 0.7) for condition, used in named] + [(sensor, 1.0) for sensor in sensors]
        self.conditions = plain + [(self.negated(condition), cost) for condition, cost in plain]

        careful = [(command, self._sensor(needs)) for command in commands if (needs := COMMANDS[command.name].needs)]
        self.phrases: list[tuple[Node, float]] = [
            (Loop(self._nowhere, asks, step, True), 1.2) for step, asks in careful
        ]
        self.phrases += [(Choice(self._nowhere, asks, step), 1.3) for step, asks in careful]
        nodes = [node for body in program.bodies.values() for node in walk(body)]
        rounds = [part for node in nodes if isinstance(node, Loop | Repeat) for part in (*node.body.parts, node.body)]
        self.phrases += [(part, 1.1) for part in rounds[:_MOST_OWN] if isinstance(part, Choice | Loop | Repeat)]

        unused = [call for call, used in calls if not used]
        simple = [step for step, _ in self.steps if getattr(step, "name", "") not in self.recursive]
        pairs = [Sequence(self._nowhere, pair) for pair in product(commands, simple)]
        self.endings = [(step, 1.8 - 0.5 * (step in unused)) for step in simple] + [(pair, 2.4) for pair in pairs]
        self.rare: list[tuple[Node, float]] = [
            (form, cost - 0.2)
            for (condition, cost), call in product(self.conditions, unused)
            for form in (Choice(self._nowhere, condition, call), Loop(self._nowhere, condition, call, True))
        ]

    def negated(self, condition: Condition) -> Condition:
        return combined(condition._replace(span=self._nowhere), "Not", [condition])

    def can_matter(self, step: Node, moments: Several[Moment]) -> bool:
        """Not if, done at these moments, it would do nothing at all or crash at once."""
        if isinstance(step, Command) and (needs := COMMANDS[step.name].needs):
            return any(holds(SENSOR_TRUTHS[needs], moment.reading) for moment in moments[: 1 if self._strict else None])
        if (isinstance(step, Loop) and step.tests_first) or (isinstance(step, Choice) and not step.otherwise):
            return any(holds(step.condition.truths, moment.reading) for moment in moments)
        return True

    def _sensor(self, name: str) -> Condition:
        return Condition(self._nowhere, SENSOR_TRUTHS[name], name)

    def _turns(self, count: int) -> Node:
        return Repeat(self._nowhere, count, Command(self._nowhere, "turn_right"), self._nowhere)


def _useless(task: Task, cases: Several[Case]) -> set[str]:
    """The words that a right program is unlikely to need."""
    counts_items = "items" in task.compare or "carrying" in task.compare
    useless = set() if counts_items else {"take_item", "drop_item", "is_carrying"}
    if not (counts_items or any(case.start.items for case in cases)):
        useless.add("field_has_item")
    if "facing" not in task.compare:
        useless |= {name for name in SENSOR_TRUTHS if name.startswith("facing_")}
    return useless
