"""Methods that see the whole maze, and spread out from the start until they meet a goal."""

from collections.abc import Generator
from heapq import heappop, heappush

from haski.mazes.events import EXPLORE, QUEUE, Event, Exploration, ways_on
from haski.mazes.maze import Maze

_UNSEEN = -2
_NOWHERE = -1  # what comes before the start


def step_ticks(facing: int, way: int) -> int:
    """What a robot needs to turn this way and step. It can only turn right, so a left turn takes three ticks."""
    return (way - facing) % 4 + 1


def breadth_first(maze: Maze, watched: bool = True) -> Generator[Event, None, Exploration]:
    """Explore all fields one move away, then all that are two moves away, and so on.

    Its steps are so small that telling of them doubles its time, so it does that only when `watched`.
    """
    openings, ways, goals = maze.world.openings, ways_on(maze.world.width), maze.goals
    came_from = [_UNSEEN] * len(openings)
    came_from[maze.start] = _NOWHERE
    queue = [maze.start]  # read from the front while it grows at the back
    moves = {maze.start: 0}
    if watched:
        yield QUEUE, maze.start, maze.facing, 0
    for field in queue:
        if watched:
            facing = maze.facing if field == maze.start else maze.facing_to(came_from[field], field)
            yield EXPLORE, field, facing, moves[field]
        if field in goals:
            return Exploration(_retraced(came_from, field), None, queue.index(field) + 1)
        for way, step in ways[openings[field]]:
            ahead = field + step
            if came_from[ahead] == _UNSEEN:
                came_from[ahead] = field
                queue.append(ahead)
                if watched:
                    moves[ahead] = moves[field] + 1
                    yield QUEUE, ahead, way, moves[ahead]
    return Exploration([], None, len(queue))


def dijkstra(maze: Maze, in_ticks: bool) -> Generator[Event, None, Exploration]:
    """Always explore the cheapest place found so far.

    Counted in ticks, the cost of going on depends on the facing, so a place is a field and a facing:
    `4 * field + facing`. Counted in moves, all facings are alike.
    """
    openings, ways, goals = maze.world.openings, ways_on(maze.world.width), maze.goals
    first = 4 * maze.start + (maze.facing if in_ticks else 0)
    costs, came_from = {first: 0}, {first: _NOWHERE}
    queue = [(0, first, maze.facing)]
    explored = set()
    yield QUEUE, maze.start, maze.facing, 0
    while queue:
        cost, place, facing = heappop(queue)
        if cost > costs[place]:  # a cheaper way to it was found after this one
            continue
        field = place >> 2
        explored.add(field)
        yield EXPLORE, field, facing, cost
        if field in goals:
            return Exploration([place >> 2 for place in _retraced(came_from, place)], None, len(explored))
        behind = came_from[place] >> 2
        for way, step in ways[openings[field]]:
            if (ahead := field + step) == behind:  # turning on the spot is always cheaper than going there and back
                continue
            onward, total = (4 * ahead + way, cost + step_ticks(facing, way)) if in_ticks else (4 * ahead, cost + 1)
            if onward not in costs or total < costs[onward]:
                costs[onward], came_from[onward] = total, place
                heappush(queue, (total, onward, way))
                yield QUEUE, ahead, way, total
    return Exploration([], None, len(explored))


def _retraced(came_from: list[int] | dict[int, int], place: int) -> list[int]:
    path = []
    while place != _NOWHERE:
        path.append(place)
        place = came_from[place]
    return path[::-1]
