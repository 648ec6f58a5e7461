from pathlib import Path

import pytest

from haski.window.course.screen import CourseScreen
from haski.window.disk import DISK
from haski.window.kit.shell import Shell
from haski.window.studio import StudioScreen
from haski.workspace.course.lessons import teachers_tasks
from haski.workspace.documents import open_map, open_program
from haski.workspace.project import Project
from haski.workspace.studio import Studio
from tests.window.user import Student, User


@pytest.fixture(autouse=True)
def own_folder(tmp_path_factory, monkeypatch):
    """Where the window keeps its settings, in place of the real user's."""
    folder = tmp_path_factory.mktemp("settings") / "haski"
    monkeypatch.setattr("click.get_app_dir", lambda name: str(folder))
    return folder


@pytest.fixture
def studio(tmp_path):
    """Opens a window on `a.map` and on `a.rob`, `b.rob`, … with these contents, and gives its user."""
    shells = []

    def start(*programs, world="S(6,4) R(0,0,1)\n", size=(1024, 640), **options):
        paths = [tmp_path / "a.map", *(tmp_path / f"{letter}.rob" for letter in "abcdefgh"[: len(programs)])]
        for path, content in zip(paths, (world, *programs), strict=True):
            if content is not None:
                path.write_bytes(content.encode() if isinstance(content, str) else content)
        shells.append(shell := Shell(size))
        project = Project([open_program(DISK, path) for path in paths[1:]], open_map(DISK, paths[0]), **options)
        return User(shell, StudioScreen(shell, Studio(shell.saver, project)))

    yield start
    for shell in shells:
        shell.display.close()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setattr(Path, "home", lambda: folder)
    return folder


@pytest.fixture
def student():
    shells = []

    def start(tasks=None, folder=None, size=(1024, 640)):
        if shells:
            shells.pop().display.close()
        shells.append(shell := Shell(size))
        return Student(shell, CourseScreen(shell, folder, tasks and teachers_tasks(tasks)))

    yield start
    shells.pop().display.close()
