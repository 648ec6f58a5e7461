"""A class with its marks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from haski.grading.decisions.adjustments import TOTAL, Adjustment
from haski.grading.decisions.assigning import Adjustments, checksums, keys
from haski.grading.decisions.lateness import Deadline, Lateness, Timing
from haski.grading.decisions.scales import Scale
from haski.grading.inputs.sheet import Person
from haski.grading.judged import Judged
from haski.grading.matching import Attempt, FoundProgram, HandedIn
from haski.grading.notes import Remark
from haski.grading.platforms.moodle import MOODLE
from haski.grading.roll.reading import Roll
from haski.grading.roll.rows import own_rows
from haski.grading.roll.submissions import Submission
from haski.messages import HaskiError, Text, error, printable
from haski.tasks.file_names import folded
from haski.tasks.task import Task
from haski.tasks.verdict import in_hundredths

__all__ = ["TOTAL", "Decisions", "GradedClass", "Student", "check_deadline", "with_marks"]

Results = Mapping[Attempt, Judged | None]  # None where judging broke down


@dataclass(frozen=True, eq=False)
class Student:
    who: Submission
    key: str  # finds them alone in a sheet of adjustments
    rows: Sequence[Person]  # in the teacher's sheets; a group has several
    results: Mapping[str, Judged]  # by task, without those that were not judged
    scores: Mapping[str, float]  # by task, after the adjustments, and without those that are missing or in doubt
    adjustments: Mapping[str, Adjustment]  # by task, and for the TOTAL
    checksums: Mapping[str, str]  # likewise, of what they handed in
    subtotal: float | None  # the sum of the scores
    lateness: Text | None
    total: float | None  # None leaves the mark to the teacher
    grade: str | None  # the scale's label for the total
    notes: Sequence[Remark]  # for the teacher
    own_notes: Sequence[Remark]  # those of them that belong on the student's page
    handed_in_nothing: bool

    @property
    def label(self) -> str:
        return self.who.label

    @property
    def needs_eye(self) -> bool:
        return any(note.needs_eye for note in self.notes)


@dataclass(frozen=True)
class GradedClass:
    tasks: Sequence[Task]
    students: Sequence[Student]
    notes: Sequence[Text]
    has_scale: bool = False

    @property
    def points(self) -> float:
        return _sum(task.points for task in self.tasks)

    @property
    def mean(self) -> float | None:
        totals = [Fraction(str(student.total)) for student in self.students if student.total is not None]
        return in_hundredths(sum(totals, Fraction()) / len(totals)) if totals else None

    @property
    def full_marks(self) -> int:
        points = self.points
        return sum(student.total == points for student in self.students)

    @property
    def class_names(self) -> list[str]:
        """Empty unless there are several."""
        return sorted({student.who.class_name for student in self.students} - {""})

    @property
    def platforms(self) -> list[str]:
        return sorted({student.who.platform.name for student in self.students if student.who.platform})


class Decisions(NamedTuple):
    adjustments: Adjustments
    deadline: Deadline = Deadline()
    scale: Scale | None = None


def check_deadline(roll: Roll, deadline: Deadline) -> Iterator[Text]:
    """Whether the deadline can be applied at all."""
    rows = own_rows(roll.claims)
    timings = [_timing(handed, rows.get(who, ())) for who, handed in roll.students.items()]
    if deadline.rate and not deadline.due and any(timing.time for timing in timings):
        raise HaskiError(
            error(
                "bad-option",
                None,
                Text("`--late` needs the time at which the work was due."),
                Text("Give it with `--due`."),
            )
        )
    if any(deadline) and not any(map(deadline.can_tell, timings)):
        yield Text("Nobody counts as late, since nothing here tells when they handed in.")
        if not rows and any(who.platform is MOODLE for who in roll.students):
            yield Text("Moodle tells the times in its worksheet, which you can give with `--fill`.")


def with_marks(roll: Roll, tasks: Sequence[Task], results: Results, decisions: Decisions) -> Iterator[Student]:
    """In the roll's order. A student's results are only asked for when it is their turn."""
    marking = _Marking(roll, tasks, results, decisions)
    return (marking.student(who, key) for who, key in keys(roll.in_order).items())


class _Marking:
    def __init__(self, roll: Roll, tasks: Sequence[Task], results: Results, decisions: Decisions) -> None:
        self._roll, self._tasks, self._results, self._decisions = roll, tasks, results, decisions
        self._points = _sum(task.points for task in tasks)
        self._rows = own_rows(roll.claims)
        self._namesakes = Counter((who.class_name, folded(who.name)) for who in roll.students)
        self._timings = {who: _timing(handed, self._rows.get(who, ())) for who, handed in roll.students.items()}
        self._expects_time = any(decisions.deadline) and any(map(decisions.deadline.can_tell, self._timings.values()))
        self._names_the_late = any(timing.late_by for timing in self._timings.values())  # so the rest were on time

    def student(self, who: Submission, key: str) -> Student:
        handed, adjustments = self._roll.students[who], self._decisions.adjustments.get(who, {})
        own_notes, notes, judged, scores = list(handed.notes), list[Remark](), {}, {}
        for task, program in handed.programs.items():
            score, doubts = _score(task, program, self._results)
            own_notes += doubts
            if result := program.attempt and self._results[program.attempt]:
                judged[task] = result
                if score is not None:
                    scores[task] = score
                    notes += _reason(task, result)
        set_scores = {task: each.score for task, each in adjustments.items() if each.score is not None}
        scores |= {task: score for task, score in set_scores.items() if task != TOTAL}
        subtotal = _sum(scores.values()) if scores and handed.programs.keys() <= scores.keys() else None
        # The teacher's total is final, so nothing is taken off it.
        deadline = self._decisions.deadline._replace(rate=None) if TOTAL in set_scores else self._decisions.deadline
        lateness = deadline.lateness(self._timings[who], self._points) if handed.programs else None
        total = set_scores.get(TOTAL, lateness.applied_to(subtotal) if lateness else subtotal)
        if handed.programs and self._expects_time and not self._decisions.deadline.can_tell(self._timings[who]):
            notes.append(Remark("no-time", Text("I can't tell when this was handed in.")))
            total = None if deadline.rate and not self._names_the_late else total
        notes += self._remarks(who, lateness, total)
        current, scale = checksums(handed, self._tasks), self._decisions.scale
        return Student(
            who=who,
            key=key,
            rows=self._rows.get(who, []),
            results=judged,
            scores=scores,
            adjustments=adjustments,
            checksums=current,
            subtotal=subtotal,
            lateness=lateness.text if lateness else None,
            total=total,
            grade=scale.label(total, self._points) if scale and total is not None else None,
            notes=[*(_settled(note, set_scores) for note in (*own_notes, *notes)), *_adjusted(adjustments, current)],
            own_notes=own_notes,
            handed_in_nothing=handed.is_empty,
        )

    def _remarks(self, who: Submission, lateness: Lateness | None, total: float | None) -> Iterator[Remark]:
        if lateness:
            yield Remark("late", lateness.text, needs_eye=lateness.deduction is None)
        if total is None:
            yield Remark("no-mark", Text("I gave no mark."))
        if any(person.is_draft for person in self._rows.get(who, ())):
            yield Remark("draft", Text("This is a draft, which was never submitted."))
        if self._namesakes[who.class_name, folded(who.name)] > 1:
            text = Text("Another student has this name; this is `{origin}`.", origin=printable(who.origin))
            yield Remark("namesake", text, needs_eye=not who.id)


def _timing(handed: HandedIn, people: Sequence[Person]) -> Timing:
    """A group has the latest date that any member has."""
    return Timing(
        handed.time or max(filter(None, (person.time for person in people)), default=None),
        min(filter(None, (person.late_by for person in people)), default=None),
        handed.is_late,
        max(filter(None, (person.due for person in people)), default=None),
    )


def _score(task: str, program: FoundProgram, results: Results) -> tuple[float | None, list[Remark]]:
    """None, with the reasons, wherever the score might not be that of what the student meant to hand in."""

    def note(code: str, text: Text) -> Remark:
        return Remark(code, text, tasks=(task,))

    judged = {attempt: result for attempt in program.attempts if (result := results[attempt])}
    if len(judged) < len(set(program.attempts)):
        return None, [note("not-judged", Text("I broke down each time that I tried to judge `{task}`.", task=task))]
    own = judged[program.attempt] if program.attempt else None
    others = [(rival.file, judged[rival.attempt].score) for rival in program.rivals]
    notes = [
        note("other-score", Text("For `{task}`, {file} would score {score}.", task=task, file=file, score=score))
        for file, score in others
        if not own or score != own.score
    ]
    if not own:
        return None, notes or [note("not-judged", Text("I can't be sure what was handed in for `{task}`.", task=task))]
    if notes and not (program.is_likeliest and all(score <= own.score for _, score in others)):
        text = Text("{file} scores {score}, but I can't tell which was meant.", file=program.file, score=own.score)
        return None, [*notes, note("several-files", text)]
    if program.attempt and (documents := [each for each in program.attempt.refusals if each.code == "not-text"]):
        text = Text("I can't judge {file}: {reason}", file=program.file, reason=documents[0].problem)
        return None, [*notes, note("not-a-program", text)]  # a Word file or a picture may show a right program
    if program.may_be_prose and own.errors and own.mistake:
        text = Text(
            "{file} may hold more than a program, since I can't run it: {reason}",
            file=program.file,
            reason=own.mistake.headline,
        )
        return None, [*notes, note("not-a-program", text)]
    return own.score, notes


def _reason(task: str, result: Judged) -> Iterator[Remark]:
    if not result.is_begun:
        yield Remark("not-begun", Text("`{task}` is not begun: this is the starter.", task=task), tasks=(task,))
    elif result.mistake and (result.errors or not result.score):  # one that ran has been judged fairly
        text = Text("`{task}` scores 0: {reason}", task=task, reason=result.mistake.headline)
        yield Remark("scores-0", text, bool(result.errors), (task,))


def _settled(note: Remark, set_scores: Mapping[str, float]) -> Remark:
    is_settled = TOTAL in set_scores or (note.tasks and all(task in set_scores for task in note.tasks))
    return note._replace(needs_eye=False) if is_settled else note


def _adjusted(adjustments: Mapping[str, Adjustment], current: Mapping[str, str]) -> Iterator[Remark]:
    for task, (score, comment, program) in adjustments.items():
        if task == TOTAL:
            is_set = Text("You set the total to {score}.", score=score)
            comments = Text("Your comment: {comment}", comment=printable(comment))
            changed = Text("Their work has changed since you adjusted the total.")
        else:
            is_set = Text("You set `{task}` to {score}.", task=task, score=score)
            comments = Text("Your comment on `{task}`: {comment}", task=task, comment=printable(comment))
            changed = Text("Their program for `{task}` has changed since you adjusted it.", task=task)
        if score is not None:
            yield Remark("adjusted", is_set, needs_eye=False)
        if comment:
            yield Remark("comment", comments, needs_eye=False)
        if program != current[task]:
            yield Remark("changed-since", changed)


def _sum(points: Iterable[float]) -> float:
    return in_hundredths(sum((Fraction(str(each)) for each in points), Fraction()))
