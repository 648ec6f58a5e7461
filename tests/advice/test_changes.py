"""Every change that is offered, of programs made by chance, can be worded and written down."""

from random import Random

import pytest

from haski.advice.changes import ROUNDS
from haski.advice.changes.change import Sites
from haski.advice.changes.stock import Stock
from haski.advice.mends import mend_of
from haski.advice.traces import tracing
from haski.language.loading import load_program
from haski.language.program import Condition, Sequence
from haski.language.vocabulary import COMMANDS, SENSORS
from haski.messages import Source
from haski.tasks.judging import judge
from haski.tasks.loading import load_task
from haski.tasks.slices import finished

TASKS = [load_task(name) for name in ("harvest", "cookies", "bonfire")]


def program_text(chance):
    def gap():
        return chance.choice([" ", " ", "\n    ", " -- why not\n  ", " {- so -} "])

    def condition(depth, names=("near",)):
        if depth <= 0 or chance.random() < 0.5:
            return chance.choice([*SENSORS, *names])
        a, b = (condition(depth - 1, names) for _ in range(2))
        return chance.choice([f"(Not {a})", f"({a} :&{gap()}{b})", f"({a}:|{b})", f"({a})"])

    def step(depth):
        if depth <= 0 or chance.random() < 0.4:
            return chance.choice([*COMMANDS, "go_forward", "turn_right", "other", "main"])
        a, b, test = f"({steps(depth - 1)})", step(0), condition(2)
        forms = [f"IfThen {test}{gap()}{a}", f"IfThenElse {test} {b} {a}", f"While {test} {a}", f"While {test} {b}"]
        return chance.choice([*forms, f"DoWhile {a}{test if test[0] == '(' else ' ' + test}", f"Repeat 3 {a}", a])

    def steps(depth):
        return f"{gap()}&> ".join(step(depth) for _ in range(chance.randint(1, 3)))

    return f"main = {steps(2)}\nnear = {condition(2, ())}\nother = {steps(1)}"


def meaning(part):
    """Without spans, and without brackets that only group steps."""
    if isinstance(part, Condition):
        return [part.truths]
    inside = [meaning(inner) for inner in part.parts]
    if isinstance(part, Sequence):
        return [step for steps in inside for step in steps]
    facts = [getattr(part, name, None) for name in ("name", "times", "tests_first")]
    return [(*facts, hasattr(part, "condition") and part.condition.truths, inside)]


@pytest.mark.parametrize("seed", range(24))
def test_the_edits_write_the_changed_program_and_the_cause_tells_the_run(seed):
    chance, task = Random(seed), TASKS[seed % len(TASKS)]
    verdict = judge(task, [Source("a.rob", program_text(chance))])
    failure, (program,) = verdict.failure, verdict.programs
    trace = finished(tracing(failure, [program]))
    sites = Sites(program, Stock(task, task.entries[0].cases, program), trace)
    by_kind = {
        change.kind: change
        for changes in ROUNDS
        for change in sorted(changes(sites), key=lambda _: chance.random())
        if change.look(trace)
    }
    assert by_kind
    for change in by_kind.values():
        changed = change.made_to(program)
        if all(
            meaning(changed.definitions[name].body) == meaning(found.body)
            for name, found in program.definitions.items()
        ):
            continue
        written = load_program(program.source.edited(mend_of(change, program, changed).edits))
        for name, found in written.definitions.items():
            assert meaning(found.body) == meaning(changed.definitions[name].body), change.kind
        cause = change.look(trace).cause(trace)
        robot = task.run(failure.start, [program]).advance(cause.tick).runners[cause.robot]
        assert cause.tick <= failure.ticks and cause.fields == (robot.field,)
        assert str(cause.text).endswith((".", "?"))
