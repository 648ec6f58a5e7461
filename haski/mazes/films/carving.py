"""The film of making a maze."""

from haski.mazes.events import BACK, ENTER, Event
from haski.mazes.films.film import Film, Frontier
from haski.mazes.films.replay import CarvingReplay, Mark
from haski.mazes.generate import carve
from haski.mazes.maze import Maze
from haski.messages import Plural, Text
from haski.world.model import DOWN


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

    def waiting(self) -> Frontier:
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
