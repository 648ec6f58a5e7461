import pygame
import pytest
from PIL import Image

from haski.drawing.maze import draw_maze
from haski.drawing.maze_colours import GOAL, PATH
from haski.drawing.maze_pictures import MOST_FRAMES, save_film
from haski.drawing.themes import DARK, LIGHT, WHITE
from haski.drawing.view import View
from haski.mazes.films.carving import CarvingFilm
from haski.mazes.films.methods import solving_film
from haski.mazes.films.painting import PaintingFilm
from haski.mazes.generate import new_maze
from haski.mazes.maze import Maze
from haski.world.model import Robot, World

CORRIDOR = Maze(World(6, 1, items={4: 1}, robots=(Robot(0),)))


def colour_at(film, step, place, theme=DARK):
    surface, view = pygame.Surface((300, 300)), View(film.maze.world.width, film.maze.world.height, 40, 10, 10)
    draw_maze(surface, view, film.scene_at(step), theme)
    return tuple(surface.get_at(tuple(map(round, view.pixel(place)))))[:3]


@pytest.mark.parametrize("theme", [DARK, LIGHT])
def test_explored_fields_turn_white_and_then_the_path_is_retraced_from_the_goal(theme):
    film = solving_film(CORRIDOR, "dijkstra")
    assert colour_at(film, 0, (2.15, 0.2), theme) != WHITE
    assert colour_at(film, 0, (4.5, 0.5), theme) == GOAL
    assert colour_at(film, film.search_steps, (2.15, 0.2), theme) == WHITE
    assert [colour_at(film, film.search_steps + 2, (x, 0.5), theme) for x in (2, 3)] == [WHITE, PATH]
    assert colour_at(film, film.steps, (5.5, 0.5), theme) != WHITE


def test_carving_turns_the_walls_of_visited_fields_red():
    maze = Maze(new_maze(4, 4, 1))
    film, (first, _) = CarvingFilm(maze, 1, 0), max(wall for wall in maze.world.walls if wall[1] - wall[0] == 1)
    wall = first % 4 + 1, first // 4 + 0.5
    assert colour_at(film, 1, (1, 0.5)) == DARK.wall
    assert colour_at(film, 1, wall) not in (DARK.wall, DARK.floor)
    assert colour_at(film, film.steps, wall) == DARK.wall


def test_a_short_gif_has_a_frame_for_each_step_and_ends_on_the_result(tmp_path):
    film = PaintingFilm(CORRIDOR)
    save_film(tmp_path / "a.gif", film)
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == film.steps + 1
        gif.seek(film.steps)
        assert gif.info["duration"] == 3000


def test_a_long_gif_is_thinned(tmp_path):
    save_film(tmp_path / "a.GIF", solving_film(Maze(new_maze(30, 20, 1)), "left-hand"), room=(120, 80))
    with Image.open(tmp_path / "a.GIF") as gif:
        assert MOST_FRAMES // 2 < gif.n_frames <= MOST_FRAMES + 1
