"""What the page needs of the course when it comes from a live class."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from haski.web.inside.storage import WORK
from haski.workspace.course.course import Course
from haski.workspace.course.lessons import Lesson
from haski.workspace.course.task_page import TaskPage

_BROUGHT = re.compile(r"-brought(-\d+)*$")  # as `merging` names a copy


@dataclass
class Checked:
    """A press of Check, without its verdict: the class judges for itself."""

    task: str
    texts: dict[str, str]


class InClass:
    def __init__(self, course: Course) -> None:
        self._course, self._attending = course, False
        self._checks: list[Checked] = []
        self._unticked: list[Lesson] = []

    def attend(self) -> None:
        """The page says so at each start."""
        course, self._attending = self._course, True
        lessons = course.tasks.lessons
        self._unticked = [
            one for one in lessons if one.outline and not course.folder.history(one.outline).record.passed
        ]

    def keep_up(self) -> None:
        if self._attending and isinstance(page := self._course.page, TaskPage):
            page.statement.collected = True
            page.on_checked = lambda texts: self._checks.append(Checked(page.task.name, texts))
        # A task also gets its tick by typing or by a zip, and the teacher is to see what the student sees.
        for lesson in [*self._unticked]:
            if texts := self._course.progress.what_worked(lesson):
                self._unticked.remove(lesson)
                if (checked := Checked(lesson.folder.name, texts)) not in self._checks:
                    self._checks.append(checked)

    def take_checks(self) -> list[Checked]:
        checks, self._checks = self._checks, []
        return checks

    def lesson_of(self, copy: PurePath) -> Lesson | None:
        """The one of whose programs this is another device's version."""
        folder, original = self._course.folder, copy.with_stem(_BROUGHT.sub("", copy.stem))
        for lesson in self._course.tasks.lessons:
            if lesson.outline and original in [WORK / name for name in folder.names(lesson.outline)]:
                return lesson
        return None
