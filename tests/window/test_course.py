"""The course in the window, on a teacher's small tasks where the course's own are not the point."""

import threading
import time
from collections import Counter

import pygame
import pytest

from haski.tasks.course import course_folders
from haski.tasks.loading import load_task, read_outline
from haski.window.course import check, progress
from haski.window.course.overview import Overview
from haski.window.course.verdict_card import in_words
from haski.window.kit.display import SMALLEST

RIGHT, WRONG = "main = While front_free go_forward", "main = Repeat 3 go_forward"
STARTER = "main = do_nothing\n"
WALK = {
    "task.toml": 'title = "Walk"\ncompare = ["field"]\nforbid = ["turn_right"]\n[[worlds]]\nmap = "*.map"\n',
    "task.md": "Walk to the **wall**.\n\n## Hint\n\nUse `While`.",
    "solution.rob": RIGHT,
    **{f"{width}.map": f"S({width},1) R(0,0,1)" for width in (2, 3, 4, 6, 7)},
}
SECRET = {"hidden/a.map": "S(13,1) R(0,0,1)"}
HIDDEN = '[[worlds]]\nmap = "hidden/*.map"\nhidden = true\n'
PAIR = {
    "task.toml": 'files = ["a.rob", "b.rob"]\nsolution = ["x.rob", "y.rob"]\n[[worlds]]\nmap = "a.map"\n',
    "a.map": "S(3,2) R(0,0,1) R(3,0,1)",
    "x.rob": "main = go_forward",
    "y.rob": "main = turn_right",
}
WORD_FILE = b"PK\x03\x04 my homework"


@pytest.fixture
def work(home):
    return home / "haski-work"


@pytest.fixture
def task(tmp_path):
    def write(name="walk", files=WALK):
        return put(tmp_path / "tasks" / name, files)

    return write


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def test_a_new_student_solves_the_first_task_and_goes_on(student, work):
    first = load_task(course_folders()[0])
    me = student()
    me.click("Start task 1")
    assert me.arrive().text == first.starters[0]
    assert not work.exists()
    assert not me.check().passed
    me.write(first.solution[0].text)
    assert me.check().passed
    assert me.pixels_of(me.theme.good, me.spot("Next task").box.inflate(40, 40)) > 200
    me.click("Next task")
    assert me.arrive().screen.lesson.folder == course_folders()[1]
    me.click("All tasks")
    me.until(lambda: me.screen.progress.solved == 1)
    assert me.pixels_of(me.theme.good, me.spot(first.title).box) > 100
    assert [path.name for path in work.iterdir()] == [*first.files]


def test_every_task_of_the_course_has_files_of_its_own_and_a_page_that_fits(student):
    assert max(Counter(name for folder in course_folders() for name in read_outline(folder).files).values()) == 1
    me = student(size=SMALLEST)
    me.press("Enter")
    for folder in course_folders():
        assert me.arrive().screen.lesson.folder == folder
        assert all(me.spot(name).box.width > 30 for name in ("Check", "Hint", "Play", "Board", "Task after"))
        me.press("Ctrl+N")


def test_the_failing_world_is_one_click_away_and_says_what_differs(student, task):
    me = student(task()).arrive()
    me.write(WRONG)
    verdict = me.check()
    assert "stands on field 3, but should stand on field 5" in in_words(verdict).text
    me.click("Show me")
    bench = me.page.bench
    assert (bench.model.project.world.width, bench.model.scene().goal.robots[0].field, bench.model.debugger.at_end) == (
        6,
        5,
        True,
    )
    (note,) = bench.model.all_notes()
    assert (note.tone, note.message) == ("warning", "Finished, but the goal is not reached.")
    assert "should stand on field 5" in note.hint
    me.click("World before")
    assert bench.model.all_notes()[0].message == "This run will finish after 3 ticks, and reach the goal."
    me.click("End")
    assert [note[:2] for note in bench.model.all_notes()] == [("good", "The goal is reached on this world.")]


