"""At 1024 by 640, nothing that a student needs is cut short, torn apart or hidden."""

import pygame
import pytest
from pygame import Rect

from haski.drawing.fonts import Font
from haski.drawing.themes import DARK
from haski.window.course.markdown import draw_markdown
from haski.window.debugger.memory_panel import MemoryPanel
from haski.window.kit.ui import Ui


def test_every_title_tab_and_starter_of_the_course_is_shown_whole(student, monkeypatch):
    me = student()
    me.until(lambda: me.course.tasks.lessons[-1].task)
    for lesson in me.course.tasks.lessons:
        assert lesson.title in me.words(monkeypatch).replace(f"Next up: {lesson.title}", "")
        me.press("Right")
    for lesson in me.course.tasks.lessons:
        me.course.enter(lesson)
        said = me.words(monkeypatch)
        assert all(f" {name} " in said[said.index("Back Play") :] for name in lesson.task.files)
        columns = me.screen.front.workbench.panel.columns
        assert [line for text in lesson.task.starters for line in text.split("\n") if len(line) > columns] == []


@pytest.fixture
def places(monkeypatch):
    """Gives where a drawing puts each piece of text, in order."""
    texts, render = {}, Font.render

    def noted(font, text, ink):
        texts[picture := render(font, text, ink)] = text
        return picture

    def of(draw):
        placed = []

        class Paper(pygame.Surface):
            def blit(self, picture, place, area=None):
                placed.append((texts.get(picture), picture.get_rect(topleft=place[:2])))

        draw(Ui(Paper((400, 400)), DARK))
        return [(text, box) for text, box in placed if text]

    monkeypatch.setattr(Font, "render", noted)
    return of


@pytest.mark.parametrize("width", range(170, 240, 10))
def test_the_rest_of_an_examples_long_line_stands_further_in_and_does_not_begin_with_a_sign(places, width):
    code = "```\n       one &> two &> three &> four &> five\n```"
    (_, first), *others = placed = places(lambda ui: draw_markdown(ui, code, Rect(0, 0, width, 300)))
    beginnings = [(text, box) for (_, before), (text, box) in zip(placed, others, strict=False) if box.y > before.y]
    assert beginnings and all(box.x > first.x and text != "&>" for text, box in beginnings)


def test_a_narrow_memory_does_not_write_its_count_over_its_title(studio, places):
    memory = studio("main = a &> a\na = turn_right", world="S(3,3) R(0,0,1) R(1,0,1)").screen.model.view().memory
    placed = places(lambda ui: MemoryPanel().draw(ui, Rect(0, 0, 200, 140), memory))
    (_, title), (count, box) = placed[:2]
    assert count.startswith("1") and not title.colliderect(box)


def test_a_notice_hides_neither_the_mistake_nor_a_dialogs_answers(studio):
    user = studio("main = go_foward")

    def below_the_header():
        user.point((1, 1))
        return pygame.image.tobytes(user.shell.display.surface.subsurface(0, 50, 1024, 590), "RGB")

    for key in ("F2", "Ctrl+O"):
        user.press(key)
        user.idle(10)
        before = below_the_header()
        user.shell.notify("`a.map` was changed outside, so I loaded it again.")
        assert below_the_header() == before


def test_where_an_endless_run_is_stopped_the_memory_says_who_stopped_it(studio, monkeypatch):
    user = studio("main = turn_right &> main &> turn_right")
    user.press("Shift+F5")
    assert "I stopped the run here" in " ".join(user.words(monkeypatch).split())
