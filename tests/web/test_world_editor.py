"""Drawing a world by mouse, by touch and by keys."""

import io
import zipfile

from PIL import Image
from playwright.sync_api import expect

from haski.drawing.themes import LIGHT
from haski.messages import Source
from haski.world.model import DOWN, RIGHT, Robot
from haski.world.reading import read_world
from tests.web.stage import Stage


def drawing(student):
    stage = Stage(student).play_in("S(5,4) R(0,0,1)", "main = go_forward")
    stage.press("Draw the world")
    student.page.get_by_text("own.map").click()
    student.until("page.world_editor && !view.writing.is_program")
    return stage


def world_of(student):
    return read_world(Source("own.map", student.text))


def test_by_mouse(student):
    stage = drawing(student)
    stage.drag((1, 2), (3, 2), (3, 3))
    stage.press("Items")
    stage.drag((1.5, 0.5), (3.5, 0.5))
    student.page.mouse.click(*stage.pixel(2.5, 0.5), button="right")
    stage.press("Robots")
    stage.drag((0.5, 0.5), (0.5, 3.5))
    world = world_of(student)
    assert world.walls == {(6, 11), (7, 12), (12, 13)}
    assert (world.items, world.robots) == ({1: 1, 3: 1}, (Robot(15, RIGHT),))
    stage.press("Undo drawing")
    stage.has_robot_at(0.5, 0.5)


def test_by_touch_on_a_phone(student):
    stage = drawing(student)
    student.page.set_viewport_size({"width": 390, "height": 844})
    stage.button("Items").tap()
    for _ in range(3):
        stage.tap(4.5, 3.5)
    stage.button("Take away").tap()
    expect(stage.button("Take away")).to_have_attribute("aria-pressed", "true")
    stage.tap(4.5, 3.5)
    stage.button("Walls").tap()
    stage.touch([(1, 1)], [(2, 1)], [(3, 1)])
    whole = stage.cell
    stage.touch([(2, 2), (3, 2)], [(1.5, 2), (3.5, 2)])  # two fingers never draw
    world = world_of(student)
    assert (world.walls, world.items) == ({(1, 6), (2, 7)}, {19: 2})
    assert stage.cell > 1.5 * whole


def test_taking_away_ends_with_its_tool_before_python_has_answered(student):
    stage = drawing(student)
    stage.press("Items")
    stage.press("Take away")
    with student.ahead_of_python():
        stage.press("Walls")
        stage.drag((1, 1), (3, 1))
    assert world_of(student).walls == {(1, 6), (2, 7)}


def test_by_keys(student):
    stage = drawing(student)
    stage.board.focus()
    for key in ("ArrowRight", "ArrowDown", "Shift+ArrowRight", "i", "r", "r"):
        student.page.keyboard.press(key)
    stage.is_announced("1 item · robot 2 faces down and carries 0 · walls: right")
    world = world_of(student)
    assert (world.walls, world.items, world.robots[1]) == ({(6, 7)}, {6: 1}, Robot(6, DOWN))


def test_a_picture_and_a_task_are_downloaded(student):
    stage = Stage(student).play_in("S(5,4) R(0,0,1)", "main = go_forward")
    name, png = student.downloaded(lambda: stage.choose("Save a picture"))
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    assert (name, picture.size) == ("world.png", (503, 407))
    assert picture.getpixel((250, 11)) == LIGHT.wall

    name, data = student.downloaded(lambda: student.act("make-task"))
    assert (name, "own/task.toml" in zipfile.ZipFile(io.BytesIO(data)).namelist()) == ("own.zip", True)
