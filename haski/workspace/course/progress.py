"""Which tasks are solved. No verdict is stored: a task's program is judged, and failing that the last that passed."""

from collections.abc import Sequence
from typing import Literal

from haski.messages import Source
from haski.tasks.judging import judging
from haski.tasks.slices import Sliced
from haski.tasks.task import Outline, Task
from haski.workspace.course.history import Texts
from haski.workspace.course.lessons import Lesson
from haski.workspace.course.work_folder import WorkFolder, are_starters
from haski.workspace.jobs import Job

LOOK_EVERY = 1.0  # seconds

Standing = Literal["new", "begun", "solved", "broken"]


class Progress:
    def __init__(self, lessons: Sequence[Lesson], folder: WorkFolder) -> None:
        self.lessons, self._folder = lessons, folder
        self._stamps: dict[Lesson, list[object]] = {}
        self._begun: set[Lesson] = set()
        self._worked: dict[Lesson, Texts] = {}  # known to pass the task as it is today
        self._failed: dict[Lesson, Texts] = {}
        self._unseen = list(lessons)  # those whose files are yet to be looked at, in this round
        self._jobs: dict[Lesson, Job[None]] = {}
        self._since_look = 0.0
        self._shown: object = None

    def standing(self, lesson: Lesson) -> Standing:
        if lesson.fault:
            return "broken"
        return "solved" if lesson in self._worked else "begun" if lesson in self._begun else "new"

    def what_worked(self, lesson: Lesson) -> Texts | None:
        return self._worked.get(lesson)

    def is_changed(self, lesson: Lesson) -> bool:
        """Whether it is solved, but not by the program that is saved now."""
        return lesson in self._worked and lesson in self._failed

    @property
    def solved(self) -> int:
        return sum(self.standing(lesson) == "solved" for lesson in self.lessons)

    @property
    def next_up(self) -> Lesson | None:
        """The first that is still to be solved."""
        return next((lesson for lesson in self.lessons if self.standing(lesson) in ("new", "begun")), None)

    def look_at(self, lesson: Lesson) -> None:
        """Read its files now if they have changed, to be judged later. So what passes is kept, if it is typed over."""
        task, folder = lesson.outline, self._folder
        if not task or lesson in self._jobs:
            return
        history = folder.history(task)
        history.read_again()
        stamps = [*folder.stamps(task), history.stamp]
        if stamps != self._stamps.get(lesson):
            self._stamps[lesson] = stamps  # taken before the reading, so that a change during it is noticed next time
            texts = folder.texts(task) if any(stamps) else None
            is_begun = history.stamp or (any(stamps) and not are_starters(task, texts))
            (self._begun.add if is_begun else self._begun.discard)(lesson)
            self._jobs[lesson] = Job(self._judging(lesson, task, texts))

    def note(self, lesson: Lesson, texts: Texts, passed: bool) -> None:
        """What a check has found, so that nothing is judged twice."""
        if passed and lesson.outline:
            self._worked[lesson] = texts
            self._failed.pop(lesson, None)
            self._folder.history(lesson.outline).note_passed(texts)
        else:
            self._failed[lesson] = texts

    def catching_up(self) -> Sliced[None]:
        """Until all that is saved has been judged."""
        for _ in range(2):  # a task that is being judged is not looked at again
            self._unseen = list(self.lessons)
            while self._judge_a_slice():
                yield

    def pass_time(self, seconds: float) -> bool:
        """Returns whether there is anything new to show."""
        self._since_look += seconds
        if self._since_look >= LOOK_EVERY and not self._unseen:
            self._since_look, self._unseen = 0, list(self.lessons)
        before = self._shown
        self._shown = [(self.standing(one), self.is_changed(one), one.task is None) for one in self.lessons]
        return self._shown != before

    def work(self) -> bool:
        """The ticks first, and then the worlds of the other tasks, for their pictures."""
        return self._judge_a_slice() or any(lesson.load_a_slice() for lesson in self.lessons)

    def _judge_a_slice(self) -> bool:
        if self._unseen:
            self.look_at(self._unseen.pop(0))
        elif not self._jobs:
            return False
        elif not self._jobs[lesson := next(iter(self._jobs))].advance():
            del self._jobs[lesson]
        return True

    def _judging(self, lesson: Lesson, outline: Outline, saved: Texts | None) -> Sliced[None]:
        earlier, before = self._folder.history(outline).record.passed, self._worked.get(lesson)
        while (saved or earlier) and lesson.load_a_slice():
            yield
        task = lesson.task
        passes = bool(task and saved and saved != self._failed.get(lesson)) and (
            yield from _passing(task, saved, before)
        )
        passed = not passes and (yield from _passing(task, earlier, before))
        if self._worked.get(lesson) is not before:  # a check of a later text has overtaken this
            return
        self._worked.pop(lesson, None)
        self.note(lesson, saved or {}, passes)
        if earlier and passed:
            self._worked[lesson] = earlier


def _passing(task: Task | None, texts: Texts | None, known: Texts | None) -> Sliced[bool]:
    if not (task and texts and texts.keys() == set(task.files)):
        return False
    return texts == known or (yield from judging(task, [Source(name, texts[name]) for name in task.files])).passed
