"""One task: what it asks, a workbench on its worlds, and the Check button."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from haski.messages import Text
from haski.messages.languages import language
from haski.tasks.verdict import Verdict
from haski.workspace.actions import Action, Actions
from haski.workspace.course.checker import Checker, VerdictView
from haski.workspace.course.history import Texts
from haski.workspace.course.lessons import Lesson
from haski.workspace.course.progress import Progress
from haski.workspace.course.statement import Statement, StatementView
from haski.workspace.course.task_workbench import TaskWorkbench
from haski.workspace.course.versions import Versions, VersionsView
from haski.workspace.course.work_folder import WorkFolder, texts_of
from haski.workspace.course.worlds import TaskWorlds, WorldsView
from haski.workspace.documents import Document
from haski.workspace.model import Model
from haski.workspace.saving import Saver
from haski.workspace.workbench import WorkbenchView

CourseActions = Callable[[], Mapping[str, Action]]  # by name


class TroubleView(NamedTuple):
    """Why a program is not being saved."""

    text: Text
    remedies: list[Action]


class TaskView(NamedTuple):
    """All but the workbench. An action that is None has nothing to offer yet."""

    statement: StatementView
    versions: VersionsView | None  # while they take the statement's place
    verdict: VerdictView | None
    outdated: Text | None
    trouble: TroubleView | None
    worlds: WorldsView | None
    check: Action
    hint: Action | None
    earlier: Action | None
    back: Action | None


class TaskPageView(NamedTuple):
    task: TaskView
    workbench: WorkbenchView


class TaskPage(Model):
    def __init__(
        self, saver: Saver, lesson: Lesson, folder: WorkFolder, progress: Progress, of_course: CourseActions
    ) -> None:
        assert lesson.task
        self._lesson, self._progress, self._of_course = lesson, progress, of_course
        self._dialogs, self._autosave, self.task = saver.dialogs, folder.autosave, lesson.task
        self._folder, self._language = folder, language()
        self.workbench = TaskWorkbench(saver, self.task, folder)
        self.worlds = TaskWorlds(self.task, self.workbench)
        self.statement = Statement(self.task, self.worlds, self.documents(), folder.on_disk)
        self.versions = Versions(
            self.task, folder, self.documents(), partial(progress.what_worked, lesson), saver.dialogs
        )
        self.checker = Checker(self.task, self.workbench, self.worlds, self._keep)
        self.on_checked: Callable[[Texts], object] = lambda texts: None

    def view(self) -> TaskPageView:
        return TaskPageView(self.task_view(), self.workbench.view())

    def task_view(self) -> TaskView:
        checker, trouble = self.checker, self._trouble()
        optional = self._hint_action(), self.versions.switch_action(), self.versions.back_action()
        hint, earlier, back = (action if action.enabled else None for action in optional)
        return TaskView(
            self.statement.view(),
            self.versions.view() if self.versions.shown else None,
            checker.view(self._onward_action, None if trouble else self.statement.hand_in),
            Text("Changed since the last check.") if checker.outdated else None,
            trouble,
            self.worlds.view(checker.failure.start if checker.failure else None),
            checker.check_action(),
            hint,
            earlier,
            back,
        )

    def actions(self) -> Actions:
        return {Text("The task"): self.own_actions(), **self.workbench.actions()}

    def own_actions(self) -> list[Action]:
        versions, trouble = self.versions, self._trouble()
        return [
            self.checker.check_action(),
            *self.checker.help_actions(),
            self._hint_action(),
            *self.worlds.actions(),
            versions.switch_action(),
            versions.back_action(),
            versions.start_again_action(),
            *(trouble.remedies[:1] if trouble else ()),
        ]

    def inputs(self) -> Mapping[str, Callable[..., object]]:
        return self.workbench.inputs()

    def documents(self) -> Sequence[Document]:
        return self.workbench.documents()

    def pass_time(self, seconds: float) -> bool:
        if self._language != language():
            self._language = language()
            self._folder.follow_language(self.task, self.documents())
        changed = self.workbench.pass_time(seconds)
        self.checker.keep_up()
        return changed

    def work(self) -> bool:
        return self.workbench.work() or self.checker.work()

    def _keep(self, verdict: Verdict) -> None:
        texts, self.versions.shown = texts_of(self.documents()), False
        self.versions.history.add(texts, "passed" if verdict.passed else "failed")
        self._progress.note(self._lesson, texts, verdict.passed)
        self.on_checked(texts)

    def _hint_action(self) -> Action:
        return self.statement.hint_action().after(partial(setattr, self.versions, "shown", False))

    def _onward_action(self) -> Action:
        after, all_tasks = (self._of_course()[name] for name in ("task-after", "all-tasks"))
        return (after._replace(label=Text("Next task")) if after.enabled else all_tasks)._replace(icon="right")

    def _trouble(self) -> TroubleView | None:
        program = next((program for program in self.documents() if program in self._autosave.troubles), None)
        if not program:
            return None

        def set_aside() -> None:
            self._dialogs.tell(Text("The old file is now `{name}`.", name=self._autosave.set_aside(program).name))

        (text, in_the_way), keys = self._autosave.troubles[program], ("Ctrl+Shift+S",)
        remedy = Action(Text("Try again"), self.workbench.save, keys, tip=Text("Try to save again"), name="save-again")
        if in_the_way:
            tip = Text("Keep the old file under another name, and save this program in its place")
            remedy = Action(Text("Set the old file aside"), set_aside, keys, tip=tip, name="set-aside")
        return TroubleView(text, [remedy, self._of_course()["change-folder"]])
