"""The way in: a verdict gains the cause of each failure that a student may see, and for the teacher an edit."""

from dataclasses import replace

from haski.advice.search import Search
from haski.advice.traces import tracing
from haski.language.nodes import size_of
from haski.tasks.slices import Sliced, finished
from haski.tasks.task import Task
from haski.tasks.verdict import Verdict

LARGEST = 600  # definitions, nodes and conditions of all programs together


def explain(task: Task, verdict: Verdict) -> Verdict:
    """Nothing else of the verdict changes, and nothing at all where no small edit mends the programs."""
    return finished(explaining(task, verdict))


def explaining(task: Task, verdict: Verdict) -> Sliced[Verdict]:
    smallest, programs = verdict.failure, verdict.programs
    if not smallest or sum(map(size_of, programs)) > LARGEST:
        return verdict
    trace = yield from tracing(smallest, programs)
    found = yield from Search(task, programs, smallest).finding(trace)
    if not found:
        return verdict
    entries = []
    for entry in verdict.entries:
        if failure := entry.failure:
            own = trace if failure is smallest else (yield from tracing(failure, programs))
            cause = evidence.cause(own) if (evidence := found.look(own)) else None
            failure = replace(failure, cause=cause if task.why else None, teachers_cause=cause)
        entries.append(replace(entry, teachers_failure=failure) if failure else entry)
    return replace(verdict, entries=tuple(entries), mend=found.mend)