def test_a_goal_without_outlines_is_put_into_words(student, task, monkeypatch):
    settings = 'compare = ["items", "carrying", "facing"]\n[[worlds]]\nmap = "a.map"'
    files = {"task.toml": settings, "a.map": "S(2,1) R(0,2,1) I(0,1)", "solution.rob": "main = take_item"}
    words = student(task(files=files), size=(1500, 768)).arrive().words(monkeypatch)
    assert "Goal: The robot carries 3 items. The robot faces right. No item is left." in words
    assert "outlines" not in words


def test_items_that_do_not_count_are_not_marked_as_part_of_the_goal(student, task):
    maps = {name: f"{text} I(1,2)" for name, text in WALK.items() if name.endswith(".map")}
    scene = student(task(files=WALK | maps)).arrive().page.bench.model.scene()
    assert scene.goal.items == scene.world.items == {1: 2}


def test_all_of_it_works_by_keys_and_no_key_has_two_meanings(student, task):
    task("week-10")
    me = student(task("week-2").parent)
    me.press("Right", "Left", "Enter")
    assert me.arrive().screen.lesson.folder.name == "week-2"
    keys = Counter(key for group in me.shell.actions().values() for action in group for key in action.keys)
    assert max(keys.values()) == 1
    me.write(WRONG)
    me.press("Ctrl+Shift+T", "F3")
    me.until(lambda: me.page.verdict)
    me.press("Ctrl+F", "Ctrl+W", "Ctrl+Shift+H")
    assert (me.page.bench.model.project.world.width, me.page.brief.hinting, me.page.folded) == (7, True, False)
    me.press("Ctrl+N")
    assert me.arrive().screen.lesson.folder.name == "week-10"
    me.press("Ctrl+L")
    assert me.page.chosen.folder.name == "week-10"


def test_the_statement_shows_its_words_and_the_hint_only_on_request(student, task, monkeypatch):
    statement = "# Walk\n\nGo *on*, <b>\n\n3. one\n   - `a &> b`\n\n```haskell\nmain = x -- y\n```\n## Hint\nPsst"
    me = student(task(files=WALK | {"task.md": statement}), size=(1366, 900)).arrive()
    words = me.words(monkeypatch)
    assert "Walk Go on , <b> 3. one • a &> b main = x -- y" in words and words.count("Walk") == 1
    assert "HAND IN walk.rob" in words and "where the robot stands" in words and "not use turn_right" in words
    assert "Psst" not in words
    me.click("Hint")
    assert "Psst" in me.words(monkeypatch)


def test_a_long_statement_can_be_read_to_its_end(student, task, monkeypatch):
    me = student(task(files=WALK | {"task.md": "Blah.\n\n" * 20 + "x" * 200 + " Finis"})).arrive()
    assert "Finis" not in me.words(monkeypatch)
    me.click("Read on")
    me.press("Alt+PageDown")
    assert "Finis" in me.words(monkeypatch)


def test_a_forbidden_word_is_marked_at_once_and_the_check_leads_to_it(student, task):
    me = student(task()).arrive()
    me.write("main = turn_right")
    assert me.page.bench.model.all_notes()[0].message == "This task does not allow `turn_right`."
    me.check()
    me.click("Show me where")
    assert me.page.bench.model.tabs.document.buffer.selected == "turn_right"


def test_the_window_goes_on_during_a_check_and_never_shows_a_stale_verdict(student, task, monkeypatch):
    me = student(task()).arrive()
    may_answer, answered, judge = threading.Event(), threading.Event(), check.judge

    def slow_judge(*arguments):
        may_answer.wait(60)
        verdict = judge(*arguments)
        answered.set()
        return verdict

    monkeypatch.setattr(check, "judge", slow_judge)
    me.write(RIGHT)
    me.click("Check")
    assert me.spot("Checking…").click is None
    me.write(WRONG)
    may_answer.set()
    me.until(answered.is_set)
    me.idle(1)
    assert me.page.verdict is None and "Solved!" not in me.words(monkeypatch)
    assert not me.check().passed
    me.type(" ")
    assert me.page.verdict is None and "Changed since the last check." in me.words(monkeypatch)


