"""A program as a table: from this place, with this reading, what does the robot do, and where is it then?

Each answer, a transition, is worked out on first need and looked up ever after, on every world. What has no bound, the
depth of recursion and the counters of long `Repeat`s, stays out of the table: it waits on the robot's stack.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final
from weakref import WeakKeyDictionary

from haski.engine.folding import Folding
from haski.language.program import Call, Choice, Command, Loop, Node, Program, Repeat, Sequence
from haski.language.readings import ALWAYS, READINGS, SENSOR_TRUTHS, Truths, holds
from haski.language.vocabulary import COMMANDS

ROOM = 50_000  # places that folding may add to the programs of one run
LONGEST_TRANSITION = 32  # places; a longer way is cut into several transitions, which other ways can share

# What a transition ends in: a command's effect, a change to the stack, or just a pause.
FORWARD, TURN, TAKE, DROP, WAIT, MISS, CALL, COUNT, RETURN, NEXT_ROUND, PAUSE, UNKNOWN = range(12)

_EFFECTS = {"go_forward": FORWARD, "turn_right": TURN, "take_item": TAKE, "drop_item": DROP, "do_nothing": WAIT}
_POSSIBLE = {name: SENSOR_TRUTHS[word.needs] if word.needs else ALWAYS for name, word in COMMANDS.items()}


class Place:
    """What is left to do in the current call: the rest of `node`, and `then` more. Equal places are one object.

    `progress` is 0 before a node. It counts the steps done of a sequence and the rounds done of a folded `Repeat`,
    and is 1 at the end of the body of any other loop, and on the way back from a call.
    """

    __slots__ = ("calls", "node", "progress", "row", "then")
    calls: int  # the folded calls that this place is inside
    row: list["Transition"]  # by reading
    then: "Place"

    def __init__(self, node: Node | None, progress: int = 0, then: "Place | None" = None) -> None:
        self.node, self.progress, self.then = node, progress, then or self
        self.calls = then.calls + (isinstance(node, Call) and progress) if then else 0
        self.row = _BLANK_ROW


Frame = Place | int  # on a robot's stack: the way back from a call, or the rounds that a `Repeat` has yet to begin


class Transition:
    """The way from a place to the next command, or to the next change of the stack."""

    __slots__ = ("effect", "frame", "moves", "passed", "pending", "place", "reading", "turns", "walks", "work")
    place: Place  # where the robot goes on
    frame: Frame  # what CALL and COUNT put on the stack

    def __init__(self, effect: int, work: int = 0, passed: tuple[Place, ...] = (), reading: int = 0) -> None:
        self.effect = effect
        self.pending = effect > MISS  # the robot has not come to a command yet
        self.walks, self.turns = effect == FORWARD, effect == TURN  # quicker to ask than `effect`
        self.moves = self.walks or self.turns
        self.work = work  # commands, calls and tests; a `Repeat` tests its counter before each round, and at its end
        self.passed = passed  # the last is where the effect happens
        self.reading = reading  # one of the readings that lead this way

    def tests(self) -> Iterator[tuple[Place, Choice | Loop, bool]]:
        """Each choice and loop whose condition is tested on this way, with the answer."""
        for place in self.passed:
            node = place.node
            if isinstance(node, Choice) or (isinstance(node, Loop) and (node.tests_first or place.progress)):
                yield place, node, holds(node.condition.truths, self.reading)


_BLANK_ROW: Final = [Transition(UNKNOWN)] * len(READINGS)


class Table:
    def __init__(self, program: Program, room: int) -> None:
        self._bodies = bodies = program.bodies
        self.size = program.size  # in nodes
        self._places: dict[tuple[Node, int, Place], Place] = {}
        self.folded = Folding(bodies, room // self.size)
        self.end = Place(None)  # of a call that waits on the stack, or of `main`
        self.start = self._place(bodies["main"], 0, self.end)

    def learn(self, place: Place, reading: int) -> None:
        transition, alike = self._work_out(place, reading)
        if place.row is _BLANK_ROW:
            place.row = _BLANK_ROW.copy()
        for other in _readings(alike):
            place.row[other] = transition

    def is_last(self, then: Place) -> bool:
        """Whether a call with `then` after it is in last position, and so replaces its caller."""
        return then is self.end or (isinstance(then.node, Call) and then.progress == 1)

    def _place(self, node: Node, progress: int, then: Place) -> Place:
        key = (node, progress, then)
        return self._places.get(key) or self._places.setdefault(key, Place(node, progress, then))

    def _work_out(self, place: Place, reading: int) -> tuple[Transition, Truths]:
        """The transition, and all the readings that lead the same way."""
        passed: list[Place] = []
        work, alike = 0, ALWAYS

        def sense(truths: Truths) -> bool:
            nonlocal alike
            answer = holds(truths, reading)
            alike &= truths if answer else ALWAYS ^ truths
            return answer

        effect = PAUSE
        frame: Frame = 0
        while effect == PAUSE and len(passed) < LONGEST_TRANSITION:
            passed.append(place)
            node, progress, then = place.node, place.progress, place.then
            match node:
                case Sequence():
                    rest = then if progress + 1 == len(node.steps) else self._place(node, progress + 1, then)
                    place = self._place(node.steps[progress], 0, rest)
                case Command():
                    work += 1
                    effect, place = _EFFECTS[node.name] if sense(_POSSIBLE[node.name]) else MISS, then
                case Choice():
                    work += 1
                    chosen = node.then if sense(node.condition.truths) else node.otherwise
                    place = self._place(chosen, 0, then) if chosen else then
                case Loop():
                    tests = node.tests_first or progress == 1
                    work += tests
                    goes_on = not tests or sense(node.condition.truths)
                    place = self._place(node.body, 0, self._place(node, 1, then)) if goes_on else then
                case Call() if progress:
                    place = then
                case Call():
                    work += 1
                    if not self.is_last(then):
                        then = self._place(node, 1, then)
                        if node not in self.folded:
                            effect, frame, then = CALL, then, self.end
                    place = self._place(self._bodies[node.name], 0, then)
                case Repeat() if node in self.folded or not node.times:
                    work += 1
                    done = progress == node.times
                    place = then if done else self._place(node.body, 0, self._place(node, progress + 1, then))
                case Repeat():
                    work += 1
                    effect, frame = NEXT_ROUND if progress else COUNT, node.times - 1
                    place = self._place(node.body, 0, self._place(node, 1, then))
                case None:
                    effect = RETURN
                case _:
                    raise AssertionError(f"the engine does not know {node}")
        transition = Transition(effect, work, tuple(passed), reading)
        transition.place, transition.frame = place, frame
        return transition, alike


@lru_cache(maxsize=1024)
def _readings(truths: Truths) -> list[int]:
    return [reading for reading in READINGS if holds(truths, reading)]


_tables: WeakKeyDictionary[Program, dict[int, Table]] = WeakKeyDictionary()


def table_for(program: Program, programs_in_run: int) -> Table:
    """The program's table, which lives as long as the program does."""
    tables = _tables.setdefault(program, {})
    if programs_in_run not in tables:
        tables[programs_in_run] = Table(program, ROOM // programs_in_run)
    return tables[programs_in_run]
