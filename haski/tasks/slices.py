"""Long work is a generator that pauses at least every few milliseconds, so a front end needs no thread."""

from collections.abc import Generator
from typing import TypeVar

from haski.engine.run import Run

T = TypeVar("T")
R = TypeVar("R", bound=Run)
Sliced = Generator[None, None, T]


def finished(work: Sliced[T]) -> T:
    """The result, without a pause."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result


def running(run: R) -> Sliced[R]:
    yield from run.advancing(run.max_ticks + 1)
    return run
