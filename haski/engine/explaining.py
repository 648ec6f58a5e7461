"""A run's result, with the messages that say why it did not finish."""

from collections import defaultdict
from collections.abc import Iterator

from haski.diagnostics import MOST_MESSAGES, Diagnostic, Span, counted, error
from haski.engine.machine import MOST_WAITING, Ending
from haski.engine.proof import Cycle
from haski.engine.result import Result, RobotResult
from haski.engine.run import MOST_TICKS, Run
from haski.engine.runner import Runner
from haski.engine.table import DROP, FORWARD, MISS, TAKE, TURN, Place, Thought
from haski.language.program import Call, Choice, Command, Condition, Loop
from haski.language.readings import holds
from haski.world.model import FACING_NAMES

LONGEST_QUOTE = 60

_MISSES = {  # what the robot does, and the sensor that would have warned it
    "go_forward": ("walks into a wall", "front_free"),
    "take_item": ("tries to take an item where none lies", "field_has_item"),
    "drop_item": ("tries to drop an item while it carries none", "is_carrying"),
}


def result_of(run: Run) -> Result:
    """The result of a run, which is first finished if it has not ended."""
    ending = run.finish().ending
    assert ending
    world = run.world
    robots = tuple(
        RobotResult(robot.field, robot.facing, robot.carrying, runner.steps, runner.misses)
        for robot, runner in zip(world.robots, run.runners, strict=True)
    )
    warnings = [note for program in dict.fromkeys(run.programs) for note in program.warnings]
    return Result(ending.outcome, run.tick, robots, world, (*run.start.warnings, *warnings, *_explain(run, ending)))


def _explain(run: Run, ending: Ending) -> list[Diagnostic]:
    runner = run.runners[ending.robot]
    who = _name(run, runner)
    if ending.cause == "recurring":
        return _recurring(run)
    if ending.cycle:
        span, problem, _ = _culprit(runner, ending.cycle)
        hint = f"{who} thinks in circles and never gets to a command, so nothing can ever change."
        waiting = " To wait for another robot, use `do_nothing`." * (len(run.runners) > 1)
        return [error(span, problem, f"{hint} Every round needs a command.{waiting}")]
    if not ending.thought:
        return []
    node = next((place.node for place in reversed(ending.thought.passed) if place.node), runner.program.bodies["main"])
    if ending.cause == "miss" and isinstance(node, Command):
        deed, sensor = _MISSES[node.name]
        robot = runner.robot
        message = f"{who} {deed}, in tick {run.tick:,} on field {robot.field}, facing {FACING_NAMES[robot.facing]}."
        return [error(node.span, message, f"Here every miss is a crash. The sensor `{sensor}` can tell beforehand.")]
    if ending.cause == "memory":
        message = f"{who} has no memory left: {MOST_WAITING:,} calls and loops are waiting to go on."
        hint = "This limit cannot be raised. A `While` loop needs no memory, and neither does a call in last position."
        return [error(node.span, message, hint)]
    more = f"If the run really needs longer, allow more with `--max-ticks {min(10 * run.max_ticks or 10, MOST_TICKS)}`."
    more = more if run.max_ticks < MOST_TICKS else "This limit cannot be raised any further."
    if ending.cause == "ticks":
        return [error(node.span, f"{who} is still at work after {counted(run.max_ticks, 'tick')}, the limit.", more)]
    message = f"This run has reached its limit of work: {run.work_allowed:,} commands, calls, tests and loop rounds."
    return [error(node.span, message, f"Look for a very large `Repeat`. {more}")]


def _name(run: Run, runner: Runner) -> str:
    return "The robot" if len(run.runners) == 1 else f"Robot {runner.index + 1}"