def test_hidden_worlds_never_show(student, task):
    me = student(task(files=WALK | SECRET | {"task.toml": WALK["task.toml"] + HIDDEN})).arrive()
    me.write("main = Repeat 8 go_forward")
    text = in_words(me.check()).text
    assert "hidden world" in text and "5 of 10 points" in text and "12" not in text
    assert "Show me" not in [spot.name for spot in me.shell.mouse.spots]
    for leaf in ("World after", "Another"):
        widths = set()
        for _ in range(5):
            me.click(leaf)
            widths.add(me.page.bench.model.project.world.width)
        assert widths == {2, 3, 4, 6, 7}


def test_a_task_with_only_hidden_worlds_has_an_empty_one_for_practice(student, task):
    me = student(task(files=WALK | SECRET | {"task.toml": HIDDEN})).arrive()
    me.write(RIGHT)
    assert (me.page.bench.model.project.world.width, me.page.bench.model.project.goal) == (8, None)
    assert me.check().passed
    me.click("All tasks")
    assert isinstance(me.page, Overview)


def test_each_robot_has_its_own_file(student, task, work, monkeypatch):
    me = student(task("pair", PAIR)).arrive()
    me.write(PAIR["x.rob"])
    assert "Robot 2 faces right" in me.check().failure.message
    me.click("b.rob")
    me.write(PAIR["y.rob"])
    assert me.check().passed
    assert "Hand in a.rob and b.rob" in me.words(monkeypatch)
    me.until(lambda: me.standings() == ["solved"])
    assert (work / "pair" / "b.rob").read_text() == PAIR["y.rob"]


def test_progress_follows_the_files_alone(student, task, tmp_path):
    tasks = [task(name) for name in "abc"]
    stick = put(tmp_path / "stick", {"a.rob": RIGHT, "b.rob": WORD_FILE})
    me = student(tasks[0].parent, stick)
    me.until(lambda: me.standings() == ["solved", "begun", "new"])
    (stick / "a.rob").rename(stick / "c.rob")
    me.until(lambda: me.standings() == ["new", "begun", "solved"])
    put(stick, {"c.rob": WRONG})
    me.until(lambda: me.standings() == ["new", "begun", "begun"])


def test_an_idle_window_neither_draws_nor_judges(student, task, work, monkeypatch):
    put(work, {"walk.rob": RIGHT})
    me = student(task()).arrive()
    me.until(lambda: me.standings() == ["solved"])
    me.idle(2)
    monkeypatch.setattr(progress, "judge_files", None)  # a call would raise in `step`
    assert not any(time.sleep(0.001) or me.shell.step(0.2) for _ in range(50))


@pytest.mark.parametrize(
    "leave", [lambda me: me.idle(1), lambda me: me.press("Ctrl+L"), lambda me: me.post(pygame.QUIT)]
)
def test_work_is_saved_after_a_pause_on_leaving_and_on_closing(student, task, work, leave):
    me = student(task()).arrive()
    me.write(WRONG)
    leave(me)
    assert (work / "walk.rob").read_text() == WRONG and not me.dialog
    assert student(task()).arrive().text == WRONG


def test_saving_by_itself_never_replaces_another_editors_version(student, task, work):
    put(work, {"walk.rob": STARTER})
    me = student(task()).arrive()
    me.write(WRONG)
    put(work, {"walk.rob": RIGHT})
    me.press("F3")
    me.idle(2)
    assert (work / "walk.rob").read_text() == RIGHT
    me.click("Mine")
    me.idle(2)
    assert {path.name: path.read_text() for path in work.iterdir()} == {"walk.rob": WRONG, "walk-theirs.rob": RIGHT}


