"""Why a run that is proved endless never ends: the loop or call to blame, and what the robot keeps doing."""

from collections import defaultdict
from dataclasses import replace

from haski.engine.poses import reading_of
from haski.engine.proof import Cycle
from haski.engine.run import Run
from haski.engine.runner import Runner
from haski.engine.table import DROP, FORWARD, MISS, TAKE, TURN, WAIT, Place, Transition
from haski.language.program import Call, Choice, Command, Condition, Loop
from haski.language.quoting import spaced
from haski.language.readings import holds
from haski.language.tree import code_in
from haski.messages import MOST_MESSAGES, Diagnostic, Plural, Span, Text, error, sentences, verbatim

LONGEST_QUOTE = 60
_LOOK_AT_THE_OTHERS = Text("The waiting itself may well be right. Look at what the other robots do.")


def thinking_in_circles(run: Run, runner: Runner, cycle: Cycle) -> Diagnostic:
    advice = sentences(
        Text(
            "{who} thinks in circles and never gets to a command, so nothing can ever change.", who=run.name_of(runner)
        ),
        Text("Every round needs a command."),
        Text("To wait for another robot, use `do_nothing`.") if len(run.runners) > 1 else None,
    )
    return replace(_blame(runner, cycle)[1], advice=advice)


def recurring(run: Run) -> list[Diagnostic]:
    """One message for each loop or call that robots are caught in, found by watching one more round."""
    shallowest: dict[int, dict[Transition, int]] = defaultdict(dict)  # by robot: each transition's smallest stack
    walked: dict[int, set[int]] = defaultdict(set)
    changed: set[int] = set()  # the fields on which any robot takes or drops

    def watch(runner: Runner, transition: Transition) -> None:
        sizes, size = shallowest[runner.index], len(runner.stack)
        if size <= sizes.get(transition, size):
            sizes[transition] = size
        if transition.effect == FORWARD:
            walked[runner.index].add(runner.field)
        elif transition.effect in (TAKE, DROP):
            changed.add(runner.field)

    again = run.another_round(watch)
    period = len(run.repeating or ())
    rhythm = Text("The same happens again in every tick.")
    if period > 1:
        rhythm = Plural(
            "The same happens again every {count:,} tick.",
            "The same happens again every {count:,} ticks.",
            count=period,
        )
    messages: dict[Span | None, Diagnostic] = {}
    for index, sizes in shallowest.items():
        runner, bottom = run.runners[index], min(sizes.values())
        growth = len(again.runners[index].stack) - len(runner.stack)
        added = again.runners[index].stack[bottom : bottom + growth]
        lasting = [transition for transition, size in sizes.items() if growth or size == bottom]
        condition, found = _blame(runner, Cycle(lasting, added))
        only_waits = all(transition.pending or transition.effect == WAIT for transition in sizes)
        if condition and only_waits and runner.field not in changed and (vain := _wait_in_vain(run, runner, condition)):
            found = replace(found, code="endless-wait", problem=vain, advice=_LOOK_AT_THE_OTHERS)
        else:
            doing = _doing(run.name_of(runner), list(sizes), len(walked[index]), runner.field)
            found = replace(found, advice=sentences(doing, rhythm, found.advice))
        messages.setdefault(found.span, found)
    return list(messages.values())[:MOST_MESSAGES]


def _wait_in_vain(run: Run, runner: Runner, condition: Condition) -> Text | None:
    """If an item more or less on its field would end a robot's waiting, and there are others who could see to that."""
    if len(run.runners) == 1:
        return None
    field, has_item = runner.field, runner.field in run.items
    with_item, without = (reading_of(run.start, runner.robot, on_item) for on_item in (True, False))
    if holds(condition.truths, with_item) == holds(condition.truths, without):
        return None
    who = run.name_of(runner)
    if has_item:
        return Text(
            "{who} waits for ever on field {field}, until its items are gone, but nobody takes them.",
            who=who,
            field=field,
        )
    return Text("{who} waits for ever on field {field}, for an item that nobody brings.", who=who, field=field)


