"""Which programs each task of the course accepts, and which it rejects."""

import io
import json
from dataclasses import replace

from haski.advice.holes import holes
from haski.engine.run import Run
from haski.engine.tracing import write_trace
from haski.language.loading import load_program
from haski.messages import Source
from haski.tasks.course import taught_words
from haski.tasks.judging import judge
from haski.tasks.rules import uses
from haski.tasks.verifying import samples, verify
from tests.course.attempts import PAR, SECOND, WRONG, sources


def routes(programs, world):
    """For each robot, a program without sensors that does just what it did on this world."""
    trace = io.BytesIO()
    write_trace(Run(world, [load_program(source) for source in programs]), trace)
    commands = [[] for _ in world.robots]
    for step in map(json.loads, trace.getvalue().splitlines()):
        commands[step["robot"]].append(step["command"])
    return [Source("route.rob", "main = " + " &> ".join(route or ["do_nothing"])) for route in commands]


def without_rules(task):
    """So that it is the worlds that reject a program."""
    return replace(task, forbid=(), require=(), max_words=0)


def test_it_is_fit_to_be_set_without_a_warning(task):
    assert verify(task) == []
    assert holes(task) == []


def test_the_starter_is_valid_and_invites_a_first_step(task):
    verdict = judge(without_rules(task), [Source(*starter) for starter in zip(task.files, task.starters, strict=True)])
    assert verdict.diagnostics == ()
    if task.max_words:  # one to shorten
        assert verdict.passed
        assert verdict.words > 2 * task.max_words
    else:
        assert verdict.failure
        assert verdict.score == 0
    assert all("-- " in starter for starter in task.starters)


def test_a_plausible_mistake_is_shown_on_a_world(task):
    verdict = judge(task, sources(WRONG[task.name]["programs"]))
    assert not verdict.passed
    assert verdict.failure.outcome == WRONG[task.name]["outcome"]


def test_a_second_solution_is_accepted(task):
    second = sources(SECOND[task.name])
    verdict = judge(task, second)
    assert verdict.passed, verdict.failure or verdict.diagnostics
    largest = task.entries[0].cases[-1].start
    assert routes(second, largest) != routes(task.solution, largest)


def test_par_is_reached_with_what_has_been_taught_but_not_by_the_solution(task):
    assert bool(task.par) == (task.name in PAR)
    if task.par:
        short = Source("short.rob", PAR[task.name])
        verdict = judge(task, [short])
        assert verdict.passed, verdict.failure or verdict.diagnostics
        assert verdict.words == task.par < judge(task, task.solution).words
        assert {*uses(load_program(short))} - {*load_program(short).definitions} <= taught_words(task)


def test_a_memorised_route_passes_only_where_there_is_one_world(task):
    has_one_world = sum(len(entry.cases) for entry in task.entries) == 1
    for entry in task.entries:
        for case in samples(entry):
            memorised = routes(task.solution, case.start)
            on_its_world = replace(task, entries=(replace(entry, cases=(case,)),))
            assert judge(without_rules(on_its_world), memorised).passed
            assert judge(without_rules(task), memorised).score == (task.points if has_one_world else 0)
