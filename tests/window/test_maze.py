import pytest

from haski.drawing.themes import WHITE
from haski.mazes.films.carving import CarvingFilm
from haski.mazes.films.methods import solving_film
from haski.mazes.films.painting import PaintingFilm
from haski.mazes.formats.file import MazeFile
from haski.mazes.formats.reading import read_maze
from haski.mazes.generate import new_maze
from haski.mazes.maze import Maze
from haski.window.kit.display import SMALLEST
from haski.window.kit.shell import Shell
from haski.window.maze import MazeScreen
from tests.window.user import User

MAZE = Maze(new_maze(10, 7, 60, loops=8))


class Viewer(User):
    def wait(self):
        """A film plays by itself, so time passes only where a test says so."""
        self.shell.step(0)
        while self.screen.work():
            self.shell.step(0)


@pytest.fixture
def watch(monkeypatch, tmp_path):
    shell = Shell(SMALLEST)
    yield lambda film: Viewer(shell, MazeScreen(film))
    shell.display.close()


def test_it_plays_by_itself_and_can_go_step_by_step(watch):
    viewer = watch(solving_film(MAZE, "bfs"))
    viewer.shell.step(2)
    assert viewer.screen.lab.film.step == 8
    viewer.press("Space", "Right", "Right", "Left")
    viewer.idle(1)
    assert (viewer.screen.lab.film.step, viewer.screen.lab.playback.playing) == (9, False)


def test_enter_skips_to_the_result_with_explored_fields_in_white(watch):
    viewer = watch(solving_film(MAZE, "dijkstra"))
    corner = viewer.screen.board.view.pixel((0.15, 1.15))
    assert viewer.shell.display.surface.get_at(corner)[:3] != WHITE
    viewer.press("Enter")
    assert str(viewer.screen.lab.film.sentence()).startswith("Found a path of 17 moves")
    assert viewer.shell.display.surface.get_at(corner)[:3] == WHITE


def test_number_keys_switch_the_method(watch):
    viewer, titles = watch(solving_film(MAZE, "bfs")), []
    for key in "1234567":
        viewer.press(key, "End")
        titles.append(viewer.screen.title)
        assert [action.keys for action in viewer.screen.lab.methods() if action.on] == [(key,)]
    assert len(set(titles)) == 7


def test_every_method_has_a_button_in_the_smallest_window(watch):
    viewer = watch(solving_film(MAZE, "bfs"))
    assert viewer.spot("All").box.right <= viewer.spot("Theme").box.left
    viewer.click("Fastest")
    assert viewer.screen.lab.film.solution.ticks == 32


def test_a_click_moves_the_goal_but_not_into_a_wall(watch):
    viewer = watch(solving_film(read_maze(MazeFile("a.txt", b"000\n010\n000")), "backtrack"))
    viewer.press("End")
    viewer.click(viewer.screen.board.view.centre(4))
    assert viewer.screen.lab.film.maze.goals == {8}
    viewer.click(viewer.screen.board.view.centre(2))
    assert (viewer.screen.lab.film.solution.path, viewer.screen.lab.film.solution.method) == ([0, 1, 2], "backtrack")
    assert (viewer.screen.lab.film.step, viewer.screen.lab.playback.playing) == (0, True)


@pytest.mark.parametrize("film", [CarvingFilm(MAZE, 60, 8), PaintingFilm(MAZE)])
def test_carving_and_painting_have_no_method_or_goal_to_change(watch, film):
    viewer = watch(film)
    viewer.click(viewer.screen.board.view.centre(5))
    viewer.press("1", "End")
    assert viewer.screen.lab.film is film
    assert str(film.sentence()).startswith("Done")
