"""An algorithm's events played back: how the maze looks after any number of them."""

from copy import copy
from enum import IntEnum
from typing import Self

from haski.mazes.events import BACK, ENTER, EXPLORE, OPEN, PAINT, QUEUE, TRACE, Event, opposite
from haski.mazes.maze import Maze
from haski.world.model import DOWN, FACINGS, RIGHT, World


class Mark(IntEnum):
    UNTOUCHED = 0
    SOLID = 1
    ON_STACK = 2
    DEAD_END = 3
    QUEUED = 4
    EXPLORED = 5
    PAINTED = 6


class MazeState:
    """Lines along the grid are kept by field, as bits `1 << RIGHT` and `1 << DOWN`, like `World.openings`."""

    def __init__(self, maze: Maze) -> None:
        fields = len(maze.world.fields)
        self.maze = maze
        self.step = 0  # the events so far
        self.marks = bytearray(fields)
        for field in maze.solid:
            self.marks[field] = Mark.SOLID
        self.stack: list[int] = []
        self.queue: dict[tuple[int, int], int] = {}  # the cost of each field and facing that waits
        self.costs: list[int | None] = [None] * fields  # the lowest so far
        self.stack_line, self.path_line = bytearray(fields), bytearray(fields)
        self.walked = self.arrivals = 0  # moves, and how many of them ended on a goal

    def copy(self) -> Self:
        twin = copy(self)
        vars(twin).update({name: copy(value) for name, value in vars(self).items()})
        return twin

    def apply(self, event: Event) -> None:
        action, field, facing, cost = event
        self.step += 1
        if action == ENTER:
            if self.stack:
                self._flip(self.stack_line, self.stack[-1], field)
                self.walked += 1
            self.stack.append(field)
            self.marks[field] = Mark.ON_STACK
            self.arrivals += field in self.maze.world.items
        elif action == BACK:
            self.walked += 1
            while self.stack[-1] != field:  # a wall follower may come round a whole loop
                left = self.stack.pop()
                self.marks[left] = Mark.DEAD_END
                self._flip(self.stack_line, left, self.stack[-1])
        elif action == QUEUE:
            self.queue[field, facing] = cost
            known = self.costs[field]
            self.costs[field] = cost if known is None else min(cost, known)
            self.marks[field] = self.marks[field] or Mark.QUEUED
        elif action == EXPLORE:
            del self.queue[field, facing]
            self.marks[field] = Mark.EXPLORED
        elif action == PAINT:
            self.marks[field] = Mark.PAINTED
        elif action == TRACE:
            self._flip(self.path_line, field, field + self.maze.world.strides[facing])
            if self.costs[field] is not None:  # in ticks, the path may pass a field at more than its lowest cost
                self.costs[field] = cost

    def _flip(self, line: bytearray, field: int, neighbour: int) -> None:
        line[min(field, neighbour)] ^= 1 << (DOWN if abs(field - neighbour) == self.maze.world.width else RIGHT)


class CarvingReplay(MazeState):
    """Also keeps the walls: `openings` lacks a bit for every wall, `untouched` for those of visited fields."""

    def __init__(self, maze: Maze) -> None:
        super().__init__(maze)
        self._empty = World(self.maze.world.width, self.maze.world.height)
        self.openings = bytearray(len(self.marks))
        self.untouched = bytearray([0b1111]) * len(self.marks)

    def apply(self, event: Event) -> None:
        action, field, facing, _ = event
        if action == ENTER and self.stack:
            self._open(field, opposite(facing))
        elif action == OPEN:
            self._open(field, facing)
        super().apply(event)
        if action in (ENTER, OPEN):
            for side in FACINGS:
                if (neighbour := self._empty.beside(field, side)) is not None:
                    owner, bit = min(field, neighbour), 1 << (RIGHT if side % 2 else DOWN)
                    self.untouched[owner] = self.untouched[owner] & ~bit | self.openings[owner] & bit

    def _open(self, field: int, facing: int) -> None:
        self._flip(self.openings, field, field + self._empty.strides[facing])
