"""What an algorithm tells of its work, step by step. Results and animations both come from these events."""

from collections.abc import Generator, Iterator
from functools import lru_cache
from typing import Final, Literal, TypeVar

ENTER: Final = "enter"  # it steps onto the field, or paints it
BACK: Final = "back"  # it backs out of a dead end, onto the field
TURN: Final = "turn"  # it turns on the field
OPEN: Final = "open"  # it opens one more wall of the field
QUEUE: Final = "queue"  # it finds the field, and notes it for later
EXPLORE: Final = "explore"  # it takes the field from its queue, and looks around

Action = Literal["enter", "back", "turn", "open", "queue", "explore"]

# The action, its field, the facing there, and the cost of getting there (0 where a method keeps no costs).
# A plain tuple, because making a named one would take longer than the rest of a search's step.
Event = tuple[Action, int, int, int]

Result = TypeVar("Result")


def result_of(events: Generator[Event, None, Result]) -> Result:
    """Let an algorithm run to its end, unwatched."""
    results: list[Result] = []

    def running() -> Iterator[Event]:
        results.append((yield from events))

    for _ in running():
        pass
    return results[0]


@lru_cache(maxsize=8)
def ways_on(width: int, order: tuple[int, ...] = (0, 1, 2, 3)) -> tuple[tuple[tuple[int, int], ...], ...]:
    """By a field's `World.openings`, each open facing in this order, with what a step adds to the field's number."""
    strides = (-width, 1, width, -1)
    return tuple(tuple((way, strides[way]) for way in order if sides >> way & 1) for sides in range(16))


def opposite(facing: int) -> int:
    return (facing + 2) % 4
