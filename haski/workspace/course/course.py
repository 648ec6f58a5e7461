"""The course: the overview, a task's page or the playground, and the ways between them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import Literal, NamedTuple

from haski.files import PROGRAM_ENDINGS
from haski.messages import HaskiError, Text
from haski.tasks.slices import Sliced
from haski.tasks.task import Outline
from haski.tasks.task_folders import read_contents
from haski.tasks.task_zip import ANY_ZIP, holds_work
from haski.workspace.actions import Action, Actions
from haski.workspace.course.lessons import Lesson, ReadTasks, TaskList, course_tasks, teachers_tasks
from haski.workspace.course.overview import Overview, OverviewView
from haski.workspace.course.playground import Playground
from haski.workspace.course.progress import Progress
from haski.workspace.course.taking_along import TakingAlong
from haski.workspace.course.task_page import TaskPage, TaskPageView
from haski.workspace.course.waiting import BrokenTask, BrokenView, Waiting, WaitingView
from haski.workspace.course.work_folder import WorkFolder
from haski.workspace.documents import Document
from haski.workspace.jobs import Job
from haski.workspace.model import Model
from haski.workspace.questions import PathQuestion, failure
from haski.workspace.saving import Saver
from haski.workspace.settings import Settings
from haski.workspace.workbench import WorkbenchView

WORK_FOLDER = "haski-work"  # in the home folder
_REMEMBERED = "course folder"  # not for readers

Page = Overview | TaskPage | Playground | Waiting | BrokenTask
PageKind = Literal["overview", "task", "playground", "waiting", "broken"]
_KINDS: dict[type[Page], PageKind] = {
    Overview: "overview",
    TaskPage: "task",
    Playground: "playground",
    Waiting: "waiting",
    BrokenTask: "broken",
}
_A_MOMENT = Waiting(Text("Just a moment…"))
_TEACHERS = Text("Open tasks from your teacher. You can also drop their folder or zip on this window")
_WAYS = {
    "all-tasks": (Text("All tasks"), "Ctrl+L", "items", Text("Back to the list of tasks")),
    "task-before": (Text("Task before"), "Ctrl+Shift+N", "left", Text("The task before this one")),
    "task-after": (Text("Task after"), "Ctrl+N", "right", Text("The task after this one")),
    "course": (Text("The course"), "Ctrl+Shift+L", "robot", Text("Haski's own tasks")),
    "teachers-tasks": (Text("Teacher's tasks…"), "Ctrl+O", "folder", _TEACHERS),
    "playground": (Text("Playground"), "Ctrl+Shift+P", "pencil", Text("Draw a world of your own, and program it")),
    "read-again": (Text("Read the task again"), "Ctrl+Shift+R", "turn", Text("Read the tasks' files again")),
}


class CoursePosition(NamedTuple):
    """Which task is shown, and how far the student has come."""

    number: int
    tasks: int
    solved: int
    is_solved: bool


class CourseView(NamedTuple):
    kind: PageKind
    page: OverviewView | TaskPageView | WorkbenchView | WaitingView | BrokenView
    place: CoursePosition | None
    folder: PurePath


class Course(Model):
    def __init__(
        self,
        saver: Saver,
        settings: Settings,
        home: PurePath,
        folder: PurePath | None = None,
        tasks: TaskList | None = None,
        read_tasks: ReadTasks = read_contents,
    ) -> None:
        """Without a `folder`, it is the one that was last chosen. A front end with a disk can `read_tasks` of a zip."""
        self._read_tasks = read_tasks
        self._saver, self._settings, self._home, self._own_tasks = saver, settings, home, course_tasks()
        self._taking_along = TakingAlong(self, saver, home)
        self._playground: Playground | None = None
        self._job: Job[None] | None = None  # that all else waits for
        self._worked = False  # on the page, since time last passed
        self.lesson: Lesson | None = None
        self.folder = self.folder_at(folder or home / settings.remembered.get(_REMEMBERED, WORK_FOLDER))
        self._show_tasks(tasks or self._own_tasks)

    @property
    def page(self) -> Page:
        return _A_MOMENT if self._job else self._page

    @property
    def place(self) -> CoursePosition | None:
        lessons, progress = self.tasks.lessons, self.progress
        if not self.lesson:
            return None
        return CoursePosition(
            lessons.index(self.lesson) + 1, len(lessons), progress.solved, progress.standing(self.lesson) == "solved"
        )

    @property
    def outlines(self) -> list[Outline]:
        """Of all tasks that may have files in the work folder, as far as is known."""
        return self._own_tasks.outlines + (self.tasks.outlines if self.tasks.origin else [])

    def enter(self, lesson: Lesson | None) -> None:
        """Go to a task, or with None to the overview."""
        self.save_changes()
        left = self.lesson if self.lesson in self.tasks.lessons else None
        for looked_at in filter(None, (left, lesson)):
            self.progress.look_at(looked_at)
        self.lesson = lesson
        self._page: Page = self._page_of(lesson) if lesson else Overview(self.tasks, self.progress, self.enter, left)

    def enter_playground(self) -> Playground:
        self.enter(None)
        self._page = self._playground = self._playground or Playground(self._saver, self.folder.path)
        return self._playground

    def open(self, path: PurePath) -> None:
        """Whatever was dropped: a zip of work, a teacher's tasks, or a file for the playground."""
        ending, is_file = path.suffix.lower(), not self._saver.storage.is_folder(path)
        if self._job:
            return
        if is_file and ending == ".zip":
            if self._read_tasks is read_contents or holds_work(self._saver.storage.read(path, ANY_ZIP)):
                self._taking_along.open_zip(path)
            else:
                self._open_tasks(path)
        elif is_file and ending != ".toml" and self._playground and self._page is self._playground:
            self._playground.open(path)
        elif is_file and ending in (".map", *PROGRAM_ENDINGS, ".txt"):
            self.enter_playground().open(path)
            told = Text(
                "This is the playground. The programs for tasks belong in `{folder}`.", folder=str(self.folder.path)
            )
            self._saver.dialogs.tell(told)
        else:
            self._open_tasks(path)

    def keeps(self, page: Model) -> bool:
        """Whether the page will be shown again as it was left."""
        return page is self._page or page is self._playground or page in self._pages.values()

    def save_changes(self) -> None:
        self.folder.autosave.save_changes()
        if self._playground:
            self._playground.save_changes()

    def wait_for(self, work: Sliced[None]) -> None:
        """Nothing can be edited until it is done."""
        self._job = Job(work)

    def folder_at(self, path: PurePath) -> WorkFolder:
        return WorkFolder(self._saver.storage, path, self._own_tasks.outlines)

    def work_in(self, folder: WorkFolder) -> None:
        self.folder, self._playground = folder, None
        self._settings.remembered[_REMEMBERED] = str(folder.path)
        self._settings.save()
        self._show_tasks(self.tasks, self.lesson)

    def read_files_again(self) -> None:
        """After Haski itself has changed them. A text that is not saved is left to the saver, which asks."""
        if self._playground and not any(document.modified for document in self._playground.documents()):
            self._playground = None  # so that it opens what has come
        for document in self.documents():
            with suppress(HaskiError):
                if not document.modified and (version := document.look_outside()):
                    document.adopt(version)
        self.enter(self.lesson)

    def view(self) -> CourseView:
        return CourseView(_KINDS[type(self.page)], self.page.view(), self.place, self.folder.path)

    def actions(self) -> Actions:
        first, *rest = [*self.page.actions().items()] or [(Text("The task"), ())]
        return dict([first, (Text("The course"), list(self.own_actions().values())), *rest])

    def own_actions(self) -> dict[str, Action]:
        """By name. In the playground, the others' keys are the studio's."""
        if self._job:
            return {}
        actions = [_action("all-tasks", partial(self.enter, None))]
        if self._page is not self._playground:
            before, after = self.tasks.beside(self.lesson, -1), self.tasks.beside(self.lesson, 1)
            actions += [
                _action("task-before", partial(self.enter, before))._replace(enabled=bool(before)),
                _action("task-after", partial(self.enter, after))._replace(enabled=bool(after)),
                _action("course", partial(self._show_tasks, self._own_tasks))._replace(on=not self.tasks.origin),
                _action("teachers-tasks", self._choose_tasks)._replace(on=bool(self.tasks.origin)),
                _action("playground", self.enter_playground),
                *self._taking_along.actions(),
                _action("read-again", self._read_tasks_again),
            ]
        return {action.name: action for action in actions}

    def inputs(self) -> Mapping[str, Callable[..., object]]:
        def open_path(path: str) -> None:
            self.open(self._home / path)

        return {**self.page.inputs(), "open": open_path}

    def pass_time(self, seconds: float) -> bool:
        saved = not self._job and self.folder.autosave.pass_time(seconds)
        worked, self._worked = self._worked, False
        return any([worked, saved, self.progress.pass_time(seconds), self.page.pass_time(seconds)])

    def work(self) -> bool:
        if job := self._job:
            try:
                job.advance()
            except HaskiError as problem:
                self._saver.dialogs.ask(failure(problem))
            finally:
                self._job = None if job.done else job
        elif self.lesson and isinstance(self._page, Waiting):
            if not self.lesson.load_a_slice():
                self.enter(self.lesson)
        elif self._page.work():
            self._worked = True
        else:
            return self.progress.work()
        return True

    def documents(self) -> Sequence[Document]:
        return [*self.folder.autosave.documents, *(self._playground.documents() if self._playground else ())]

    def _page_of(self, lesson: Lesson) -> Page:
        if lesson.fault:
            return BrokenTask(lesson.fault, str(lesson.folder), self.own_actions()["read-again"])
        if not lesson.task:
            return Waiting(Text("Making the worlds…"))
        if lesson not in self._pages:
            self._pages[lesson] = TaskPage(self._saver, lesson, self.folder, self.progress, self.own_actions)
        return self._pages[lesson]

    def _show_tasks(self, tasks: TaskList, like: Lesson | None = None) -> None:
        """At the one of the same name as `like`, or the only one, or else the overview."""
        self.tasks, self.progress = tasks, Progress(tasks.lessons, self.folder)
        self._pages: dict[Lesson, TaskPage] = {}
        self._page = _A_MOMENT
        alone, name = tasks.origin and len(tasks.lessons) == 1, like and like.folder.name
        self.enter(next((lesson for lesson in tasks.lessons if alone or lesson.folder.name == name), None))

    def _choose_tasks(self) -> None:
        start = self.tasks.origin.parent if self.tasks.origin else self._home
        title = Text("The folder or zip with your teacher's tasks")
        self._saver.dialogs.ask(PathQuestion(title, "folder", start, self._open_tasks, endings=(".zip",)))

    def _open_tasks(self, path: PurePath, like: Lesson | None = None) -> None:
        self._show_tasks(teachers_tasks(path, self._read_tasks), like)

    def _read_tasks_again(self) -> None:
        if self.tasks.origin:
            self._open_tasks(self.tasks.origin, self.lesson)
        else:
            self._show_tasks(course_tasks(), self.lesson)


def _action(name: str, run: Callable[[], object]) -> Action:
    label, key, icon, tip = _WAYS[name]
    return Action(label, run, (key,), icon, tip, name=name)
