"""One task: what it asks, a workbench on its worlds, and the Check button."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from haski.engine.run import Run
from haski.messages import Text, lines
from haski.tasks.course import taught_words
from haski.tasks.rules import broken_rules
from haski.tasks.task import Task
from haski.tasks.verdict import Failure, Verdict
from haski.workspace.actions import Action, Actions
from haski.workspace.autosave import Autosave
from haski.workspace.course.check import Check, first_error, in_words
from haski.workspace.course.lessons import Lesson
from haski.workspace.course.progress import Progress
from haski.workspace.course.statement import Statement, StatementView
from haski.workspace.course.versions import Versions, VersionsView
from haski.workspace.course.work_folder import WorkFolder, texts_of
from haski.workspace.course.worlds import TaskWorlds, WorldsView, practice_world
from haski.workspace.documents import Document
from haski.workspace.model import Model
from haski.workspace.notes import note_of
from haski.workspace.project import Project
from haski.workspace.saving import Saver
from haski.workspace.workbench import Workbench, WorkbenchView


class VerdictView(NamedTuple):
    passed: bool
    headline: Text
    text: Text
    buttons: list[Action]  # the likeliest first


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


class _SavingWorkbench(Workbench):
    def __init__(self, saver: Saver, project: Project, words: Collection[str], autosave: Autosave) -> None:
        super().__init__(saver, project, words)
        self._autosave = autosave

    def save(self) -> None:
        """Without a question."""
        for program in self.documents():
            self._autosave.save(program)

    def save_action(self) -> Action:
        with_questions = super().save_action()

        def save() -> None:
            self.save()
            if any(program.needs_saving or program in self._autosave.troubles for program in self.documents()):
                with_questions.run()
            else:
                self.saver.dialogs.tell(Text("Saved. Haski also saves as you type."))

        return with_questions._replace(run=save)


class TaskPage(Model):
    """Its workbench is never given a hidden world."""

    def __init__(
        self,
        saver: Saver,
        lesson: Lesson,
        task: Task,
        folder: WorkFolder,
        progress: Progress,
        of_course: Callable[[str], Action],
    ) -> None:
        """`of_course` gives the course's own actions, by name."""
        self._dialogs, self._lesson, self.task, self._progress, self._of_course = (
            saver.dialogs,
            lesson,
            task,
            progress,
            of_course,
        )
        self._autosave, self._programs = folder.autosave, folder.programs(task)
        for program in self._programs:  # where a beginner goes on writing
            program.buffer.move(program.buffer.cursor or len(program.buffer.text.rstrip()))
        project = Project(
            self._programs, world=practice_world(len(task.files)), strict=task.strict, max_ticks=task.max_ticks
        )
        self.workbench = _SavingWorkbench(saver, project, taught_words(task), folder.autosave)
        self.worlds = TaskWorlds(task, self.workbench)
        self.statement = Statement(task, self.worlds, self._programs, folder.on_disk)
        self.versions = Versions(task, folder, self._programs, partial(progress.what_worked, lesson), saver.dialogs)
        self._check: Check | None = None
        self._asked_why = self._cause_shown = False
        self._ruled: Run | None = None

    @property
    def verdict(self) -> Verdict | None:
        return self._check.verdict if self._check else None

    def check(self) -> None:
        self.workbench.save()
        self._check = Check(self.task, self._programs, self._judged)
        self._asked_why = self._cause_shown = self.versions.shown = False

    def view(self) -> TaskPageView:
        return TaskPageView(self.task_view(), self.workbench.view())

    def task_view(self) -> TaskView:
        failure, outdated = self._failure, self._check and self._check.outdated
        optional = self.statement.hint_action(), self.versions.switch_action(), self.versions.back_action()
        hint, earlier, back = (action if action.enabled else None for action in optional)
        return TaskView(
            self.statement.view(),
            self.versions.view() if self.versions.shown else None,
            self._verdict_view(),
            Text("Changed since the last check.") if outdated else None,
            self._trouble(),
            self.worlds.view(failure.start if failure else None),
            self._check_action(),
            hint,
            earlier,
            back,
        )

    def actions(self) -> Actions:
        return {Text("The task"): self.own_actions(), **self.workbench.actions()}

    def own_actions(self) -> list[Action]:
        versions, trouble = self.versions, self._trouble()
        return [
            self._check_action(),
            self._show_action(),
            *[self._why_action()] * self.task.why,
            self.statement.hint_action(),
            *self.worlds.actions(),
            versions.switch_action(),
            versions.back_action(),
            versions.start_again_action(),
            *(trouble.remedies[:1] if trouble else ()),
        ]

    def inputs(self) -> Mapping[str, Callable[..., object]]:
        return self.workbench.inputs()

    def documents(self) -> Sequence[Document]:
        return self._programs

    def pass_time(self, seconds: float) -> bool:
        changed, run, check = self.workbench.pass_time(seconds), self.workbench.project.run, self._check
        if run is not self._ruled:
            broken = broken_rules(self.task, list(dict.fromkeys(run.programs))) if run else ()
            self.workbench.notes = [note_of(rule) for rule in broken if rule.span]  # a required word may yet come
            self._ruled, changed = run, True
        if self._asked_why and not self._cause_shown and check and check.cause:
            self._show_cause()
        self.workbench.marked_fields = self._named_fields()
        return changed

    def work(self) -> bool:
        return self.workbench.work() or bool(self._check and self._check.work())

    @property
    def _failure(self) -> Failure | None:
        return self.verdict.failure if self.verdict else None

    def _named_fields(self) -> tuple[int, ...]:
        failure, case = self._failure, self.worlds.case
        if not (failure and case and case.start is failure.start):
            return ()
        cause = self._check.cause if self._check and self._asked_why else None
        return cause.fields if cause else failure.fields

    def _judged(self, verdict: Verdict) -> None:
        texts = texts_of(self._programs)
        self.versions.history.add(texts, "passed" if verdict.passed else "failed")
        self._progress.note(self._lesson, texts, verdict.passed)
        if verdict.failure:  # the board shows what the verdict speaks of
            self.worlds.turn_to(verdict.failure.start)
            if verdict.failure.outcome in ("finished", "crashed"):
                self.workbench.debugger.to_end()

    def _verdict_view(self) -> VerdictView | None:
        verdict, check = self.verdict, self._check
        if not (verdict and check):
            return None
        if verdict.passed:
            after = self._of_course("task-after")
            onward = after._replace(label=Text("Next task")) if after.enabled else self._of_course("all-tasks")
            hand_in = None if self._trouble() else self.statement.hand_in
            return VerdictView(
                True, Text("Solved!"), lines(in_words(verdict), hand_in), [onward._replace(icon="right")]
            )
        text = in_words(verdict)
        if self._asked_why and check.cause:
            text = Text("Line {line}: {cause}", line=check.cause.span.line, cause=check.cause.text)
        elif self._asked_why and not check.busy:
            text = lines(
                Text("I can't point to one place. Step through the run, and watch where the robot leaves your plan."),
                text,
            )
        return VerdictView(
            False, Text("Not yet"), text, [one for one in (self._show_action(), self._why_action()) if one.enabled]
        )

    def _check_action(self) -> Action:
        busy, tip = (
            bool(self._check and self._check.busy and not self.verdict),
            Text("Check your program on all the worlds of the task"),
        )
        return Action(
            Text("Checking…") if busy else Text("Check"),
            self.check,
            ("F3", "Ctrl+J"),
            "check",
            tip,
            not busy,
            name="check",
        )

    def _show_action(self) -> Action:
        found, tip = self.verdict and first_error(self.verdict), Text("Show where the check went wrong")
        if found and found.span:
            return Action(
                Text("Show me where"),
                partial(self.workbench.go_to, found.span),
                ("Ctrl+F",),
                "eye",
                tip,
                name="show-me",
            )
        return Action(Text("Show me"), self._play_failure, ("Ctrl+F",), "eye", tip, bool(self._failure), name="show-me")

    def _why_action(self) -> Action:
        def ask() -> None:
            self._asked_why, self._cause_shown = True, False

        looking = self._asked_why and self._check and self._check.busy
        label, tip = (
            Text("Looking…") if looking else Text("Why?"),
            Text("Mark the place where it goes wrong, and go to that tick"),
        )
        return Action(
            label, ask, ("Ctrl+Shift+Y",), "help", tip, self.task.why and bool(self._failure), self._asked_why, "why"
        )

    def _play_failure(self) -> None:
        if self._failure:
            self._asked_why = False
            self.worlds.turn_to(self._failure.start)
            self.workbench.debugger.play()

    def _show_cause(self) -> None:
        if self._failure and self._check and (cause := self._check.cause):
            self._cause_shown = True
            self.worlds.turn_to(self._failure.start)
            self.workbench.point_at(cause.span, cause.tick, cause.robot)

    def _trouble(self) -> TroubleView | None:
        program = next((program for program in self._programs if program in self._autosave.troubles), None)
        if not program:
            return None

        def set_aside() -> None:
            self._dialogs.tell(Text("The old file is now `{name}`.", name=self._autosave.set_aside(program).name))

        text, in_the_way = self._autosave.troubles[program]
        remedy = Action(
            Text("Try again"), self.workbench.save, ("Ctrl+Shift+S",), tip=Text("Try to save again"), name="save-again"
        )
        if in_the_way:
            tip = Text("Keep the old file under another name, and save this program in its place")
            remedy = Action(Text("Set the old file aside"), set_aside, remedy.keys, tip=tip, name="set-aside")
        return TroubleView(text, [remedy, self._of_course("change-folder")])
