"""The two loops in which a run spends its time: one for every case, and a faster one for the commonest.

Each goes on to tick `until`, or to the end of the first tick in which a robot finishes or the run ends.
"""

from itertools import repeat
from operator import length_hint

from haski.engine.machine import Ending, Machine, Watcher
from haski.engine.runner import Runner
from haski.engine.table import CALL, LONGEST_THOUGHT, RETURN, Place

SPRINT = 4096  # ticks
SPRINT_WORK = SPRINT * 2 * LONGEST_THOUGHT  # the most that `sprint` does without a look at the limit


def take_turns(machine: Machine, active: list[Runner], until: int, watch: Watcher | None) -> None:
    senses, (ahead, turned), last = machine.senses(), machine.moves, active[-1]
    anchor_place, anchor_pose, anchor_items = machine.anchor.lookout if machine.anchor else (None, -1, 0)
    work_left, interrupted = machine.work_left, False
    for tick in range(machine.tick + 1, until + 1):
        for runner in active:
            pose = runner.pose
            thought = runner.place.row[senses[pose]]
            if thought.pending:
                thought, work_left = machine.think(runner, senses[pose], work_left, watch)
                if thought.pending:
                    interrupted = True
                    if machine.ending:
                        break
                    continue
            work_left -= thought.work
            if work_left < 0:
                machine.ending = Ending("limit", "work", runner.index, thought)
                break
            runner.place, runner.steps = thought.place, tick
            if thought.walks:
                runner.pose = ahead[pose]
            elif thought.turns:
                runner.pose = turned[pose]
            else:
                machine.affect(runner, thought, senses)
            if watch:
                watch(runner, thought)
            if machine.ending:
                break
        if interrupted or machine.ending:
            break
        looks_alike = last.pose == anchor_pose and last.place is anchor_place and machine.fingerprint == anchor_items
        if looks_alike and machine.recurs(active):
            break
    machine.work_left = work_left


def sprint(machine: Machine, runner: Runner, until: int) -> None:
    """`take_turns` for a lone robot that nobody watches. It stops early once less than SPRINT_WORK is left."""
    senses, (ahead, turned), stack = machine.senses(), machine.moves, runner.stack
    anchor_place, anchor_pose, anchor_items = machine.anchor.lookout if machine.anchor else (None, -1, 0)
    place, pose, work_left = runner.place, runner.pose, machine.work_left
    until = min(until, machine.tick + SPRINT)
    ticks = repeat(None, until - machine.tick)  # unlike `range`, it makes no new number for each tick
    for _ in ticks:
        thought = place.row[senses[pose]]
        if thought.moves and (after := ahead[pose] if thought.walks else turned[pose]) != anchor_pose:
            place, pose = thought.place, after  # most ticks need no more than this
            work_left -= thought.work
            continue
        if thought.pending:
            # Recursion mostly makes one call or one return before a command, which needs none of `think`'s care.
            reading = senses[pose]
            back = stack[-1] if thought.effect == RETURN and stack else None
            if thought.effect == CALL and machine.memory_left and not thought.place.row[reading].pending:
                machine.memory_left -= 1
                stack.append(thought.frame)
                thought, work_left = thought.place.row[reading], work_left - thought.work
            elif isinstance(back, Place) and not back.row[reading].pending:
                machine.memory_left += 1
                stack.pop()
                if len(stack) < runner.untouched:
                    runner.untouched = len(stack)
                thought, work_left = back.row[reading], work_left - thought.work
            else:
                runner.place = place
                thought, work_left = machine.think(runner, reading, work_left, None)
                if thought.pending or work_left < SPRINT_WORK:
                    place, until = runner.place, until - 1  # this tick has not happened
                    break
        work_left -= thought.work
        place = thought.place
        if thought.walks:
            pose = ahead[pose]
        elif thought.turns:
            pose = turned[pose]
        else:
            runner.pose = pose
            machine.affect(runner, thought, senses)
            pose = runner.pose
            if machine.ending:
                break
        if pose == anchor_pose and place is anchor_place and machine.fingerprint == anchor_items:
            runner.place, runner.pose = place, pose
            if machine.recurs([runner]):
                break
    runner.place, runner.pose, runner.steps, machine.work_left = place, pose, until - length_hint(ticks), work_left
