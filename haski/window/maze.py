"""A maze method, watched step by step: the maze, a sentence for each step, and the transport bar."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from haski.drawing.maze import draw_film
from haski.mazes.events import EXPLORE, PAINT, QUEUE
from haski.mazes.films import Film
from haski.mazes.maze import Maze
from haski.mazes.solve import Cost, Method
from haski.mazes.solving_films import AllPathsFilm, SolvingFilm, solving_film
from haski.window.kit import transport
from haski.window.kit.actions import Action
from haski.window.kit.board_panel import BoardPanel
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.screen import Screen
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import Scroller, buttons
from haski.window.maze_notes import draw_notes
from haski.workspace.playback import SPEEDS, STEPS, Playback
from haski.world.scene import Scene

LONGEST_FILM = 90  # seconds, at the speed that a film begins with


class Way(NamedTuple):
    method: Method
    cost: Cost = "moves"
    every_path: bool = False


# The label of each way's button, and its tip. The keys count from 1.
WAYS = {
    Way("left-hand"): ("Left hand", "Follow the wall on the left"),
    Way("right-hand"): ("Right hand", "Follow the wall on the right"),
    Way("backtrack"): ("Backtrack", "Depth first, backing out of dead ends"),
    Way("bfs"): ("BFS", "Breadth-first search: a shortest path"),
    Way("dijkstra"): ("Dijkstra", "A shortest path, with a priority queue"),
    Way("dijkstra", "ticks"): ("Fastest", "Dijkstra in ticks: the fastest route for a robot"),
    Way("backtrack", every_path=True): ("All", "Backtrack through all paths"),
}


def watch_film(film: Film) -> None:
    """Play the film in a window, until that is closed."""
    Shell().run(MazeScreen(film))


class FilmPanel(BoardPanel):
    def actions(self) -> list[Action]:
        return [action for action in super().actions() if action.icon not in ("trails", "numbers")]


class MazeScreen(Screen):
    def __init__(self, film: Film) -> None:
        self.playback, self.board, self._notes = Playback(unit=STEPS), FilmPanel(), Scroller()
        self._start(film)
        self.playback.set_speed(
            next(at for at, speed in enumerate(SPEEDS) if speed >= max(4, film.steps / LONGEST_FILM))
        )

    @property
    def title(self) -> str:
        return self.film.title

    def update(self, seconds: float) -> bool:
        moves = self.playback.pass_time(seconds)
        self.film.seek(int(self.playback.moment))
        if moves and (event := self.film.event) and event[0] not in (QUEUE, EXPLORE, PAINT):  # those jump about
            self.board.follow(event[1])
        return moves

    def actions(self) -> dict[str, list[Action]]:
        result = Action("Skip to the result", self.playback.to_end, ("Enter",))
        playing = [*self.playback.actions(), result]
        return {"Playing": playing, "Methods": self._way_actions(), "The maze": self.board.actions()}

    def draw_header(self, ui: Ui, box: Rect) -> None:
        buttons(ui, box, self._way_actions())
        if box.width > ui.px(80):
            ui.text(Path(self.film.maze.world.name or "").name, ui.inset(box, 8, 0), ui.theme.muted, ui.font(14))

    def draw(self, ui: Ui, box: Rect) -> None:
        transport.draw_transport(ui, ui.cut(box, "bottom", transport.HEIGHT, 8), self.playback.view(), self.playback)
        notes, sentence = ui.cut(box, "right", 330, 8), ui.cut(box, "bottom", 62, 8)
        self._draw_maze(ui, box)
        self._draw_sentence(ui, sentence)
        ui.card(notes)
        self._notes.draw(ui, ui.inset(notes, 8, 12).move(ui.px(5), 0), partial(draw_notes, ui, self.film))

    def _draw_maze(self, ui: Ui, box: Rect) -> None:
        """The panel zooms, pans and takes clicks on a bare world, and the film is drawn over that."""
        film, caption = self.film, "Places are written row,column."
        if isinstance(film, SolvingFilm):
            caption = f"Click to move the goal. {caption}"
        bare = replace(film.maze.world, walls=frozenset(), items={}, robots=())
        self.board.draw(ui, box, Scene(bare), click=self._move_goal, caption=caption)
        with ui.clipped(self.board.area):
            draw_film(ui.surface, self.board.view, film, self.playback.moment, ui.theme)

    def _draw_sentence(self, ui: Ui, box: Rect) -> None:
        ui.card(box)
        box, text = ui.inset(box, 14, 0), self.film.sentence()
        size = next((size for size in (18, 16, 14) if prose_size(ui, text, box.width, size)[1] < box.height), 12)
        box.y += (box.height - prose_size(ui, text, box.width, size)[1]) // 2
        draw_prose(ui, text, box, size=size)

    def _way_actions(self) -> list[Action]:
        if not isinstance(film := self.film, SolvingFilm):
            return []
        return [
            Action(label, partial(self._solve, film.maze, way), (str(key),), tip=tip, on=way == _way_of(film))
            for key, (way, (label, tip)) in enumerate(WAYS.items(), 1)
        ]

    def _move_goal(self, field: int) -> None:
        if isinstance(film := self.film, SolvingFilm) and field not in film.maze.solid:
            self._solve(film.maze.ending_at(field), _way_of(film))

    def _solve(self, maze: Maze, way: Way) -> None:
        self._start(solving_film(maze, *way))

    def _start(self, film: Film) -> None:
        self.film, self.playback.length = film, film.steps
        self.playback.seek(0)
        self.playback.play()


def _way_of(film: SolvingFilm) -> Way:
    return Way(film.solution.method, film.cost, isinstance(film, AllPathsFilm))
