"""The state of a run, and what can happen to it: a robot thinks, items move, the run comes back to its anchor."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from haski.engine import poses
from haski.engine.poses import CARRYING, PER_FIELD, sense_anew
from haski.engine.proof import Anchor, Cycle, LongTurn
from haski.engine.result import Outcome
from haski.engine.runner import Runner
from haski.engine.table import (
    CALL,
    COUNT,
    DROP,
    LONGEST_TRANSITION,
    MISS,
    NEXT_ROUND,
    PAUSE,
    RETURN,
    TAKE,
    UNKNOWN,
    Transition,
)
from haski.world.model import World

MOST_WAITING = 1_000_000  # calls and `Repeat`s in the memories of all robots
LONG_TURN = 8  # work for each node of the program, before it pays to ask whether a robot thinks in circles

# It sees a command once that is performed, and any other transition before its effect.
Watcher = Callable[[Runner, Transition], None]


class Ending(NamedTuple):
    outcome: Outcome
    cause: Literal["done", "recurring", "thinking", "miss", "ticks", "work", "memory"]
    robot: int = 0  # whose turn it was
    transition: Transition | None = None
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
        self.pause_below = -1  # the work left at which thinking is broken off, so that a front end can draw
        self.paused: LongTurn | None = None  # the turn that was broken off, in the tick after `tick`

    def senses(self) -> list[int]:
        """By pose, a robot's reading. It is worked out on first need, which never comes for most copies of a run."""
        self.known_senses = self.known_senses or poses.senses(self.start, self.items)
        return self.known_senses

    def affect(self, runner: Runner, transition: Transition, senses: list[int]) -> None:
        """The effect of a command that neither walks nor turns."""
        effect, field, items = transition.effect, runner.pose // PER_FIELD, self.items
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
                self.ending = Ending("crashed", "miss", runner.index, transition)

    def think(self, runner: Runner, reading: int, work_left: int, watch: Watcher | None) -> tuple[Transition, int]:
        """Go through calls, returns and counters to the transition with the next command, and say what work is left.

        If that is still pending, there is no such command: the robot has finished, or the run has ended or paused.
        """
        place, stack = runner.place, runner.stack
        most_frames = len(stack) + self.memory_left
        if turn := self.paused:
            self.paused, long_below = None, turn.long_below
        else:
            long_below = work_left - LONG_TURN * runner.table.size
        # Every frame costs work, so until this little is left, no limit can be met and nothing needs checking.
        careful_below = work_left if watch else long_below
        if careful_below < self.pause_below + LONGEST_TRANSITION or careful_below < work_left - self.memory_left:
            careful_below = max(self.pause_below + LONGEST_TRANSITION, work_left - self.memory_left)
        while True:
            transition = place.row[reading]
            if work_left <= careful_below and MISS < transition.effect < UNKNOWN:
                if work_left < self.pause_below:
                    self.paused = turn or LongTurn(long_below)
                    break
                if work_left < long_below:
                    turn = turn or LongTurn(long_below)
                    if place in turn.open:
                        self.ending = Ending("endless", "thinking", runner.index, transition, turn.cycle(place, stack))
                        break
                    transition, work_left = turn.skip(place, transition, stack, work_left)
                if watch:
                    watch(runner, transition)
                if work_left < transition.work or (len(stack) == most_frames and transition.effect <= COUNT):
                    work_left -= transition.work
                    self.ending = Ending("limit", "work" if work_left < 0 else "memory", runner.index, transition)
                    break
            effect = transition.effect
            if effect == CALL:
                stack.append(transition.frame)
                place = transition.place
            elif effect == RETURN:
                if len(stack) == runner.untouched:
                    if not stack:
                        runner.finished, work_left = True, work_left - transition.work
                        break
                    runner.untouched -= 1
                place = stack.pop()  # type: ignore[assignment]
            elif effect == NEXT_ROUND:
                if len(stack) == runner.untouched:
                    runner.untouched -= 1
                if rounds := stack.pop():
                    stack.append(rounds - 1)  # type: ignore[operator]
                    place = transition.place
                else:
                    runner.counters -= 1
                    place = transition.passed[-1].then
            elif effect == COUNT:
                runner.counters += 1
                stack.append(transition.frame)
                place = transition.place
            elif effect == PAUSE:
                place = transition.place
            elif effect == UNKNOWN:
                runner.table.learn(place, reading)
            else:
                break
            work_left -= transition.work
        runner.place, self.memory_left = place, most_frames - len(stack)
        return transition, work_left

    def recurs(self, active: list[Runner]) -> bool:
        """At the end of a tick: whether the run is back where its anchor was set, which ends it."""
        if self.anchor and self.anchor.recurs(self.items, active):
            self.ending = Ending("endless", "recurring")
        return bool(self.ending)
