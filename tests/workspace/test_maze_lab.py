import json
import re

import pytest

from haski.mazes.films.carving import CarvingFilm
from haski.mazes.films.methods import solving_film
from haski.mazes.films.painting import PaintingFilm
from haski.mazes.generate import new_maze
from haski.mazes.maze import Maze
from haski.messages.languages import speaking
from haski.workspace.maze_lab import WAYS, MazeLab
from haski.workspace.remote import Remote
from tests.workspace.memory import MemoryStorage

MAZE = Maze(new_maze(4, 3, 60, loops=2))


def test_the_lab_is_driven_in_json():
    remote = Remote(MemoryStorage(), lambda saver: MazeLab(solving_film(MAZE, "bfs")))

    def view_after(what, **arguments):
        remote.handle(json.dumps({"do": what, **arguments}))
        return json.loads(remote.handle('{"do": "time", "slices": 9}'))["view"]

    assert view_after("time", seconds=1)["playback"]["tick"] == 4
    walking = view_after("action", name="left-hand")
    assert (walking["playback"]["tick"], walking["scene"]["walker"]["x"]) == (0, 0.5)
    assert view_after("move-goal", field=99)["scene"]["goals"] == [11]
    assert view_after("move-goal", field=5)["scene"]["goals"] == [5]
    assert view_after("action", name="result")["sentence"].startswith("Found a path")


@pytest.mark.parametrize("way", [*WAYS, "carving", "painting"], ids=str)
def test_all_that_it_says_is_marked_for_translation(way):
    films = {"carving": CarvingFilm(MAZE, 60, 2), "painting": PaintingFilm(MAZE)}
    lab = MazeLab(films.get(way) or solving_film(MAZE, *way))
    for step in range(lab.film.steps + 1):
        lab.playback.seek(step)
        view = lab.view()
        said = [view.title, view.caption, view.sentence, view.rule, *view.figures, *view.legend.values()]
        said += [view.waiting.title, *view.waiting.rows] if view.waiting else []
        said += [text for action in view.methods for text in (action.label, action.tip)]
        with speaking("pseudo"):
            assert all(re.fullmatch("⟦.*⟧", str(text)) for text in said)


def test_a_large_maze_is_solved_in_slices_while_the_old_film_stays():
    lab = MazeLab(first := solving_film(Maze(new_maze(60, 60, 1)), "bfs"))
    lab.methods()[0].run()
    assert lab.work() and lab.work() and lab.film is first
    while lab.work():
        pass
    assert lab.film.solution.method == "left-hand"
