"""A failing run as the moments at which each part of a program begins and ends."""

from collections import abc, defaultdict
from typing import NamedTuple

from haski.engine.poses import reading_of
from haski.engine.runner import Runner
from haski.engine.table import DROP, TAKE, Transition
from haski.language.nodes import with_bodies, with_parts
from haski.language.program import Choice, Command, Loop, Node, Program, Repeat, Sequence
from haski.messages import Text
from haski.tasks.slices import Sliced
from haski.tasks.verdict import Failure
from haski.world.model import Robot

MOST_MOMENTS = 20_000  # what goes wrong only after these is not found
_TICKS = 50  # in a slice


class Moment(NamedTuple):
    order: int
    tick: int  # the last that the robot has done
    robot: int  # counted from 0
    state: Robot
    reading: int


class Trace:
    def __init__(self) -> None:
        self.starts: dict[Node, list[Moment]] = defaultdict(list)
        self.ends: dict[Node, list[Moment]] = defaultdict(list)
        self.moments = 0
        self.names: list[Text] = []  # of the robots
        self._tests: dict[Node, list[Moment]] = {}

    @staticmethod
    def through_everything(robot: Robot) -> "Trace":
        """As if a run had come to every part of every program, for changes that need no evidence."""
        trace = Trace()
        trace.starts = defaultdict(lambda: [Moment(0, 0, 0, robot, 0)])
        return trace

    def tests(self, form: Choice | Loop) -> list[Moment]:
        """When its condition is first tested with each reading."""
        if form not in self._tests:
            before = self.starts[form] if isinstance(form, Choice) or form.tests_first else []
            after = self.ends[form.body] if isinstance(form, Loop) else []
            first = {moment.reading: moment for moment in sorted(before + after, reverse=True)}
            self._tests[form] = sorted(first.values())
        return self._tests[form]

    def end_of(self, node: Node, start: Moment) -> Moment | None:
        """None if it never ends, or begins again before it does."""
        end = next((end for end in self.ends[node] if end > start and end.robot == start.robot), None)
        is_nested = end and any(start < other < end and other.robot == start.robot for other in self.starts[node])
        return None if is_nested else end


def tracing(failure: Failure, programs: abc.Sequence[Program]) -> Sliced[Trace]:
    """The engine tells what a robot passes, but not what it leaves. So each node is run between two `Repeat 0`."""
    trace = Trace()
    markers: dict[Node | None, list[Moment]] = {}

    def marked(node: Node) -> Node:
        start, end = (Repeat(node.span, 0, idle, node.span) for _ in range(2))
        markers[start], markers[end] = trace.starts[node], trace.ends[node]
        return Sequence(node.span, (start, with_parts(node, [*map(marked, node.parts)]), end))

    def watch(runner: Runner, transition: Transition) -> None:
        robot, effect = runner.index, transition.effect
        state = states[robot]  # a command has been performed by now, but the markers came before it
        on_item = run.items.get(state.field, 0) + (effect == TAKE) - (effect == DROP) > 0
        facts = runner.steps - (not transition.pending), robot, state, reading_of(run.start, state, on_item)
        for place in transition.passed:
            if place.node in markers:
                markers[place.node].append(Moment(trace.moments, *facts))
                trace.moments += 1
        states[robot] = runner.robot

    idle = Command(programs[0].source.span(0, 0), "do_nothing")
    run = failure.case.run([with_bodies(program, marked) for program in programs])
    states = [*failure.start.robots]
    trace.names = [*map(run.name_of, run.runners)]
    # A program's end is noticed in the tick after its last command.
    while not run.ending and run.tick <= failure.ticks and trace.moments < MOST_MOMENTS:
        run.advance_slice(min(_TICKS, failure.ticks + 1 - run.tick), watch)
        yield
    return trace
