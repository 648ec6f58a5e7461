"""Judging while the class goes on, in worker processes."""

import asyncio
from collections.abc import Collection

from haski.grading.judged import Judged, judge_attempt
from haski.grading.matching import Attempt
from haski.tasks.task import Task


class Judging:
    def __init__(self, tasks: Collection[Task]) -> None:
        self._tasks = {task.name: task for task in tasks}
        self._known: dict[Attempt, Judged] = {}

    def known(self, attempt: Attempt) -> Judged | None:
        return self._known.get(attempt)

    async def result(self, student: int, attempt: Attempt) -> Judged | None:
        """None if it could not be judged, which says nothing about the program."""
        if attempt not in self._known:
            self._known[attempt] = await asyncio.to_thread(judge_attempt, self._tasks[attempt.task], attempt)
        return self._known[attempt]
