"""Films of the methods of solving: each shows its search, and then retraces the path."""

from collections.abc import Generator, Iterator
from heapq import nsmallest
from itertools import accumulate, islice, pairwise

from haski.diagnostics import counted
from haski.mazes.events import ENTER, EXPLORE, QUEUE, TRACE, TURN, Event, Search, recorded
from haski.mazes.films import TABLE_COLUMNS, Film, Table
from haski.mazes.maze import Maze
from haski.mazes.replay import Mark, Replay
from haski.mazes.searching import step_ticks
from haski.mazes.solve import Cost, Method, Solution, facings_along, search
from haski.mazes.walking import LEFT_HAND, RIGHT_HAND, TRY_ORDER, all_paths, most_paths, walk_paths
from haski.world.model import FACING_NAMES, Robot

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
        self._failure = "" if result.path else self.solution.failure().message
        super().__init__(Replay(maze), [*events, *self._retracing()])

    def _retracing(self) -> Iterator[Event]:
        maze, path = self.solution.maze, self.solution.path
        facings = facings_along(maze, path)
        prices = (step_ticks(*turn) if self.cost == "ticks" else 1 for turn in pairwise([maze.facing, *facings]))
        for field, facing, cost in reversed(list(zip(path, facings, accumulate(prices, initial=0), strict=False))):
            yield TRACE, field, facing, cost

    def sentence(self) -> str:
        if self.event and self.step > self.search_steps:
            return f"Now it retraces the path from the goal, back to {self.maze.place(self.event[1])}."
        if self.event and self.step == self.search_steps and self.solution.found:
            return f"It has reached the goal at {self.maze.place(self.event[1])}."
        return super().sentence()

    def _result(self) -> str:
        if not self.solution.found:
            return self._failure
        moves, ticks = counted(self.solution.moves, "move"), counted(self.solution.ticks, "tick")
        return f"Found a path of {moves}. With its turns, a robot needs {ticks} for it."


class WalkingFilm(SolvingFilm):
    def robot_at(self, step: int) -> Robot:
        _, field, facing, _ = self.events[max(1, min(step, self.search_steps)) - 1]
        return Robot(field, facing)

    def figures(self) -> dict[str, int]:
        marks, path = self.replay.marks, max(0, len(self.replay.stack) - 1)
        explored = marks.count(Mark.ON_STACK) + marks.count(Mark.DEAD_END)
        return {"moves walked": self.replay.walked, "explored": explored, "way so far": path}


class WallFilm(WalkingFilm):
    def __init__(self, maze: Maze, method: Method) -> None:
        super().__init__(maze, method, search(maze, method))
        self.hand = LEFT_HAND if method == "left-hand" else RIGHT_HAND
        self._side, self._other = ("left", "right")[:: -self.hand]
        self.title = f"The {method} rule"
        self.rule = (
            f"Keep the {self._side} hand on the wall. If the {self._side} side is open, turn {self._side} and step. "
            f"Otherwise turn {self._other} until the front is open, and step."
        )
        self.legend = {
            "hand": f"its {self._side} hand",
            "goal": "goal",
            Mark.ON_STACK: "the way so far",
            Mark.DEAD_END: "dead end, wiped from the way",
            "path": "the path, retraced",
        }

    def _explain(self, event: Event) -> str:
        action, field, facing, _ = event
        if self.step == 1:
            return f"It starts at {self.maze.place(field)}, facing {FACING_NAMES[facing]}."
        last_action, _, last_facing, _ = self.events[self.step - 2]
        if action == TURN and facing == (last_facing + self.hand) % 4:
            return f"The {self._side} side is open, so it turns {self._side}."
        if action == TURN:
            return f"There are walls on the {self._side} and in front, so it turns {self._other}."
        why = "The front is open now" if last_action == TURN else f"A wall is on the {self._side} and the front is open"
        return f"{why}, so it steps." + ("" if action == ENTER else " It has been here before: that was a dead end.")


class BacktrackingFilm(WalkingFilm):
    title = "Backtracking"
    rule = (
        "Try 1 right, 2 up, 3 left, 4 down, and step to the first field that is new. Where there is none, "
        "back out. The stack remembers the way."
    )

    def __init__(self, maze: Maze, work: Generator[Event, None, Search]) -> None:
        super().__init__(maze, "backtrack", work)
        self.legend = {
            "goal": "goal",
            Mark.ON_STACK: "on the stack",
            Mark.DEAD_END: "backed out of",
            "path": "the path, retraced",
        }

    def table(self) -> Table:
        return Table("The stack, with its top on the right", self._top_of_stack(["x (row)", "y (column)", "c (way)"]))

    def _explain(self, event: Event) -> str:
        action, field, facing, _ = event
        place = self.maze.place(field)
        if self.step == 1:
            return f"It puts the start, {place}, on the stack."
        if action == ENTER:
            way = f"{TRY_ORDER.index(facing) + 1}, {FACING_NAMES[facing]}"
            return f"The first way that it can try is {way}. It steps to {place}, and puts that on the stack."
        return f"No way is left to try here. It takes its field off the stack, and backs out to {place}."


