"""Solving a maze by a method's name, and what there is to say about the result."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from haski.mazes.events import Event, Exploration, result_of
from haski.mazes.maze import Maze
from haski.mazes.paint import reachable
from haski.mazes.searching import breadth_first, dijkstra, step_ticks
from haski.mazes.walking import LEFT_HAND, RIGHT_HAND, TRY_ORDER, backtrack, follow_wall
from haski.mazes.words import moves_in_words, ticks_in_words
from haski.messages import Diagnostic, Plural, Text, error, joined, sentences

Method = Literal["left-hand", "right-hand", "backtrack", "bfs", "dijkstra"]
Cost = Literal["moves", "ticks"]
HANDS = {"left-hand": LEFT_HAND, "right-hand": RIGHT_HAND}


@dataclass(frozen=True)
class Solution:
    maze: Maze
    method: Method
    path: list[int]  # from the start to a goal, without dead ends; empty if none was found
    walked: int | None
    explored: int

    @property
    def found(self) -> bool:
        return bool(self.path)

    @property
    def moves(self) -> int:
        return len(self.path) - 1

    @cached_property
    def ticks(self) -> int:
        """What a robot needs for the path, turns included."""
        facings = [self.maze.facing, *facings_along(self.maze, self.path)]
        return sum(step_ticks(facing, way) for facing, way in pairwise(facings))

    def figures(self) -> Text:
        moves, ticks = moves_in_words(self.moves), ticks_in_words(self.ticks)
        parts = [Text("{moves}, {ticks} for a robot", moves=moves, ticks=ticks)] if self.found else []
        if self.walked is not None:
            parts.append(Plural("walked {count:,} move", "walked {count:,} moves", count=self.walked))
        parts.append(Plural("explored {count:,} field.", "explored {count:,} fields.", count=self.explored))
        return joined("; ", parts)

    def failure(self) -> Diagnostic:
        """Why no path was found. A wall follower cannot tell by itself whether there is one, but a flood can."""
        maze, name, is_left = self.maze, self.maze.world.name, self.method == "left-hand"
        if not maze.goals.isdisjoint(reachable(maze.world, [maze.start])):
            left = Text("The left-hand rule goes in circles: the goal is on another island.")
            right = Text("The right-hand rule goes in circles: the goal is on another island.")
            advice = Text(
                "The wall that it follows never leads there. `--method backtrack` and `--method bfs` find a way."
            )
            return error("another-island", name, left if is_left else right, advice)
        problem = Text(
            "There is no way to the goal: it cannot be reached from the start at {place}.", place=maze.place(maze.start)
        )
        if self.method in HANDS and self.walked:
            left, right = Text("The left-hand rule goes in circles."), Text("The right-hand rule goes in circles.")
            problem = sentences(left if is_left else right, problem)
        return error("no-way", name, problem, Text("`haski maze paint` shows which fields can be reached."))

    def to_json(self) -> dict[str, object]:
        return {
            "format": 1,
            "method": self.method,
            "found": self.found,
            "path": [self.maze.world.row_and_column(field) for field in self.path],
            "moves": self.moves if self.found else None,
            "ticks": self.ticks if self.found else None,
            "walked": self.walked,
            "explored": self.explored,
        }


def solve(maze: Maze, method: Method = "bfs", cost: Cost = "moves") -> Solution:
    events = breadth_first(maze, watched=False) if method == "bfs" else search(maze, method, cost)
    return Solution(maze, method, *result_of(events))


def search(maze: Maze, method: Method, cost: Cost = "moves") -> Generator[Event, None, Exploration]:
    """The method's work, step by step. The maze needs a start."""
    match method:
        case "left-hand" | "right-hand":
            return follow_wall(maze, HANDS[method])
        case "backtrack":
            return backtrack(maze)
        case "bfs":
            return breadth_first(maze)
        case "dijkstra":
            return dijkstra(maze, in_ticks=cost == "ticks")


def facings_along(maze: Maze, path: list[int]) -> list[int]:
    return [maze.facing_to(field, ahead) for field, ahead in pairwise(path)]


def stack_table(maze: Maze, path: list[int]) -> dict[str, list[int]]:
    """Backtracking's stack as textbooks write it: row, column, and the way taken from there. The last has none."""
    return {
        "x": [field // maze.world.width for field in path],
        "y": [field % maze.world.width for field in path],
        "c": [TRY_ORDER.index(facing) + 1 for facing in facings_along(maze, path)],
    }
