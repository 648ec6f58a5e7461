"""Judging while the class goes on, in worker processes.

A program that is not judged within a moment starts again in a lane of its own, so it holds up only its like. In each
lane, whoever has had the least of the workers' time is next.
"""

import asyncio
import os
import pickle
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from heapq import heappop, heappush
from itertools import count
from time import monotonic, process_time
from typing import Generic, Literal, TypeVar

from haski.classroom import limits
from haski.grading.judged import Judged, judge_attempt, judging_attempt
from haski.grading.matching import Attempt
from haski.grading.workers import TRIES, Worker
from haski.tasks.task import Task

R = TypeVar("R")


class Judging:
    def __init__(self, tasks: Sequence[Task]) -> None:
        self._quick = _Lane(tasks, _if_quick, min(os.cpu_count() or 1, limits.QUICK_WORKERS))
        self._slow = _Lane(tasks, judge_attempt, 1)
        self._running: dict[Attempt, asyncio.Task[Judged | None]] = {}
        self._known: OrderedDict[Attempt, tuple[Judged | None, int]] = OrderedDict()  # with its size; the oldest first
        self._size = 0

    def known(self, attempt: Attempt) -> Judged | None:
        if attempt not in self._known:
            return None
        self._known.move_to_end(attempt)
        return self._known[attempt][0]

    def is_new(self, attempt: Attempt) -> bool:
        return attempt not in self._known and attempt not in self._running

    async def result(self, student: int | None, attempt: Attempt) -> Judged | None:
        """None asks for the teacher, who goes first. None as a result says nothing about the program."""
        if attempt in self._known:
            return self.known(attempt)
        if attempt not in self._running:
            self._running[attempt] = asyncio.create_task(self._judge(student, attempt))
        return await asyncio.shield(self._running[attempt])

    def forget(self) -> None:
        self._known.clear()
        self._size = 0

    def stop(self) -> None:
        for task in self._running.values():
            task.cancel()
        self._quick.stop()
        self._slow.stop()

    async def _judge(self, student: int | None, attempt: Attempt) -> Judged | None:
        try:
            quick = await self._quick.result(student, attempt)
            result = await self._slow.result(student, attempt) if quick == "slow" else quick
        finally:
            del self._running[attempt]
        size = len(pickle.dumps((attempt, result)))
        self._known[attempt], self._size = (result, size), self._size + size
        while self._size > limits.KNOWN_RESULTS:
            self._size -= self._known.popitem(last=False)[1][1]
        return result


class _Lane(Generic[R]):
    """Its workers are started when they are first needed."""

    def __init__(self, tasks: Sequence[Task], work: Callable[[Task, Attempt], R], size: int) -> None:
        self._tasks, self._work, self._free = tasks, work, size
        self._workers: set[Worker[R]] = set()
        self._idle: list[Worker[R]] = []
        self._threads = ThreadPoolExecutor(size)  # that wait for the workers
        self._queue: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._seconds: dict[int | None, float] = defaultdict(float)  # that each student has had

    async def result(self, student: int | None, attempt: Attempt) -> R | None:
        loop = asyncio.get_running_loop()
        if self._free:
            self._free -= 1
        else:
            rank = -1 if student is None else self._seconds[student]
            heappush(self._queue, (rank, next(self._arrivals), turn := loop.create_future()))
            await turn
        start, result = monotonic(), await self._trying(attempt)
        self._seconds[student] += monotonic() - start
        if self._queue:
            heappop(self._queue)[2].set_result(None)
        else:
            self._free += 1
        return result

    def stop(self) -> None:
        for worker in self._workers:
            worker.kill()  # which ends its thread's wait
        self._threads.shutdown()
        for worker in self._workers:
            worker.stop()

    async def _trying(self, attempt: Attempt) -> R | None:
        for _ in range(TRIES):
            worker = None
            try:
                self._workers.add(worker := self._idle.pop() if self._idle else Worker(self._work))
                result = await asyncio.wrap_future(self._threads.submit(worker.ask, self._tasks, attempt))
            except (EOFError, OSError):
                if worker:
                    self._workers.remove(worker)
                    worker.stop()
            else:
                self._idle.append(worker)
                return result
        return None


def _if_quick(task: Task, attempt: Attempt) -> Judged | Literal["slow"]:
    slices, end = judging_attempt(task, attempt), process_time() + limits.QUICK_SECONDS
    try:
        while process_time() < end:
            next(slices)
    except StopIteration as done:
        result: Judged = done.value
        return result
    return "slow"
