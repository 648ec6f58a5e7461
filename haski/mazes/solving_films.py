"""Films of the methods of solving: each shows its search, and then retraces the path."""

from collections.abc import Generator, Iterator
from heapq import nsmallest
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

from haski.mazes.events import ENTER, EXPLORE, QUEUE, TRACE, TURN, Event, Search, recorded
from haski.mazes.films import MOST_WAITING, Film, Waiting
from haski.mazes.maze import Maze
from haski.mazes.replay import Mark, Replay
from haski.mazes.searching import step_ticks
from haski.mazes.solve import HANDS, Cost, Method, Solution, facings_along, search
from haski.mazes.walking import LEFT_HAND, RIGHT_HAND, TRY_ORDER, all_paths, most_paths, walk_paths
from haski.mazes.words import moves_in_words, ticks_in_words
from haski.messages import Plural, Text, sentences
from haski.world.model import Robot
from haski.world.words import DIRECTIONS, FACING_PHRASES

SHARE_OF_PATHS_SHOWN = 50  # a film keeps all its events, so it shows only one in so many of the most that are listed


def solving_film(maze: Maze, method: Method, cost: Cost = "moves", every_path: bool = False) -> "SolvingFilm":
    if every_path:
        return AllPathsFilm(maze)
    if method == "backtrack":
        return BacktrackingFilm(maze, search(maze, method))
    return QueueFilm(maze, method, cost) if method in ("bfs", "dijkstra") else WallFilm(maze, method)


class SolvingFilm(Film):
    def __init__(self, maze: Maze, method: Method, work: Generator[Event, None, Search], cost: Cost = "moves") -> None:
        events, result = recorded(work)
        self.solution, self.cost = Solution(maze, method, *result), cost
        self.search_steps = len(events)
        self._failure = None if result.path else self.solution.failure().problem
        super().__init__(Replay(maze), [*events, *self._retracing()])

    def _retracing(self) -> Iterator[Event]:
        maze, path = self.solution.maze, self.solution.path
        facings = facings_along(maze, path)
        prices = (step_ticks(*turn) if self.cost == "ticks" else 1 for turn in pairwise([maze.facing, *facings]))
        for field, facing, cost in reversed(list(zip(path, facings, accumulate(prices, initial=0), strict=False))):
            yield TRACE, field, facing, cost

    def sentence(self) -> Text:
        if self.event and self.step > self.search_steps:
            return Text(
                "Now it retraces the path from the goal, back to {place}.", place=self.maze.place(self.event[1])
            )
        if self.event and self.step == self.search_steps and self.solution.found:
            return Text("It has reached the goal at {place}.", place=self.maze.place(self.event[1]))
        return super().sentence()

    def _result(self) -> Text:
        found = Plural("Found a path of {count:,} move.", "Found a path of {count:,} moves.", count=self.solution.moves)
        needs = Plural(
            "With its turns, a robot needs {count:,} tick for it.",
            "With its turns, a robot needs {count:,} ticks for it.",
            count=self.solution.ticks,
        )
        return self._failure or sentences(found, needs)


class WalkingFilm(SolvingFilm):
    def robot_at(self, step: int) -> Robot:
        _, field, facing, _ = self.events[max(1, min(step, self.search_steps)) - 1]
        return Robot(field, facing)

    def figures(self) -> dict[Text, int]:
        marks, path = self.replay.marks, max(0, len(self.replay.stack) - 1)
        explored = marks.count(Mark.ON_STACK) + marks.count(Mark.DEAD_END)
        return {Text("moves walked"): self.replay.walked, Text("explored"): explored, Text("way so far"): path}


class HandWords(NamedTuple):
    title: Text
    rule: Text
    hand: Text
    turns_towards: Text
    turns_away: Text
    steps_along: Text


_HAND_WORDS = {
    LEFT_HAND: HandWords(
        Text("The left-hand rule"),
        Text(
            "Keep the left hand on the wall. If the left side is open, turn left and step. "
            "Otherwise turn right until the front is open, and step."
        ),
        Text("its left hand"),
        Text("The left side is open, so it turns left."),
        Text("There are walls on the left and in front, so it turns right."),
        Text("A wall is on the left and the front is open, so it steps."),
    ),
    RIGHT_HAND: HandWords(
        Text("The right-hand rule"),
        Text(
            "Keep the right hand on the wall. If the right side is open, turn right and step. "
            "Otherwise turn left until the front is open, and step."
        ),
        Text("its right hand"),
        Text("The right side is open, so it turns right."),
        Text("There are walls on the right and in front, so it turns left."),
        Text("A wall is on the right and the front is open, so it steps."),
    ),
}


