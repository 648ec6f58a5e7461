import pytest
from haski.window.debugger.state import Debugger
from hypothesis import given, settings
from hypothesis import strategies as st

import haski
from haski.drawing.runs import Film
from haski.drawing.themes import robot_colour
from haski.engine.run import Run
from haski.engine.steps import take_steps
from haski.engine.timeline import Timeline
from haski.window.debugger.memory_panel import still_to_do, waiting_calls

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
    st.tuples(st.just("update"), st.sampled_from([0.01, 0.3, 2])),
)


@settings(max_examples=60)
@given(st.lists(MOVES, min_size=10, max_size=30), st.booleans(), st.sets(st.integers(1, 3), max_size=1))
def test_any_mix_of_step_back_seek_and_reset_equals_a_fresh_run(moves, strict, breakpoints):
    world = haski.parse_map("S(5,3) R(0,0,1) R(10,2,1) R(14,0,0) I(0,7) I(10,3) I(14,4)")
    program = haski.parse_program(HAULING)

    def fresh():
        return Run(world, [program], strict=strict, max_ticks=300)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("haski.engine.timeline.SLICE", 12)
        patch.setattr("haski.engine.timeline.CHECKPOINT_WORK", 40)
        debugger, whole = Debugger(), Timeline(fresh())
        whole.compute_all()
        debugger.load(fresh())
        debugger.set_breakpoints({program.source: frozenset(breakpoints)})
        debugger.update(0)
        for name, *arguments in moves:
            getattr(debugger, name)(*arguments)
            tick, scene = int(debugger.moment), debugger.scene(preview=True)
            run = fresh().advance(tick)
            assert 0 <= debugger.tick <= debugger.length and abs(debugger.tick - debugger.moment) <= 1
            assert (run.tick, scene.world, scene.trails) == (tick, run.world, Film(whole).trails_at(tick))
            assert list(debugger.look.steps.values()) == take_steps(run, 1)


def robot_field(user, index=0):
    """Where that robot is drawn."""
    view = user.screen.board.view
    return max(range(view.columns * view.rows), key=lambda at: user.pixels_of(robot_colour(index), view.field_box(at)))


def test_the_buttons_move_the_robot_on_the_board(studio):
    user = studio("main = While front_free go_forward")
    for button, field in [("Step", 1), ("Step", 2), ("Back", 1), ("End", 5), ("Reset", 0), ("Play", 5)]:
        user.click(button)
        assert user.screen.model.debugger.tick == robot_field(user) == field
    assert user.screen.model.all_notes()[0][:2] == ("good", "Finished after 5 ticks.")
    track = user.spot("Timeline").box
    user.drag("Timeline", (track.x + track.width * 0.6, track.y - 100))
    assert robot_field(user) == 3


def test_plain_keys_step_once_the_board_is_chosen(studio):
    user = studio("main = While front_free go_forward")
    user.press("Right")
    assert user.screen.model.debugger.tick == 0
    user.press("Esc", "Right", "Right", "Left")
    assert user.screen.model.debugger.tick == 1
    user.press("Space")
    assert user.screen.model.debugger.at_end and not user.screen.model.tabs.document.modified


def test_playing_keeps_its_speed_and_changing_the_speed_starts_nothing(studio):
    user = studio("main = Repeat 100 turn_right")
    debugger = user.screen.model.debugger
    user.press("Ctrl+Up")
    user.click("Speed")
    assert not debugger.playing and debugger.tick == 0
    debugger.set_speed(0)
    debugger.play()
    user.idle(2.5)
    assert debugger.moment == pytest.approx(2.5)
    user.click("Pause")
    assert debugger.tick == debugger.moment == 3


@pytest.mark.parametrize(
    ("start", "key", "end"),
    [
        (0, "F8", 3),  # over `left`
        (3, "F8", 4),  # no call: one step
        (4, "F8", 10),  # over `around`, with `inner` in it
        (5, "F8", 9),
        (6, "Shift+F8", 9),
        (9, "Shift+F8", 10),
        (10, "F8", 12),  # `last` replaces `main`, so over it is out of it
        (3, "Shift+F8", 12),
    ],
)
def test_stepping_over_and_out(studio, start, key, end):
    user = studio(CALLS)
    user.screen.model.debugger.seek(start)
    user.press(key)
    assert user.screen.model.debugger.tick == end


def test_stepping_over_recursion_returns_to_the_same_call(studio):
    user = studio(THERE_AND_BACK)
    user.press("F7", "F7", "F8")
    assert (user.screen.model.debugger.tick, user.screen.model.debugger.next_step.depth) == (10, 1)


