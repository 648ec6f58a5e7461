"""The film of the methods that keep a queue."""

from heapq import nsmallest
from itertools import islice

from haski.mazes.events import EXPLORE, QUEUE, Event
from haski.mazes.films.film import MOST_WAITING, Frontier
from haski.mazes.films.replay import Mark
from haski.mazes.films.solving import Recording, SolvingFilm
from haski.mazes.maze import Maze
from haski.mazes.solve import Cost, Method
from haski.mazes.words import moves_in_words, ticks_in_words
from haski.messages import Plural, Text, sentences
from haski.world.words import FACING_PHRASES


class QueueFilm(SolvingFilm):
    def __init__(self, maze: Maze, method: Method, search: Recording, cost: Cost) -> None:
        super().__init__(maze, method, search, cost)
        self._is_plain = method == "bfs"
        take = Text("Take the cheapest field from the queue, and add its new neighbours.")
        why = Text("Near fields come first, so the path is a shortest one.")
        if self._is_plain:
            self.title = Text("Breadth-first search")
            take = Text("Take the oldest field from the queue, and add its new neighbours.")
        elif cost == "ticks":
            self.title = Text("Dijkstra's search, in ticks")
            why = Text("A step costs 1 tick, a right turn 1 more, and a left turn 3 more.")
        else:
            self.title = Text("Dijkstra's search, in moves")
        self.rule = sentences(take, why)
        self.legend = {
            "goal": Text("goal"),
            Mark.QUEUED: Text("in the queue, with its ticks")
            if cost == "ticks"
            else Text("in the queue, with its moves"),
            "current": Text("being explored"),
            Mark.EXPLORED: Text("explored"),
            "path": Text("the path, retraced"),
        }

    @property
    def current(self) -> int | None:
        """While it adds neighbours to the queue, still the field whose neighbours they are."""
        if self.event and self.event[0] == QUEUE and self.step > 1:
            return self.event[1] - self.maze.world.strides[self.event[2]]
        return super().current

    def figures(self) -> dict[Text, int]:
        return {Text("explored"): self.replay.marks.count(Mark.EXPLORED), Text("in the queue"): len(self.replay.queue)}

    def waiting(self) -> Frontier:
        waiting = self.replay.queue.items()
        first = islice(waiting, MOST_WAITING) if self._is_plain else nsmallest(MOST_WAITING, waiting, _by_cost)
        columns = [(*self.maze.world.row_and_column(field), cost, "↑→↓←"[facing]) for (field, facing), cost in first]
        costs = [Text("ticks"), Text("facing")] if self.cost == "ticks" else [Text("moves")]
        headings = [Text("row"), Text("column"), *costs]
        rows = {heading: [column[at] for column in columns] for at, heading in enumerate(headings)}
        return Frontier(Text("The queue, with the next on the left"), rows)

    def _explain(self, event: Event) -> Text:
        action, field, way, cost = event
        place, facing, moves, ticks = (
            self.maze.place(field),
            FACING_PHRASES[way],
            moves_in_words(cost),
            ticks_in_words(cost),
        )
        if self.step == 1:
            return Text("It puts the start, {place}, in the queue.", place=place)
        if self.cost == "ticks" and action == EXPLORE:
            return Text(
                "It takes {place}, {facing}, from the queue, as the cheapest: {ticks}.",
                place=place,
                facing=facing,
                ticks=ticks,
            )
        if self.cost == "ticks":
            return Plural(
                "It can reach {place}, {facing}, in {count:,} tick, and adds that to the queue.",
                "It can reach {place}, {facing}, in {count:,} ticks, and adds that to the queue.",
                count=cost,
                place=place,
                facing=facing,
            )
        if action == EXPLORE and self._is_plain:
            return Text("It takes {place} from the queue, as the oldest: {moves}.", place=place, moves=moves)
        if action == EXPLORE:
            return Text("It takes {place} from the queue, as the cheapest: {moves}.", place=place, moves=moves)
        return Plural(
            "It can reach {place} in {count:,} move, and adds that to the queue.",
            "It can reach {place} in {count:,} moves, and adds that to the queue.",
            count=cost,
            place=place,
        )


def _by_cost(entry: tuple[tuple[int, int], int]) -> tuple[int, tuple[int, int]]:
    return entry[1], entry[0]
