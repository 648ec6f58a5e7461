"""The class as the teacher's page sees it each second. A student is read from the file only when they have changed."""

import asyncio
import json
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import takewhile
from math import inf
from time import time
from typing import NamedTuple

from haski.classroom import limits, marking, records
from haski.classroom.records import Check, Student
from haski.classroom.room import Room
from haski.classroom.teacher.lesson import Pupil, Work, failing_now
from haski.grading.shared_mistakes import Authored, SharedMistake, shared_among
from haski.tasks.file_names import folded

_CHECKS = "SELECT id, task, time, score, passed, mistake FROM checks WHERE student = ? AND score NOT NULL ORDER BY id"
_SAVES = "SELECT path, saved FROM files WHERE student = ? AND content NOT NULL"


class _Read(NamedTuple):
    version: int
    works: dict[str, Work]
    active: float  # when they last saved or checked


class Watch:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._begun = lru_cache(limits.MOST_STUDENTS)(self._tasks_among)
        self._read: dict[int, _Read] = {}
        self._arrived: dict[int, tuple[object, float]] = {}  # by student, where they are and since when

    async def pupils(self) -> list[Pupil]:
        """By name."""
        students, pupils = records.students(self._room.db), []
        self._read = {each.id: self._read[each.id] for each in students if each.id in self._read}
        for student in sorted(students, key=lambda student: folded(student.name)):
            if not self._is_read(student):
                await asyncio.sleep(0)  # so that reading a whole class delays nobody's save
            pupils.append(self.pupil(student))
        return pupils

    def pupil(self, student: Student) -> Pupil:
        room, now = self._room, time()
        if not self._is_read(student):
            self._read[student.id] = self._reading(student)
        read, task = self._read[student.id], room.changes.on_task.get(student.id)
        unseen = now - room.changes.seen.get(student.id, -inf)
        pupil = Pupil(student, read.works, task if task in room.tasks else None, 0, unseen)
        # Nobody is quiet who has only just come, has opened another task, or has been paused.
        place = (pupil.task, pupil.is_here, room.settings.paused and now)
        if self._arrived.get(student.id, [None])[0] != place:
            self._arrived[student.id] = place, now
        return pupil._replace(idle=now - max(read.active, self._arrived[student.id][1]))

    def mistakes(self, pupils: list[Pupil]) -> list[SharedMistake[Pupil]]:
        failing = list(failing_now(pupils, time()))
        counts = Counter((check.task, check.mistake) for _, check in failing)
        programs = (
            Authored(pupil, pupil.student.name, result)
            for pupil, check in failing
            if counts[check.task, check.mistake] > 1 and (result := self._room.judged(check))
        )
        return shared_among([*self._room.tasks.values()], programs)

    def _is_read(self, student: Student) -> bool:
        return student.id in self._read and self._read[student.id].version == self._room.changes.of(student.id)

    def _reading(self, student: Student) -> _Read:
        db = self._room.db
        saves = dict(db.execute(_SAVES, [student.id]))
        works = dict.fromkeys(self._begun(frozenset(saves)), Work())
        checks = defaultdict(list)
        for id, task, *verdict in db.execute(_CHECKS, [student.id]):
            checks[task].append(Check._make((id, student.id, task, *verdict, None, ())))
        for task in checks.keys() & self._room.tasks.keys():
            works[task] = self._work(checks[task])
        times = [*saves.values(), *(each[-1].time for each in checks.values())]
        return _Read(self._room.changes.of(student.id), works, max(times, default=student.joined))

    def _tasks_among(self, stored: frozenset[str]) -> list[str]:
        """A program is not stored until it is changed or checked."""
        paths = marking.program_paths(stored, self._room.tasks.values())
        return [task for task in paths if stored.intersection(paths[task])]

    def _work(self, checks: list[Check]) -> Work:
        """What was solved stays so, as it does in the marks, whatever they try afterwards."""
        newest = next((check for check in reversed(checks) if check.passed), checks[-1])
        if not newest.mistake:
            return Work(newest)
        (texts,) = self._room.db.execute("SELECT texts FROM checks WHERE id = ?", [newest.id]).fetchone()
        alike = takewhile(lambda check: check.mistake == newest.mistake, reversed(checks))
        return Work(newest._replace(texts=tuple(json.loads(texts))), len(list(alike)))


@lru_cache(maxsize=1)  # a process serves one class
def watch_of(room: Room) -> Watch:
    return Watch(room)
