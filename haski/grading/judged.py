"""One attempt, judged: a verdict cut down to what the reports show, since thousands are kept at once."""

import json
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import NamedTuple

from haski.diagnostics import Diagnostic, Source
from haski.grading.matching import Attempt
from haski.grading.replays import Replay, record
from haski.language.loading import load_program
from haski.language.tokens import tokenize
from haski.tasks.judging import judge, rejected
from haski.tasks.task import Task
from haski.tasks.verdict import Failure, Verdict

_HEADLINES = {
    "crashed": "The robot crashes.",
    "endless": "The program never ends.",
    "limit": "The program takes too long.",
}


class Message(NamedTuple):
    """A diagnostic without the source that it points into."""

    severity: str
    file: str | None
    line: int | None
    text: str
    hint: str | None = None


class EntryResult(NamedTuple):
    name: str
    passed: bool
    summary: str


class Wrong(NamedTuple):
    """The smallest world where it goes wrong."""

    entry: str
    hidden: bool
    reasons: tuple[Message, ...]
    replay: Replay


class Mistake(NamedTuple):
    """Equal for students who made the same one."""

    headline: str
    world: str = ""
    result: str = ""


@dataclass(frozen=True)
class Judged:
    attempt: Attempt
    score: float
    passed: bool
    json: str  # as `haski check --json` prints it
    messages: tuple[Message, ...]
    entries: tuple[EntryResult, ...]
    wrong: Wrong | None  # in a hidden world only if there is no other
    mistake: Mistake | None
    fingerprint: bytes  # equal for programs that differ only in spaces and comments; empty if there is none

    @property
    def errors(self) -> list[Message]:
        """Why it could not be run."""
        return [message for message in self.messages if message.severity == "error"]

    def for_student(self) -> "Judged":
        return replace(self, wrong=None, mistake=None) if self.wrong and self.wrong.hidden else self


def judge_attempt(task: Task, attempt: Attempt) -> Judged:
    # Under the task's names and not the student's, because another student may be handed the same result.
    sources = [Source(name, text) for name, text in zip(task.files, attempt.texts, strict=False)]
    verdict = rejected(task, attempt.refusals) if attempt.refusals else judge(task, sources)
    wrong, mistake = _what_is_wrong(task, verdict, sources)
    code = [[token.text for token in tokenize(text) if token.kind != "comment"] for text in attempt.texts]
    return Judged(
        attempt,
        verdict.score,
        verdict.passed,
        json.dumps(verdict.to_json()),
        tuple(map(_message, verdict.diagnostics)),
        tuple(EntryResult(entry.name, entry.passed, entry.summary) for entry in verdict.entries),
        wrong,
        mistake,
        sha256(json.dumps([task.name, code]).encode()).digest() if any(code) else b"",
    )


def _what_is_wrong(task: Task, verdict: Verdict, sources: list[Source]) -> tuple[Wrong | None, Mistake | None]:
    failed = [(entry, entry.teachers_failure) for entry in verdict.entries if entry.teachers_failure]
    if not failed:
        return None, next((Mistake(note.message) for note in verdict.diagnostics if note.severity == "error"), None)
    entry, failure = min(failed, key=lambda pair: (pair[0].hidden, len(pair[1].start.fields)))
    replay = record(task, failure, [load_program(source) for source in sources])
    reasons = (
        *(Message("error", None, None, text) for text in failure.differences),
        *map(_message, failure.diagnostics),
    )
    headline = _HEADLINES.get(failure.outcome) or reasons[0].text
    return Wrong(entry.name, entry.hidden, reasons, replay), Mistake(headline, replay.world, _result(task, failure))


def _result(task: Task, failure: Failure) -> str:
    """What matters of how a run ended. Where one without an end was stopped says nothing."""
    robots = failure.left.robots
    if failure.outcome == "crashed":
        return repr([(robot.field, robot.facing) for robot in robots])
    if failure.outcome != "finished":
        return ""
    items = sorted(failure.left.items.items())
    return repr([items if part == "items" else [getattr(robot, part) for robot in robots] for part in task.compare])


def _message(note: Diagnostic) -> Message:
    return Message(note.severity, note.file, note.line, note.message, note.hint)
