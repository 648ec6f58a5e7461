"""The board, the transport and the panels."""

import re

from playwright.sync_api import expect

from haski.mazes.generate import new_maze
from haski.world.writing import map_text
from tests.web.stage import Stage

ROOM = "S(4,3) R(0,0,1) I(1,2) (2,3)"
WANDER = "main = turn_right &> While (Not front_free) (Repeat 3 turn_right) &> go_forward &> main"
# The robot's place in each reply, until the run has ended.
POSES = """() => new Promise((done) => {
  const seen = [], stop = haski.subscribe(() => {
    const { scene, playback } = haski.state.reply.view.course.page;
    seen.push(scene.figures[0].pose.x);
    if (playback.tick === playback.length) done(seen, stop());
  });
  haski.act("play");
})"""


def test_a_run_is_stepped_sought_and_announced(student):
    stage = Stage(student).play_in(ROOM, "main = go_forward &> take_item &> walk\nwalk = Repeat 2 go_forward")
    lamp = student.page.get_by_role("button", name="field_has_item")
    stage.press("Step")
    stage.has_robot_at(1.5, 0.5)
    stage.is_announced("Tick 1. The robot is on field 1, faces right and carries 0 items. Next is take_item")
    expect(lamp).to_have_accessible_name("field_has_item true")
    stage.press("Step")
    expect(student.page.get_by_role("region", name="Robot's memory")).to_contain_text("walk")
    stage.press("Over")
    stage.is_announced("Tick 4. A command missed.")
    expect(lamp).to_have_accessible_name("field_has_item false")
    expect(stage.board.locator("[data-miss='2']")).to_be_visible()
    expect(student.page.locator(".timeline-miss")).to_have_count(1)
    student.page.get_by_role("slider", name="tick.").press("Home")
    stage.has_robot_at(0.5, 0.5)
    expect(stage.board.locator("[data-miss]")).to_have_count(0)


def test_the_timeline_shows_what_repeats_for_ever(student):
    Stage(student).play_in(ROOM, "main = go_forward &> spin\nspin = turn_right &> spin")
    expect(student.page.locator(".timeline-endless")).to_be_visible()


def test_robots_glide_unless_motion_is_reduced(student):
    Stage(student).play_in("S(9,1) R(0,0,1)", "main = Repeat 3 go_forward")
    student.send("speed", speed=1)
    assert any(x % 1 != 0.5 for x in student.page.evaluate(POSES))
    try:
        student.page.emulate_media(reduced_motion="reduce")
        student.act("reset")
        student.until("!view.board.glides")
        assert set(student.page.evaluate(POSES)) <= {0.5, 1.5, 2.5, 3.5}
    finally:
        student.page.emulate_media(reduced_motion="no-preference")


def test_the_board_is_explored_in_words(student):
    stage = Stage(student).play_in(ROOM + " R(5,3,2)", "main = turn_right")
    expect(stage.board).to_have_accessible_description(re.compile("A world of 4 by 3 fields. Robot 1 is on field 0"))
    for key in ("Up", "Up", "Right"):
        stage.board.press(f"Arrow{key}")
    stage.is_announced("Field 1 (row 0, column 1) · 2 items · walls: up")
    stage.board.press("ArrowDown")
    stage.board.press("Enter")
    expect(stage.robots.nth(1).locator(".watched")).to_be_attached()
    stage.tap(2.5, 0.5)
    expect(stage.caption).to_contain_text("walls: up, right")
    assert student.state("reply.view.course.page.playback.tick") == 0


def test_a_large_world_is_sent_once_zoomed_and_stopped(student):
    stage = Stage(student).play_in(map_text(new_maze(256, 256, 1)), WANDER)
    expect(stage.board.locator("path.wall")).to_have_count(32)
    stage.press("Play")
    student.until("page.playback.tick > 3")
    scene = student.state("reply.view.course.page.scene")
    assert not [part for part in (*scene["below"], *scene["fresh"].values()) if '<path class="wall"' in str(part)]
    expect(stage.board.locator("path.wall")).to_have_count(32)
    stage.press("Pause")
    student.until("!page.playback.playing")

    whole = stage.cell
    stage.touch([(118, 128), (138, 128)], [(100, 128), (156, 128)], [(28, 128), (228, 128)])
    assert 9 < stage.cell / whole < 11
    stage.choose("Show field numbers")
    for _ in range(2):
        stage.board.press("z")
    expect(stage.board.locator(".numbers text").first).to_be_visible()
    assert stage.board.locator(".numbers text").count() < 1000
    stage.choose("Show field numbers")
    stage.press("Show the whole world")
    assert abs(stage.cell - whole) < 0.01
