import re

import pygame
import pytest
from PIL import Image

from haski.language.vocabulary import WORDS
from haski.messages.languages import speaking
from haski.world.model import DOWN, RIGHT, Robot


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
    assert user.screen.model.tabs.document.name == "a.map" and user.screen.model.all_notes()[0].code == "map-facing"
    user.press("Ctrl+E", "I")
    user.click("Board")
    assert not user.screen.model.project.map.modified
    user.press("F2", "1")
    assert user.screen.model.debugger.result.outcome == "finished"


def test_a_picture_is_saved_from_the_menu_and_replaces_none_unasked(teacher, tmp_path):
    def save_a_picture():
        teacher.click("File")
        teacher.click("Save a picture…")
        teacher.press("Enter")

    save_a_picture()
    first = (tmp_path / "a.png").read_bytes()
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.width > picture.height > 200
    teacher.click(at(teacher, 3.1, 0.5))
    save_a_picture()
    assert (tmp_path / "a.png").read_bytes() == first
    teacher.click("Replace it")
    assert (tmp_path / "a.png").read_bytes() != first


def test_a_task_is_made_from_the_menu(teacher, tmp_path):
    teacher.click("File")
    teacher.click("Make a task of this world…")
    teacher.type("walk\n")
    assert (tmp_path / "walk" / "solution.rob").read_text() == "main = While front_free go_forward"


@pytest.mark.parametrize("keys", [[], ["2"], ["3", "I", "N"], ["4", "C"], ["S"], ["M"]])
def test_all_that_the_world_editor_says_is_marked(studio, monkeypatch, keys):
    with speaking("pseudo"):
        user = studio("main = go_forward", size=(1366, 768))
        user.press("Ctrl+E", *keys)
        shown = user.words(monkeypatch)
    assert "⟦" in shown
    assert set(re.findall(r"\w*[aeiou]\w*", shown)) <= {"Haski", "main", "a", "rob", "map", *WORDS}
