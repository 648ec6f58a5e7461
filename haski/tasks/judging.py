"""Judging a student's programs on the worlds of a task.

Nothing here changes the task, so one loaded task serves any number of students, in any thread or process.
"""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from haski.diagnostics import Diagnostic, HaskiError, Source, counted, error
from haski.engine.run import Run
from haski.files import PROGRAM, FilePath, read_source
from haski.language.loading import load_program
from haski.language.program import Program
from haski.tasks.differences import differences
from haski.tasks.rules import broken_rules
from haski.tasks.runs import ENTRY_BUDGET, FAILURE_BUDGET, finished_run, over_budget, why_unfinished
from haski.tasks.task import Case, Entry, Task
from haski.tasks.verdict import EntryVerdict, Failure, Verdict

MOST_DIFFERENCES = 6  # that are put into words


def judge(task: Task, sources: Sequence[Source]) -> Verdict:
    """`sources` are one program for all robots, or one for each, in the order of `task.files`.

    Never raises for what a student wrote: an invalid program or a broken rule scores 0, and `diagnostics` says why.
    """
    programs, notes = [], list(wrong_count(task, len(sources)))
    for source in sources:
        try:
            programs.append(load_program(source))
            notes += programs[-1].warnings
        except HaskiError as problem:
            notes += problem.diagnostics
    if programs and len(programs) == len(sources):
        notes += broken_rules(task, programs)
    if any(note.severity == "error" for note in notes):
        return rejected(task, notes)
    return Verdict(task.name, task.points, tuple(notes), tuple(_tried(task, entry, programs) for entry in task.entries))


def judge_files(task: Task, paths: Sequence[FilePath]) -> Verdict:
    """As `judge`. A file that is too large or is not text is an invalid program; only a missing one raises."""
    sources, problems = [], []
    for path in paths:
        try:
            sources.append(read_source(path, PROGRAM))
        except HaskiError as problem:
            if not os.path.isfile(path):
                raise
            problems.append(problem)
    if problems:
        return rejected(task, [note for problem in problems for note in problem.diagnostics])
    return judge(task, sources)


def rejected(task: Task, diagnostics: Iterable[Diagnostic]) -> Verdict:
    """The verdict, with score 0, on what cannot be run at all, such as a Word file."""
    return Verdict(task.name, task.points, tuple(diagnostics), tuple(map(_untried, task.entries)))


def wrong_count(task: Task, programs: int) -> list[Diagnostic]:
    """An error unless that many programs fit the robots of every world."""
    if all(programs in (1, len(case.start.robots)) for entry in task.entries for case in entry.cases):
        return []
    message = f"This task takes {counted(len(task.files), 'program')}, but I was given {programs}."
    return [error(None, message, "It asks for " + ", ".join(f"`{name}`" for name in task.files) + ".")]


def _untried(entry: Entry) -> EntryVerdict:
    return EntryVerdict(entry.name, entry.weight, entry.partial, entry.hidden, len(entry.cases), entry.exhaustive)


def _tried(task: Task, entry: Entry, programs: Sequence[Program]) -> EntryVerdict:
    """From the smallest world up. Each entry has its own budgets, so that leaving one out changes no other."""
    tried = passed = work = wasted = 0
    failure = None
    for case in entry.cases:
        run = finished_run(task, case.start, programs)
        tried += 1
        work += run.work
        if run.outcome != "finished" or any(differences(run.world, case.goal, task.compare)):
            failure = failure or _failure(task, case, run)
            wasted += run.work
            if not entry.partial or wasted > FAILURE_BUDGET * run.work_allowed:
                break
        elif work > ENTRY_BUDGET * run.work_allowed:
            failure = failure or Failure(*case, run.world, "limit", run.tick, (), (over_budget(run),))
            break
        else:
            passed += 1
    return replace(_untried(entry), worlds_tried=tried, worlds_passed=passed, teachers_failure=failure)


def _failure(task: Task, case: Case, run: Run) -> Failure:
    assert run.outcome
    left = run.world
    if run.outcome != "finished":
        return Failure(*case, left, run.outcome, run.tick, (), why_unfinished(run))
    found = differences(left, case.goal, task.compare)
    told = list(islice(found, MOST_DIFFERENCES))
    if more := sum(1 for _ in found):
        told.append(f"And {counted(more, 'more difference')}.")
    return Failure(*case, left, run.outcome, run.tick, tuple(told), ())
