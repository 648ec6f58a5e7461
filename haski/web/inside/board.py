"""The board of the page in view: its switches, its words, and its pictures on their way to the page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from math import prod
from typing import NamedTuple

from haski.drawing.svg.board import MOST_DETAILED, board_picture
from haski.drawing.svg.maze import maze_picture, symbol_picture
from haski.drawing.svg.picture import Figure, Picture, whole
from haski.mazes.films.scene import MazeScene
from haski.messages import Text
from haski.workspace.actions import Action
from haski.workspace.board_words import board_in_words, field_of_maze, field_of_scene, step_in_words
from haski.workspace.maze_lab import MazeLabView
from haski.workspace.workbench import WorkbenchView
from haski.world.scene import Pose, Scene

LONGEST_REPEATED = 200  # characters of a large world's part that is sent with every reply
MOST_NEAR = 64  # fields each way

Area = tuple[int, int, int, int]  # its first column and row, and those after its last


class Drawing(NamedTuple):
    """What the page gets in place of a scene. A number stands for a part, which is `fresh` only when it first comes."""

    columns: int
    rows: int
    below: list[str | int]
    figures: list[Figure]
    above: list[str | int]
    fresh: dict[int, str]
    is_bare: bool  # of robots and items


class BoardView(NamedTuple):
    switches: list[Action]
    description: Text
    field: Text | None  # the one that is being explored, or that the world editor frames
    step: Text | None  # where the run rests
    symbols: dict[str, str]  # of a maze's legend, each an `svg` element
    is_large: bool  # so that the page should say which fields are `near`
    near: Area | None
    glides: bool


def without_arrows(action: Action) -> Action:
    """On a page's board they go from field to field, and so do not step."""
    if action.name in ("back", "step", "over", "out"):
        return action._replace(keys=tuple(key for key in action.keys if key not in ("Left", "Right", "Up", "Down")))
    return action


class Board:
    def __init__(self) -> None:
        self._shown: WorkbenchView | MazeLabView | None = None
        self._trails, self._numbers, self._glides = True, False, True
        self._explored: int | None = None
        self._near: Area | None = None
        self._sent: dict[str, int] = {}  # the parts in the last reply
        self._sending: dict[str, int] = {}
        self._count = count()

    def inputs(self) -> dict[str, Callable[..., object]]:
        return {"explore": self.explore, "look": self.look, "redraw": self.redraw, "picture": self.picture}

    def view(self, shown: WorkbenchView | MazeLabView | None) -> BoardView | None:
        """Call it once for each reply, and before `drawing`."""
        self._shown, self._sent, self._sending = shown, self._sending, {}
        if not shown:
            return None
        columns, rows = self._size()
        symbols = shown.legend if isinstance(shown, MazeLabView) else ()
        return BoardView(
            self._switches() if isinstance(shown, WorkbenchView) else [],
            board_in_words(shown.scene),
            self._field_in_words(),
            step_in_words(shown),
            {str(symbol): symbol_picture(symbol) for symbol in symbols},
            columns * rows > MOST_DETAILED,
            self._near,
            self._glides,
        )

    def drawing(self, scene: Scene | MazeScene) -> Drawing:
        columns, rows, below, figures, above = self._picture(scene)
        fresh: dict[int, str] = {}

        def numbered(part: str) -> str | int:
            if columns * rows <= MOST_DETAILED or len(part) <= LONGEST_REPEATED:
                return part
            number = self._sending.setdefault(part, self._sent.get(part, next(self._count)))
            if part not in self._sent:
                fresh[number] = part
            return number

        is_bare = isinstance(scene, Scene) and not (scene.world.robots or scene.world.items)
        return Drawing(columns, rows, [*map(numbered, below)], figures, [*map(numbered, above)], fresh, is_bare)

    def explore(self, field: int | None) -> Text | None:
        self._explored = field
        return self._field_in_words()

    def look(self, near: Area | None, glides: bool) -> None:
        """Which fields are seen closely, and whether robots may move smoothly."""
        self._near, self._glides = near, glides

    def redraw(self) -> None:
        """For a page that lacks a part."""
        self._sending = {}

    def picture(self) -> str | None:
        """An `svg` element of the world as it stands, to save."""
        if not self._shown:
            return None
        if isinstance(scene := self._shown.scene, MazeScene):
            return whole(maze_picture(scene))
        return whole(board_picture(replace(self._switched(scene), selected=None, preview=None, preview_trails=())))

    def _picture(self, scene: Scene | MazeScene) -> Picture:
        if isinstance(scene, MazeScene):
            if (walker := scene.walker) and not self._glides:
                resting = Pose(int(walker.x) + 0.5, int(walker.y) + 0.5, round(walker.degrees / 90) * 90)
                scene = scene._replace(walker=resting)
            return maze_picture(scene)
        if self._shown and scene is self._shown.scene:
            return board_picture(self._switched(scene), self._near_fields())
        return board_picture(scene)

    def _switched(self, scene: Scene) -> Scene:
        trails, poses = scene.trails if self._trails else (), scene.poses if self._glides else None
        return replace(scene, numbers=self._numbers, trails=trails, poses=poses)

    def _size(self) -> tuple[int, int]:
        assert self._shown
        sized = scene if isinstance(scene := self._shown.scene, MazeScene) else scene.world
        return sized.width, sized.height

    def _near_fields(self) -> list[int] | None:
        if not self._near:
            return None
        (left, top, right, bottom), (width, height) = self._near, self._size()
        columns, rows = range(width)[left:right][:MOST_NEAR], range(height)[top:bottom][:MOST_NEAR]
        return [row * width + column for row in rows for column in columns]

    def _field_in_words(self) -> Text | None:
        shown = self._shown
        editor = shown.world_editor if isinstance(shown, WorkbenchView) else None
        field = editor.cursor if editor else self._explored
        if not shown or field is None or not 0 <= field < prod(self._size()):
            return None
        return field_of_maze(shown, field) if isinstance(shown, MazeLabView) else field_of_scene(shown.scene, field)

    def _switches(self) -> list[Action]:
        trails = partial(setattr, self, "_trails", not self._trails)
        numbers = partial(setattr, self, "_numbers", not self._numbers)
        return [
            Action(Text("Show trails"), trails, (), "trails", on=self._trails, name="trails"),
            Action(Text("Show field numbers"), numbers, (), "numbers", on=self._numbers, name="numbers"),
        ]
