"""A class: read from its download, and then with its marks."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from haski.diagnostics import HaskiError, error, printable
from haski.files import MB
from haski.grading.judged import Judged, Mistake
from haski.grading.layouts import Submission, by_student
from haski.grading.matching import Attempt, HandedIn, Note, hand_in, listed
from haski.grading.uploads import opened
from haski.tasks.file_names import folded, is_program
from haski.tasks.task import Task
from haski.tasks.verdict import in_hundredths

MOST_STUDENTS = 20_000
MOST_PROGRAM_TEXT = 100 * MB  # of the whole class


class Roll(NamedTuple):
    """Who handed in what."""

    students: list[tuple[Submission, HandedIn]]
    notes: list[str]  # about the download as a whole

    @property
    def attempts(self) -> list[Attempt]:
        return list(dict.fromkeys(attempt for _, handed in self.students for attempt in handed.attempts.values()))


@dataclass(frozen=True, eq=False)
class Student:
    who: Submission
    results: Mapping[str, Judged]  # by task, without the missing ones
    total: float | None  # None leaves the mark to the teacher
    notes: Sequence[Note]  # for the teacher
    own_notes: Sequence[Note]  # those of them that belong on the student's page

    @property
    def label(self) -> str:
        return f"{self.who.name} ({self.who.id})" if self.who.id else self.who.name

    @property
    def needs_eye(self) -> bool:
        return any(note.needs_eye for note in self.notes)


class SharedMistake(NamedTuple):
    task: Task
    mistake: Mistake
    students: list[Student]
    example: Judged  # the shortest program that makes it


@dataclass(frozen=True)
class GradedClass:
    tasks: Sequence[Task]
    students: Sequence[Student]
    notes: Sequence[str]

    @property
    def points(self) -> float:
        return _sum([task.points for task in self.tasks])

    @property
    def mean(self) -> float | None:
        totals = [Fraction(student.total) for student in self.students if student.total is not None]
        return in_hundredths(sum(totals, Fraction()) / len(totals)) if totals else None

    @property
    def full_marks(self) -> int:
        return sum(sum(result.passed for result in each.results.values()) == len(self.tasks) for each in self.students)

    @cached_property
    def mistakes(self) -> list[SharedMistake]:
        """Those of two students or more, the commonest first."""
        shared = []
        for task in self.tasks:
            makers = defaultdict(list)
            for student in self.students:
                if (result := student.results.get(task.name)) and result.mistake:
                    makers[result.mistake].append(student)
            for mistake, students in makers.items():
                if len(students) > 1:
                    results = (student.results[task.name] for student in students)
                    example = min(results, key=lambda result: sum(map(len, result.attempt.texts)))
                    shared.append(SharedMistake(task, mistake, students, example))
        return sorted(shared, key=lambda group: -len(group.students))

    @cached_property
    def identical(self) -> list[tuple[Task, list[Student]]]:
        """The students whose programs differ only in spaces and comments."""
        authors = defaultdict(list)
        for number, task in enumerate(self.tasks):
            for student in self.students:
                if (result := student.results.get(task.name)) and result.fingerprint:
                    authors[number, result.fingerprint].append(student)
        return [(self.tasks[number], students) for (number, _), students in authors.items() if len(students) > 1]


def read_class(download: Path, tasks: Sequence[Task], skipped: Collection[Path]) -> Roll:
    with opened(download, skipped) as uploads:
        wanted = [name for task in tasks for name in (task.name, *task.files)]
        submissions, strays = by_student(uploads, wanted, is_zip=not download.is_dir())
        if not submissions:
            hint = "I need a folder or a file for each student, or the zip from Moodle or Canvas."
            raise HaskiError(error(str(download), "There is no student's work in here.", hint))
        if len(submissions) > MOST_STUDENTS:
            message = f"This holds {len(submissions):,} students, but a class may have up to {MOST_STUDENTS:,}."
            raise HaskiError(error(str(download), message, "Grade it in parts."))
        students, text = [], 0
        for submission in submissions:
            handed = hand_in(submission, tasks)
            students.append((replace(submission, uploads=[]), handed))
            text += sum(len(program) for attempt in handed.attempts.values() for program in attempt.texts)
            if text > MOST_PROGRAM_TEXT:
                message = f"The programs of a class may be up to {MOST_PROGRAM_TEXT // MB} MB together."
                raise HaskiError(error(str(download), message, "Grade it in parts."))
    if all(handed.is_class for _, handed in students):
        hint = f"Give me one download itself, such as `{printable(submissions[0].origin)}` in there."
        raise HaskiError(error(str(download), "This holds whole classes, and not the work of single students.", hint))
    notes = [f"I took {listed(strays)} for nobody's work."] if strays else []
    if sum(len(task.files) for task in tasks) > 1 and any(
        who.layout == "file" and is_program(who.origin) for who in submissions
    ):
        notes.append("I took each loose file for a student. For several programs, give each student a folder.")
    if len(students) == 1:
        notes.append(
            f"I found only one student. If `{printable(submissions[0].origin)}` is the class, give me that itself."
        )
    return Roll(students, notes)


def with_marks(roll: Roll, tasks: Sequence[Task], judged: Mapping[Attempt, Judged | None]) -> GradedClass:
    namesakes = Counter(folded(who.name) for who, _ in roll.students)
    students = [_student(who, handed, judged, namesakes[folded(who.name)] > 1) for who, handed in roll.students]
    return GradedClass(tasks, students, roll.notes)


def _student(who: Submission, handed: HandedIn, judged: Mapping[Attempt, Judged | None], has_namesake: bool) -> Student:
    results, own_notes, notes = {}, list(handed.notes), []
    for task, attempt in handed.attempts.items():
        if result := judged[attempt]:
            results[task] = result
            if result.mistake and (result.errors or not result.score):  # one that ran has been judged fairly
                notes.append(Note(f"`{task}` scores 0: {printable(result.mistake.headline)}", bool(result.errors)))
        else:
            own_notes.append(Note(f"I broke down each time that I tried to judge `{task}`."))
    is_decided = results and handed.is_whole and len(results) == len(handed.attempts)
    if not is_decided:
        notes.append(Note("I gave no mark."))
    if who.late:
        notes.append(Note("Handed in late.", needs_eye=False))
    if has_namesake:
        notes.append(Note(f"Another student has this name; this is `{printable(who.origin)}`.", needs_eye=not who.id))
    total = _sum([result.score for result in results.values()]) if is_decided else None
    return Student(who, results, total, [*own_notes, *notes], own_notes)


def _sum(points: Sequence[float]) -> float:
    return in_hundredths(sum(map(Fraction, points), Fraction()))
