"""The maze lab on the screen: the maze, a sentence for each step, the notes and the transport bar."""

from functools import partial

from pygame import Rect

from haski.drawing.maze import draw_maze
from haski.mazes.films.film import Film
from haski.messages import Text
from haski.window.kit import transport
from haski.window.kit.board_panel import BoardPanel
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.screen import Screen
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import Scroller, buttons
from haski.window.maze_notes import draw_notes
from haski.workspace.actions import Action, Actions
from haski.workspace.maze_lab import MazeLab, MazeLabView
from haski.world.model import World
from haski.world.scene import Scene


def watch_film(film: Film) -> None:
    """Play the film in a window, until that is closed."""
    Shell().run(MazeScreen(film))


class MazePanel(BoardPanel):
    def actions(self) -> list[Action]:
        return self.camera_actions()


class MazeScreen(Screen):
    def __init__(self, film: Film) -> None:
        self.lab, self.board, self._notes = MazeLab(film), MazePanel(), Scroller()

    @property
    def title(self) -> Text:
        return self.lab.film.title

    def update(self, seconds: float) -> bool:
        moves = self.lab.pass_time(seconds)
        if moves and (field := self.lab.followed()) is not None:
            self.board.follow(field)
        return moves

    def work(self) -> bool:
        return self.lab.work()

    def actions(self) -> Actions:
        return {**self.lab.actions(), Text("The maze"): self.board.actions()}

    def draw_header(self, ui: Ui, box: Rect) -> None:
        buttons(ui, box, self.lab.methods())
        if box.width > ui.px(80):
            ui.text(self.lab.file, ui.inset(box, 8, 0), ui.theme.muted, ui.font(14))

    def draw(self, ui: Ui, box: Rect) -> None:
        view = self.lab.view()
        transport.draw_transport(ui, ui.cut(box, "bottom", transport.HEIGHT, 8), view.playback, self.lab.playback)
        notes, sentence = ui.cut(box, "right", 330, 8), ui.cut(box, "bottom", 62, 8)
        self._draw_maze(ui, box, view)
        _draw_sentence(ui, sentence, view.sentence)
        ui.card(notes)
        self._notes.draw(ui, ui.inset(notes, 8, 12).move(ui.px(5), 0), partial(draw_notes, ui, view))

    def _draw_maze(self, ui: Ui, box: Rect, view: MazeLabView) -> None:
        """The panel zooms, pans and takes clicks on a bare world, and the maze is drawn over that."""
        bare = Scene(World(view.scene.width, view.scene.height))
        self.board.draw(ui, box, bare, click=self.lab.move_goal, caption=view.caption)
        with ui.clipped(self.board.area):
            draw_maze(ui.surface, self.board.view, view.scene, ui.theme)


def _draw_sentence(ui: Ui, box: Rect, text: Text) -> None:
    ui.card(box)
    box = ui.inset(box, 14, 0)
    size = next((size for size in (18, 16, 14) if prose_size(ui, text, box.width, size)[1] < box.height), 12)
    box.y += (box.height - prose_size(ui, text, box.width, size)[1]) // 2
    draw_prose(ui, text, box, size=size)
