"""The state of a run, and what can happen to it: a robot thinks, items move, the run comes back to its anchor."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from haski.engine import poses
from haski.engine.poses import CARRYING, PER_FIELD, sense_anew
from haski.engine.proof import Anchor, Cycle, Pondering
from haski.engine.result import Outcome
from haski.engine.runner import Runner
from haski.engine.table import COUNT, DROP, MISS, PAUSE, TAKE, UNKNOWN, Thought
from haski.world.model import World

MOST_WAITING = 1_000_000  # calls and `Repeat`s in the memories of all robots
QUICK_THOUGHTS = 50  # in one turn, before it pays to ask whether the robot thinks in circles

Watcher = Callable[[Runner, Thought], None]  # sees a command once it is performed, any other thought before its effect


class Ending(NamedTuple):
    outcome: Outcome
    cause: Literal["done", "recurring", "thinking", "miss", "ticks", "work", "memory"]
    robot: int = 0  # whose turn it was
    thought: Thought | None = None
    cycle: Cycle | None = None


class Machine:
    def __init__(self, world: World, runners: list[Runner], strict: bool, work_allowed: int) -> None:
        self.start, self.runners, self.strict = world, runners, strict
        self.moves = poses.moves(world.width, world.height)
        self.items = dict(world.items)
        self.fingerprint = 0  # tells at a glance that the items differ from the anchor's
        self.tick = 0
        self.work_left, self.memory_left = work_allowed, MOST_WAITING
        self.anchor: Anchor | None = None
        self.ending: Ending | None = None
        self.known_senses: list[int] | None = None

    def senses(self) -> list[int]:
        """By pose, a robot's reading. It is worked out on first need, which never comes for most copies of a run."""
        self.known_senses = self.known_senses or poses.senses(self.start, self.items)
        return self.known_senses

    def affect(self, runner: Runner, thought: Thought, senses: list[int]) -> None:
        """The effect of a command that neither walks nor turns."""
        effect, field, items = thought.effect, runner.pose // PER_FIELD, self.items
        if effect == TAKE:
            items[field] = left = items[field] - 1
            if not left:
                del items[field]
                sense_anew(senses, self.start, field, False)
            runner.carrying += 1
            runner.pose |= CARRYING
            self.fingerprint -= field * field + 1
        elif effect == DROP:
            if field not in items:
                items[field] = 0
                sense_anew(senses, self.start, field, True)
            items[field] += 1
            runner.carrying -= 1
            if not runner.carrying:
                runner.pose -= CARRYING
            self.fingerprint += field * field + 1
        elif effect == MISS:
            runner.misses += 1
            if self.strict:
                self.ending = Ending("crashed", "miss", runner.index, thought)

    def think(self, runner: Runner, reading: int, work_left: int, watch: Watcher | None) -> tuple[Thought, int]:
        """Work through calls, returns and counters to the thought with the next command, and say what work is left.

        If the thought returned is still pending, there is no such command: the robot has finished or the run has ended.
        """
        place, stack = runner.place, runner.stack
        quick_thoughts, pondering = QUICK_THOUGHTS, None
        while True:
            thought = place.row[reading]
            if thought.effect == UNKNOWN:
                thought = runner.table.thought(place, reading)
            if not thought.pending:
                runner.place = place
                return thought, work_left
            if quick_thoughts:
                quick_thoughts -= 1
            else:
                pondering = pondering or Pondering()
                if place in pondering.open:
                    self.ending = Ending("endless", "thinking", runner.index, thought, pondering.cycle(place, stack))
                    return thought, work_left
                thought, work_left = pondering.skip(place, thought, stack, work_left)
            if watch:
                watch(runner, thought)
            work_left -= thought.work
            if work_left < 0:
                self.ending = Ending("limit", "work", runner.index, thought)
                return thought, work_left
            effect, place = thought.effect, thought.place
            if effect <= COUNT:  # or CALL
                if not self.memory_left:
                    self.ending = Ending("limit", "memory", runner.index, thought)
                    return thought, work_left
                self.memory_left -= 1
                runner.counters += effect == COUNT
                stack.append(thought.frame)
            elif effect != PAUSE:
                if not stack:
                    runner.finished = True
                    return thought, work_left
                frame = stack.pop()
                if len(stack) < runner.untouched:
                    runner.untouched = len(stack)
                if not isinstance(frame, int):  # the way back from a call
                    self.memory_left += 1
                    place = frame
                elif frame:
                    stack.append(frame - 1)
                else:
                    self.memory_left += 1
                    runner.counters -= 1
                    place = thought.passed[-1].then

    def recurs(self, active: list[Runner]) -> bool:
        """At the end of a tick: whether the run is back where its anchor was set, which ends it."""
        if self.anchor and self.anchor.recurs(self.items, active):
            self.ending = Ending("endless", "recurring")
        return bool(self.ending)
