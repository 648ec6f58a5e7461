"""One attempt, judged: a verdict cut down to what the reports show, since thousands are kept at once."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from haski.advice.causes import explaining
from haski.grading.matching import Attempt
from haski.grading.mistakes import MistakeKey, mistake_in_run, mistake_in_text
from haski.grading.replays import Replay, record, steps_of
from haski.grading.similarity.traits import Traits, traits_of
from haski.messages import Diagnostic, Edit, Source, Text
from haski.messages.languages import for_scripts
from haski.tasks.finding import is_untouched
from haski.tasks.judging import judge, judging, rejected
from haski.tasks.slices import Sliced, finished
from haski.tasks.task import Outline, Task
from haski.tasks.verdict import Cause, Verdict


class Message(NamedTuple):
    """A diagnostic without the source that it points into."""

    severity: str
    file: str | None
    line: int | None
    problem: Text
    advice: Text | None = None


class EntryResult(NamedTuple):
    name: Text
    passed: bool
    summary: Text


class Why(NamedTuple):
    """A cause without the source that it points into."""

    message: Message
    tick: int
    stretch: tuple[int, int]  # of the program's text


class Wrong(NamedTuple):
    """The smallest world where it goes wrong."""

    entry: Text
    hidden: bool
    reasons: tuple[Message, ...]
    replay: Replay
    why: Why | None


class OneEdit(NamedTuple):
    """After which the program passes every world."""

    title: Text
    before: str  # the lines that it changes
    after: str


@dataclass(frozen=True, slots=True)
class Judged:
    attempt: Attempt
    score: float
    passed: bool
    is_begun: bool  # False for an untouched starter
    json: str  # as `haski check --json` prints it
    messages: tuple[Message, ...]
    entries: tuple[EntryResult, ...]
    traits: Traits
    wrong: Wrong | None = None  # in a hidden world only if there is no other
    mistake: MistakeKey | None = None
    one_edit: OneEdit | None = None
    remark: Text | None = None  # for one who has all the points
    fails_somewhere: bool = False  # on a world, and not just by a rule

    @property
    def errors(self) -> list[Message]:
        """Why it could not be run."""
        return [message for message in self.messages if message.severity == "error"]

    @property
    def fails_unseen(self) -> bool:
        """Only in hidden worlds, so its author may have seen it pass."""
        return bool(self.wrong and self.wrong.hidden)

    @property
    def all_messages(self) -> tuple[Message, ...]:
        return (*(self.wrong.reasons if self.wrong else ()), *self.messages)

    def flagged(self, file: str) -> tuple[tuple[int, str], ...]:
        """The line and the severity of each message about it, the first one last."""
        return tuple((note.line, note.severity) for note in self.all_messages[::-1] if note.line and note.file == file)

    def for_student(self, task: Outline) -> "Judged":
        """Without a hidden world, the edit that mends it, and a cause that the task keeps back."""
        wrong = None if not self.wrong or self.wrong.hidden else self.wrong
        return replace(
            self, wrong=wrong._replace(why=None) if wrong and not task.why else wrong, mistake=None, one_edit=None
        )


def judge_attempt(task: Task, attempt: Attempt) -> Judged:
    return finished(judging_attempt(task, attempt))


def score_attempt(task: Task, attempt: Attempt) -> float:
    return 0 if attempt.refusals else judge(task, _sources(task, attempt)).score


def judging_attempt(task: Task, attempt: Attempt) -> Sliced[Judged]:
    sources = _sources(task, attempt)
    verdict = rejected(task, attempt.refusals) if attempt.refusals else (yield from judging(task, sources))
    verdict = yield from explaining(task, verdict)
    wrong, mistake = _what_is_wrong(task, verdict)
    is_begun = verdict.passed or not is_untouched(task, attempt.texts)
    with for_scripts():
        as_json = json.dumps(verdict.to_json())
    return Judged(
        attempt,
        verdict.score,
        verdict.passed,
        is_begun,
        as_json,
        tuple(map(_message, verdict.diagnostics)),
        tuple(EntryResult(entry.label, entry.passed, entry.summary) for entry in verdict.entries),
        traits_of(task, sources),
        wrong,
        mistake if is_begun else None,
        _one_edit(task, verdict, sources) if is_begun else None,
        verdict.remark,
        wrong is not None,
    )


def _sources(task: Task, attempt: Attempt) -> list[Source]:
    """Under the task's names and not the student's, because another student may be handed the same result."""
    return [Source(name, text) for name, text in zip(task.files, attempt.texts, strict=False)]


def _what_is_wrong(task: Task, verdict: Verdict) -> tuple[Wrong | None, MistakeKey | None]:
    failed = [(entry, entry.teachers_failure) for entry in verdict.entries if entry.teachers_failure]
    if not failed:
        return None, mistake_in_text(verdict.objection) if verdict.objection else None
    entry, failure = min(failed, key=lambda pair: (pair[0].hidden, len(pair[1].start.fields)))
    steps = steps_of(failure, verdict.programs)
    replay = record(task, failure, steps)
    why = _why(failure.teachers_cause) if failure.teachers_cause else None
    wrong = Wrong(entry.label, entry.hidden, tuple(map(_message, failure.reasons)), replay, why)
    return wrong, mistake_in_run(task, verdict, failure, steps)


def _one_edit(task: Task, verdict: Verdict, sources: Sequence[Source]) -> OneEdit | None:
    """The edit that mends its run, or the likeliest fix of its only error."""
    if mend := verdict.mend:
        is_proven = not any(entry.hidden for entry in task.entries) or _passes(task, sources, mend.edits)
        return OneEdit(mend.title, mend.before, mend.after) if is_proven else None
    errors = [note for note in verdict.diagnostics if note.severity == "error"]
    fix = errors[0].fixes[0] if len(errors) == 1 and errors[0].fixes else None
    return OneEdit(fix.title, "", "") if fix and _passes(task, sources, fix.edits) else None


def _passes(task: Task, sources: Sequence[Source], edits: Sequence[Edit]) -> bool:
    edited = [source.edited(edit for edit in edits if edit.span.source.name == source.name) for source in sources]
    return judge(task, edited).passed


def _why(cause: Cause) -> Why:
    span = cause.span
    return Why(Message("warning", span.source.name, span.line, cause.text), cause.tick, (span.start, span.end))


def _message(note: Diagnostic) -> Message:
    return Message(note.severity, note.file, note.line, note.problem, note.advice)
