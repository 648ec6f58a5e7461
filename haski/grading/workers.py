"""Judging on all cores. Each worker is a pool of its own, so that when one dies, only its attempt is in doubt."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Collection, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait

from haski.diagnostics import HaskiError, error
from haski.grading.interrupts import uninterrupted
from haski.grading.judged import Judged, judge_attempt
from haski.grading.matching import Attempt
from haski.tasks.task import Task

TRIES = 3  # for one attempt, each in a new worker
ATTEMPTS_PER_WORKER = 8  # fewer do not pay for starting one

_tasks: dict[str, Task] = {}  # within a worker


def judge_all(
    tasks: Sequence[Task], attempts: Collection[Attempt], jobs: int | None
) -> Generator[tuple[Attempt, Judged | None], None, None]:
    """In any order. None stands for an attempt that could not be judged, which says nothing about the program."""
    waiting = deque((attempt, 1) for attempt in attempts)
    count = min(jobs, len(attempts)) if jobs else min(os.cpu_count() or 1, -(-len(attempts) // ATTEMPTS_PER_WORKER))
    workers = [_Worker(tasks) for _ in range(count)]
    idle = list(workers)
    busy: dict[Future[Judged], tuple[_Worker, Attempt, int]] = {}
    try:
        while waiting or busy:
            while waiting and idle:
                worker, (attempt, tries) = idle.pop(), waiting.popleft()
                busy[worker.judge(attempt)] = (worker, attempt, tries)
            # With a timeout, since on Windows Ctrl-C does not end a wait.
            for future in wait(busy, timeout=0.2, return_when=FIRST_COMPLETED).done:
                worker, attempt, tries = busy.pop(future)
                idle.append(worker)
                if not future.exception():
                    yield attempt, future.result()
                    continue
                worker.give_up()
                if tries < TRIES:
                    waiting.append((attempt, tries + 1))
                else:
                    yield attempt, None
    finally:
        if busy:  # interrupted, and nobody wants to wait for a slow program
            for process in multiprocessing.active_children():
                process.terminate()
        for worker in workers:
            worker.stop()


class _Worker:
    def __init__(self, tasks: Sequence[Task]) -> None:
        self._tasks = tasks
        self._pool: ProcessPoolExecutor | None = None
        self._started: Future[None] = Future()
        self._false_starts = 0  # in a row

    def judge(self, attempt: Attempt) -> Future[Judged]:
        try:
            if not self._pool:
                with uninterrupted():  # which the new process inherits, so Ctrl-C is ours alone from its first moment
                    self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
                    self._started = self._pool.submit(_start, self._tasks)
            return self._pool.submit(_judge, attempt)
        except (BrokenExecutor, OSError) as failure:  # it died while idle, or the system has no room for it
            failed: Future[Judged] = Future()
            failed.set_exception(failure)
            return failed

    def give_up(self) -> None:
        """After a failure. The next attempt gets a new process."""
        self.stop()
        has_started = self._started.done() and not self._started.exception()
        self._started = Future()
        self._false_starts = 0 if has_started else self._false_starts + 1
        if self._false_starts == TRIES:
            hint = "Close other programs, or try fewer at once with `--jobs 1`."
            raise HaskiError(error(None, "I can't start the processes that judge the programs.", hint))

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None


def _start(tasks: Sequence[Task]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _tasks.update({task.name: task for task in tasks})


def _end_with_parent() -> None:
    """If the command is killed, its workers would otherwise wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _judge(attempt: Attempt) -> Judged:
    return judge_attempt(_tasks[attempt.task], attempt)
