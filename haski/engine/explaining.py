"""A run's result, with the messages that say why it did not finish."""

from haski.engine.endless import recurring, thinking_in_circles
from haski.engine.machine import MOST_WAITING, Ending
from haski.engine.result import Result, RobotResult
from haski.engine.run import MOST_TICKS, Run
from haski.engine.runner import Runner
from haski.language.program import Command, Node
from haski.language.vocabulary import COMMANDS
from haski.messages import Diagnostic, Plural, Text, error, sentences
from haski.world.words import FACING_PHRASES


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
    if ending.cause == "recurring":
        return recurring(run)
    if ending.cycle:
        return [thinking_in_circles(run, runner, ending.cycle)]
    if not ending.transition:
        return []
    passed = (place.node for place in reversed(ending.transition.passed) if place.node)
    node = next(passed, runner.program.bodies["main"])
    if ending.cause == "miss" and isinstance(node, Command):
        return [_crash(run, runner, node)]
    return [_limit(run, runner, node, ending)]


def _crash(run: Run, runner: Runner, command: Command) -> Diagnostic:
    facts = {
        "who": run.name_of(runner),
        "tick": run.tick,
        "field": runner.field,
        "facing": FACING_PHRASES[runner.facing],
    }
    problem = {
        "go_forward": Text("{who} walks into a wall, in tick {tick:,} on field {field}, {facing}.", **facts),
        "take_item": Text(
            "{who} tries to take an item where none lies, in tick {tick:,} on field {field}, {facing}.", **facts
        ),
        "drop_item": Text(
            "{who} tries to drop an item while it carries none, in tick {tick:,} on field {field}, {facing}.", **facts
        ),
    }[command.name]
    advice = Text(
        "Here every miss is a crash. The sensor `{sensor}` can tell beforehand.", sensor=COMMANDS[command.name].needs
    )
    return error("crash", command.span, problem, advice)


def _limit(run: Run, runner: Runner, node: Node, ending: Ending) -> Diagnostic:
    who = run.name_of(runner)
    if ending.cause == "memory":
        problem = Text(
            "{who} has no memory left: {most:,} calls and loops are waiting to go on.", who=who, most=MOST_WAITING
        )
        advice = Text(
            "This limit cannot be raised. A `While` loop needs no memory, and neither does a call in last position."
        )
        return error("memory-limit", node.span, problem, advice)
    more = min(10 * run.max_ticks or 10, MOST_TICKS)
    advice = Text("If the run really needs longer, allow more with `--max-ticks {more}`.", more=more)
    if more == run.max_ticks:
        advice = Text("This limit cannot be raised any further.")
    if ending.cause == "ticks":
        problem = Plural(
            "{who} is still at work after {count:,} tick, the limit.",
            "{who} is still at work after {count:,} ticks, the limit.",
            count=run.max_ticks,
            who=who,
        )
        return error("tick-limit", node.span, problem, advice)
    problem = Text(
        "This run has reached its limit of work: {most:,} commands, calls, tests and loop rounds.",
        most=run.work_allowed,
    )
    return error("work-limit", node.span, problem, sentences(Text("Look for a very large `Repeat`."), advice))
