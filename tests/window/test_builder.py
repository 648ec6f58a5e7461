import re

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haski.window.builder.state import Builder
from haski.window.documents import open_map, open_program
from haski.workspace.buffer import Buffer
from haski.workspace.project import Project
from haski.world.model import DOWN, LEFT, RIGHT, Robot

TEACHERS_MAP = """-- The garden (3,4)
s( 5 ; 4 )

R(0, 0..2, 1),  r(07,0,0..3)  -- two robots
I(3,1..5)  I(12,2)? I(12,1) I(15..17,1)
(1,2), (2,1); ( 6,   -- a wall over
  11 )?   (4,5) (13,14)  – two lines
"""
SIDES = st.integers(0, 3)
CHANGES = st.one_of(
    st.tuples(st.sampled_from(["switch_wall", "move_cursor"]), SIDES),
    st.tuples(st.sampled_from(["place_or_turn_robot", "remove_robot", "clear_field"])),
    st.tuples(st.just("add_items"), st.integers(-3, 3)),
    st.tuples(st.just("resize"), st.integers(1, 7), st.integers(1, 5)),
    st.tuples(st.just("make_maze"), SIDES, st.just(0)),
)


def builder_on(text):
    document = open_map("unsaved.map", named=False)
    document.buffer = Buffer(text)
    return Builder(Project([open_program("unsaved.rob", named=False)], document, seed=None))


def changed(text, field, name, *arguments):
    builder = builder_on(text)
    builder.cursor = field
    getattr(builder, name)(*arguments)
    builder.commit()
    return builder.project.map.buffer.text


@settings(max_examples=120)
@given(
    st.sampled_from([TEACHERS_MAP, "", "-- only this", "S(1,3)(0,1)R(0,0,0)R(0,0,0)I(1,1)", "(0,\n1) S(3,3) I(4,1)"]),
    st.lists(st.tuples(st.sampled_from([0, 1, 2, 3, 6, 7, 12, 13, 17]), CHANGES), min_size=4, max_size=12),
)
def test_the_text_always_gives_the_drawn_world_keeps_its_comments_and_is_undone(start, changes):
    builder = builder_on(start)
    buffer, comments = builder.project.map.buffer, re.compile("(?:--|–).*")
    for field, (name, *arguments) in changes:
        builder.cursor = field
        getattr(builder, name)(*arguments)
        drawn = builder.world
        builder.commit()
        assert builder.project.plan and builder.world == drawn
        assert comments.findall(buffer.text) == comments.findall(start)
    while buffer.can_undo:
        buffer.undo()
    assert buffer.text == start


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        ((7, "place_or_turn_robot"), "r(07,0,0..3)", "r(07,0,0)"),
        ((0, "place_or_turn_robot"), "R(0, 0..2, 1)", "R(0, 0..2, 2)"),
        ((0, "remove_robot"), "R(0, 0..2, 1),  ", ""),
        ((3, "add_items", 1), "I(3,1..5)", "I(3,1..6)"),
        ((12, "add_items", -2), "I(12,2)? I(12,1) ", "I(12,1)? "),
        ((19, "add_items", 4), "I(15..17,1)", "I(15..17,1) I(19,4)"),
        ((1, "switch_wall", RIGHT), "(1,2), (2,1); ", ""),
        ((14, "switch_wall", LEFT), "(13,14)  ", ""),
        ((0, "switch_wall", DOWN), "two lines\n", "two lines\n(0,5)\n"),
    ],
)
def test_only_what_changed_is_rewritten(change, before, after):
    assert changed(TEACHERS_MAP, *change) == TEACHERS_MAP.replace(before, after)


def test_a_new_size_keeps_rows_columns_ranges_and_options():
    text = "-- hall\nR(21,1..3,0) I(42..43,2)? I(19,1)\n(21,41)?\n"
    assert changed(text, 0, "resize", 5, 3) == "-- hall\nS(5,3)\nR(6,1..3,0) I(12..13,2)?\n(6,11)?\n"


@pytest.fixture
def teacher(studio):
    user = studio("main = While front_free go_forward", world="-- mine\nS(6,4) R(0,0,1)\n")
    user.click("Draw the world")
    return user


def at(user, x, y):
    return user.screen.board.view.pixel((x, y))


