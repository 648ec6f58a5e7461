"""Long work, in slices. The front end decides how many it has time for."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from haski.tasks.slices import Sliced

Yield = TypeVar("Yield")


class Job(Generic[Yield]):
    """Work that has begun. To give it up, forget it."""

    def __init__(self, work: Sliced[Yield] | Iterator[Yield]) -> None:
        self._work = work
        self.done = False
        self.answer: Yield | None = None

    def advance(self) -> bool:
        """Do a slice, and say whether there was one to do. A fault in the work is raised here, and ends the job."""
        if self.done:
            return False
        self.done = True
        try:
            next(self._work)
        except StopIteration as end:
            self.answer = end.value
        else:
            self.done = False
        return True