class AllPathsFilm(BacktrackingFilm):
    title = "Backtracking: all paths"
    rule = (
        "Try 1 right, 2 up, 3 left, 4 down, wherever the goal can still be reached. At the goal, note the path. "
        "Then back out, and try the ways that are left."
    )

    def __init__(self, maze: Maze) -> None:
        paths = all_paths(maze)
        self._paths = list(islice(paths, max(2, most_paths(maze) // SHARE_OF_PATHS_SHOWN)))
        self._has_more = next(paths, None) is not None
        super().__init__(maze, walk_paths(maze, self._paths))
        self.legend["path"] = "the first path, retraced"

    def sentence(self) -> str:
        if self.event and self.event[0] == ENTER and self.event[1] in self.maze.world.items:
            moves = counted(len(self.replay.stack) - 1, "move")
            return f"At the goal. This is path {self.replay.arrivals}, with {moves}."
        return super().sentence()

    def figures(self) -> dict[str, int]:
        replay = self.replay
        return {"moves walked": replay.walked, "on the stack": len(replay.stack), "paths found": replay.arrivals}

    def _result(self) -> str:
        if not self._paths:
            return super()._result()
        count = f"There are more paths than these {len(self._paths)}" if self._has_more else ""
        count = count or f"Found {counted(len(self._paths), 'path')} in all"
        return f"{count}. The first has {counted(self.solution.moves, 'move')}."


class QueueFilm(SolvingFilm):
    def __init__(self, maze: Maze, method: Method, cost: Cost) -> None:
        super().__init__(maze, method, search(maze, method, cost), cost)
        self._is_plain = method == "bfs"
        self.title = "Breadth-first search" if self._is_plain else f"Dijkstra's search, in {cost}"
        self.rule = (
            f"Take the {'oldest' if self._is_plain else 'cheapest'} field from the queue, and add its new neighbours. "
        ) + (
            "A step costs 1 tick, a right turn 1 more, and a left turn 3 more."
            if cost == "ticks"
            else "Near fields come first, so the path is a shortest one."
        )
        self.legend = {
            "goal": "goal",
            Mark.QUEUED: f"in the queue, with its {cost}",
            "current": "being explored",
            Mark.EXPLORED: "explored",
            "path": "the path, retraced",
        }

    @property
    def current(self) -> int | None:
        """While it adds neighbours to the queue, still the field whose neighbours they are."""
        if self.event and self.event[0] == QUEUE and self.step > 1:
            return self.event[1] - self.maze.world.strides[self.event[2]]
        return super().current

    def figures(self) -> dict[str, int]:
        return {"explored": self.replay.marks.count(Mark.EXPLORED), "in the queue": len(self.replay.queue)}

    def table(self) -> Table:
        waiting = self.replay.queue.items()
        first = islice(waiting, TABLE_COLUMNS) if self._is_plain else nsmallest(TABLE_COLUMNS, waiting, _by_cost)
        columns = [(*self.maze.world.row_and_column(field), cost, "↑→↓←"[facing]) for (field, facing), cost in first]
        headings = ["row", "column", self.cost, *["facing"] * (self.cost == "ticks")]
        rows = {heading: [column[at] for column in columns] for at, heading in enumerate(headings)}
        return Table("The queue, with the next on the left", rows)

    def _explain(self, event: Event) -> str:
        action, field, facing, cost = event
        place, price = self.maze.place(field), counted(cost, self.cost.removesuffix("s"))
        if self.cost == "ticks":
            place += f", facing {FACING_NAMES[facing]},"
        if self.step == 1:
            return f"It puts the start, {self.maze.place(field)}, in the queue."
        if action == EXPLORE:
            return f"It takes {place} from the queue, as {'the oldest' if self._is_plain else 'the cheapest'}: {price}."
        return f"It can reach {place} in {price}, and adds that to the queue."


def _by_cost(entry: tuple[tuple[int, int], int]) -> tuple[int, tuple[int, int]]:
    return entry[1], entry[0]
