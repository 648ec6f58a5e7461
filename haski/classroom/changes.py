"""What has changed, for pages that ask again and again. None of it is stored."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import time


class Changes:
    """A page keeps the `version` that it has last seen."""

    def __init__(self) -> None:
        self.version = int(time() * 1000)  # so a page from before a restart is behind
        self.of_class = self.version  # when something last changed for all: the settings, or who is in the class
        self.seen: dict[int, float] = {}  # by student, the time of their last request since the start
        self.on_task: dict[int, str | None] = {}  # by student, the task that they have in view
        self._of_students: dict[int, int] = {}
        self._waiting: dict[asyncio.Event, Callable[[], bool]] = {}
        self._is_over = False

    def note(self, student: int | None = None) -> None:
        """After each write: for that student, or else for the whole class."""
        self.version += 1
        if student is None:
            self.of_class = self.version
        else:
            self._of_students[student] = self.version
        for event, is_met in self._waiting.items():
            if is_met():
                event.set()

    def of(self, student: int) -> int:
        """The version of the last change that concerns them."""
        return max(self.of_class, self._of_students.get(student, 0))

    def students_since(self, version: int) -> set[int] | None:
        """None stands for all."""
        if not self.of_class <= version <= self.version:
            return None
        return {student for student, changed in self._of_students.items() if changed > version}

    async def wait(self, is_met: Callable[[], bool], seconds: float) -> None:
        """Until a change makes it true, the time is up, or the server stops. It is asked at each change."""
        if self._is_over or is_met():
            return
        self._waiting[event := asyncio.Event()] = is_met
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await event.wait()
        finally:
            del self._waiting[event]

    def end(self) -> None:
        self._is_over = True
        for event in self._waiting:
            event.set()
