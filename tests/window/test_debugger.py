import pygame
import pytest

from haski.drawing.themes import DARK, LIGHT, robot_colour
from haski.window.debugger.memory_panel import _row_picture
from haski.window.debugger.sensors_panel import draw_sensors, sensors_height
from haski.window.kit.ui import Ui
from haski.workspace.debugger.panels import Lamp
from tests.workspace.debugger.test_debugger import CALLS


def robot_field(user, index=0):
    """Where that robot is drawn."""
    view = user.screen.board.view
    return max(range(view.columns * view.rows), key=lambda at: user.pixels_of(robot_colour(index), view.field_box(at)))


def test_the_buttons_move_the_robot_on_the_board(studio):
    user = studio("main = While front_free go_forward")
    for button, field in [("Step", 1), ("Step", 2), ("Back", 1), ("End", 5), ("Reset", 0), ("Play", 5)]:
        user.click(button)
        assert user.screen.model.debugger.tick == robot_field(user) == field
    assert user.screen.model.all_notes()[0].code == "finished"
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


def test_a_breakpoint_is_set_in_the_gutter_and_interrupts_over_but_not_end(studio):
    user = studio(CALLS)
    gutter, grid = user.spot("Gutter").box, user.screen.panel.grid
    user.click((gutter.centerx, grid.top + 7.5 * grid.leading))
    assert user.screen.model.tabs.document.buffer.breakpoints == {8} and user.pixels_of(user.theme.error, gutter)
    user.press("F8", "F8", "F8")
    assert user.screen.model.debugger.tick == 5
    user.click("End")
    assert user.screen.model.debugger.tick == 12


def test_the_sensors_are_live(studio):
    user = studio("main = turn_right")
    assert "true" in str(user.spot("Lamp of facing_right").tip) and "false" in str(user.spot("Lamp of facing_down").tip)
    user.click("Step")
    assert "true" in str(user.spot("Lamp of facing_down").tip)
    assert user.pixels_of(user.theme.good, user.spot("Lamp of facing_down").box)
    assert not user.pixels_of(user.theme.good, user.spot("Lamp of facing_right").box)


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
    assert user.screen.model.all_notes()[0].code == "still-going" and user.screen.model.debugger.length
    user.screen.model.tabs.document.buffer.undo()
    user.wait()
    assert user.screen.model.debugger.result.ticks == 1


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


def test_a_condition_shows_its_answer_in_the_text(studio):
    user = studio("main = IfThenElse left_free turn_right go_forward")
    user.click("Decisions")
    text, label = user.spot("Text").box, user.theme.muted
    assert not user.pixels_of(label, text)
    user.click("Step")
    assert user.pixels_of(label, text) > 300 and user.screen.model.debugger.tick == 0


def test_a_miss_is_marked_on_its_command_and_its_field(studio):
    user = studio("main = go_forward &> take_item &> go_forward")
    text, field = user.spot("Text").box, user.screen.board.view.field_box(1)
    user.click("Step")
    assert not user.pixels_of(user.theme.error, text) and not user.pixels_of(LIGHT.error, field)
    user.click("End")
    assert user.pixels_of(user.theme.error, text) and user.pixels_of(LIGHT.error, field)


@pytest.mark.parametrize("count", [1, 11, 30])
@pytest.mark.parametrize("width", [276, 700])
def test_any_number_of_sensors_get_a_lamp_each(count, width):
    ui, lamps = Ui(pygame.Surface((800, 600)), DARK), [Lamp(f"sensor_{n}", n % 2, "") for n in range(count)]
    panel = pygame.Rect(0, 0, width, sensors_height(ui, lamps, width))
    draw_sensors(ui, panel, lamps)
    boxes = [spot.box for spot in ui.spots]
    assert len(boxes) == count and all(panel.contains(box) and len(box.collidelistall(boxes)) == 1 for box in boxes)


@pytest.mark.parametrize("size", [(1024, 640), (1280, 720)])
def test_the_memory_has_room_for_a_recursion_and_for_whole_names(studio, monkeypatch, size):
    name = "there_and_back_again"
    program = f"main = {name}\n{name} = IfThen front_free (go_forward &> {name} &> turn_right)"
    user = studio(program, world="S(9,1) R(0,0,1)", size=size)
    user.screen.model.debugger.seek(4)
    _row_picture.cache_clear()
    assert user.words(monkeypatch).split().count(name) >= 2 and "…" not in user.words(monkeypatch)
    board = user.spot("Board").box
    below = user.shell.display.surface.subsurface(board.x, board.bottom, board.width, size[1] - board.bottom - 70)
    labels = pygame.mask.from_threshold(below, user.theme.outline, (1, 1, 1)).connected_components(1500)
    assert len(labels) == 4  # of the waiting calls
