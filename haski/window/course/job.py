"""Work that is done beside the window, so that it never freezes."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

Answer = TypeVar("Answer")


def start_job(work: Callable[[], Answer]) -> Future[Answer]:
    """Not in a pool: Python waits for a pool's threads at its exit, and a closed window must not linger."""
    job: Future[Answer] = Future()

    def run() -> None:
        try:
            job.set_result(work())
        except Exception as fault:
            job.set_exception(fault)

    Thread(target=run, daemon=True).start()
    return job