@pytest.mark.parametrize(
    ("line", "stops"), [(1, [0]), (3, [3]), (4, [4]), (8, [5, 6, 7, 8, 9]), (9, [10]), (12, [11]), (13, [10])]
)
def test_a_run_stops_before_each_tick_that_passes_a_breakpoint(studio, line, stops):
    user = studio(CALLS)
    user.screen.model.debugger.set_speed(9)
    user.press(*["Down"] * (line - 1), "F9")
    for tick in stops:
        user.press("F5")
        assert user.screen.model.debugger.tick == tick
        assert f"line {line}" in user.screen.model.all_notes()[0].message
    user.press("F5")
    assert user.screen.model.debugger.at_end


def test_a_breakpoint_is_set_in_the_gutter_and_interrupts_over_but_not_end(studio):
    user = studio(CALLS)
    gutter, grid = user.spot("Gutter").box, user.screen.panel.grid
    user.click((gutter.centerx, grid.top + 7.5 * grid.leading))
    assert user.screen.model.tabs.document.buffer.breakpoints == {8} and user.pixels_of(user.theme.error, gutter)
    user.press("F8", "F8", "F8")
    assert user.screen.model.debugger.tick == 5
    user.click("End")
    assert user.screen.model.debugger.tick == 12


def test_the_memory_shows_what_is_left_call_by_call(studio):
    user = studio(CALLS)
    user.screen.model.debugger.seek(6)
    calls = waiting_calls(user.screen.model.debugger)
    assert [(call.name, still_to_do(call, running=call is calls[0])) for call in calls] == [
        ("inner", "do_nothing &> Repeat 2 do_nothing"),
        ("around", "turn_right"),
        ("main", "last"),
    ]


def test_the_sensors_are_live(studio):
    user = studio("main = turn_right")
    assert "true" in user.spot("facing_right").tip and "false" in user.spot("facing_down").tip
    user.click("Step")
    assert "true" in user.spot("facing_down").tip
    assert user.pixels_of(user.theme.good, user.spot("facing_down").box)
    assert not user.pixels_of(user.theme.good, user.spot("facing_right").box)


def test_an_endless_loop_is_marked_in_the_text_and_on_the_timeline(studio):
    user = studio("main = turn_right &>\n  While (Not is_carrying) go_forward")
    note = user.screen.model.all_notes()[0]
    assert (note.tone, note.span.line) == ("endless", 2)
    for part in ("Text", "Timeline"):
        assert user.pixels_of(user.theme.warning, user.spot(part).box) > 100
    assert user.pixels_of(user.theme.error, user.spot("Timeline").box)  # its misses


def test_a_run_that_goes_on_and_on_leaves_the_window_usable(studio):
    user = studio("main = turn_right", max_ticks=10**9)
    user.screen.model.tabs.document.buffer.set_text("main = Repeat 999999999 turn_right")
    user.idle(0.3)
    assert "Still going" in user.screen.model.all_notes()[0].message and user.screen.model.debugger.length
    user.screen.model.tabs.document.buffer.undo()
    user.wait()
    assert user.screen.model.debugger.result.ticks == 1


@pytest.mark.parametrize(("options", "words"), [({"strict": True}, "walks into a wall"), ({"max_ticks": 3}, "limit")])
def test_other_outcomes_are_stated(studio, options, words):
    user = studio("main = Repeat 9 go_forward", **options)
    user.click("End")
    assert words in user.screen.model.all_notes()[0].message


def test_clicking_a_robot_shows_its_program_and_a_breakpoint_picks_its_robot(studio):
    user = studio("main = go_forward", "main = turn_right &>\n turn_right", world="S(6,4) R(0,0,1) R(9,0,0)")
    user.click(user.screen.board.view.centre(9))
    assert (user.screen.model.debugger.robot, user.screen.model.tabs.document.name) == (1, "b.rob")
    user.screen.model.tabs.document.buffer.breakpoints = {2}
    user.press("Tab")
    assert user.screen.model.tabs.document.name == "a.rob"
    user.press("Space")
    assert (
        user.screen.model.debugger.tick,
        user.screen.model.debugger.robot,
        user.screen.model.tabs.document.name,
    ) == (1, 1, "b.rob")


def test_a_large_world_zooms_pans_and_follows_the_robot(studio):
    user = studio("main = While front_free go_forward", world="S(200,200) R(0,0,1)")
    board = user.screen.board
    user.wheel("Board", 12)
    middle = board.view.field_at(board.area.center)
    user.drag("Board", (board.area.centerx - 3 * board.view.cell, board.area.centery))
    assert board.view.cell > 10 and board.view.field_at(board.area.center) == middle + 3
    user.click("End")
    assert board.area.contains(board.view.field_box(199))
    user.click("Fit")
    assert board.area.contains(board.view.box)


def test_trails_and_numbers_can_be_switched(studio):
    user = studio("main = While front_free go_forward")
    user.click("End")
    field = user.screen.board.view.field_box(2)
    floor = [user.pixels_of(user.theme.floor, field)]
    for button in ("Trails", "Numbers"):
        user.click(button)
        floor.append(user.pixels_of(user.theme.floor, field))
    assert floor[0] < floor[1] > floor[2]
