"""Whether a task is fit to be set."""

from collections.abc import Iterator
from dataclasses import replace

from haski.diagnostics import Diagnostic, Source, error, warning
from haski.files import UNDECODED
from haski.tasks.course import TASK_FILE
from haski.tasks.judging import judge
from haski.tasks.loading import EMPTY_STARTER, SOLUTION_FILE, STATEMENT_FILE
from haski.tasks.task import Case, Entry, Task
from haski.world.writing import map_line


def verify(task: Task) -> list[Diagnostic]:
    """What is wrong with a task that loads. It is fit if none of these is an error."""
    return [*task.warnings, *_of_solution(task), *_of_idling(task), *_of_texts(task)]


def samples(entry: Entry) -> list[Case]:
    """The worlds for the teacher to look at: the smallest, a middling one and the largest."""
    last = len(entry.cases) - 1
    return [entry.cases[index] for index in sorted({0, last // 2, last})]


def _of_solution(task: Task) -> Iterator[Diagnostic]:
    if not task.solution:
        yield warning(str(task.folder / SOLUTION_FILE), "There is no solution, so I can't tell that the task has one.")
        return
    verdict = judge(task, task.solution)
    yield from verdict.diagnostics
    for entry in verdict.entries:
        if failure := entry.teachers_failure:
            message = f"The solution fails on `{entry.name}`. {' '.join(failure.differences)}".rstrip()
            yield error(task.solution[0].name, message, f"The world is {map_line(failure.start)}")
            yield from failure.diagnostics


def _of_idling(task: Task) -> Iterator[Diagnostic]:
    file = str(task.folder / TASK_FILE)
    idle = judge(replace(task, forbid=(), require=(), max_ticks=1), [Source(file, EMPTY_STARTER)])
    hint = "Check that the solution does its job, and that `compare` holds what it changes."
    if idle.passed or idle.score == task.points > 0:
        yield error(file, "A program that does nothing gets full marks.", hint)
        return
    for entry in idle.entries:
        if entry.passed and entry.weight:
            yield warning(file, f"A program that does nothing passes `{entry.name}`.", hint)
    if judge(task, [Source(*starter) for starter in zip(task.files, task.starters, strict=True)]).passed:
        yield error(
            file, "The starter solves the task already.", "Students are given it, so leave them something to do."
        )


def _of_texts(task: Task) -> Iterator[Diagnostic]:
    if not task.statement:
        yield warning(
            str(task.folder / STATEMENT_FILE), "The task has no statement.", "Say here what students must do."
        )
    names = [task.title, *task.files, *(entry.name for entry in task.entries)]
    for file, texts in ((TASK_FILE, names), (STATEMENT_FILE, [task.text])):
        if any(UNDECODED in text for text in texts):
            message = f"I can't read some letters of this file, so students would see `{UNDECODED}` for them."
            yield warning(str(task.folder / file), message, "Save it as UTF-8.")
    if not task.example:
        message = "All worlds are hidden, so students can't try their programs."
        yield warning(str(task.folder / TASK_FILE), message, "Add a `[[worlds]]` that is shown; its `weight` may be 0.")
