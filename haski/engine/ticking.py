"""The two loops in which a run spends its time: one for every case, and a faster one for the commonest.

Each goes on to tick `until`, or to the end of the first tick in which a robot finishes, the run ends or it pauses.
"""

from itertools import repeat
from operator import length_hint
from typing import Any

from haski.engine.machine import Ending, Machine, Watcher
from haski.engine.runner import Runner
from haski.engine.table import CALL, LONGEST_TRANSITION, NEXT_ROUND, RETURN, WAIT

LONE_TICKS = 4096  # ticks
LONE_WORK = LONE_TICKS * 2 * LONGEST_TRANSITION  # the most that `run_alone` does without a look at the limit


def take_turns(machine: Machine, active: list[Runner], until: int, watch: Watcher | None) -> None:
    senses, (ahead, turned), last = machine.senses(), machine.moves, active[-1]
    anchor_place, anchor_pose, anchor_items = machine.anchor.at_a_glance if machine.anchor else (None, -1, 0)
    work_left, interrupted = machine.work_left, False
    due = [runner for runner in active if runner.steps == machine.tick] if machine.paused else active
    for tick in range(machine.tick + 1, until + 1):
        for runner in due:
            pose = runner.pose
            transition = runner.place.row[senses[pose]]
            if transition.pending:
                transition, work_left = machine.think(runner, senses[pose], work_left, watch)
                if transition.pending:
                    interrupted = True
                    if not runner.finished:
                        break
                    continue
            work_left -= transition.work
            if work_left < 0:
                machine.ending = Ending("limit", "work", runner.index, transition)
                break
            runner.place, runner.steps = transition.place, tick
            if transition.walks:
                runner.pose = ahead[pose]
            elif transition.turns:
                runner.pose = turned[pose]
            else:
                machine.affect(runner, transition, senses)
            if watch:
                watch(runner, transition)
            if machine.ending:
                break
        if interrupted or machine.ending:
            break
        due = active
        looks_alike = last.pose == anchor_pose and last.place is anchor_place and machine.fingerprint == anchor_items
        if looks_alike and machine.recurs(active):
            break
    machine.work_left = work_left


def run_alone(machine: Machine, runner: Runner, until: int) -> None:
    """`take_turns` for a lone robot that nobody watches. It stops early once less than LONE_WORK is left."""
    senses, (ahead, turned), stack = machine.senses(), machine.moves, runner.stack
    anchor_place, anchor_pose, anchor_items = machine.anchor.at_a_glance if machine.anchor else (None, -1, 0)
    place, pose, work_left = runner.place, runner.pose, machine.work_left
    until = min(until, machine.tick + LONE_TICKS)
    ticks = repeat(None, until - machine.tick)  # unlike `range`, it makes no new number for each tick
    for _ in ticks:
        transition = place.row[senses[pose]]
        if transition.moves and (after := ahead[pose] if transition.walks else turned[pose]) != anchor_pose:
            place, pose = transition.place, after  # most ticks need no more than this
            work_left -= transition.work
            continue
        if transition.pending:
            # Mostly there is one call, return or round before a command, which needs none of `think`'s care.
            reading, effect = senses[pose], transition.effect
            top: Any = stack[-1] if stack else None
            if effect == CALL and machine.memory_left and not (then := transition.place.row[reading]).pending:
                machine.memory_left -= 1
                stack.append(transition.frame)
                transition, work_left = then, work_left - transition.work
            elif effect == RETURN and top and not (then := top.row[reading]).pending:
                machine.memory_left += 1
                stack.pop()
                if len(stack) < runner.untouched:
                    runner.untouched = len(stack)
                transition, work_left = then, work_left - transition.work
            elif effect == NEXT_ROUND and top and not (then := transition.place.row[reading]).pending:
                stack[-1] = top - 1
                if len(stack) == runner.untouched:
                    runner.untouched -= 1
                transition, work_left = then, work_left - transition.work
            else:
                runner.place = place
                transition, work_left = machine.think(runner, reading, work_left, None)
                if transition.pending or work_left < LONE_WORK:
                    place, until = runner.place, until - 1  # this tick has not happened
                    break
        work_left -= transition.work
        place = transition.place
        if transition.walks:
            pose = ahead[pose]
        elif transition.turns:
            pose = turned[pose]
        elif transition.effect != WAIT:
            runner.pose = pose
            machine.affect(runner, transition, senses)
            pose = runner.pose
            if machine.ending:
                break
        if pose == anchor_pose and place is anchor_place and machine.fingerprint == anchor_items:
            runner.place, runner.pose = place, pose
            if machine.recurs([runner]):
                break
    runner.place, runner.pose, runner.steps, machine.work_left = place, pose, until - length_hint(ticks), work_left