@pytest.mark.parametrize("content", [WORD_FILE, b"-- f\xfcr Anna\nmain = go_forward"])
def test_an_unreadable_file_is_never_saved_over_but_can_be_set_aside(student, task, work, content):
    put(work, {"walk.rob": content, "walk-old.rob": "older"})
    me = student(task()).arrive()
    me.write(RIGHT)
    me.idle(2)
    assert me.check().passed
    me.post(pygame.QUIT)
    me.click("Cancel")
    assert (work / "walk.rob").read_bytes() == content
    me.click("Set the old file aside")
    found = {path.name: path.read_bytes() for path in work.iterdir()}
    assert found == {"walk.rob": RIGHT.encode(), "walk-old.rob": b"older", "walk-old-2.rob": content}
    assert not me.screen.desk.troubles


def test_a_word_file_that_is_saved_again_as_text_is_taken_up(student, task, work):
    put(work, {"walk.rob": WORD_FILE})
    me = student(task()).arrive()
    put(work, {"walk.rob": RIGHT})
    me.idle(2)
    assert me.text == RIGHT and not me.screen.desk.troubles


def test_work_that_cannot_be_saved_is_kept_and_moves_to_a_chosen_folder(student, task, home, tmp_path, monkeypatch):
    put(home, {"locked": "not a folder"})
    task("b")
    me = student(task("a").parent, home / "locked" / "work")
    me.press("Enter")
    me.arrive().write(RIGHT)
    me.press("Ctrl+N")
    me.arrive().press("Ctrl+Shift+N")
    assert me.text == RIGHT and "is not saved" in me.words(monkeypatch)
    me.post(pygame.QUIT)
    assert not me.shell.closed
    me.click("Cancel")
    stick = put(tmp_path / "stick", {"b.rob": WRONG})
    me.click("Change folder…")
    me.choose(stick)
    assert {path.name: path.read_text() for path in stick.iterdir()} == {"a.rob": RIGHT, "b.rob": WRONG}
    me.until(lambda: me.standings() == ["solved", "begun"])
    assert student(task("a")).screen.desk.folder == stick.resolve()
    assert student(task("a"), home).screen.desk.folder == home


def test_a_teachers_task_never_shares_a_file_with_another_task(student, task, work):
    put(work, {"gold.rob": "mine"})
    same_name = WALK | {"task.toml": 'files = ["main.rob"]\n' + WALK["task.toml"]}
    for folder in (task("gold"), task("one", same_name), task("two", same_name)):
        me = student(folder).arrive()
        assert me.text == STARTER
        me.write(RIGHT)
        me.idle(1)
    saved = {path.relative_to(work).as_posix(): path.read_text() for path in work.rglob("*.rob")}
    assert saved == {"gold.rob": "mine", "gold/gold.rob": RIGHT, "one/main.rob": RIGHT, "two/main.rob": RIGHT}


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        ({"task.toml": "colour = 1\n" + WALK["task.toml"]}, "know the key colour"),
        (SECRET | {"task.toml": HIDDEN, "solution.rob": "main = main"}, "solution does not finish"),
    ],
)
def test_a_broken_task_is_not_the_students_fault(student, task, monkeypatch, mistake, told):
    me = student(task("other"))
    me.drop(task(files=WALK | mistake))
    me.until(lambda: me.screen.lesson.fault)
    words = me.words(monkeypatch)
    assert "It is not your fault." in words and told in words and "13,1" not in words
    task()
    me.click("Read the task again")
    assert me.arrive().text == STARTER


def test_dropping_what_is_no_task_says_so_and_changes_nothing(student, task, home):
    me = student(task()).arrive()
    for path, told in ((home, "no task in this folder"), (put(home, {"t.zip": "PK"}) / "t.zip", "unpack")):
        me.drop(path)
        assert told in me.dialog.text
        me.press("Enter")
    assert me.screen.lesson.title == "Walk"


def test_the_playground_keeps_its_work_while_the_tasks_are_shown(student, task):
    task("a")
    me = student(task("b").parent)
    me.click("Playground")
    me.click("Program")
    me.type("x")
    me.click("All tasks")
    me.post(pygame.QUIT)
    assert "program.rob" in me.dialog.text