class WallFilm(WalkingFilm):
    def __init__(self, maze: Maze, method: Method) -> None:
        super().__init__(maze, method, search(maze, method))
        self.hand = HANDS[method]
        self._words = _HAND_WORDS[self.hand]
        self.title, self.rule = self._words.title, self._words.rule
        self.legend = {
            "hand": self._words.hand,
            "goal": Text("goal"),
            Mark.ON_STACK: Text("the way so far"),
            Mark.DEAD_END: Text("dead end, wiped from the way"),
            "path": Text("the path, retraced"),
        }

    def _explain(self, event: Event) -> Text:
        action, field, facing, _ = event
        if self.step == 1:
            return Text("It starts at {place}, {facing}.", place=self.maze.place(field), facing=FACING_PHRASES[facing])
        last_action, _, last_facing, _ = self.events[self.step - 2]
        if action == TURN:
            return self._words.turns_towards if facing == (last_facing + self.hand) % 4 else self._words.turns_away
        steps = Text("The front is open now, so it steps.") if last_action == TURN else self._words.steps_along
        return sentences(steps, None if action == ENTER else Text("It has been here before: that was a dead end."))


class BacktrackingFilm(WalkingFilm):
    title = Text("Backtracking")
    rule = Text(
        "Try 1 right, 2 up, 3 left, 4 down, and step to the first field that is new. Where there is none, "
        "back out. The stack remembers the way."
    )

    def __init__(self, maze: Maze, work: Generator[Event, None, Search]) -> None:
        super().__init__(maze, "backtrack", work)
        self.legend = {
            "goal": Text("goal"),
            Mark.ON_STACK: Text("on the stack"),
            Mark.DEAD_END: Text("backed out of"),
            "path": Text("the path, retraced"),
        }

    def waiting(self) -> Waiting:
        return self._top_of_stack(Text("x (row)"), Text("y (column)"), Text("c (way)"))

    def _explain(self, event: Event) -> Text:
        action, field, facing, _ = event
        place = self.maze.place(field)
        if self.step == 1:
            return Text("It puts the start, {place}, on the stack.", place=place)
        if action == ENTER:
            way = Text(
                "The first way that it can try is {number}, {direction}.",
                number=TRY_ORDER.index(facing) + 1,
                direction=DIRECTIONS[facing],
            )
            return sentences(way, Text("It steps to {place}, and puts that on the stack.", place=place))
        return Text(
            "No way is left to try here. It takes its field off the stack, and backs out to {place}.", place=place
        )


class AllPathsFilm(BacktrackingFilm):
    title = Text("Backtracking: all paths")
    rule = Text(
        "Try 1 right, 2 up, 3 left, 4 down, wherever the goal can still be reached. At the goal, note the path. "
        "Then back out, and try the ways that are left."
    )

    def __init__(self, maze: Maze) -> None:
        paths = all_paths(maze)
        self._paths = list(islice(paths, max(2, most_paths(maze) // SHARE_OF_PATHS_SHOWN)))
        self._has_more = next(paths, None) is not None
        super().__init__(maze, walk_paths(maze, self._paths))
        self.legend["path"] = Text("the first path, retraced")

    def sentence(self) -> Text:
        if self.event and self.event[0] == ENTER and self.event[1] in self.maze.world.items:
            return Plural(
                "At the goal. This is path {number}, with {count:,} move.",
                "At the goal. This is path {number}, with {count:,} moves.",
                count=len(self.replay.stack) - 1,
                number=self.replay.arrivals,
            )
        return super().sentence()

    def figures(self) -> dict[Text, int]:
        replay = self.replay
        return {
            Text("moves walked"): replay.walked,
            Text("on the stack"): len(replay.stack),
            Text("paths found"): replay.arrivals,
        }

    def _result(self) -> Text:
        if not self._paths:
            return super()._result()
        total: Text = Plural("Found {count:,} path in all.", "Found {count:,} paths in all.", count=len(self._paths))
        if self._has_more:
            total = Text("There are more paths than these {paths}.", paths=len(self._paths))
        first = Plural("The first has {count:,} move.", "The first has {count:,} moves.", count=self.solution.moves)
        return sentences(total, first)


class QueueFilm(SolvingFilm):
    def __init__(self, maze: Maze, method: Method, cost: Cost) -> None:
        super().__init__(maze, method, search(maze, method, cost), cost)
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

    def waiting(self) -> Waiting:
        waiting = self.replay.queue.items()
        first = islice(waiting, MOST_WAITING) if self._is_plain else nsmallest(MOST_WAITING, waiting, _by_cost)
        columns = [(*self.maze.world.row_and_column(field), cost, "↑→↓←"[facing]) for (field, facing), cost in first]
        costs = [Text("ticks"), Text("facing")] if self.cost == "ticks" else [Text("moves")]
        headings = [Text("row"), Text("column"), *costs]
        rows = {heading: [column[at] for column in columns] for at, heading in enumerate(headings)}
        return Waiting(Text("The queue, with the next on the left"), rows)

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
