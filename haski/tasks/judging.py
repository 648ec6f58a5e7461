"""Judging a student's programs on the worlds of a task, within budgets that are counted and never timed.

Nothing here changes the task, so one loaded task serves any number of students, in any thread or process.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from haski.engine.explaining import result_of
from haski.engine.run import Run
from haski.language.loading import load_program
from haski.language.program import Program
from haski.messages import Diagnostic, HaskiError, Plural, Source, Text, error
from haski.tasks.course import taught_words, within_taught
from haski.tasks.goals import MOST_TOLD, named_fields, told
from haski.tasks.keys import listed
from haski.tasks.rules import broken_rules
from haski.tasks.slices import Sliced, finished, running
from haski.tasks.task import Case, Entry, Task
from haski.tasks.verdict import EntryVerdict, Failure, Verdict
from haski.world.model import World

# As multiples of the work that a single run is allowed:
ENTRY_BUDGET = 10  # for all the worlds of an entry
FAILURE_BUDGET = 1  # for the failed worlds of a `partial` entry

_COSTLY = 20_000  # the work of a run that is worth keeping, in case another entry has the same world
_MOST_KEPT = 16


def judge(task: Task, sources: Sequence[Source]) -> Verdict:
    """`sources` are one program for all robots, or one for each, in the order of `task.files`.

    Never raises for what a student wrote: an invalid program or a broken rule scores 0, and `diagnostics` says why.
    """
    return finished(judging(task, sources))


def judging(task: Task, sources: Sequence[Source]) -> Sliced[Verdict]:
    programs, notes = [], list(wrong_count(task, len(sources)))
    for source in sources:
        try:
            programs.append(load_program(source))
            notes += programs[-1].warnings
        except HaskiError as problem:
            notes += problem.diagnostics
        yield
    if programs and len(programs) == len(sources):
        notes += broken_rules(task, programs)
    if any(note.severity == "error" for note in notes):
        return rejected(task, notes)
    entries: list[EntryVerdict] = []
    costly: list[Run] = []
    for entry in task.entries:
        entries.append((yield from _trying(task, entry, programs, costly)))
    return Verdict(task.name, task.points, tuple(notes), tuple(entries), tuple(programs))


def rejected(task: Task, diagnostics: Iterable[Diagnostic]) -> Verdict:
    """The verdict, with score 0, on what cannot be run at all, such as a Word file."""
    return Verdict(task.name, task.points, tuple(diagnostics), tuple(map(_untried, task.entries)))


def wrong_count(task: Task, programs: int) -> list[Diagnostic]:
    """An error unless that many programs fit the robots of every world."""
    if all(programs in (1, len(case.start.robots)) for entry in task.entries for case in entry.cases):
        return []
    problem = Plural(
        "This task takes {count:,} program, but I was given {given}.",
        "This task takes {count:,} programs, but I was given {given}.",
        count=len(task.files),
        given=programs,
    )
    return [error("program-count", None, problem, Text("It asks for {files}.", files=listed(task.files)))]


def why_unfinished(run: Run) -> tuple[Diagnostic, ...]:
    """The engine's errors, but without its advice to raise a limit that the task has set."""
    errors = (note for note in result_of(run).diagnostics if note.severity == "error")
    advice = Text(
        "The task's `max_ticks` sets this limit. Look for a very large `Repeat`, or for a needlessly long way."
    )
    return tuple(replace(note, advice=advice) if note.code in ("tick-limit", "work-limit") else note for note in errors)


def _untried(entry: Entry) -> EntryVerdict:
    return EntryVerdict(entry.name, entry.weight, entry.partial, entry.hidden, len(entry.cases), entry.exhaustive)


def _trying(task: Task, entry: Entry, programs: Sequence[Program], costly: list[Run]) -> Sliced[EntryVerdict]:
    """From the smallest world up. Each entry has its own budgets, so that leaving one out changes no other."""
    tried = passed = work = wasted = 0
    failure = None
    for case in entry.cases:
        run = yield from _running_once(task, case.start, programs, costly)
        tried += 1
        work += run.work
        if run.outcome != "finished" or not task.goal(case).is_reached(run.world):
            failure = failure or _failure(task, case, run)
            wasted += run.work
            if not entry.partial or wasted > FAILURE_BUDGET * run.work_allowed:
                break
        elif work > ENTRY_BUDGET * run.work_allowed:
            failure = failure or Failure(*case, run.world, "limit", run.tick, (_over_budget(run),))
            break
        else:
            passed += 1
    return replace(_untried(entry), worlds_tried=tried, worlds_passed=passed, teachers_failure=failure)


def _running_once(task: Task, start: World, programs: Sequence[Program], costly: list[Run]) -> Sliced[Run]:
    for run in costly:
        if run.start == start:
            return run
    run = yield from running(task.run(start, programs))
    if run.work > _COSTLY and len(costly) < _MOST_KEPT:
        costly.append(run)
    return run


def _failure(task: Task, case: Case, run: Run) -> Failure:
    assert run.outcome
    left = run.world
    if run.outcome != "finished":
        taught = taught_words(task)
        return Failure(
            *case, left, run.outcome, run.tick, tuple(within_taught(why, taught) for why in why_unfinished(run))
        )
    found = task.goal(case).differences(left)
    reasons = (error(difference.code, None, text) for difference, text in zip(found, told(found), strict=False))
    return Failure(*case, left, run.outcome, run.tick, tuple(reasons), named_fields(found[:MOST_TOLD]))


def _over_budget(run: Run) -> Diagnostic:
    problem = Text(
        "On this world and the smaller ones together, the program needs more than {most:,} commands, calls, tests and "
        "loop rounds.",
        most=ENTRY_BUDGET * run.work_allowed,
    )
    advice = Text("Look for work that the robot does not need to do.")
    return error("work-limit", run.programs[0].source.name, problem, advice)
