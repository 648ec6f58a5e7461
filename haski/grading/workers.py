"""Judging on all cores. Each worker has one attempt at a time, so that when one dies, only that is in doubt."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Collection, Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar, cast

from haski.grading.interrupts import uninterrupted
from haski.grading.matching import Attempt
from haski.messages import HaskiError, Text, error
from haski.messages.languages import ENGLISH, asked_language, language, speak
from haski.tasks.task import Task

TRIES = 3  # for one attempt, each in a new worker
ATTEMPTS_PER_WORKER = 8  # fewer do not pay for starting one
MOST_WORKERS = 60  # Windows waits for no more at once. Each takes three file descriptors, of 256 on macOS

R = TypeVar("R")


def judge_all(
    tasks: Sequence[Task], attempts: Collection[Attempt], jobs: int | None, work: Callable[[Task, Attempt], R]
) -> Generator[tuple[Attempt, R | None], None, None]:
    """In any order. None stands for an attempt that could not be judged, which says nothing about the program."""
    waiting = deque((attempt, 1) for attempt in attempts)
    count = min(MOST_WORKERS, jobs or min(os.cpu_count() or 1, -(-len(attempts) // ATTEMPTS_PER_WORKER)))
    workers: dict[object, Worker[R]] = {}
    left, false_starts = len(attempts), 0
    try:
        while left:
            while len(workers) < min(count, left) and false_starts < TRIES:
                try:
                    worker = Worker(work)
                    workers[worker.pipe] = worker
                except OSError:  # the system has no room for another
                    count, false_starts = len(workers) or 1, false_starts + (not workers)
            if not workers:
                advice = Text("Close other programs, or try fewer at once with `--jobs 1`.")
                raise HaskiError(
                    error("no-workers", None, Text("I can't start the processes that judge the programs."), advice)
                )
            done = []
            # With a timeout, since on Windows Ctrl-C does not end a wait.
            for pipe in wait([worker.pipe for worker in workers.values()], timeout=0.2):
                worker = workers[pipe]
                job, worker.job = worker.job, None
                try:
                    result = worker.receive(tasks)
                    false_starts = 0
                except (EOFError, OSError):
                    workers.pop(pipe).stop()
                    result, false_starts = None, false_starts + (not worker.is_ready)
                if job and result is None and job[1] < TRIES:
                    waiting.append((job[0], job[1] + 1))
                elif job:
                    done.append((job[0], result))
            for worker in workers.values():
                if waiting and worker.is_ready and not worker.job:
                    worker.give(waiting.popleft())
            left -= len(done)
            yield from done
    finally:
        for worker in workers.values():
            worker.stop()


class Worker(Generic[R]):
    def __init__(self, work: Callable[[Task, Attempt], R]) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.is_ready = False
        self.job: tuple[Attempt, int] | None = None  # with the number of its try
        self._process = context.Process(target=_work, args=(theirs, work, language(), asked_language()), daemon=True)
        with theirs, uninterrupted():  # which the new process inherits, so Ctrl-C is ours alone from its first moment
            self._process.start()

    def receive(self, tasks: Sequence[Task]) -> R | None:
        """A result, or else the word that it has started."""
        result: R | None = self.pipe.recv()
        if not self.is_ready:
            self.pipe.send(tasks)
            self.is_ready = True
        return result

    def give(self, job: tuple[Attempt, int]) -> None:
        self.job = job
        with suppress(OSError):  # it has died, which its pipe will tell
            self.pipe.send(job[0])

    def ask(self, tasks: Sequence[Task], attempt: Attempt) -> R:
        """Waits for the result. If the worker dies, that is an EOFError or an OSError."""
        if not self.is_ready:
            self.receive(tasks)
        self.pipe.send(attempt)
        return cast(R, self.pipe.recv())

    def kill(self) -> None:
        self._process.kill()

    def stop(self) -> None:
        self.kill()
        self._process.join()
        self._process.close()
        self.pipe.close()


def _work(pipe: Connection, work: Callable[[Task, Attempt], object], spoken: str, asked: str | None) -> None:
    speak(asked or ENGLISH, asked=True)
    speak(spoken)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(Exception):  # whatever it was, the attempt gets a new worker, and at last a note
        pipe.send(None)
        tasks = {task.name: task for task in pipe.recv()}
        while True:
            attempt = pipe.recv()
            pipe.send(work(tasks[attempt.task], attempt))


def _end_with_parent() -> None:
    """If the command is killed, nobody wants the result of a slow program."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
