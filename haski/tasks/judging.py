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
from haski.tasks.differences import MOST_TOLD, named_fields, told
from haski.tasks.goals import Goal
from haski.tasks.keys import listed
from haski.tasks.rules import Rules, broken_in_group, broken_rules, words_in
from haski.tasks.slices import Sliced, finished, running
from haski.tasks.task import Case, Entry, Task
from haski.tasks.verdict import EntryVerdict, Failure, Tried, Verdict
from haski.tasks.visits import TaskRun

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
    words = words_in(programs) if programs and len(programs) == len(sources) else None
    if words is not None:
        notes += broken_rules(task, programs)
    if any(note.severity == "error" for note in notes):
        return replace(rejected(task, notes), words=words)
    entries: list[EntryVerdict] = []
    costly: list[tuple[Rules, TaskRun]] = []
    tried: list[Tried] = []
    for entry in task.entries:
        if broken := broken_in_group(entry.label, entry.rules, programs):
            entries.append(replace(_untried(entry), broken=tuple(broken)))
        else:
            entries.append((yield from _trying(entry, task, programs, costly, tried)))
    verdict = Verdict(task.name, task.points, tuple(notes), tuple(entries), tuple(programs), words, task.par)
    verdict = replace(verdict, lacks_hidden_worlds=task.lacks_hidden_worlds)
    # A program that mostly fails may just never have come to its form, and is better told where it fails.
    if verdict.passed or 2 * verdict.score > task.points:
        verdict = yield from _refusing_idle_forms(task, verdict, tried)
    broken = [note for entry in verdict.entries for note in entry.broken]
    return replace(verdict, diagnostics=(*verdict.diagnostics, *broken))


def _refusing_idle_forms(task: Task, verdict: Verdict, tried: Sequence[Tried]) -> Sliced[Verdict]:
    """A form that one group requires may do its work on the worlds of any."""
    asking = [entry.rules for entry, found in zip(task.entries, verdict.entries, strict=True) if not found.broken]
    if not (required := dict.fromkeys(word for rules in (task, *asking) for word in rules.require)):
        return verdict
    from haski.tasks.idle_forms import finding_idle, idle_in_group  # most checks start sooner without

    idle = {}
    for word in required:
        if note := (yield from finding_idle(word, verdict.programs, tried)):
            idle[word] = note
    if errors := [idle[word] for word in task.require if word in idle]:
        return replace(rejected(task, [*verdict.diagnostics, *errors]), words=verdict.words)
    entries = []
    for entry, found in zip(task.entries, verdict.entries, strict=True):
        broken = tuple(idle_in_group(entry.label, word, idle[word]) for word in entry.rules.require if word in idle)
        entries.append(replace(_untried(entry), broken=found.broken or broken) if broken else found)
    return replace(verdict, entries=tuple(entries))


def rejected(task: Task, diagnostics: Iterable[Diagnostic]) -> Verdict:
    """The verdict, with score 0, on what cannot be run at all, such as a Word file."""
    entries = tuple(map(_untried, task.entries))
    return Verdict(task.name, task.points, tuple(diagnostics), entries, lacks_hidden_worlds=task.lacks_hidden_worlds)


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
    return EntryVerdict(
        entry.name,
        entry.script_name,
        entry.label,
        entry.weight,
        entry.partial,
        entry.hidden,
        len(entry.cases),
        entry.exhaustive,
    )


def _trying(
    entry: Entry, task: Task, programs: Sequence[Program], costly: list[tuple[Rules, TaskRun]], tried: list[Tried]
) -> Sliced[EntryVerdict]:
    """From the smallest world up. Each entry has its own budgets, so that leaving one out changes no other."""
    before, passed, work, wasted, failure = len(tried), 0, 0, 0, None
    for case in entry.cases:
        run = yield from _running_once(case, programs, costly)
        tried.append(Tried(case, case.is_passed(run), run.outcome, run.tick, run.work))
        work += run.work
        if not tried[-1].passed:
            failure = failure or _failure(task, case, run)
            wasted += run.work
            if not entry.partial or wasted > FAILURE_BUDGET * run.work_allowed:
                break
        elif work > ENTRY_BUDGET * run.work_allowed:
            failure = failure or Failure(*case, run.world, "limit", run.tick, (_over_budget(run),))
            break
        else:
            passed += 1
    return replace(_untried(entry), worlds_tried=len(tried) - before, worlds_passed=passed, teachers_failure=failure)


def _running_once(case: Case, programs: Sequence[Program], costly: list[tuple[Rules, TaskRun]]) -> Sliced[TaskRun]:
    for rules, run in costly:
        if run.start == case.start and rules == case.rules.of_runs:
            return run
    run = yield from running(case.run(programs))
    if run.work > _COSTLY and len(costly) < _MOST_KEPT:
        costly.append((case.rules.of_runs, run))
    return run


def _failure(task: Task, case: Case, run: TaskRun) -> Failure:
    assert run.outcome
    left = run.world
    fields: tuple[int, ...] = ()
    goal = Goal.of(case.ends, case.rules.compare).nearest(left, run.visited)
    if run.outcome == "finished":
        found = goal.differences(left, run.visited)
        reasons = [error(difference.code, None, text) for difference, text in zip(found, told(found), strict=False)]
        fields = named_fields(found[:MOST_TOLD])
    else:
        reasons = [within_taught(why, taught_words(task)) for why in why_unfinished(run)]
    return Failure(case.start, goal.ends, case.rules, left, run.outcome, run.tick, tuple(reasons), fields, run.visited)


def _over_budget(run: Run) -> Diagnostic:
    problem = Text(
        "On this world and the smaller ones together, the program needs more than {most:,} commands, calls, tests and "
        "loop rounds.",
        most=ENTRY_BUDGET * run.work_allowed,
    )
    advice = Text("Look for work that the robot does not need to do.")
    return error("work-limit", run.programs[0].source.name, problem, advice)
