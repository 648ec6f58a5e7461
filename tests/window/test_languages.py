"""The window's switch, and that each language's labels fit."""

import json
import re

import pygame
import pytest

from haski.mazes.films.methods import solving_film
from haski.mazes.generate import new_maze
from haski.mazes.maze import Maze
from haski.messages.languages import language, languages, own_name, speak, speaking
from haski.preferences import preferred_language
from haski.tasks.loading import read_outline
from haski.window.kit import ui
from haski.window.kit.shell import Shell
from haski.window.maze import MazeScreen
from tests.window.test_texts import Reader
from tests.window.user import User
from tests.workspace.course.student import put

LAPTOP = (1024, 640)
WRONG = "main = While front_free go_forward &> take_item"


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    speak("en")


def switch(user, to):
    user.press("Ctrl+Shift+M")
    user.click(own_name(to))


def enter(me, name):
    me.course.enter(next(lesson for lesson in me.course.tasks.lessons if lesson.folder.name == name))
    return me.arrive()


def starter(name, spoken):
    with speaking(spoken):
        return read_outline(name).starters[0]


def test_the_choice_is_remembered_beside_the_other_settings(studio, own_folder, monkeypatch):
    put(own_folder, {"settings.json": json.dumps({"format": 1, "theme": "light", "remembered": {"a": "b"}})})
    switch(studio("main = go_forward"), "es")
    monkeypatch.setattr("haski.messages.languages._asked", None)
    assert language() == preferred_language() == "es"
    stored = json.loads((own_folder / "settings.json").read_bytes())
    assert (stored["format"], stored["theme"], stored["remembered"]["a"]) == (1, "light", "b")


def test_after_a_switch_the_window_is_as_if_it_had_begun_in_that_language(student, tmp_path):
    pictures = []
    for first in ("es", "de"):
        speak(first)
        me = enter(student(folder=put(tmp_path / "work", {"gold.rob": WRONG}), size=(1366, 768)), "gold")
        me.page.checker.check()
        me.until(lambda: me.page.checker.verdict)  # noqa: B023
        switch(me, "de")
        for _ in range(5):
            me.shell.step(1)
        me.point((1, 1))
        pictures.append(pygame.image.tobytes(me.shell.display.surface, "RGB"))
    assert len(set(pictures)) == 1


def test_only_an_untouched_starter_follows(student, tmp_path):
    edited = starter("snail", "en") + " "
    work = put(tmp_path / "work", {"snail.rob": edited, "parcel.rob": starter("parcel", "es")})
    me = enter(student(folder=work), "gold")
    switch(me, "de")
    me.shell.step(1)
    assert me.page.workbench.document.buffer.text == starter("gold", "de") != starter("gold", "en")
    assert enter(me, "snail").page.workbench.document.buffer.text == edited
    assert enter(me, "parcel").page.workbench.document.buffer.text == starter("parcel", "de")
    me.course.enter(None)
    assert sorted(path.name for path in work.glob("*.rob")) == ["parcel.rob", "snail.rob"]
    standings = {lesson.folder.name: me.course.progress.standing(lesson) for lesson in me.course.tasks.lessons}
    assert [standings[name] for name in ("gold", "snail", "parcel")] == ["new", "begun", "new"]


@pytest.fixture
def cut_labels(monkeypatch):
    """Each that was cut short or lies over another, with the room that it had. Names of files may be."""
    cut, cut_short, add = {}, ui._cut_short, ui.Ui.add

    def noting(text, font, width):
        if (shown := cut_short(text, font, width)) != text and not re.search(r"[/\\]|\.(rob|map)$", text):
            cut[text] = width
        return shown

    def button(self, spot):
        for other in self.spots:
            in_a_row = spot.click and other.click and (spot.box.y, spot.box.height) == (other.box.y, other.box.height)
            if in_a_row and (shared := other.box.clip(spot.box).width) > 2 and shared < spot.box.width:
                cut[f"{spot.name} over {other.name}"] = spot.box.width - shared
        add(self, spot)

    monkeypatch.setattr(ui, "_cut_short", noting)
    monkeypatch.setattr(ui.Ui, "add", button)
    return cut


@pytest.mark.parametrize("spoken", languages()[1:])
def test_all_labels_fit(spoken, cut_labels, student, studio, monkeypatch, tmp_path):
    reader = Reader(monkeypatch, "")
    speak(spoken)
    me = student(folder=put(tmp_path / "work", {"halfway.rob": WRONG}), size=LAPTOP)
    for _ in me.course.tasks.chapters * 4:
        me.press("Right")
    for keys in ("F1", "Tab", "Esc", "Ctrl+O", "Esc", "Ctrl+Shift+M", "Esc"):
        me.press(keys)

    def at_a_verdict():
        if not (me.course.lesson and me.course.lesson.folder.name == "halfway"):
            me.until(me.course.own_actions)
            enter(me, "halfway")
        me.page.workbench.document.buffer.set_text(WRONG)
        if not me.page.checker.verdict:
            me.page.checker.check()
            me.until(lambda: me.page.checker.verdict)

    reader.try_everything(me, at_a_verdict)
    user = studio(
        "main = w &> w\nw = IfThen front_free go_forward", world="S(4,3) R(0,0,1) R(5,1,2) I(1,2)", size=LAPTOP
    )
    for building in (False, True):
        reader.try_everything(user, lambda: user.screen.model.set_building(building))  # noqa: B023
    reader.try_everything(User(Shell(LAPTOP), MazeScreen(solving_film(Maze(new_maze(4, 3, 1)), "bfs"))))
    assert not cut_labels, "\n".join(f"{room} pixels: {label}" for label, room in cut_labels.items())
