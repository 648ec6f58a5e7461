"""A class while its server runs."""

import asyncio
import secrets
from collections.abc import Coroutine, Sequence
from pathlib import Path
from typing import Any

import msgspec

from haski.classroom import codes, limits, records
from haski.classroom.changes import Changes
from haski.classroom.database import Database
from haski.classroom.judging import Judging
from haski.classroom.network import Network
from haski.classroom.records import Check, Settings, Student
from haski.classroom.refusals import Rate, Refusal
from haski.classroom.tasks import ClassTasks
from haski.grading.judged import Judged
from haski.grading.matching import Attempt
from haski.messages import Text, printable
from haski.tasks.file_names import folded
from haski.tasks.task import Task


class Room:
    def __init__(self, folder: Path, db: Database, tasks: ClassTasks, network: Network) -> None:
        self.folder, self.name, self.db, self.network = folder, folder.resolve().name, db, network
        self.course, self.tasks = tasks
        self.settings = records.settings(db)
        self.teachers_key = secrets.token_urlsafe(18)  # new at each start, since a terminal may be on the projector
        self.changes = Changes()
        self.judging = Judging(self.tasks.values())
        self.requests = Rate(*limits.REQUESTS)
        self.trouble: Text | None = None  # that the teacher must know of, such as a full disk
        self._wrong_codes = Rate(*limits.WRONG_CODES)
        self._background: set[asyncio.Task[None]] = set()
        self.change_settings()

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
        if any(folded(other.name) == folded(name) for other in records.students(self.db) if other.id != student):
            raise Refusal(409, "name-taken", Text("Somebody in the class has this name already."))
        return name

    def join(self, address: str, code: str, name: str) -> tuple[Student, str]:
        """A new student and their device's token, for the class's code."""
        self._wrong_codes.require(address)
        if not codes.is_same(codes.as_stored(code), self.settings.code):
            self._wrong_codes.spend(address)
            raise Refusal(403, "wrong-code", Text("This is not the class's code."))
        if not self.settings.joining:
            raise Refusal(403, "no-joining", Text("The class takes no new students just now. Ask your teacher."))
        if len(records.students(self.db)) >= limits.MOST_STUDENTS:
            raise Refusal(403, "class-full", Text("The class is full. Ask your teacher."))
        with self.db:
            student = records.add_student(self.db, self.free_name(name))
            token = records.sign_in(self.db, student.id)
        self.changes.note(student.id)
        return student, token

    def come_back(self, address: str, code: str) -> tuple[Student, str]:
        """The same for a personal code."""
        self._wrong_codes.require(address)
        if not (student := records.student_with_code(self.db, code)):
            self._wrong_codes.spend(address)
            raise Refusal(403, "wrong-code", Text("Nobody in the class has this code. Your teacher can look yours up."))
        with self.db:
            return student, records.sign_in(self.db, student.id)

    def check(self, student: int, task: str, texts: Sequence[str], key: str | None = None) -> None:
        """Stored now, and judged when it is their turn. One with the `key` of an earlier one was sent twice."""
        if key and records.has_check(self.db, student, task, key):
            return
        if len(texts) != len(self.task(task).files):
            raise Refusal(400, "malformed", Text("I don't understand this request."))
        with self.db:
            check = records.add_check(self.db, student, task, texts, key)
        self.changes.note(student)
        self._in_background(self._judge(check))

    def judged(self, check: Check) -> Judged | None:
        """With its cause and replay, if that is at hand. If not, a change is noted once it is."""
        if not (result := self.judging.known(Attempt(check.task, check.texts))):
            self._in_background(self._judge(check))
        return result

    def erase(self) -> None:
        """All students and all that is theirs, from the disk too. The tasks stay, and the class gets a new code."""
        with self.db:
            self.db.execute("DELETE FROM students")
        self.change_settings(code=Settings().code, joining=True, paused=False)
        self.db.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")

    async def _judge(self, check: Check) -> None:
        if result := await self.judging.result(check.student, Attempt(check.task, check.texts)):
            with self.db:
                mistake = result.mistake.key if result.mistake else None
                records.set_verdict(self.db, check.id, result.score, result.passed, mistake)
            self.changes.note(check.student)

    def _in_background(self, work: Coroutine[None, None, None]) -> None:
        self._background.add(task := asyncio.create_task(work))
        task.add_done_callback(self._background.discard)
