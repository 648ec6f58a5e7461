"""An algorithm's work as a film: its events, and the words that explain each. Pictures and the window show films."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from haski.diagnostics import counted
from haski.mazes.events import BACK, ENTER, PAINT, Event, opposite
from haski.mazes.generate import carve
from haski.mazes.maze import Maze
from haski.mazes.paint import reachable
from haski.mazes.replay import CarvingReplay, Mark, Replay
from haski.mazes.solve import stack_table
from haski.world.model import FACING_NAMES, UP, Robot

TABLE_COLUMNS = 7
MOST_STILLS, SMALLEST_GAP = 32, 500

Symbol = Mark | Literal["hand", "start", "goal", "current", "path", "visited wall"]


class Table(NamedTuple):
    title: str
    rows: Mapping[str, Sequence[int | str]]  # by heading; a row may end early


class Film(ABC):
    """Step 0 comes before the first event, and the last step, after them all, shows the result."""

    title: str
    rule: str  # the whole method, in a sentence or two
    legend: dict[Symbol, str]
    hand = 0  # the turn towards the hand that is on the wall, if one is

    def __init__(self, replay: Replay, events: Sequence[Event]) -> None:
        self.replay, self.maze, self.events = replay, replay.maze, events
        self.steps = len(events) + 1
        self.step = 0
        self._stills = [replay.copy()]  # one every `_gap` events, so that going back need not begin at the start
        self._gap = max(SMALLEST_GAP, len(events) // MOST_STILLS)

    def seek(self, step: int) -> None:
        self.step = max(0, min(step, self.steps))
        wanted = min(self.step, len(self.events))
        still = self._stills[min(wanted // self._gap, len(self._stills) - 1)]
        if not still.step <= self.replay.step <= wanted:
            self.replay = still.copy()
        for event in self.events[self.replay.step : wanted]:
            self.replay.apply(event)
            if self.replay.step == self._gap * len(self._stills):
                self._stills.append(self.replay.copy())

    def robot_at(self, step: int) -> Robot | None:
        """Where the method stands after so many steps, if it is one that walks."""
        return None

    @property
    def event(self) -> Event | None:
        """What has just happened."""
        return self.events[self.step - 1] if 0 < self.step < self.steps else None

    @property
    def current(self) -> int | None:
        """The field that the method is working on."""
        return self.event[1] if self.event else None

    def sentence(self) -> str:
        if self.event:
            return self._explain(self.event)
        return self._result() if self.step else "Ready to begin."

    @abstractmethod
    def figures(self) -> dict[str, int]: ...

    def table(self) -> Table | None:
        return None

    @abstractmethod
    def _explain(self, event: Event) -> str: ...

    @abstractmethod
    def _result(self) -> str: ...

    def _top_of_stack(self, headings: Sequence[str]) -> dict[str, list[int]]:
        return dict(zip(headings, stack_table(self.maze, self.replay.stack[-TABLE_COLUMNS:]).values(), strict=False))


class CarvingFilm(Film):
    title = "Carving a maze"
    rule = (
        "Break through to a neighbour that is not visited yet, chosen at random. Where there is none, "
        "go back along the stack. This is a depth-first search."
    )

    def __init__(self, maze: Maze, seed: int, loops: int) -> None:
        super().__init__(CarvingReplay(maze), list(carve(maze.world.width, maze.world.height, seed, loops)))
        self._loops = loops
        self.legend = {
            "current": "where it is",
            Mark.UNTOUCHED: "not visited yet",
            "visited wall": "wall of a visited field",
            Mark.ON_STACK: "on the stack: the way back",
            Mark.DEAD_END: "finished",
        }

    def figures(self) -> dict[str, int]:
        marks = self.replay.marks
        return {"visited": len(marks) - marks.count(Mark.UNTOUCHED), "on the stack": len(self.replay.stack)}

    def table(self) -> Table:
        return Table("The stack, with its top on the right", self._top_of_stack(["row", "column"]))

    def _explain(self, event: Event) -> str:
        action, field, facing, _ = event
        place = self.maze.place(field)
        if self.step == 1:
            return f"Every wall stands. The search begins at {place}."
        if action == ENTER:
            return f"It breaks through to {place}, a new neighbour {_SIDES[facing]}, and puts that on the stack."
        if action == BACK:
            return f"Every neighbour is visited, so it takes its field off the stack and goes back to {place}."
        return f"It opens one more wall, {_SIDES[facing]} {'of ' * (facing % 2)}{place}. That makes a loop."

    def _result(self) -> str:
        if self._loops:
            return f"Done. With {counted(self._loops, 'more wall')} opened, the maze has loops, and so islands."
        return "Done: it is back at the start. The maze is perfect, with just one way between any two fields."


class PaintingFilm(Film):
    title = "Flood fill"
    rule = (
        "Paint the start. Then paint each field that lies beside a painted one, with no wall between, "
        "until there is none left."
    )

    def __init__(self, maze: Maze) -> None:
        events: list[Event] = [(PAINT, field, UP, 0) for field in reachable(maze.world, maze.starts)]
        super().__init__(Replay(maze), events)
        self.legend = {
            "start": "start",
            "current": "painted just now",
            Mark.PAINTED: "painted: it can be reached",
            Mark.UNTOUCHED: "not painted",
        }

    def figures(self) -> dict[str, int]:
        marks = self.replay.marks
        return {"painted": marks.count(Mark.PAINTED), "not painted": marks.count(Mark.UNTOUCHED)}

    def _explain(self, event: Event) -> str:
        field, place = event[1], self.maze.place
        if field in self.maze.starts:
            return f"It paints the start, {place(field)}."
        way, source = next(pair for pair in self.maze.world.exits(field) if self.replay.marks[pair[1]] == Mark.PAINTED)
        return f"The paint runs {FACING_NAMES[opposite(way)]} from {place(source)} to {place(field)}."

    def _result(self) -> str:
        if dry := self.replay.marks.count(Mark.UNTOUCHED):
            return f"Done: the paint can run no further. {counted(dry, 'field')} cannot be reached."
        return "Done: every field can be reached."


_SIDES = ("above", "to the right", "below", "to the left")
