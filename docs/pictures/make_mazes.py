"""Makes the pictures of docs/mazes.md: `python docs/pictures/make_mazes.py`."""

import os
from pathlib import Path

import pygame

from haski.drawing.maze_pictures import render_film, save_film
from haski.drawing.pictures import save_png
from haski.mazes.films.carving import CarvingFilm
from haski.mazes.films.methods import solving_film
from haski.mazes.films.painting import PaintingFilm
from haski.mazes.formats.reading import maze_file, read_maze
from haski.mazes.generate import new_maze
from haski.mazes.maze import Maze
from haski.window.kit.shell import Shell
from haski.window.maze import MazeScreen

os.environ["SDL_VIDEODRIVER"] = "dummy"
HERE = Path(__file__).parent
os.chdir(HERE.parents[1])
ROOM = (470, 340)


def read(path):
    return read_maze(maze_file(path))


perfect, looped = Maze(new_maze(10, 7, 60)), Maze(new_maze(10, 7, 60, loops=8))
FILMS = {
    "carving.gif": CarvingFilm(perfect, 60, 0),
    "left-hand.gif": solving_film(Maze(new_maze(10, 7, 4)), "left-hand"),
    "islands.png": solving_film(read("maps/islands.map"), "left-hand"),
    "backtrack.gif": solving_film(read("maps/mazes/matrix.txt"), "backtrack"),
    "bfs.gif": solving_film(looped, "bfs"),
    "paint.gif": PaintingFilm(read("maps/mazes/rooms.txt")),
}
for name, film in FILMS.items():
    save_film(HERE / f"maze-{name}", film, ROOM)

left, right = (
    render_film(film, film.steps, ROOM)
    for film in (solving_film(looped, "dijkstra", cost) for cost in ("moves", "ticks"))
)
both = pygame.Surface((left.width + right.width, max(left.height, right.height)))
both.fill("white")
both.fblits([(left, (0, 0)), (right, (left.width, 0))])
save_png(HERE / "maze-fastest.png", both)

shell = Shell((1060, 660))
shell.settings.theme = "dark"
shell.screen = MazeScreen(solving_film(read("maps/islands.map"), "bfs"))
shell.screen.lab.playback.seek(231)
shell.step(0)
save_png(HERE / "maze-window.png", shell.display.surface)
