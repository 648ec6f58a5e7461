"""Running programs on the worlds of one entry, within a budget that is counted and never timed."""

from collections.abc import Sequence
from dataclasses import replace

from haski.diagnostics import Diagnostic, error
from haski.engine.explaining import result_of
from haski.engine.run import Run
from haski.language.program import Program
from haski.messages import verbatim
from haski.tasks.task import Outline
from haski.world.model import World

# As multiples of the work that a single run is allowed:
ENTRY_BUDGET = 10  # for all the worlds of an entry
FAILURE_BUDGET = 1  # for the failed worlds of a `partial` entry


def finished_run(task: Outline, world: World, programs: Sequence[Program]) -> Run:
    return Run(world, programs, strict=task.strict, max_ticks=task.max_ticks).finish()


def why_unfinished(run: Run) -> tuple[Diagnostic, ...]:
    """The engine's errors, but without its advice to raise a limit that the task has set."""
    errors = (note for note in result_of(run).diagnostics if note.severity == "error")
    if run.ending and run.ending.cause in ("ticks", "work"):
        hint = "The task's `max_ticks` sets this limit. Look for a very large `Repeat`, or for a needlessly long way."
        return tuple(replace(note, advice=verbatim(hint)) for note in errors)
    return tuple(errors)


def over_budget(run: Run) -> Diagnostic:
    budget = f"{ENTRY_BUDGET * run.work_allowed:,} commands, calls, tests and loop rounds"
    message = f"On this world and the smaller ones together, the program needs more than {budget}."
    return error(run.programs[0].source.name, message, "Look for work that the robot does not need to do.")
