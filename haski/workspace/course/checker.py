"""Help in steps: Check says what is wrong at the end, Show me plays that run, and Why? goes to where it begins."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from haski.messages import Text, lines
from haski.tasks.task import Task
from haski.tasks.verdict import Cause, Failure, Verdict
from haski.workspace.actions import Action
from haski.workspace.course.check import Check, in_words
from haski.workspace.course.task_workbench import TaskWorkbench
from haski.workspace.course.worlds import TaskWorlds

_NO_CAUSE = Text("I can't point to one place. Step through the run, and watch where the robot leaves your plan.")


class VerdictView(NamedTuple):
    passed: bool
    headline: Text
    text: Text
    buttons: list[Action]  # the likeliest first
    close: Action


class Checker:
    def __init__(
        self, task: Task, workbench: TaskWorkbench, worlds: TaskWorlds, judged: Callable[[Verdict], object]
    ) -> None:
        self._task, self._workbench, self._worlds, self._judged = task, workbench, worlds, judged
        self._check: Check | None = None
        self._asked_why = self._cause_shown = False

    @property
    def verdict(self) -> Verdict | None:
        return self._check.verdict if self._check else None

    @property
    def failure(self) -> Failure | None:
        return self.verdict.failure if self.verdict else None

    @property
    def outdated(self) -> bool:
        return bool(self._check and self._check.outdated)

    def check(self) -> None:
        self._workbench.save()
        self._check, self._asked_why = Check(self._task, self._workbench.documents(), self._show_verdict), False

    def work(self) -> bool:
        return bool(self._check and self._check.work())

    def keep_up(self) -> None:
        """Bring the workbench into line with what the verdict says."""
        failure, cause, workbench = self.failure, self._cause, self._workbench
        if failure and cause and not self._cause_shown:
            self._cause_shown = True
            self._worlds.turn_to(failure.start)
            workbench.point_at(cause.span, cause.tick, cause.robot, cause.at_end)
        in_view = failure if failure and self._worlds.case and self._worlds.case.start is failure.start else None
        workbench.marked_fields = (cause or in_view).fields if in_view else ()
        workbench.differences_told = bool(in_view and not self._asked_why)

    def check_action(self) -> Action:
        running = self.busy and not self.verdict
        label = Text("Checking…") if running else Text("Check")
        tip = Text("Check your program on all the worlds of the task")
        return Action(label, self.check, ("F3", "Ctrl+J"), "check", tip, not running, name="check")

    def help_actions(self) -> list[Action]:
        found, failed = self.verdict and self.verdict.objection, bool(self.failure)
        tip = Text("Show where the check went wrong")
        show = Action(Text("Show me"), self._play_failure, ("Ctrl+F",), "eye", tip, failed, name="show-me")
        if found and found.span and not failed:
            go_there = partial(self._workbench.go_to, found.span)
            show = show._replace(label=Text("Show me where"), run=go_there, enabled=True)
        label = Text("Looking…") if self._asked_why and self.busy else Text("Why?")
        tip = Text("Mark the place where it goes wrong, and go to that tick")
        why = Action(label, self._ask_why, ("Ctrl+Shift+Y",), "help", tip, failed, self._asked_why, "why")
        return [show, why] if self._task.why else [show]

    def view(self, onward: Callable[[], Action], hand_in: Text | None) -> VerdictView | None:
        """The arguments follow a success."""
        if not (verdict := self.verdict):
            return None
        text, close = in_words(verdict), Action(Text("Put this away"), self._forget, icon="cross", name="close-verdict")
        if verdict.passed:
            return VerdictView(True, Text("Solved!"), lines(text, hand_in), [onward()], close)
        if cause := self._cause:
            text = Text("Line {line}: {cause}", line=cause.span.line, cause=cause.text)
        elif self._asked_why and not self.busy:
            text = _NO_CAUSE
        headline = Text("Nearly all done") if verdict.has_all_points else Text("Not yet")
        return VerdictView(False, headline, text, [one for one in self.help_actions() if one.enabled], close)

    @property
    def busy(self) -> bool:
        return bool(self._check and self._check.busy)

    @property
    def _cause(self) -> Cause | None:
        """Only on request, so that the student does the thinking."""
        return self._check.cause if self._check and self._asked_why else None

    def _show_verdict(self, verdict: Verdict) -> None:
        self._judged(verdict)
        if verdict.failure:  # the board shows what the verdict speaks of
            self._worlds.turn_to(verdict.failure.start)
            if verdict.failure.outcome in ("finished", "crashed"):
                self._workbench.debugger.to_end()

    def _play_failure(self) -> None:
        if self.failure:
            self._asked_why = False
            self._worlds.turn_to(self.failure.start)
            self._workbench.debugger.play()

    def _ask_why(self) -> None:
        self._asked_why, self._cause_shown = True, False

    def _forget(self) -> None:
        self._check, self._asked_why = None, False
