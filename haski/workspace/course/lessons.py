"""The tasks on offer: those of the course, or a teacher's own."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from haski.files import FilePath
from haski.messages import Diagnostic, HaskiError, Text, verbatim
from haski.tasks.course import COURSE, bundled_course, course_folders
from haski.tasks.course_file import Chapter, CourseFile
from haski.tasks.loading import loading_task, read_outline
from haski.tasks.slices import Sliced
from haski.tasks.task import Outline, Task
from haski.tasks.task_folders import Contents, is_zip, read_contents
from haski.workspace.jobs import Job

ReadTasks = Callable[[FilePath], Contents]


class Lesson:
    """A task whose outline is read at once, and whose worlds are made when there is time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.outline: Outline | None = None
        self.task: Task | None = None
        self.fault: Diagnostic | None = None  # of the task. Show only its problem: the rest may quote a hidden world
        self._job: Job[None] = Job(self._loading())
        try:
            self.outline = read_outline(folder)
        except HaskiError as problem:
            self.fault = problem.diagnostics[0]

    @property
    def title(self) -> str:
        return self.outline.title if self.outline else self.folder.name

    def load_a_slice(self) -> bool:
        """Says whether there was one."""
        return not self.fault and self._job.advance()

    def _loading(self) -> Sliced[None]:
        try:
            self.task = yield from loading_task(self.folder)
        except HaskiError as problem:
            self.fault = problem.diagnostics[0]


class TaskList(NamedTuple):
    course: CourseFile
    lessons: list[Lesson]
    origin: Path | None = None  # of a teacher's tasks: their folder, or their zip

    @property
    def title(self) -> Text:
        return verbatim(self.course.worded().title) if self.origin else Text("The course")

    @property
    def chapters(self) -> tuple[Chapter, ...]:
        return self.course.worded().chapters

    @property
    def outlines(self) -> list[Outline]:
        return [lesson.outline for lesson in self.lessons if lesson.outline]

    def beside(self, lesson: Lesson | None, by: int) -> Lesson | None:
        number = self.lessons.index(lesson) + by if lesson else -1
        return self.lessons[number] if 0 <= number < len(self.lessons) else None


def course_tasks() -> TaskList:
    return TaskList(bundled_course(), [*map(Lesson, course_folders())])


def teachers_tasks(path: FilePath, read: ReadTasks = read_contents) -> TaskList:
    contents = read(path)
    course, origin = contents.course, Path(path).absolute() if is_zip(Path(path)) else contents.origin
    return TaskList(course, [*map(Lesson, contents.folders)], origin)


def is_of_course(task: Outline) -> bool:
    return task.folder.parent == COURSE
