"""What the films of solving share: each shows its search, and then retraces the path."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from haski.mazes.events import TRACE, Event, Exploration
from haski.mazes.films.film import Film
from haski.mazes.films.replay import MazeState
from haski.mazes.maze import Maze
from haski.mazes.searching import step_ticks
from haski.mazes.solve import Cost, Method, Solution, facings_along
from haski.messages import Plural, Text, sentences

Recording = tuple[list[Event], Exploration]


class SolvingFilm(Film):
    def __init__(self, maze: Maze, method: Method, search: Recording, cost: Cost = "moves") -> None:
        events, result = search
        self.solution, self.cost = Solution(maze, method, *result), cost
        self.search_steps = len(events)
        self._failure = None if result.path else self.solution.failure().problem
        super().__init__(MazeState(maze), [*events, *self._retracing()])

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
