"""An algorithm's work as a film: its events, and the words that explain each. Pictures and the window show films."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from haski.mazes.events import BACK, ENTER, PAINT, Event, opposite
from haski.mazes.generate import carve
from haski.mazes.maze import Maze
from haski.mazes.paint import reachable
from haski.mazes.replay import CarvingReplay, Mark, Replay
from haski.mazes.scene import MazeScene
from haski.mazes.solve import stack_table
from haski.messages import Plural, Text, sentences
from haski.world.model import DOWN, UP, Robot
from haski.world.scene import pose_between
from haski.world.words import DIRECTIONS

MOST_WAITING = 7  # fields of a stack or a queue that are shown
MOST_STILLS, SMALLEST_GAP = 32, 500

Symbol = Mark | Literal["hand", "start", "goal", "current", "path", "visited wall"]


class Waiting(NamedTuple):
    """The end of a stack or a queue that comes next, with a column for each field."""

    title: Text
    rows: Mapping[Text, Sequence[int | str]]  # by heading; a row may end early


class Film(ABC):
    """Step 0 comes before the first event, and the last step, after them all, shows the result."""

    title: Text
    rule: Text  # the whole method, in a sentence or two
    legend: dict[Symbol, Text]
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

    def waiting(self) -> Waiting | None:
        return None

    @abstractmethod
    def _explain(self, event: Event) -> Text: ...

    @abstractmethod
    def _result(self) -> Text: ...

    def _top_of_stack(self, *headings: Text) -> Waiting:
        rows = stack_table(self.maze, self.replay.stack[-MOST_WAITING:]).values()
        return Waiting(Text("The stack, with its top on the right"), dict(zip(headings, rows, strict=False)))


class CarvingFilm(Film):
    title = Text("Carving a maze")
    rule = Text(
        "Break through to a neighbour that is not visited yet, chosen at random. Where there is none, "
        "go back along the stack. This is a depth-first search."
    )

    def __init__(self, maze: Maze, seed: int, loops: int) -> None:
        super().__init__(CarvingReplay(maze), list(carve(maze.world.width, maze.world.height, seed, loops)))
        self._loops = loops
        self.legend = {
            "current": Text("where it is"),
            Mark.UNTOUCHED: Text("not visited yet"),
            "visited wall": Text("wall of a visited field"),
            Mark.ON_STACK: Text("on the stack: the way back"),
            Mark.DEAD_END: Text("finished"),
        }

    def figures(self) -> dict[Text, int]:
        marks = self.replay.marks
        return {Text("visited"): len(marks) - marks.count(Mark.UNTOUCHED), Text("on the stack"): len(self.replay.stack)}

    def waiting(self) -> Waiting:
        return self._top_of_stack(Text("row"), Text("column"))

    def _explain(self, event: Event) -> Text:
        action, field, facing, _ = event
        place = self.maze.place(field)
        if self.step == 1:
            return Text("Every wall stands. The search begins at {place}.", place=place)
        if action == ENTER:
            return (
                Text("It breaks through to {place}, a new neighbour above, and puts that on the stack.", place=place),
                Text(
                    "It breaks through to {place}, a new neighbour to the right, and puts that on the stack.",
                    place=place,
                ),
                Text("It breaks through to {place}, a new neighbour below, and puts that on the stack.", place=place),
                Text(
                    "It breaks through to {place}, a new neighbour to the left, and puts that on the stack.",
                    place=place,
                ),
            )[facing]
        if action == BACK:
            return Text(
                "Every neighbour is visited, so it takes its field off the stack and goes back to {place}.", place=place
            )
        if facing == DOWN:
            return Text("It opens one more wall, below {place}. That makes a loop.", place=place)
        return Text("It opens one more wall, to the right of {place}. That makes a loop.", place=place)

    def _result(self) -> Text:
        if self._loops:
            return Plural(
                "Done. With {count:,} more wall opened, the maze has loops, and so islands.",
                "Done. With {count:,} more walls opened, the maze has loops, and so islands.",
                count=self._loops,
            )
        return Text("Done: it is back at the start. The maze is perfect, with just one way between any two fields.")


class PaintingFilm(Film):
    title = Text("Flood fill")
    rule = Text(
        "Paint the start. Then paint each field that lies beside a painted one, with no wall between, "
        "until there is none left."
    )

    def __init__(self, maze: Maze) -> None:
        events: list[Event] = [(PAINT, field, UP, 0) for field in reachable(maze.world, maze.starts)]
        super().__init__(Replay(maze), events)
        self.legend = {
            "start": Text("start"),
            "current": Text("painted just now"),
            Mark.PAINTED: Text("painted: it can be reached"),
            Mark.UNTOUCHED: Text("not painted"),
        }

    def figures(self) -> dict[Text, int]:
        marks = self.replay.marks
        return {Text("painted"): marks.count(Mark.PAINTED), Text("not painted"): marks.count(Mark.UNTOUCHED)}

    def _explain(self, event: Event) -> Text:
        field, place = event[1], self.maze.place
        if field in self.maze.starts:
            return Text("It paints the start, {place}.", place=place(field))
        way, source = next(pair for pair in self.maze.world.exits(field) if self.replay.marks[pair[1]] == Mark.PAINTED)
        return Text(
            "The paint runs {direction} from {source} to {place}.",
            direction=DIRECTIONS[opposite(way)],
            source=place(source),
            place=place(field),
        )

    def _result(self) -> Text:
        if dry := self.replay.marks.count(Mark.UNTOUCHED):
            unreached = Plural("{count:,} field cannot be reached.", "{count:,} fields cannot be reached.", count=dry)
            return sentences(Text("Done: the paint can run no further."), unreached)
        return Text("Done: every field can be reached.")
