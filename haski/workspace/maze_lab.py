"""A maze method, watched step by step."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from haski.mazes.events import EXPLORE, PAINT, QUEUE
from haski.mazes.films.film import Film, Frontier, Symbol
from haski.mazes.films.methods import filming
from haski.mazes.films.scene import MazeScene
from haski.mazes.films.solving import SolvingFilm
from haski.mazes.films.walking import AllPathsFilm
from haski.mazes.maze import Maze
from haski.mazes.solve import Cost, Method
from haski.messages import Text, sentences
from haski.workspace.actions import Action, Actions
from haski.workspace.jobs import Job
from haski.workspace.model import Model
from haski.workspace.playback import SPEEDS, STEPS, Playback, PlaybackView

LONGEST_FILM = 90  # seconds, at the speed that a film begins with


class Way(NamedTuple):
    method: Method
    cost: Cost = "moves"
    every_path: bool = False


# The name of each way's action, its label and its tip. The keys count from 1.
WAYS = {
    Way("left-hand"): ("left-hand", Text("Left hand"), Text("Follow the wall on the left")),
    Way("right-hand"): ("right-hand", Text("Right hand"), Text("Follow the wall on the right")),
    Way("backtrack"): ("backtrack", Text("Backtrack"), Text("Depth first, backing out of dead ends")),
    Way("bfs"): ("bfs", Text("BFS"), Text("Breadth-first search: a shortest path")),
    Way("dijkstra"): ("dijkstra", Text("Dijkstra"), Text("A shortest path, with a priority queue")),
    Way("dijkstra", "ticks"): ("fastest", Text("Fastest"), Text("Dijkstra in ticks: the fastest route for a robot")),
    Way("backtrack", every_path=True): ("all-paths", Text("All"), Text("Backtrack through all paths")),
}


class MazeLabView(NamedTuple):
    title: Text
    file: str
    scene: MazeScene
    followed: int | None
    caption: Text
    sentence: Text  # about the step that was just taken
    rule: Text
    figures: dict[Text, int]
    waiting: Frontier | None
    legend: dict[Symbol, Text]
    methods: list[Action]
    playback: PlaybackView


class MazeLab(Model):
    def __init__(self, film: Film) -> None:
        self.playback = Playback(unit=STEPS)
        self.file = PurePath(film.maze.world.name or "").name
        self._next: Job[SolvingFilm] | None = None  # the film that was asked for, until it is ready
        self._start(film)
        wanted = max(4, film.steps / LONGEST_FILM)
        self.playback.set_speed(next(at for at, speed in enumerate(SPEEDS) if speed >= wanted))

    def view(self) -> MazeLabView:
        film = self.film
        scene = film.scene_at(self.playback.moment)
        click = Text("Click to move the goal.") if isinstance(film, SolvingFilm) else None
        return MazeLabView(
            film.title,
            self.file,
            scene,
            self.followed(),
            sentences(click, Text("Places are written row,column.")),
            film.sentence(),
            film.rule,
            film.figures(),
            film.waiting(),
            film.legend,
            self.methods(),
            self.playback.view(),
        )

    def actions(self) -> Actions:
        result = Action(Text("Skip to the result"), self.playback.to_end, ("Enter",), name="result")
        return {Text("Playing"): [*self.playback.actions(), result], Text("Methods"): self.methods()}

    def inputs(self) -> dict[str, Callable[..., object]]:
        return {**self.playback.inputs(), "move-goal": self.move_goal}

    def pass_time(self, seconds: float) -> bool:
        return self.playback.pass_time(seconds)

    def work(self) -> bool:
        if not (job := self._next):
            return False
        job.advance()
        if job.answer:
            self._next = None
            self._start(job.answer)
        return True

    def followed(self) -> int | None:
        """The field to keep in sight. A queue and the paint jump about, and have none."""
        self.film.seek(int(self.playback.moment))
        event = self.film.event
        return event[1] if event and event[0] not in (QUEUE, EXPLORE, PAINT) else None

    def move_goal(self, field: int) -> None:
        film = self.film
        if isinstance(film, SolvingFilm) and field in film.maze.world.fields and field not in film.maze.solid:
            self._solve(film.maze.ending_at(field), _way_of(film))

    def methods(self) -> list[Action]:
        if not isinstance(film := self.film, SolvingFilm):
            return []
        return [
            Action(
                label, partial(self._solve, film.maze, way), (str(key),), "", tip, on=way == _way_of(film), name=name
            )
            for key, (way, (name, label, tip)) in enumerate(WAYS.items(), 1)
        ]

    def _solve(self, maze: Maze, way: Way) -> None:
        self._next = Job(filming(maze, *way))

    def _start(self, film: Film) -> None:
        self.film, self.playback.length = film, film.steps
        self.playback.seek(0)
        self.playback.play()


def _way_of(film: SolvingFilm) -> Way:
    return Way(film.solution.method, film.cost, isinstance(film, AllPathsFilm))
