"""A class while its server runs."""

import asyncio
import secrets
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from haski.classroom import codes, limits, records
from haski.classroom.changes import Changes
from haski.classroom.database import FILE, Database, explained
from haski.classroom.judging import Judging
from haski.classroom.network import Network
from haski.classroom.records import Check, Settings, Student
from haski.classroom.refusals import AtOnce, Guessing, Rate, Refusal
from haski.classroom.tasks import ClassTasks
from haski.grading.inputs.names import words_of
from haski.grading.judged import Judged
from haski.grading.matching import Attempt
from haski.messages import HaskiError, Text, printable, sentences
from haski.tasks.task import Task


class Room:
    def __init__(
        self, folder: Path, db: Database, tasks: ClassTasks, network: Network, tell: Callable[[Text], None]
    ) -> None:
        """`tell` reaches the teacher's terminal."""
        self.folder, self.name, self.db, self.network = folder, folder.resolve().name, db, network
        self.course, self.tasks, self.source = tasks.course, tasks.by_name, tasks.source
        self.settings = records.settings(db)
        self.teachers_key = secrets.token_urlsafe(18)  # new at each start, since a terminal may be on the projector
        self.trouble: Text | None = None  # why the last save has failed
        self.changes = Changes()
        self.judging = Judging([*self.tasks.values()])
        self.requests, self.downloads = Rate(*limits.REQUESTS), Rate(*limits.DOWNLOADS)
        self.arriving, self.guessing = AtOnce(limits.MOST_ARRIVING), Guessing()
        self._joining, self._tell = Rate(*limits.JOINS), tell
        self.joins: dict[tuple[str, str], str] = {}  # tokens, by a page's key and the name, in case it asks again
        self._being_judged: set[int] = set()  # students
        self._background: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        for student in records.students(self.db):
            self._have_judged(student.id)

    async def stop(self) -> None:
        for task in self._background:
            task.cancel()
        self.judging.stop()
        await asyncio.gather(*self._background, return_exceptions=True)

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        """It is cancelled when the server stops."""
        self._background.add(task := asyncio.create_task(work))
        task.add_done_callback(self._background.discard)

    @contextmanager
    def minding_the_disk(self) -> Iterator[None]:
        """Around any use of the database. A failure becomes a HaskiError, and the teacher's `trouble`."""
        written = self.db.total_changes
        try:
            with explained(self.folder / FILE):
                yield
        except HaskiError as failure:
            if (note := failure.diagnostics[0]).code in ("cannot-save", "bad-class") and not self.trouble:
                self.trouble = note.problem
                meanwhile = Text("Students' work stays in their browsers, and arrives once this is mended.")
                self._tell(sentences(note.problem, meanwhile))
                self.changes.note()
            raise
        if self.trouble and self.db.total_changes > written:
            self.trouble = None
            self.changes.note()

    def change_settings(self, **changed: Any) -> None:
        settings = msgspec.structs.replace(self.settings, **changed)
        with self.db:
            records.set_settings(self.db, settings)
        self.settings = settings
        self.changes.note()

    def task(self, name: str) -> Task:
        if name not in self.tasks:
            raise Refusal(404, "no-task", Text("This class has no such task."))
        return self.tasks[name]

    def student(self, id: int) -> Student:
        if not (student := records.student(self.db, id)):
            raise Refusal(404, "no-student", Text("This student is not in the class."))
        return student

    def require_teacher(self, key: str) -> None:
        if not codes.is_same(key, self.teachers_key):
            text = Text("This is for the teacher. Open the private address that `haski class` has printed.")
            raise Refusal(403, "not-the-teacher", text)

    def free_name(self, typed: str, student: int | None = None) -> str:
        """Tidied. No two have one name: the teacher could not tell whose mark is whose."""
        name = printable(" ".join(typed.split()))
        if not any(map(str.isalnum, name)) or len(name) > limits.LONGEST_NAME:
            most = limits.LONGEST_NAME
            text = Text("A name needs a letter or a digit, and may have up to {most} characters.", most=most)
            raise Refusal(400, "bad-name", text)
        letters = "".join(words_of(name))
        if any("".join(words_of(other.name)) == letters for other in records.students(self.db) if other.id != student):
            raise Refusal(409, "name-taken", Text("Somebody in the class has this name already."))
        return name

    def join(self, address: str, code: str, name: str) -> tuple[Student, str]:
        """A new student and their device's token, for the class's code."""
        if not self._is_class_code(code):
            self.guessing.note_wrong(address)
            raise Refusal(403, "wrong-code", Text("This is not the class's code."))
        if not self.settings.joining:
            raise Refusal(403, "no-joining", Text("The class takes no new students just now. Ask your teacher."))
        if len(records.students(self.db)) >= limits.MOST_STUDENTS:
            raise Refusal(403, "class-full", Text("The class is full. Ask your teacher."))
        name = self.free_name(name)
        self._joining.spend(address)
        with self.db:
            student = records.add_student(self.db, name)
            token = records.sign_in(self.db, student.id)
        self.changes.note(student.id)
        return student, token

    def come_back(self, address: str, code: str) -> tuple[Student, str]:
        """The same for a personal code."""
        if not (student := records.student_with_code(self.db, code)):
            self.guessing.note_wrong(address)
            text = Text("Nobody in the class has this code. Your teacher can look yours up.")
            if self._is_class_code(code):
                text = Text("This is the class's code, and not your personal one. Your teacher can look yours up.")
            raise Refusal(403, "wrong-code", text)
        with self.db:
            return student, records.sign_in(self.db, student.id)

    def _is_class_code(self, typed: str) -> bool:
        return codes.is_same(codes.as_stored(typed), self.settings.code)

    def check(self, student: int, task: str, texts: Sequence[str], key: str | None = None) -> None:
        """Stored now, and judged when it is their turn. One with the `key` of an earlier one was sent twice."""
        if records.are_programs(texts) and not (key and records.has_check(self.db, student, task, key)):
            with self.db:
                records.add_check(self.db, student, task, texts, key)
            self.changes.note(student)
            self._have_judged(student)

    def judged(self, check: Check) -> Judged | None:
        """With its cause and replay, if that is at hand. If not, a change is noted once it is."""

        async def fetch() -> None:
            await self.judging.result(check.student, attempt)
            self.changes.note(check.student)

        if self.judging.is_new(attempt := Attempt(check.task, check.texts)):
            self.in_background(fetch())
        return self.judging.known(attempt)

    def erase(self) -> None:
        """All students and all that is theirs, from the disk too. The tasks stay, and the class gets a new code."""
        with self.db:
            self.db.execute("DELETE FROM students")
        self.change_settings(code=Settings().code, joining=True, paused=False)
        self.judging.forget()
        self.joins.clear()
        self.db.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")

    def _have_judged(self, student: int) -> None:
        if student not in self._being_judged:
            self._being_judged.add(student)
            self.in_background(self._judge_checks(student))

    async def _judge_checks(self, student: int) -> None:
        """One at a time, so that nobody fills the queue, and the newest first, which the teacher wants to see."""
        tried: set[int] = set()
        try:
            while check := records.unjudged_check(self.db, student, self.tasks, tried):
                tried.add(check.id)
                if result := await self.judging.result(student, Attempt(check.task, check.texts)):
                    with suppress(HaskiError), self.minding_the_disk(), self.db:
                        mistake = result.mistake.key if result.mistake else None
                        records.set_verdict(self.db, check.id, result.score, result.passed, mistake)
                    self.changes.note(student)
        finally:
            self._being_judged.remove(student)
