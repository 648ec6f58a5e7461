"""The film of a flood fill."""

from haski.mazes.events import PAINT, Event, opposite
from haski.mazes.films.film import Film
from haski.mazes.films.replay import Mark, MazeState
from haski.mazes.maze import Maze
from haski.mazes.paint import reachable
from haski.messages import Plural, Text, sentences
from haski.world.model import UP
from haski.world.words import DIRECTIONS


class PaintingFilm(Film):
    title = Text("Flood fill")
    rule = Text(
        "Paint the start. Then paint each field that lies beside a painted one, with no wall between, "
        "until there is none left."
    )

    def __init__(self, maze: Maze) -> None:
        events: list[Event] = [(PAINT, field, UP, 0) for field in reachable(maze.world, maze.starts)]
        super().__init__(MazeState(maze), events)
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
