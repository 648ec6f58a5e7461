import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import haski
from haski.engine.machine import Machine
from haski.engine.run import Run
from haski.engine.scenes import RunScenes
from haski.engine.steps import take_steps
from haski.engine.timeline import Timeline
from haski.workspace.debugger.debugger import Debugger
from haski.world.scene import Miss
from tests.workspace.person import Person

CALLS = """main =
  left &>
  go_forward &>
  around &>
  last
left = Repeat 3 turn_right
around = turn_right &> inner &> turn_right
inner = Repeat 4 do_nothing

last =
  IfThen open drop_item &>
  take_item
open = front_free
"""
THERE_AND_BACK = "main = IfThenElse front_free (go_forward &> main &> go_forward) (Repeat 2 turn_right)"
HAULING = "main = While field_has_item (take_item &> go &> drop_item &> go)\ngo = there_and_back\n" + (
    THERE_AND_BACK.replace("main", "there_and_back").replace("&> go_forward)", "&> turn_right &> go_forward)")
)
MOVES = st.one_of(
    st.tuples(st.sampled_from(["step", "play", "pause", "to_end", "step_over", "step_out"])),
    st.tuples(st.just("step"), st.just(-1)),
    st.tuples(st.just("seek"), st.just(0) | st.integers(-5, 400)),
    st.tuples(st.just("set_speed"), st.integers(0, 9)),
    st.tuples(st.just("pass_time"), st.sampled_from([0.01, 0.3, 2])),
)


@settings(max_examples=60)
@given(st.lists(MOVES, min_size=10, max_size=30), st.booleans(), st.sets(st.integers(1, 3), max_size=1), st.booleans())
def test_any_mix_of_step_back_seek_and_reset_equals_a_fresh_run(moves, strict, breakpoints, conditions):
    world = haski.parse_map("S(5,3) R(0,0,1) R(10,2,1) R(14,0,0) I(0,7) I(10,3) I(14,4)")
    program = haski.parse_program(HAULING)

    def fresh():
        return Run(world, [program], strict=strict, max_ticks=300)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("haski.engine.run.SLICE_COMMANDS", 12)
        patch.setattr("haski.engine.timeline.CHECKPOINT_WORK", 40)
        debugger, whole = Debugger(), Timeline(fresh())
        whole.compute_all()
        debugger.stops_at_conditions = conditions
        debugger.load(fresh())
        debugger.set_breakpoints({program.source: frozenset(breakpoints)})
        debugger.work()
        for name, *arguments in moves:
            getattr(debugger, name)(*arguments)
            debugger.work()
            while not debugger.look():
                debugger.work()
            tick, scene = int(debugger.moment), debugger.snapshot().scene
            run = fresh().advance(tick)
            assert 0 <= debugger.tick <= debugger.length and abs(debugger.tick - debugger.moment) <= 1
            assert (run.tick, scene.world, scene.trails) == (tick, run.world, RunScenes(whole).trails_at(tick))
            assert list(debugger.look().steps.values()) == take_steps(run, 1)


@pytest.mark.parametrize(
    ("start", "action", "end"),
    [
        (0, "over", 3),  # over `left`
        (3, "over", 4),  # no call: one step
        (4, "over", 10),  # over `around`, with `inner` in it
        (5, "over", 9),
        (6, "out", 9),
        (9, "out", 10),
        (10, "over", 12),  # `last` replaces `main`, so over it is out of it
        (3, "out", 12),
    ],
)
def test_stepping_over_and_out(start, action, end):
    person = Person(CALLS)
    person.debugger.seek(start)
    person.do(action)
    assert person.debugger.tick == end


def test_stepping_over_recursion_returns_to_the_same_call():
    person = Person(THERE_AND_BACK)
    person.do("step", "step", "over")
    assert (person.debugger.tick, person.debugger.snapshot().depth) == (10, 1)


@pytest.mark.parametrize(
    ("line", "stops"), [(1, [0]), (3, [3]), (4, [4]), (8, [5, 6, 7, 8, 9]), (9, [10]), (12, [11]), (13, [10])]
)
def test_a_run_stops_before_each_tick_that_passes_a_breakpoint(line, stops):
    person = Person(CALLS)
    person.debugger.set_speed(9)
    person.editor.switch_breakpoint(line)
    for tick in stops:
        person.do("play")
        assert person.debugger.tick == tick
        assert person.debugger.stopped_by == (0, line) and person.codes[0] == "breakpoint"
    person.do("play")
    assert person.debugger.at_end


def test_the_memory_shows_what_is_left_call_by_call():
    person = Person(CALLS)
    person.debugger.seek(6)
    assert [call[:2] for call in person.view.memory.calls] == [
        ("inner", "do_nothing &> Repeat 2 do_nothing"),
        ("around", "turn_right"),
        ("main", "last"),
    ]


