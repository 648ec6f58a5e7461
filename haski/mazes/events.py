"""What an algorithm tells of its work, step by step. Results and animations both come from these events."""

from collections import deque
from collections.abc import Generator, Iterator
from functools import lru_cache
from itertools import islice
from typing import Final, Literal, NamedTuple, TypeVar

ENTER: Final = "enter"  # it steps onto the field
BACK: Final = "back"  # it backs out of a dead end, onto the field
TURN: Final = "turn"  # it turns on the field
OPEN: Final = "open"  # it opens one more wall of the field
QUEUE: Final = "queue"  # it finds the field, and notes it for later
EXPLORE: Final = "explore"  # it takes the field from its queue, and looks around
PAINT: Final = "paint"  # it paints the field
TRACE: Final = "trace"  # it retraces the path, from the goal, one step back to the field

EventKind = Literal["enter", "back", "turn", "open", "queue", "explore", "paint", "trace"]

# The action, its field, the facing there, and the cost of getting there (0 where a method keeps no costs).
# A plain tuple, because making a named one would take longer than the rest of a search's step.
Event = tuple[EventKind, int, int, int]

SLICE = 1000  # events

Yielded = TypeVar("Yielded")
Returned = TypeVar("Returned")


class Exploration(NamedTuple):
    """What a method of solving returns after its last event."""

    path: list[int]  # from the start to a goal, without dead ends; empty if it found none
    walked: int | None  # every move, dead ends too; None for a method that does not walk
    explored: int  # distinct fields


def result_of(work: Generator[object, None, Returned]) -> Returned:
    """Let an algorithm run to its end, unwatched."""
    results: list[Returned] = []
    deque(_noting_result(work, results), maxlen=0)
    return results[0]


def recording(work: Generator[Event, None, Returned]) -> Generator[None, None, tuple[list[Event], Returned]]:
    """An algorithm's events and its result, a slice at a time."""
    events: list[Event] = []
    results: list[Returned] = []
    running = _noting_result(work, results)
    while not results:
        events += islice(running, SLICE)
        yield
    return events, results[0]


def _noting_result(work: Generator[Yielded, None, Returned], results: list[Returned]) -> Iterator[Yielded]:
    results.append((yield from work))


@lru_cache(maxsize=8)
def ways_on(width: int, order: tuple[int, ...] = (0, 1, 2, 3)) -> tuple[tuple[tuple[int, int], ...], ...]:
    """By a field's `World.openings`, each open facing in this order, with what a step adds to the field's number."""
    strides = (-width, 1, width, -1)
    return tuple(tuple((way, strides[way]) for way in order if sides >> way & 1) for sides in range(16))


def opposite(facing: int) -> int:
    return (facing + 2) % 4