def test_walls_are_clicked_and_dragged_and_the_preview_follows(teacher):
    project = teacher.screen.model.project
    teacher.click(at(teacher, 3.1, 0.5))
    assert project.world.walls == {(2, 3)} and teacher.screen.model.debugger.result.ticks == 2
    assert teacher.pixels_of(teacher.theme.wall, pygame.Rect(at(teacher, 2.8, 0.4), (30, 8)))
    teacher.drag(*(at(teacher, *place) for place in [(0.4, 2.1), (1.3, 1.8), (2.1, 2.2), (3, 2), (3.1, 3)]))
    assert project.world.walls == {(2, 3), (6, 12), (7, 13), (8, 14), (14, 15)}
    teacher.drag(at(teacher, 1.5, 2), at(teacher, 5, 2))
    assert project.world.walls == {(2, 3), (6, 12), (14, 15)}
    teacher.press("Ctrl+Z", "Ctrl+Z")
    assert project.world.walls == {(2, 3)}
    teacher.click("Redo drawing")
    assert len(project.world.walls) == 5


def test_keys_wait_for_a_stroke_to_end_and_leaving_the_window_ends_it(teacher):
    teacher.click(at(teacher, 3, 0.5))
    teacher.post(pygame.MOUSEBUTTONDOWN, pos=teacher.point(at(teacher, 1, 2)), button=1)
    teacher.point(at(teacher, 2, 2))
    teacher.press("Ctrl+Z")
    teacher.post(pygame.WINDOWFOCUSLOST)
    assert teacher.screen.model.project.map.buffer.text.endswith("(2,3) (7,13)\n")


def test_robots_are_placed_turned_moved_loaded_and_removed(teacher):
    teacher.click("Robots")
    teacher.click(at(teacher, 2.5, 1.5), times=2)
    teacher.drag(at(teacher, 2.5, 1.5), at(teacher, 4.5, 2.5))
    teacher.click(at(teacher, 0.5, 0.5))
    teacher.click("Carries: 0")
    teacher.type("12\n")
    assert teacher.screen.model.project.world.robots == (Robot(0, RIGHT, 12), Robot(16, DOWN))
    teacher.click(at(teacher, 0.5, 0.5), pygame.BUTTON_RIGHT)
    assert teacher.screen.model.project.world.robots == (Robot(16, DOWN),)


def test_items_are_strewn_taken_and_erased(teacher):
    teacher.click("Items")
    teacher.drag(at(teacher, 0.5, 1.5), at(teacher, 3.5, 1.5))
    teacher.click(at(teacher, 0.5, 1.5))
    teacher.click(at(teacher, 1.5, 1.5), pygame.BUTTON_RIGHT)
    assert teacher.screen.model.project.world.items == {6: 2, 8: 1, 9: 1}
    teacher.click("Erase")
    teacher.drag(at(teacher, 2.5, 1.5), at(teacher, 9, 1.5))
    assert teacher.screen.model.project.world.items == {6: 2}


def test_a_world_is_drawn_and_saved_by_keys_alone(teacher, tmp_path):
    teacher.press("S", "4", "Tab", "Down", "Enter", "Right", "Shift+Down", "I", "I", "Down", "R", "C", "7", "Enter")
    teacher.press("Ctrl+S")
    assert (tmp_path / "a.map").read_text() == "-- mine\nS(4,3) R(0,0,1) R(5,7,1)\nI(1,2)\n(1,5)\n"


def test_an_impossible_size_is_not_accepted(teacher):
    teacher.click("Size")
    teacher.type("257\n")
    assert teacher.dialog and teacher.pixels_of(teacher.theme.error)
    teacher.click("Cancel")
    assert not teacher.screen.model.project.map.modified


def test_a_new_maze_keeps_the_program_and_the_comment(teacher):
    teacher.click("Maze")
    teacher.click("OK")
    project = teacher.screen.model.project
    assert len(project.world.walls) == 5 * 3 and project.world.items == {23: 1}
    assert project.map.buffer.text.startswith("-- mine\n") and not project.programs[0].modified


def test_playing_leaves_the_world_editor_for_the_seed_s_world(studio):
    user = studio("main = While field_has_item take_item", world="S(2,1) R(0,0,1) I(0,1..9)", seed=1)
    items = user.screen.model.project.world.items[0]
    user.press("Ctrl+E")
    assert user.screen.model.project.world.items[0] == 9 != items
    user.click("Play")
    assert not user.screen.model.building and user.screen.model.debugger.tick == items


def test_a_broken_map_is_shown_as_text_and_not_drawn_on(studio):
    user = studio("main = go_forward", world="R(0,0,7)")
    assert user.screen.model.tabs.document.name == "a.map" and "facing" in user.screen.model.all_notes()[0].text
    user.press("Ctrl+E", "I")
    user.click("Board")
    assert not user.screen.model.project.map.modified
    user.press("F2", "1")
    assert user.screen.model.debugger.result.outcome == "finished"
