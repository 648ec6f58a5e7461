"""Which tasks are solved. Nothing is recorded: the programs in the folder are judged, whenever they have changed."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Literal

from haski.diagnostics import HaskiError
from haski.tasks.judging import judge_files
from haski.window.course.desk import Desk
from haski.window.course.job import start_job
from haski.window.course.lessons import Lesson

LOOK_EVERY = 1.0  # seconds

Standing = Literal["new", "begun", "solved", "broken"]
_Stamps = dict[Path, tuple[int, int]]


class Progress:
    def __init__(self, lessons: Sequence[Lesson], desk: Desk) -> None:
        self.lessons, self._desk = lessons, desk
        self.known = False  # every task has been looked at
        self._standings: dict[Lesson, Standing] = {}
        self._stamps: dict[Lesson, _Stamps] = {}
        self._job: Future[None] | None = None
        self._wait = 0.0
        self._shown: object = None

    def standing(self, lesson: Lesson) -> Standing:
        return "broken" if lesson.fault else self._standings.get(lesson, "new")

    @property
    def solved(self) -> int:
        return sum(self.standing(lesson) == "solved" for lesson in self.lessons)

    @property
    def next_up(self) -> Lesson | None:
        """The first that is still to be solved."""
        return next((lesson for lesson in self.lessons if self.standing(lesson) in ("new", "begun")), None)

    def look_soon(self) -> None:
        self._wait = 0

    def update(self, seconds: float) -> bool:
        """Returns whether there is anything new to show."""
        self._wait -= seconds
        if self._job and self._job.done():
            job, self._job = self._job, None
            job.result()  # raises any fault of our own, here where the shell sees it
            self.known = True
        elif not self._job and self._wait <= 0:
            self._job, self._wait = start_job(self._look), LOOK_EVERY
        before = self._shown
        self._shown = self.known, [(self.standing(lesson), lesson.task is None) for lesson in self.lessons]
        return self._shown != before

    def _look(self) -> None:
        """The ticks first, and then the worlds of the other tasks, for their pictures."""
        for lesson in self.lessons:
            paths = self._desk.paths(lesson.outline) if lesson.outline else []
            stamps = _stamps(paths)  # before the reading, so that a change during it is noticed next time
            if stamps != self._stamps.get(lesson):
                self._stamps[lesson] = stamps
                self._standings[lesson] = _judged(lesson, paths) if stamps else "new"
        for lesson in self.lessons:
            lesson.load()


def _stamps(paths: Sequence[Path]) -> _Stamps:
    stamps = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size
    return stamps


def _judged(lesson: Lesson, paths: Sequence[Path]) -> Standing:
    lesson.load()
    with suppress(HaskiError):  # one of several files is missing
        if lesson.task and judge_files(lesson.task, paths).passed:
            return "solved"
    return "begun"
