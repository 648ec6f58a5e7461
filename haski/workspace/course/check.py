"""One press of Check: the verdict, then where the program goes wrong, and both in words."""

from collections.abc import Callable, Sequence

from haski.advice.causes import explaining
from haski.messages import Diagnostic, Plural, Text, all_of, joined, lines, sentences
from haski.tasks.judging import judging
from haski.tasks.slices import Sliced
from haski.tasks.task import Task
from haski.tasks.verdict import Cause, Failure, Verdict
from haski.workspace.documents import Document
from haski.workspace.jobs import Job


class Check:
    """It is about the programs as they were when it began, and says nothing once they have changed."""

    def __init__(self, task: Task, programs: Sequence[Document], judged: Callable[[Verdict], object]) -> None:
        self._sources = {program: program.buffer.source for program in programs}
        self._verdict: Verdict | None = None
        self._job: Job[None] = Job(self._checking(task, judged))

    @property
    def outdated(self) -> bool:
        return any(program.buffer.source is not source for program, source in self._sources.items())

    @property
    def busy(self) -> bool:
        """With the verdict or, once that is there, with the cause."""
        return not (self._job.done or self.outdated)

    @property
    def verdict(self) -> Verdict | None:
        return None if self.outdated else self._verdict

    @property
    def cause(self) -> Cause | None:
        failure = self.verdict.failure if self.verdict and not self.busy else None
        return (failure.cause or self._crash(failure)) if failure else None

    def work(self) -> bool:
        return self.busy and self._job.advance()

    def _crash(self, failure: Failure) -> Cause | None:
        """Where no cause was found, the moment before a crash is still the place to begin looking."""
        reason = failure.reasons[0]
        if failure.outcome != "crashed" or not reason.span:
            return None
        robot = list(self._sources.values()).index(reason.span.source)
        text = sentences(reason.problem, Text("The mistake is here, or in what comes before."))
        return Cause(reason.code, reason.span, failure.ticks - 1, robot, text, failure.fields)

    def _checking(self, task: Task, judged: Callable[[Verdict], object]) -> Sliced[None]:
        self._verdict = yield from judging(task, list(self._sources.values()))
        judged(self._verdict)
        if task.why and self._verdict.failure:
            yield
            self._verdict = yield from explaining(task, self._verdict)


def in_words(verdict: Verdict) -> Text:
    """Of hidden worlds it says only whether they were passed."""
    shown = sum(entry.worlds for entry in verdict.entries if not entry.hidden)
    if verdict.passed:
        works: Text = Plural(
            "Your program works.", "Your program works on all {count:,} worlds that I tried.", count=shown
        )
        if any(entry.hidden for entry in verdict.entries):
            works = Text("Your program works on every world, even the hidden ones.")
        score = Text("You have {score}.", score=verdict.score_text)
        if verdict.lacks_hidden_worlds:
            score = Text("Your points depend on your teacher's hidden worlds too.")
        return lines(sentences(works, score), verdict.challenge)
    if (found := verdict.objection) and found.severity == "error":
        return _objection(found)
    said = [Text("It goes wrong on a hidden world. Read the task again: which cases does it allow?")]
    said *= any(entry.teachers_failure for entry in verdict.entries)
    if verdict.failure:
        said = [Text("I found a world where it goes wrong.")] * (shown > 1)
        reasons = verdict.failure.reasons
        said += [reason.problem for reason in (reasons if verdict.failure.outcome == "finished" else reasons[:1])]
    said += [_objection(found)] if found else []
    if verdict.lacks_hidden_worlds:
        return lines(*said)
    if verdict.has_all_points:
        said.insert(0, verdict.conclusion)
    elif verdict.score:
        earned = [
            entry.label if entry.passed else joined("", [entry.label, " (", entry.summary, ")"])
            for entry in verdict.entries
            if entry.share
        ]
        said.append(Text("You have {score} already, for {parts}.", score=verdict.score_text, parts=all_of(earned)))
    return lines(*said)


def _objection(found: Diagnostic) -> Text:
    placed = Text("`{file}`, line {line}: {problem}", file=found.file, line=found.line, problem=found.problem)
    return lines(placed if found.span else found.problem, found.advice)
