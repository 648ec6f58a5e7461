"""What all films share. Pictures and the maze lab show them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from haski.mazes.events import Event
from haski.mazes.films.replay import CarvingReplay, Mark, MazeState
from haski.mazes.films.scene import MazeScene
from haski.mazes.solve import stack_table
from haski.messages import Text
from haski.world.model import Robot
from haski.world.scene import pose_between

MOST_WAITING = 7  # fields of a stack or a queue that are shown
MOST_STILLS, SMALLEST_GAP = 32, 500

Symbol = Mark | Literal["hand", "start", "goal", "current", "path", "visited wall"]


class Frontier(NamedTuple):
    """The end of a stack or a queue that comes next, with a column for each field."""

    title: Text
    rows: Mapping[Text, Sequence[int | str]]  # by heading; a row may end early


class Film(ABC):
    """Step 0 comes before the first event, and the last step, after them all, shows the result."""

    title: Text
    rule: Text  # the whole method, in a sentence or two
    legend: dict[Symbol, Text]
    hand = 0  # the turn towards the hand that is on the wall, if one is

    def __init__(self, replay: MazeState, events: Sequence[Event]) -> None:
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

    def scene_at(self, moment: float) -> MazeScene:
        """Seek to the moment. Between two steps, a robot is on its way."""
        self.seek(int(moment))
        replay, world, before = self.replay, self.maze.world, self.robot_at(self.step)
        carving = replay if isinstance(replay, CarvingReplay) else None
        is_ready = not carving or self.step == self.steps
        return MazeScene(
            world.width,
            world.height,
            replay.marks,
            replay.costs,
            replay.stack_line,
            replay.path_line,
            carving.untouched if carving else world.openings,
            carving.openings if carving else None,
            list(world.items) if is_ready else [],
            world.robots if is_ready else [],
            pose_between(world, before, self.robot_at(self.step + 1) or before, moment % 1) if before else None,
            self.hand,
            self.current,
        )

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

    def sentence(self) -> Text:
        if self.event:
            return self._explain(self.event)
        return self._result() if self.step else Text("Ready to begin.")

    @abstractmethod
    def figures(self) -> dict[Text, int]: ...

    def waiting(self) -> Frontier | None:
        return None

    @abstractmethod
    def _explain(self, event: Event) -> Text: ...

    @abstractmethod
    def _result(self) -> Text: ...

    def _top_of_stack(self, *headings: Text) -> Frontier:
        rows = stack_table(self.maze, self.replay.stack[-MOST_WAITING:]).values()
        return Frontier(Text("The stack, with its top on the right"), dict(zip(headings, rows, strict=False)))
