"""The engine, on thousands of random programs and worlds, against an interpreter that is too plain to be wrong."""

import os
from collections import Counter
from dataclasses import astuple
from random import Random

import pytest

import haski
from haski.engine.explaining import result_of
from haski.engine.run import Run
from haski.engine.steps import take_steps
from tests.engine.naive import Naive, text_of

SEEDS = range(int(os.environ.get("HASKI_TEST_SEEDS", 300)))


def random_case(seed, robots):
    naive = Naive(Random(f"{seed} {robots}"), robots)
    return naive, haski.parse_map(naive.map_text()), [haski.parse_program(text_of(bot.program)) for bot in naive.bots]


def state(result):
    return [astuple(robot) for robot in result.robots], result.items


@pytest.fixture(params=["as shipped", "the hard way"])
def tuning(request, monkeypatch):
    """Small programs would hardly meet the code that is there for large ones, unless its thresholds are lowered."""
    if request.param == "the hard way":
        monkeypatch.setattr("haski.engine.folding.LARGEST_FOLD", 0)
        monkeypatch.setattr("haski.engine.table.LONGEST_TRANSITION", 3)
        monkeypatch.setattr("haski.engine.machine.LONG_TURN", 0)


@pytest.mark.parametrize("robots", [1, 2, 3])
def test_runs_end_as_the_naive_interpreter_says(robots, tuning):
    seen = Counter()
    for seed in SEEDS:
        naive, world, programs = random_case(seed, robots)
        strict, max_ticks = seed % 5 == 0, [0, 3, 20, 700, 700, 700, 700][seed % 7]
        run = Run(world, programs, strict=strict, max_ticks=max_ticks)
        result = result_of(run)
        cause = run.ending.cause
        if cause == "recurring":
            assert naive.run(result.ticks, strict) == "going", seed
            assert state(result) == naive.state(), seed
            assert naive.run(5 * result.ticks + 300, strict) == "going", seed
        else:
            expected = naive.run(max_ticks, strict)
            if expected == "thinking" and cause != "thinking":  # a transition that is long, but ends
                continue
            assert cause == {"finished": "done", "crashed": "miss", "going": "ticks"}.get(expected, expected), seed
            assert state(result) == naive.state(), seed
            assert cause not in ("done", "miss") or run.work == naive.work, seed
        assert result.ticks == max(robot.steps for robot in result.robots), seed
        assert any(note.severity == "error" for note in result.diagnostics) == (cause != "done"), seed
        seen[cause] += 1
    assert seen.keys() == {"done", "recurring", "thinking", "miss", "ticks"}
    assert seen.total() > 0.98 * len(SEEDS)


def test_one_robot_that_never_finishes_is_always_proved_endless(tuning):
    for seed in SEEDS:
        _, world, programs = random_case(seed, robots=1)
        result = haski.run(world, *programs, max_ticks=200_000)
        if result.outcome == "limit":
            # Only large counts can keep a run in so small a world from repeating for so long.
            assert programs[0].source.text.count("Repeat 150") >= 2, seed


@pytest.mark.parametrize("robots", [1, 2, 3])
def test_a_run_is_the_same_however_it_is_cut_copied_or_watched(robots, tuning, monkeypatch):
    monkeypatch.setattr("haski.engine.run.SLICE_WORK", 1)
    pauses = 0
    for seed in SEEDS[:100]:
        _, world, programs = random_case(seed, robots)
        chance = Random(seed)
        run = Run(world, programs, max_ticks=300)
        while not run.ending:
            run = run.copy()
            chance.choice([take_steps, Run.advance, Run.advance_slice, Run.advance_slice])(run, chance.randint(1, 9))
            pauses += bool(run.paused)
        whole = Run(world, programs, max_ticks=300).finish()  # on a table that has learnt its transitions by now
        assert (result_of(run), run.work) == (result_of(whole), whole.work), seed
    assert pauses > 20


@pytest.mark.parametrize("robots", [1, 2])
def test_the_proof_comes_soon_after_the_first_state_that_recurs(robots):
    proved = 0
    for seed in SEEDS:
        naive, world, programs = random_case(seed, robots)
        seen = set()
        while len(seen) < 100 and naive.run(1) == "going":
            outsides = [(bot.x, bot.y, bot.facing, bot.carrying, *bot.to_do) for bot in naive.bots]
            if (now := (*outsides, *sorted((+naive.items).items()))) in seen:
                result = haski.run(world, *programs)
                assert result.outcome == "endless" and result.ticks <= 3 * (len(seen) + 1), seed
                proved += 1
                break
            seen.add(now)
    assert proved > 10
