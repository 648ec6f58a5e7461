"""Whether a task is fit to be set."""

from collections.abc import Iterator
from dataclasses import replace

from haski.files import UNDECODED
from haski.language.loading import load_program
from haski.messages import Diagnostic, Plural, Source, Text, error, sentences, warning
from haski.tasks.course import COURSE, course_names
from haski.tasks.judging import judge
from haski.tasks.slices import finished, running
from haski.tasks.task import EMPTY_STARTER, SOLUTION_FILE, STATEMENT_FILE, TASK_FILE, Case, Entry, Task
from haski.tasks.verdict import in_hundredths
from haski.tasks.wording import ORIGINAL, file_in
from haski.world.writing import map_line


def verify(task: Task) -> list[Diagnostic]:
    """What is wrong with a task that loads. It is fit if none of these is an error."""
    return [*task.warnings, *_of_solution(task), *_of_idling(task), *_of_texts(task), *_of_name(task)]


def samples(entry: Entry) -> list[Case]:
    """The worlds for the teacher to look at: the smallest, a middling one and the largest."""
    last = len(entry.cases) - 1
    return [entry.cases[index] for index in sorted({0, last // 2, last})]


def _of_solution(task: Task) -> Iterator[Diagnostic]:
    if not task.solution:
        problem = Text("There is no solution, so I can't tell that the task has one.")
        yield warning("no-solution", str(task.folder / SOLUTION_FILE), problem)
        return
    verdict = judge(task, task.solution)
    costly = {note for entry in verdict.entries for note in entry.broken}
    yield from (replace(note, severity="error") if note in costly else note for note in verdict.diagnostics)
    for entry in verdict.entries:
        if failure := entry.teachers_failure:
            has_finished = failure.outcome == "finished"
            problem = Text("The solution fails on `{entry}`.", entry=entry.label)
            advice = Text("The world is {map}", map=map_line(failure.start))
            yield error(
                "bad-solution",
                task.solution[0].name,
                sentences(problem, failure.text if has_finished else None),
                advice,
            )
            yield from () if has_finished else failure.reasons
    shown = tuple(entry for entry in task.entries if not entry.hidden)
    requires = any(rules.require for rules in (task, *(entry.rules for entry in shown)))
    has_both = 0 < len(shown) < len(task.entries)
    if verdict.passed and requires and has_both and not judge(replace(task, entries=shown), task.solution).passed:
        problem = Text("Only hidden worlds need the required form, so the students' copy would refuse the solution.")
        yield error("bad-solution", task.solution[0].name, problem, Text("Show a world that needs it, too."))


def _of_idling(task: Task) -> Iterator[Diagnostic]:
    file = str(task.folder / TASK_FILE)
    entries = tuple(replace(entry, rules=entry.rules.of_runs) for entry in task.entries)
    idle = judge(replace(task, **vars(task.of_runs), entries=entries), [Source(file, EMPTY_STARTER)])
    advice = Text("Check that the solution does its job, and that `compare` holds what it changes.")
    if idle.passed or idle.score == task.points > 0:
        yield error("too-easy", file, Text("A program that does nothing gets full marks."), advice)
        return
    for entry, found in zip(task.entries, idle.entries, strict=True):
        if found.passed and found.weight:
            problem = Text("A program that does nothing passes `{entry}`.", entry=entry.label)
            yield warning("too-easy", file, problem, advice)
        elif points := in_hundredths(idle.worth(found) * found.share):
            yield warning("hole-idle", file, *_idle_share(entry, found.worlds_passed, points))
    starters = {wording.starters for wording in task.wordings.values()}
    if any(judge(task, [*map(Source, task.files, texts)]).passed for texts in starters):
        advice = Text("Students are given it, so leave them something to do.")
        yield error("too-easy", file, Text("The starter solves the task already."), advice)


def _idle_share(entry: Entry, worlds: int, points: float) -> tuple[Text, Text]:
    problem = Plural(
        "`main = do_nothing` passes {count:,} world of `{entry}`, and so scores {points}.",
        "`main = do_nothing` passes {count:,} worlds of `{entry}`, and so scores {points}.",
        count=worlds,
        entry=entry.label,
        points=points,
    )
    idle = [load_program(Source("", EMPTY_STARTER))]
    easy = next(case for case in entry.cases if case.is_passed(finished(running(case.run(idle)))))
    advice = Text("Leave out such worlds, or `partial`. One of them is {map}", map=map_line(easy.start))
    return problem, advice


def _of_name(task: Task) -> Iterator[Diagnostic]:
    if task.name.lower() in course_names() and task.folder.resolve().parent != COURSE.resolve():
        problem = Text("Haski's own course has a task `{name}` too.", name=task.name.lower())
        advice = Text("Students may mix up the two, and anyone can read that one's solution. Rename this folder.")
        yield warning("course-name", str(task.folder), problem, advice)


def _of_texts(task: Task) -> Iterator[Diagnostic]:
    if not task.wordings[ORIGINAL].statement:
        advice = Text("Say here what students must do.")
        yield warning("no-statement", str(task.folder / STATEMENT_FILE), Text("The task has no statement."), advice)
    original = task.wordings[ORIGINAL]
    texts = {TASK_FILE: "".join([original.title, *task.files, *(entry.name for entry in task.entries)])}
    for language, wording in task.wordings.items():
        if language == ORIGINAL or wording.text != original.text:
            texts[file_in(language, STATEMENT_FILE)] = wording.text
    for file, text in texts.items():
        if UNDECODED in text:
            problem = Text(
                "I can't read some letters of this file, so students would see `{sign}` for them.", sign=UNDECODED
            )
            yield warning("not-text", str(task.folder / file), problem, Text("Save it as UTF-8."))
    if not task.example:
        problem = Text("All worlds are hidden, so students can't try their programs.")
        advice = Text("Add a `[[worlds]]` that is shown; its `weight` may be 0.")
        yield warning("all-hidden", str(task.folder / TASK_FILE), problem, advice)
