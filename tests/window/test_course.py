"""The course in the window, on a teacher's small tasks where the course's own are not the point."""

import json
from collections import Counter
from itertools import combinations

import pygame
import pytest

from haski.tasks.course import course_folders
from haski.tasks.loading import load_task
from haski.window.editor.painting import Painter
from haski.window.kit.display import SMALLEST
from haski.workspace.settings import TEXT_SIZES
from tests.workspace.course.student import RIGHT, STARTER, WALK, WORD_FILE, WRONG, put


@pytest.fixture
def work(home):
    return home / "haski-work"


@pytest.fixture
def task(tmp_path):
    return lambda name="walk", files=WALK: put(tmp_path / "tasks" / name, files)


def programs_in(folder):
    return {path.name: path.read_text("latin-1") for path in folder.glob("*.rob")}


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
    assert me.arrive().course.lesson.folder == course_folders()[1]
    me.click("All tasks")
    me.until(lambda: me.course.progress.solved == 1)
    assert me.pixels_of(me.theme.good, me.spot(first.title).box) > 100
    assert [*programs_in(work)] == [*first.files]


def test_every_task_of_the_course_has_a_page_that_fits(student):
    me = student(size=SMALLEST)
    me.press("Enter")
    for folder in course_folders():
        assert me.arrive().course.lesson.folder == folder
        assert all(me.spot(name).box.width > 30 for name in ("Check", "Hint", "Play", "Board", "Task after"))
        me.press("Ctrl+N")


def test_a_goal_without_outlines_is_put_into_words(student, task, monkeypatch):
    settings = 'compare = ["items", "carrying", "facing"]\n[[worlds]]\nmap = "a.map"'
    files = {"task.toml": settings, "a.map": "S(2,1) R(0,2,1) I(0,1)", "solution.rob": "main = take_item"}
    words = student(task(files=files), size=(2200, 768)).arrive().words(monkeypatch)
    assert "Goal: The robot carries 2 items at the start and 3 at the end. The robot ends facing right." in words
    assert "outlines" not in words


def test_all_of_it_works_by_keys_and_no_key_has_two_meanings(student, task):
    task("week-10")
    me = student(task("week-2").parent)
    me.press("Right", "Left", "Enter")
    assert me.arrive().course.lesson.folder.name == "week-2"
    keys = Counter(key for group in me.shell.actions().values() for action in group for key in action.keys)
    assert max(keys.values()) == 1
    me.write(WRONG)
    me.press("Ctrl+Shift+T", "F3")
    me.until(lambda: me.page.checker.verdict)
    me.press("Ctrl+F", "Ctrl+W", "Ctrl+Shift+H")
    assert (me.page.workbench.project.world.width, me.page.statement.hints_given, me.screen.front.folded) == (
        7,
        1,
        False,
    )
    me.press("Ctrl+N")
    assert me.arrive().course.lesson.folder.name == "week-10"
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
    assert programs_in(work) == {"walk.rob": WRONG, "walk-theirs.rob": RIGHT}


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
    found = {path.name: path.read_bytes() for path in work.glob("*.rob")}
    assert found == {"walk.rob": RIGHT.encode(), "walk-old.rob": b"older", "walk-old-2.rob": content}
    assert not me.course.folder.autosave.troubles


def test_a_word_file_that_is_saved_again_as_text_is_taken_up(student, task, work):
    put(work, {"walk.rob": WORD_FILE})
    me = student(task()).arrive()
    put(work, {"walk.rob": RIGHT})
    me.idle(2)
    assert me.text == RIGHT and not me.course.folder.autosave.troubles


def test_dropping_what_is_no_task_says_so_and_changes_nothing(student, task, home):
    me = student(task()).arrive()
    for path, told in ((home, "no task in this folder"), (put(home, {"t.zip": "tasks"}) / "t.zip", "not a zip")):
        me.drop(path)
        assert told in me.dialog.text
        me.press("Enter")
    assert me.course.lesson.title == "Walk"


def test_a_broken_task_is_not_the_students_fault(student, task, monkeypatch):
    me = student(task("other"))
    me.drop(task(files=WALK | {"task.toml": "colour = 1\n" + WALK["task.toml"]}))
    assert "It is not your fault." in me.words(monkeypatch)
    task()
    me.click("Read the task again")
    assert me.arrive().text == STARTER


