"""Programs that are small but long, and each limit from both sides."""

import pytest

import haski
from haski.engine.machine import MOST_WAITING
from haski.engine.run import Run

ROBOT = haski.parse_map("R(0,0,1)")
NOTHING = "IfThen is_carrying drop_item"


def chain(length, link, last):
    return "\n".join(
        ["main = d0", *(f"d{n} = {link.replace('d', f'd{n + 1}')}" for n in range(length)), f"d{length} = {last}"]
    )


@pytest.mark.parametrize(
    ("text", "outcome", "ticks"),
    [
        ("main = " + " &> ".join(["turn_right"] * 15_000), "finished", 15_000),
        (chain(5_000, "d", "turn_right"), "finished", 1),
        (chain(5_000, "d &> turn_right", "turn_right"), "finished", 5_001),
        (chain(5_000, "d", "main"), "endless", 0),
        (chain(15, "d &> d", "turn_right"), "finished", 2**15),
        (chain(20, "d &> d", NOTHING), "finished", 0),
        (chain(2_000, "d &> d", NOTHING), "limit", 0),
        (f"main = Repeat 1000000000 (Repeat 1000000000 ({NOTHING}))", "limit", 0),
        ("main = Repeat 1000000000 (turn_right" + " &> Repeat 0 main" * 10_998 + ")", "limit", 1_000),
    ],
    ids=lambda value: str(value)[:40],
)
def test_small_but_long(text, outcome, ticks):
    result = haski.run(ROBOT, haski.parse_program(text))
    assert (result.outcome, result.ticks) == (outcome, ticks)


@pytest.mark.parametrize(("extra", "outcome"), [(0, "finished"), (1, "limit")])
def test_memory(extra, outcome):
    world = haski.parse_map(f"R(0,0,1) I(0,{MOST_WAITING + extra})")
    program = haski.parse_program("main = IfThen field_has_item (take_item &> main &> Repeat 0 main)")
    result = haski.run(world, program, max_ticks=2 * MOST_WAITING)
    assert result.outcome == outcome
    assert [note.code for note in result.diagnostics] == ["memory-limit"] * extra


def test_a_call_in_last_position_needs_no_memory():
    program = haski.parse_program("main = IfThen field_has_item (take_item &> main)")
    run = Run(haski.parse_map("R(0,0,1) I(0,5000)"), [program]).advance(4_000)
    assert (run.outcome, run.memory_left) == (None, MOST_WAITING)


@pytest.mark.parametrize(("rounds", "outcome"), [(500_048, "finished"), (500_050, "limit")])
def test_work_grows_with_max_ticks(rounds, outcome):
    result = haski.run(ROBOT, haski.parse_program(f"main = Repeat {rounds} ({NOTHING}) &> turn_right"), max_ticks=10)
    assert result.outcome == outcome
    assert (any("--max-ticks 100`" in note.hint for note in result.diagnostics)) == (outcome == "limit")


@pytest.mark.parametrize("ticks_at_a_time", [10**9, 777])
def test_the_work_limit_falls_in_the_same_tick_however_the_run_is_cut(ticks_at_a_time):
    program = haski.parse_program("main = While field_has_item (take_item" + " &> IfThen facing_up main" * 28 + ")")
    run = Run(haski.parse_map("R(0,0,1) I(0,1000000)"), [program], max_ticks=80_000)
    while not run.ending:
        run.advance(ticks_at_a_time)
    assert (run.ending.cause, run.tick) == ("work", 1_800_000 // 30)