def _recurring(run: Run) -> list[Diagnostic]:
    """One message for each loop or call that robots are caught in, found by watching one more round."""
    period = len(run.repeating or ())
    shallowest: dict[int, dict[Thought, int]] = defaultdict(dict)  # by robot: each thought's smallest stack
    fields: dict[int, set[int]] = defaultdict(set)

    def watch(runner: Runner, thought: Thought) -> None:
        sizes, size = shallowest[runner.index], len(runner.stack)
        if size <= sizes.get(thought, size):
            sizes[thought] = size
        if thought.effect == FORWARD:
            fields[runner.index].add(runner.field)

    again = run.another_round(watch)
    messages: dict[Span, Diagnostic] = {}
    for index, sizes in shallowest.items():
        runner, bottom = run.runners[index], min(sizes.values())
        growth = len(again.runners[index].stack) - len(runner.stack)
        added = again.runners[index].stack[bottom : bottom + growth]
        lasting = [thought for thought, size in sizes.items() if growth or size == bottom]
        span, problem, advice = _culprit(runner, Cycle(lasting, added))
        rhythm = "in every tick" if period == 1 else f"every {period:,} ticks"
        doing = _doing(list(sizes), len(fields[index]), runner.robot.field)
        hint = f"{_name(run, runner)} {doing}, and the same happens again {rhythm}. {advice}"
        messages.setdefault(span, error(span, problem, hint))
    return list(messages.values())[:MOST_MESSAGES]


def _doing(thoughts: list[Thought], fields_walked: int, field: int) -> str:
    """What a robot's endless round looks like from outside."""
    effects = {thought.effect for thought in thoughts}
    if FORWARD in effects:
        return f"keeps walking over the same {fields_walked:,} fields"
    if effects & {TAKE, DROP}:
        return f"keeps taking and dropping items on field {field}"
    if TURN in effects:
        return f"keeps turning on field {field}"
    for thought in thoughts:
        if thought.effect == MISS and isinstance(command := thought.passed[-1].node, Command):
            return f"{_MISSES[command.name][0]} on field {field}"
    return f"waits on field {field}"


def _culprit(runner: Runner, cycle: Cycle) -> tuple[Span, str, str]:
    """The loop or call that never ends, the problem, and what to do about it."""
    answers: dict[Place, set[bool]] = defaultdict(set)
    for place, condition, reading in _tests(cycle):
        answers[place].add(holds(condition.truths, reading))
    in_last_position = [
        place for thought in cycle.thoughts for place in thought.passed if place.then is runner.table.end
    ]
    entered = [frame.node for frame in cycle.added if isinstance(frame, Place)] or [
        place.node for place in in_last_position if not place.progress
    ]
    if calls := [node for node in entered if isinstance(node, Call)]:
        return _endless_call(calls, answers, deepens=bool(cycle.added))
    # An inner loop may be entered every time, too. Only the endless one always goes on at the end of its body.
    going_on = (place.node for place, seen in answers.items() if place.progress and seen == {True})
    loop = next(node for node in going_on if isinstance(node, Loop))
    problem = f"This loop never ends, because {_quote(loop.condition)} is true every time it is tested."
    return loop.span, problem, "Something in the loop has to make that condition false."


def _tests(cycle: Cycle) -> Iterator[tuple[Place, Condition, int]]:
    for thought in cycle.thoughts:
        for place in thought.passed:
            node = place.node
            if isinstance(node, Choice) or (isinstance(node, Loop) and (node.tests_first or place.progress)):
                yield place, node.condition, thought.reading


def _endless_call(calls: list[Call], answers: dict[Place, set[bool]], deepens: bool) -> tuple[Span, str, str]:
    call = max(calls, key=lambda call: call.span.start)  # the last in the text is the one that leads back up
    problem = f"`{call.name}` calls itself for ever" + (", deeper and deeper" if deepens else "")
    guards = [
        (place.node, seen)
        for place, seen in answers.items()
        if isinstance(place.node, Choice | Loop) and len(seen) == 1
        if any(place.node.span.start <= other.span.start < place.node.span.end for other in calls)
    ]
    if not guards:
        return call.span, f"{problem}.", "Recursion needs a way out: an `IfThen` that at some point skips the call."
    conditions = [place.node.condition for place in answers if isinstance(place.node, Choice | Loop)]
    guard, (answer,) = max(guards, key=lambda guard: guard[0].span.start)
    test = guard.condition.span
    alike = {condition.span for condition in conditions if condition.span.text == test.text}
    which = f" in line {test.line}, column {test.column}" * (len(alike) > 1)
    reason = f"because {_quote(guard.condition)}{which} is {str(answer).lower()} every time it is tested"
    return call.span, f"{problem}, {reason}.", "Something before the call has to change that condition."


def _quote(condition: Condition) -> str:
    text = " ".join(condition.span.text.split())
    return f"`{text}`" if len(text) <= LONGEST_QUOTE else "its condition"