def state(person):
    """The tick, what is next, and the latest answer with its branch."""
    marks = person.view.marks
    answers = [(found.condition.text, found.holds, found.branch and found.branch.text) for found in marks.answers]
    return person.debugger.tick, marks.next and marks.next.text, answers[-1] if answers else None


def test_step_stops_on_each_condition_and_shows_its_answer_and_the_branch_and_back_retraces_that():
    program = "main = While front_free (IfThenElse field_has_item take_item go_forward)"
    choice, person = program[25:-1], Person(program, world="S(2,1) R(0,0,1) I(0,1)")
    person.do("conditions")
    states = [state(person)]
    while not person.debugger.at_end:
        person.do("step")
        states.append(state(person))
    assert states == [
        (0, "front_free", None),
        (0, "field_has_item", ("front_free", True, choice)),
        (0, "take_item", ("field_has_item", True, "take_item")),
        (1, "front_free", None),
        (1, "field_has_item", ("front_free", True, choice)),
        (1, "go_forward", ("field_has_item", False, "go_forward")),
        (2, "front_free", None),
        (2, None, ("front_free", False, None)),
    ]
    assert person.codes == ["answer", "finished"]
    for earlier in reversed(states[:-1]):
        person.do("back")
        assert state(person) == earlier
    assert not person.buttons()["back"].enabled


def test_quick_clicks_on_step_skip_no_condition():
    person = Person("main = While front_free go_forward")
    person.do("conditions")
    for _ in range(5):
        person.debugger.step()
    person.wait()
    assert state(person) == (2, "go_forward", ("front_free", True, "go_forward"))


def test_at_a_condition_the_memory_is_that_of_its_call():
    person = Person("main = IfThen front_free walk &> turn_right\nwalk = go_forward &> go_forward")
    person.do("conditions")
    assert [call.name for call in person.view.memory.calls] == ["main"]
    person.do("step")
    assert [call.name for call in person.view.memory.calls] == ["walk", "main"]


def test_a_miss_is_marked_from_its_tick_on():
    person = Person("main = take_item &> go_forward &> go_forward", world="S(2,1) R(0,0,1)")
    seen = []
    for _ in range(3):
        person.do("step")
        seen.append(([span.start for span in person.view.marks.missed], person.view.scene.misses))
    assert seen == [([7], [Miss(0)]), ([7], [Miss(0)]), ([7, 34], [Miss(0), Miss(1, wall=1)])]
    person.do("reset")
    assert not person.view.marks.missed and not person.view.scene.misses


def test_a_robots_tab_chooses_that_robot():
    person = Person("main = go_forward", "main = turn_right", world="S(6,4) R(0,0,1) R(9,0,0)")
    for tab, robot, command in [(1, 1, "turn_right"), (2, 1, "turn_right"), (0, 0, "go_forward")]:
        person.do(f"tab-{tab}")
        view = person.view
        assert (view.scene.selected, view.memory.robot, view.marks.next.text) == (robot, robot, command)
        assert view.tabs[tab].action.on


def test_a_place_is_pointed_at_and_the_run_goes_to_a_tick_that_is_not_computed_yet():
    person = Person("main = go_forward")
    person.buffer.set_text("main = Repeat 9000 turn_right")
    span = person.buffer.source.span(19, 29)
    person.bench.point_at(span, 7000)
    assert person.debugger.length < 7000
    person.wait()
    assert (person.debugger.tick, person.view.marks.pointed) == (7000, span)
    person.type(" ")
    assert person.view.marks.pointed is None


@pytest.mark.parametrize("action", ["step", "over", "out", "play"])
def test_a_tick_that_returns_from_very_many_calls_is_taken_in_slices(monkeypatch, action):
    """No call of the workbench pops more than a small share of them."""
    depth = 100_000
    program = (
        "main = deep &> go_forward &> go_forward\ndeep = IfThen is_carrying (drop_item &> deep &> Repeat 0 do_nothing)"
    )
    person = Person(program, world=f"S(3,1) R(0,{depth},1)")
    person.debugger.seek(depth - 1)
    person.wait()
    popped, think = [0], Machine.think

    def counting(machine, runner, *rest):
        before = len(runner.stack)
        answer = think(machine, runner, *rest)
        popped[-1] += max(0, before - len(runner.stack))
        return answer

    monkeypatch.setattr(Machine, "think", counting)
    bench, busy = person.bench, True
    person.buttons()[action].run()
    while busy:
        popped.append(0)
        busy = any([bench.pass_time(0.25), bench.work()])
        bench.view()
    assert person.debugger.tick >= depth and person.debugger.snapshot().tick == person.debugger.tick
    assert sum(popped) >= depth - 1 and max(popped) < depth / 4
