"""Methods that walk through the maze as a robot would: along a wall, or by backtracking."""

from collections.abc import Generator, Iterable, Iterator

from haski.mazes.events import BACK, ENTER, TURN, Event, Exploration, opposite, result_of, ways_on
from haski.mazes.maze import Maze
from haski.world.model import DOWN, LEFT, RIGHT, UP

LEFT_HAND, RIGHT_HAND = -1, 1  # the turn towards that hand
TRY_ORDER = (RIGHT, UP, LEFT, DOWN)  # the stack table numbers them from 1

MOST_PATHS = 10_000
MOST_WORK = 5_000_000  # paths times fields, since finding the next path may look at every field


def follow_wall(maze: Maze, hand: int) -> Generator[Event, None, Exploration]:
    """Keep one hand on the wall, until the goal is reached or the walk begins to repeat."""
    openings, strides, goals = maze.world.openings, maze.world.strides, maze.goals
    field, facing = maze.start, maze.facing
    path = {field: None}  # in the order of walking, and quick to search
    seen, walked, first_step = {field}, 0, None
    yield ENTER, field, facing, 0
    while field not in goals and openings[field]:
        if openings[field] >> (facing + hand) % 4 & 1:
            facing = (facing + hand) % 4
            yield TURN, field, facing, 0
        while not openings[field] >> facing & 1:
            facing = (facing - hand) % 4
            yield TURN, field, facing, 0
        # Each step has just one step that can come before it, so the first to recur is the very first.
        if (field, facing) == first_step:
            break
        first_step = first_step or (field, facing)
        field += strides[facing]
        walked += 1
        seen.add(field)
        if field in path:
            while next(reversed(path)) != field:
                path.popitem()
            yield BACK, field, facing, 0
        else:
            path[field] = None
            yield ENTER, field, facing, 0
    return Exploration(list(path) if field in goals else [], walked, len(seen))


def backtrack(maze: Maze) -> Generator[Event, None, Exploration]:
    """Go on to the first neighbour that is new; where there is none, back out."""
    return _backtrack(maze, maze.start, avoiding=())


def _backtrack(maze: Maze, start: int, avoiding: Iterable[int]) -> Generator[Event, None, Exploration]:
    openings, ways, goals = maze.world.openings, ways_on(maze.world.width, TRY_ORDER), maze.goals
    visited = {start, *avoiding}
    stack, facings = [start], []
    walked, explored = 0, 1
    yield ENTER, start, maze.facing, 0
    while (field := stack[-1]) not in goals:
        for facing, step in ways[openings[field]]:
            if field + step not in visited:
                visited.add(field + step)
                stack.append(field + step)
                facings.append(facing)
                explored += 1
                yield ENTER, field + step, facing, 0
                break
        else:
            stack.pop()
            if not stack:
                break
            yield BACK, stack[-1], opposite(facings.pop()), 0
        walked += 1
    return Exploration(stack, walked, explored)


def most_paths(maze: Maze) -> int:
    """How many paths are listed at most. An empty room of 7 × 7 already has over 500 million."""
    return min(MOST_PATHS, MOST_WORK // (len(maze.world.fields) - len(maze.solid)))


def all_paths(maze: Maze) -> Iterator[list[int]]:
    """Every path to a goal that enters no field twice, in the order in which backtracking finds them."""
    path = result_of(backtrack(maze)).path
    while path:
        yield path
        path = _next_path(maze, path)


def _next_path(maze: Maze, path: list[int]) -> list[int]:
    """Back along the path to the last field with an untried way that still leads to a goal, and go on from there.

    Backing out only ever frees fields, so the hopeful ones grow by one flood in all, however far back it goes.
    """
    openings, ways = maze.world.openings, ways_on(maze.world.width, TRY_ORDER)
    unflooded = set(maze.world.fields).difference(path, maze.goals)
    hopeful = set(maze.goals)
    wet = list(hopeful)
    for depth in reversed(range(len(path) - 1)):
        field, left = path[depth : depth + 2]
        hopeful.add(left)
        wet.append(left)
        steps = [step for _, step in ways[openings[field]]]
        untried = [field + step for step in steps[steps.index(left - field) + 1 :]]
        while wet and untried and untried[0] not in hopeful:
            place = wet.pop()
            for _, step in ways[openings[place]]:
                if place + step in unflooded:
                    unflooded.remove(place + step)
                    hopeful.add(place + step)
                    wet.append(place + step)
        for ahead in untried:
            if ahead in hopeful:
                return path[: depth + 1] + result_of(_backtrack(maze, ahead, path[: depth + 1])).path
    return []


def walk_paths(maze: Maze, paths: list[list[int]]) -> Generator[Event, None, Exploration]:
    """Walk each of the paths in turn, backing out only as far as the next one needs. The first is the result."""
    stack, walked = [maze.start], 0
    yield ENTER, maze.start, maze.facing, 0
    for path in paths:
        shared = next((depth for depth, field in enumerate(stack) if field != path[depth]), len(stack))
        while len(stack) > shared:
            left = stack.pop()
            walked += 1
            yield BACK, stack[-1], maze.facing_to(left, stack[-1]), 0
        for field in path[len(stack) :]:
            walked += 1
            yield ENTER, field, maze.facing_to(stack[-1], field), 0
            stack.append(field)
    return Exploration(paths[0] if paths else [], walked, len({maze.start}.union(*paths)))
