"""A maze lab that makes its own mazes, for where there is no command line to make them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from haski.mazes.films.carving import CarvingFilm
from haski.mazes.films.methods import solving_film
from haski.mazes.films.painting import PaintingFilm
from haski.mazes.films.solving import SolvingFilm
from haski.mazes.generate import new_maze
from haski.mazes.maze import Maze
from haski.messages import Text
from haski.workspace.actions import Action, Actions
from haski.workspace.maze_lab import MazeLab, MazeLabView
from haski.workspace.model import Model
from haski.world.model import World

SIZES = ((6, 4), (12, 8), (20, 15), (40, 30))
FIELDS_FOR_A_LOOP = 20


class MazeMakerView(NamedTuple):
    lab: MazeLabView
    stages: list[Action]  # carving, painting and solving: one is on
    new: Action
    sizes: list[Action]
    loops: Action


class MazeMaker(Model):
    def __init__(self, seed: int) -> None:
        """Each new maze has the next seed."""
        self._seed = seed
        self._make(SIZES[1], loops=False)

    @property
    def world(self) -> World:
        """With the goal where it has been moved to."""
        return self._lab.film.maze.world

    def view(self) -> MazeMakerView:
        return MazeMakerView(self._lab.view(), self._stages(), self._new(), self._sizes(), self._switch_loops())

    def actions(self) -> Actions:
        own = [*self._stages(), self._new(), *self._sizes(), self._switch_loops()]
        return {**self._lab.actions(), Text("The maze"): own}

    def inputs(self) -> dict[str, Callable[..., object]]:
        return self._lab.inputs()

    def pass_time(self, seconds: float) -> bool:
        return self._lab.pass_time(seconds)

    def work(self) -> bool:
        return self._lab.work()

    def _make(self, size: tuple[int, int], loops: bool) -> None:
        self._seed, self._size, self._loops = (
            self._seed + 1,
            size,
            loops * max(1, size[0] * size[1] // FIELDS_FOR_A_LOOP),
        )
        self._maze = Maze(new_maze(*size, self._seed, loops=self._loops))
        self._carve()

    def _carve(self) -> None:
        self._lab = MazeLab(CarvingFilm(self._maze, self._seed, self._loops))

    def _paint(self) -> None:
        self._lab = MazeLab(PaintingFilm(self._maze))

    def _solve(self) -> None:
        self._lab = MazeLab(solving_film(self._maze, "left-hand"))

    def _stages(self) -> list[Action]:
        film = self._lab.film
        return [
            Action(Text("Carve"), self._carve, ("C",), on=isinstance(film, CarvingFilm), name="carve"),
            Action(Text("Flood fill"), self._paint, ("F",), on=isinstance(film, PaintingFilm), name="paint"),
            Action(Text("Solve"), self._solve, ("S",), on=isinstance(film, SolvingFilm), name="solve"),
        ]

    def _new(self) -> Action:
        return Action(
            Text("New maze"), partial(self._make, self._size, bool(self._loops)), ("N",), "turn", name="new-maze"
        )

    def _sizes(self) -> list[Action]:
        return [
            Action(
                "{} × {}".format(*size),
                partial(self._make, size, bool(self._loops)),
                on=size == self._size,
                name=f"size-{size[0]}",
            )
            for size in SIZES
        ]

    def _switch_loops(self) -> Action:
        switch, tip = partial(self._make, self._size, not self._loops), Text("Open some more walls, to make islands")
        return Action(Text("Loops"), switch, ("L",), tip=tip, on=bool(self._loops), name="loops")
