"""No screen or dialog draws a text that is not marked for translation.

In the pseudo-language every marked word has accents, so one with a plain vowel was never marked. Each screen is looked
at after every one of its buttons and keys, and the tasks and files here have names without such vowels.
"""

import re

import pytest

from haski.drawing.fonts import Font
from haski.mazes.films.methods import solving_film
from haski.mazes.generate import new_maze
from haski.mazes.maze import Maze
from haski.messages import Text
from haski.messages.languages import languages, own_name, speaking
from haski.window.kit.kept import KeptPicture
from haski.window.kit.shell import Shell
from haski.window.maze import MazeScreen
from tests.window.user import User
from tests.workspace.course.student import HIDDEN, RIGHT, SECRET, WALK, WORD_FILE, WRONG, put

SIZE = (1366, 768)
SETTINGS = 'title = "Wlk"\ncompare = ["field", "carrying"]\nstrict = true\n[[worlds]]\nname = "w"\nmap = "*.map"\n'
TASK = WALK | {"task.toml": SETTINGS, "task.md": "Psst\n\n```\nx\n```\n## Hint\nH1\n## Hint\nH2"}
SAME_EVERYWHERE = re.compile(rf"^(Haski|{'|'.join(map(own_name, languages()))}|\S*/\S*|[\w-]+\.(rob|map|zip|png))\W*$")


class Reader:
    """Notes every word that is drawn as prose, and those of the tooltips and the window's title."""

    def __init__(self, monkeypatch, paths):
        self.words, self._render, self._paths = set(), Font.render, paths
        monkeypatch.setattr(Font, "render", lambda *arguments: self._note(*arguments))
        monkeypatch.setattr(KeptPicture, "draw", lambda kept, ui, box, shows, draw: draw(box.copy()))
        monkeypatch.setattr("click.launch", lambda path: 1)
        monkeypatch.setattr("haski.window.course.task.CONFETTI_SECONDS", 0)

    def _note(self, font, text, ink):
        self.words.update(text.split() if font.face != "code" else ())
        return self._render(font, text, ink)

    def look(self, user):
        user.point((1, 1))
        for text in (user.shell.display.window.title, *(spot.tip for spot in user.shell.mouse.spots)):
            self.words.update(re.sub("`[^`]*`", "", str(text)).split())

    def try_everything(self, user, arrange=lambda: None):
        """Each action and each button from the same state, and in a dialog each of its buttons but the last."""

        def offers():
            arrange()
            self.look(user)
            table = {str(one.label): one.run for group in user.shell.actions().values() for one in group if one.enabled}
            return {spot.name: spot.click for spot in user.shell.mouse.spots if spot.click and spot.tip} | table

        skipped = {str(Text("Close the window")), str(Text("The course"))}  # whose titles are its own data
        for name in [name for name in offers() if name not in skipped]:
            if run := offers().get(name):
                run()
                for _ in range(3):
                    user.shell.step(0.3)
                self.look(user)
                user.shell.dialogs.clear()

    def unmarked(self):
        """A word that was cut short, or wrapped within a path, is judged by what is left of it."""
        words = {re.sub(r"⟧\+\w$", "", word).strip("⟦⟧“”…,.:") for word in self.words}  # a key's letter stays
        plain = {word for word in words if re.search("[aceinouy]", word, re.I)}
        return " ".join(sorted(word for word in plain if not (SAME_EVERYWHERE.match(word) or word in self._paths)))


@pytest.fixture
def reader(monkeypatch, tmp_path, home):
    with speaking("pseudo"):
        yield Reader(monkeypatch, f"{tmp_path / 'tasks'} {home / 'haski-work'}")


def test_the_test_finds_a_word_that_is_not_marked(reader, studio):
    user = studio(RIGHT)
    user.shell.notify("Hello")
    reader.look(user)
    assert reader.unmarked() == "Hello"


def test_the_list_of_tasks_and_the_dialogs_about_work(reader, student, tmp_path, home):
    tasks = {"wlk": TASK, "brk": {"task.toml": "x = 1"}, "hdd": TASK | SECRET | {"task.toml": HIDDEN}, "nw": TASK}
    for name, files in tasks.items():
        put(tmp_path / "tasks" / name, files)
    put(home / "haski-work", {"wlk.rob": RIGHT, "hdd.rob": WORD_FILE, "lpt1.rob": ""})
    me = student(tmp_path / "tasks", size=SIZE)
    shown = me.course.tasks
    me.until(lambda: me.course.progress.solved)
    put(home / "haski-work", {"wlk.rob": WRONG})
    me.course.own_actions()["take-along"].run()
    for answer in ("Right", "Enter"), ("X", "Enter"), ("Enter",), ("Enter",):
        me.until(lambda: me.dialog)
        reader.look(me)
        me.press(*answer)
    put(home / "haski-work", {"wlk.rob": WRONG + " "})
    for start in (lambda: me.drop(home / "x - Haski.zip"), lambda: me.press("Ctrl+Shift+O") or me.choose(tmp_path)):
        start()
        for _ in range(2):
            me.until(lambda: me.dialog)
            reader.look(me)
            me.press("Enter")
    for lesson in shown.lessons:
        me.course.enter(lesson)
        reader.look(me)
        reader.look(me.arrive())
    me.course.enter(None)
    for keys in (
        "F1",
        "Tab",
        "Esc",
        "Ctrl+Shift+A",
        "Esc",
        "Ctrl+O",
        "Esc",
        "Ctrl+Shift+I",
        "Enter",
        "Esc",
        "Ctrl+Shift+D",
    ):
        me.press(keys)
        reader.look(me)
    assert not reader.unmarked()


@pytest.mark.parametrize("program", [RIGHT, WRONG, "main = go_foward", "main = IfThen front_free main"])
def test_a_task(reader, student, tmp_path, program):
    me = student(put(tmp_path / "tasks" / "wlk", TASK), size=SIZE).arrive()
    lesson = me.course.lesson

    def arrange():
        if me.course.lesson is not lesson:
            me.course.open(lesson.folder)
        me.until(lambda: me.course.lesson.task and me.course.own_actions())
        me.arrive().page.workbench.document.buffer.set_text(program)
        if not me.page.checker.verdict:
            me.page.checker.check()
            me.until(lambda: me.page.checker.verdict)

    reader.try_everything(me, arrange)
    assert not reader.unmarked()


@pytest.mark.parametrize("building", [False, True])
def test_the_studio(reader, studio, building):
    user = studio("main = w &> w\nw = IfThen front_free go_forward", world="S(4,3) R(0,0,1) R(5,1,2) I(1,2)", size=SIZE)
    reader.try_everything(user, lambda: user.screen.model.set_building(building))
    assert not reader.unmarked()


def test_the_maze_lab(reader):
    shell = Shell(SIZE)
    reader.try_everything(User(shell, MazeScreen(solving_film(Maze(new_maze(4, 3, 1)), "bfs"))))
    shell.display.close()
    assert not reader.unmarked()
