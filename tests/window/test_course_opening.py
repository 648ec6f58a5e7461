"""The ways into the course, and the goal in `haski check --watch`."""

import sys

import pytest

from haski.cli import root_command
from haski.tasks.course import course_folders
from haski.tasks.loading import load_task
from haski.window import launcher, opening
from haski.window.course.screen import CourseScreen
from haski.window.kit.shell import Shell
from haski.window.studio import StudioScreen
from tests.window.user import User


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """The user of the window that is about to be opened, who takes over from its event loop."""
    users = []
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr(opening, "has_display", lambda: True)
    monkeypatch.setattr(Shell, "run", lambda shell, screen: users.append(User(shell, screen)))
    yield users
    for user in users:
        user.shell.display.close()


def test_haski_alone_opens_the_course(opened, tmp_path):
    root_command().main([], standalone_mode=False)
    assert opened[0].screen.course.folder.path == tmp_path / "haski-work"
    assert [lesson.folder for lesson in opened[0].screen.course.tasks.lessons] == course_folders()


def test_the_command_takes_a_folder_and_tasks(opened, tmp_path):
    root_command().main(["course", str(tmp_path / "stick"), "--tasks", str(course_folders()[2])], standalone_mode=False)
    assert (opened[0].screen.course.folder.path, opened[0].screen.course.lesson.folder) == (
        tmp_path / "stick",
        course_folders()[2],
    )


def test_without_a_display_there_is_help(cli):
    alone, course = cli(), cli("course")
    assert alone.returncode == 0 and "Usage: haski" in alone.stdout and "no display" in alone.stdout
    assert course.returncode == 2
    assert all(words in course.stderr for words in ("no display", "haski task list", "haski check"))


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["a.rob"], "This is a file"),
        (["--tasks", "nowhere"], "can't find this folder"),
        ([course_folders()[0]], "haski course --tasks"),
    ],
)
def test_a_wrong_folder_is_refused(cli, tmp_path, arguments, told):
    (tmp_path / "a.rob").touch()
    done = cli("course", *arguments)
    assert done.returncode == 2 and told in done.stderr


@pytest.mark.parametrize(
    ("given", "kind", "title"),
    [
        ([], CourseScreen, "The course"),
        ([course_folders()[0] / "starter.rob"], StudioScreen, "starter.rob, world.map"),
        ([course_folders()[0] / "task.toml"], CourseScreen, load_task(course_folders()[0]).title),
    ],
)
def test_the_launcher_opens_the_course_or_what_it_is_given(opened, monkeypatch, given, kind, title):
    monkeypatch.setattr(sys, "argv", ["haski-window", *map(str, given)])
    launcher.main()
    assert isinstance(opened[0].screen, kind) and str(opened[0].screen.title) == title


def test_watching_a_check_says_whether_the_goal_is_reached(opened, tmp_path):
    task = load_task(course_folders()[0])
    (tmp_path / "a.rob").write_text("main = do_nothing")
    root_command().main(["check", task.name, str(tmp_path / "a.rob"), "--watch"], standalone_mode=False)
    (user,) = opened
    (note,) = user.screen.model.all_notes()
    assert note.tone == "warning" and "but should stand on field" in str(note.advice)
    user.screen.model.tabs.document.buffer.set_text(task.solution[0].text)
    user.wait()
    user.click("End")
    assert [note.code for note in user.screen.model.all_notes()] == ["goal-reached"]


def test_edit_alone_opens_the_playground(opened, tmp_path):
    root_command().main(["edit"], standalone_mode=False)
    assert opened[0].screen.course.page.project.map.path == tmp_path / "haski-work" / "playground" / "world.map"