def test_an_idle_window_draws_nothing(student, task, work):
    put(work, {"walk.rob": RIGHT})
    me = student(task()).arrive()
    me.until(lambda: me.standings() == ["solved"])
    me.idle(2)
    assert not any(me.shell.step(0.2) for _ in range(50))


def test_the_window_goes_on_during_a_long_check(student, task):
    me = student(task(files=WALK | {"task.toml": "max_ticks = 10_000_000\n" + WALK["task.toml"]})).arrive()
    me.write("main = Repeat 999999 (Repeat 9 do_nothing)")
    me.post(pygame.KEYDOWN, key=pygame.K_F3, mod=0, unicode="")
    me.post(pygame.KEYUP, key=pygame.K_F3, mod=0)
    assert me.spot("Checking…").click is None
    me.page.workbench.document.buffer.set_text(RIGHT)
    me.wait()
    assert me.check().passed


def test_the_fields_that_a_failed_check_names_are_marked_on_the_board(student):
    me = student(course_folders()[0], size=(1280, 720)).arrive()
    me.write("main = go_forward &> go_forward &> go_forward")
    me.check()
    boxes = map(me.screen.front.workbench.board.view.field_box, range(18))
    assert [field for field, box in enumerate(boxes) if me.pixels_of(me.theme.warning, box.inflate(-4, -4))] == [9, 10]


def test_why_and_the_way_back_are_each_one_click(student, task, monkeypatch):
    me = student(task()).arrive()
    me.write(RIGHT)
    me.check()
    me.write(WRONG)
    me.check()
    me.click("Why?")
    me.until(lambda: me.page.workbench.view().marks.pointed)
    assert "Line 1:" in me.words(monkeypatch)
    me.click("Back to what worked")
    assert me.text == RIGHT
    me.click("Earlier versions")
    me.click("Use this")
    assert me.text == WRONG
    me.click("Earlier versions")
    me.click("Start again")
    assert me.text == STARTER
    me.press("Ctrl+Z")
    assert me.text == WRONG


@pytest.mark.parametrize("size", [(1366, 768), (1280, 720), SMALLEST])
def test_a_hints_scroll_bar_never_runs_over_check(student, monkeypatch, size):
    me = student(course_folders()[2], size=size).arrive()
    check = me.spot("Check").box
    below = pygame.Rect(check.right - 24, check.top - 14, 32, check.height + 21)

    def around_check():
        return pygame.image.tobytes(me.shell.display.surface.subsurface(below), "RGB")

    without = around_check()
    for _ in me.page.task.hints:
        me.post(pygame.KEYDOWN, key=pygame.K_h, mod=pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT, unicode="")
    assert me.page.statement.hints_given and around_check() == without
    assert me.page.task.hints[-1].split()[0].strip("`*.") in me.words(monkeypatch)


def test_an_example_can_be_copied(student, task):
    me = student(task(files=WALK | {"task.md": f"Like this:\n\n```\n-- Go!\n{RIGHT}\n```"})).arrive()
    me.click("Copy")
    me.press("Ctrl+A", "Ctrl+V")
    assert me.text == f"-- Go!\n{RIGHT}"


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_all_text_can_be_enlarged_and_the_buttons_stay_apart(student, size):
    me = student(course_folders()[9], size=size).arrive()
    me.check()
    usual = me.spot("Check").box.height
    me.click("Text size")
    me.click(f"Text at {TEXT_SIZES[-1]}%")
    assert me.spot("Check").box.height > usual * 1.25
    buttons = [spot for spot in me.shell.mouse.spots if spot.click and spot.name != "Read on"]
    assert not [(one.name, other.name) for one, other in combinations(buttons, 2) if one.box.colliderect(other.box)]
    assert student().shell.settings.text_size == TEXT_SIZES[-1]


