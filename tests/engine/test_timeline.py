from random import Random

import pytest

import haski
from haski.engine.explaining import result_of
from haski.engine.memory import memory
from haski.engine.run import SLICE_WORK, Run
from haski.engine.steps import take_steps
from haski.engine.timeline import Timeline
from tests.engine.naive import Naive, text_of


def timeline_of(map_text, *programs, **options):
    return Timeline(Run(haski.parse_map(map_text), [*map(haski.parse_program, programs)], **options))


@pytest.fixture
def tiny_checkpoints(monkeypatch):
    monkeypatch.setattr("haski.engine.run.SLICE_COMMANDS", 6)
    monkeypatch.setattr("haski.engine.run.SLICE_WORK", 3)
    monkeypatch.setattr("haski.engine.timeline.CHECKPOINT_WORK", 5)
    monkeypatch.setattr("haski.engine.timeline.MOST_CHECKPOINTS", 4)


@pytest.mark.parametrize("robots", [1, 3])
def test_any_tick_in_any_order_is_as_in_a_fresh_run(robots, tiny_checkpoints):
    causes = set()
    for seed in range(80):
        chance = Random(seed)
        naive = Naive(chance, robots)
        programs = [haski.parse_program(text_of(bot.program)) for bot in naive.bots]
        fresh = Run(haski.parse_map(naive.map_text()), programs, strict=seed % 4 == 0, max_ticks=90)
        timeline = Timeline(fresh.copy())
        assert timeline.compute_all() == result_of(fresh.copy())
        for tick in [*(chance.randint(0, timeline.ticks) for _ in range(8)), timeline.ticks, 0]:
            run, look = fresh.copy().advance(tick), timeline.look(tick)
            assert look.world == run.world, seed
            assert list(look.steps.values()) == take_steps(run, 1), seed
        assert timeline.at(timeline.ticks).world == timeline.result.world, seed
        causes.add(timeline.front.ending.cause)
    assert causes >= {"done", "miss", "recurring", "thinking"}


def test_a_crash_in_the_middle_of_a_tick_leaves_the_later_robots_where_they_were():
    timeline = timeline_of("R(0,0,1) R(20,0,3) R(40,0,1)", "main = go_forward", strict=True)
    assert timeline.compute_all().outcome == "crashed"
    assert [robot.field for robot in timeline.look(1).world.robots] == [1, 20, 40]
    assert list(timeline.look(0).steps) == [0, 1]


def test_it_notes_misses_and_each_move_once():
    timeline = timeline_of("S(2,1) R(0,0,1)", "main = Repeat 3 (Repeat 2 go_forward &> Repeat 2 turn_right)")
    timeline.compute_all()
    assert timeline.misses == [2, 6, 10]
    assert [(miss.field, miss.facing, tick) for miss, tick in timeline.missed.items()] == [(1, 1, 2), (0, 3, 6)]
    assert timeline.moves == [(1, 0, 0, 1), (5, 0, 1, 0)]


def test_a_long_run_is_computed_in_slices_and_keeps_little():
    timeline = timeline_of("R(0,0,0)", "main = Repeat 200000 go_forward")
    timeline.compute_slice()
    assert 0 < timeline.ticks < 5000 and not timeline.result
    assert timeline.compute_all().ticks == 200_000
    assert len(timeline.misses) < 25_000 and timeline.misses[-1] > 199_900


def test_a_search_stops_before_the_wanted_step_or_at_the_end(tiny_checkpoints):
    timeline = timeline_of("R(0,0,1)", "main = Repeat 50 turn_right &> take_item &> Repeat 20 turn_right")
    assert list(timeline.search(0, lambda step: step.missed))[-1] == 50 <= timeline.ticks
    assert list(timeline.search(51, lambda step: step.missed))[-1] == 71


def test_slices_are_short_where_ticks_take_much_thought():
    calls = " &> a" * 3000
    timeline = timeline_of("R(0,0,1)", f"main = Repeat 60 (turn_right{calls})\na = IfThen is_carrying (a &> a)")
    while not timeline.result:
        before = timeline.ticks
        timeline.compute_slice()
        assert timeline.ticks - before <= 4


def test_one_tick_that_returns_from_many_calls_is_cut_into_slices():
    timeline = timeline_of("R(0,0,1) I(0,30000)", "main = IfThen field_has_item (take_item &> main &> Repeat 0 main)")
    while not timeline.result:
        before = timeline.front.work
        timeline.compute_slice()
        assert timeline.front.work - before < 2 * SLICE_WORK
    assert sum(1 for _ in timeline.looking(30_000)) > 30_000 // SLICE_WORK
    assert list(timeline.looking(30_000)) == []
    assert timeline.look(30_000).steps == {}


def test_a_look_has_the_decisions_on_the_way_to_each_command_and_to_the_end():
    timeline = timeline_of(
        "S(2,1) R(0,0,1)",
        "main = IfThen is_carrying drop_item &> walk &> IfThen facing_up main\nwalk = While front_free go_forward",
    )
    timeline.compute_all()

    def decisions(tick):
        return [(made.node.condition.span.text, made.answer, made.depth) for made in timeline.look(tick).decisions[0]]

    assert decisions(0) == [("is_carrying", False, 0), ("front_free", True, 1)]
    assert timeline.look(0).entered == {0: 1}
    assert decisions(1) == [("front_free", False, 1), ("facing_up", False, 0)]
    made, runner = timeline.look(1).decisions[0][0], timeline.look(1).after.runners[0]
    assert [call.name for call in memory(runner, made.place, made.frames)] == ["walk", "main"]
