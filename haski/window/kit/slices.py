"""The window's share of long work: as many slices as fit into a frame."""

from collections.abc import Callable
from time import perf_counter

BUDGET = 0.005  # seconds


def work_for_a_frame(work: Callable[[], bool], budget: float = BUDGET) -> bool:
    """`work` does one slice, and says whether there was any. So does this."""
    deadline, worked = perf_counter() + budget, False
    while work():
        worked = True
        if perf_counter() >= deadline:
            break
    return worked