def test_work_goes_from_one_folder_to_another_in_a_zip(student, task, work, home, tmp_path):
    me = student(task()).arrive()
    me.write(RIGHT)
    me.click("All tasks")
    me.click("Take it along…")
    me.until(lambda: me.dialog)
    me.type("Ada Example\n\n")
    me.until(lambda: me.shell.notice)
    me = student(task(), tmp_path / "elsewhere").arrive()
    me.drop(home / "Ada Example - Haski.zip")
    assert "Ada Example" in me.dialog.title
    me.press("Enter")
    me.until(lambda: me.dialog)
    assert me.text == RIGHT and programs_in(tmp_path / "elsewhere") == programs_in(work) == {"walk.rob": RIGHT}


def test_work_that_cannot_be_saved_is_kept_and_moves_to_a_chosen_folder(student, task, home, tmp_path, monkeypatch):
    put(home, {"locked": "not a folder"})
    me = student(task(), home / "locked" / "work").arrive()
    me.write(RIGHT)
    me.idle(1)
    assert "is not saved" in me.words(monkeypatch)
    me.post(pygame.QUIT)
    assert not me.shell.closed
    me.click("Cancel")
    me.click("Change folder…")
    me.choose(stick := put(tmp_path / "stick", {"b.rob": WRONG}))
    me.until(lambda: me.dialog)
    me.click("Bring it")
    me.until(lambda: me.course.folder.path == stick.resolve())
    assert programs_in(stick) == {"walk.rob": RIGHT, "b.rob": WRONG}
    assert student(task()).course.folder.path == stick.resolve()
    assert student(task(), home).course.folder.path == home


@pytest.mark.parametrize("fails", [False, True])
def test_show_my_folder_hands_it_to_the_system(student, work, monkeypatch, fails):
    shown = []
    monkeypatch.setattr("click.launch", lambda path: shown.append(path) or fails)
    me = student()
    me.click("My folder")
    me.click("Show my folder")
    assert shown == [str(work)] and work.is_dir() and (str(work) in me.shell.notice) == fails


def test_a_work_folder_and_settings_of_the_first_release_open_whole(student, task, own_folder, tmp_path):
    files = {
        "first-steps.rob": "main = go_forward &> go_forward &>\r\n  go_forward &> go_forward\r\n",
        "snail.rob": "main = go_forward",
        "snail-theirs.rob": WRONG,
        "one/main.rob": RIGHT,
        "program.rob": WRONG,
        "world.map": "S(3,3)\nR(0,0,1)\n",
    }
    stick = put(tmp_path / "stick", files)
    settings = {"theme": "light", "code_size": 18, "remembered": {"course folder": str(stick)}}
    put(own_folder, {"settings.json": json.dumps(settings)})
    me = student()
    me.until(lambda: me.standings()[:3] == ["solved", "begun", "new"])
    assert (me.theme.name, me.shell.settings.code_size) == ("light", 18)
    me.click("Playground")
    assert [document.buffer.text for document in me.page.documents()] == [files["program.rob"], files["world.map"]]
    me.click("All tasks")
    me.drop(task("one", WALK | {"task.toml": 'files = ["main.rob"]\n' + WALK["task.toml"]}))
    assert me.arrive().text == RIGHT
    me.post(pygame.QUIT)
    assert me.shell.closed and {name: (stick / name).read_bytes().decode() for name in files} == files


def test_the_code_grows_with_the_text_in_a_small_window(student, task, monkeypatch):
    me, sizes, paint = student(task(), size=SMALLEST).arrive(), [], Painter.paint_words
    monkeypatch.setattr(Painter, "paint_words", lambda *given: sizes.append(given[0].grid.font.size) or paint(*given))
    me.type(" ")
    me.click("Text size")
    me.click("Text at 150%")
    assert sizes[-1] == pytest.approx(1.5 * sizes[0], abs=1)


def test_a_fix_below_the_edge_of_the_messages_can_be_scrolled_to(student, task):
    me = student(task(), size=(1280, 720)).arrive()
    me.write("main = go_foward &> turn_rihgt &> take_itme &> drop_itme &> do_nothign")
    me.idle(2)
    last = "Write `do_nothing`"
    assert last not in [str(spot.name) for spot in me.shell.mouse.spots]
    me.wheel("Write `go_forward`", -20)
    me.click(last)
    assert me.text.endswith("do_nothing")