def _doing(who: Text, transitions: list[Transition], fields_walked: int, field: int) -> Text:
    """What a robot's endless round looks like from outside."""
    effects = {transition.effect for transition in transitions}
    if FORWARD in effects:
        return Plural(
            "{who} keeps walking over the same {count:,} field.",
            "{who} keeps walking over the same {count:,} fields.",
            count=fields_walked,
            who=who,
        )
    if effects & {TAKE, DROP}:
        return Text("{who} keeps taking and dropping items on field {field}.", who=who, field=field)
    if TURN in effects:
        return Text("{who} keeps turning on field {field}.", who=who, field=field)
    for transition in transitions:
        if transition.effect == MISS and isinstance(command := transition.passed[-1].node, Command):
            return {
                "go_forward": Text("{who} walks into a wall on field {field}.", who=who, field=field),
                "take_item": Text(
                    "{who} tries to take an item on field {field}, where none lies.", who=who, field=field
                ),
                "drop_item": Text(
                    "{who} tries to drop an item on field {field}, but carries none.", who=who, field=field
                ),
            }[command.name]
    return Text("{who} waits on field {field}.", who=who, field=field)


def _blame(runner: Runner, cycle: Cycle) -> tuple[Condition | None, Diagnostic]:
    """The condition that never lets go, if there is one, and the error at the loop or call that never ends."""
    answers: dict[tuple[Place, Choice | Loop], set[bool]] = defaultdict(set)
    for transition in cycle.transitions:
        for place, node, answer in transition.tests():
            answers[place, node].add(answer)
    passed = (place for transition in cycle.transitions for place in transition.passed)
    entered = [frame.node for frame in cycle.added if isinstance(frame, Place)] or [
        place.node for place in passed if place.then is runner.table.end and not place.progress
    ]
    if calls := [node for node in entered if isinstance(node, Call)]:
        return _endless_call(calls, [(node, seen) for (_, node), seen in answers.items()], deepens=bool(cycle.added))
    # An inner loop may be entered every time, too. Only the endless one always goes on at the end of its body.
    loop = next(node for (place, node), seen in answers.items() if place.progress and seen == {True})
    problem = Text(
        "This loop never ends, because {condition} is true every time it is tested.", condition=_quote(loop.condition)
    )
    advice = Text("Something in the loop has to make that condition false.")
    return loop.condition, error("endless-loop", loop.span, problem, advice)


def _endless_call(
    calls: list[Call], answers: list[tuple[Choice | Loop, set[bool]]], deepens: bool
) -> tuple[Condition | None, Diagnostic]:
    call = max(calls, key=lambda call: call.span.start)  # the last in the text is the one that leads back up
    problem = Text("`{name}` calls itself for ever.", name=call.name)
    if deepens:
        problem = Text("`{name}` calls itself for ever, deeper and deeper.", name=call.name)
    guards = [
        (node, seen)
        for node, seen in answers
        if len(seen) == 1 and any(node.span.start <= other.span.start < node.span.end for other in calls)
    ]
    if not guards:
        advice = Text("Recursion needs a way out: an `IfThen` that at some point skips the call.")
        return None, error("endless-recursion", call.span, problem, advice)
    guard, (answer,) = max(guards, key=lambda guard: guard[0].span.start)
    condition, test = _quote(guard.condition), guard.condition.span
    if len({node.condition.span for node, _ in answers if node.condition.span.text == test.text}) > 1:
        condition = Text(
            "{condition} in line {line}, column {column}", condition=condition, line=test.line, column=test.column
        )
    reason = Text("That is because {condition} is false every time it is tested.", condition=condition)
    if answer:
        reason = Text("That is because {condition} is true every time it is tested.", condition=condition)
    advice = Text("Something before the call has to change that condition.")
    return guard.condition, error("endless-recursion", call.span, sentences(problem, reason), advice)


def _quote(condition: Condition) -> Text:
    code = spaced(code_in(condition.span))
    return verbatim(f"`{code}`") if len(code) <= LONGEST_QUOTE else Text("its condition")
