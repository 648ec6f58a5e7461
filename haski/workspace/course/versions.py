"""Going back: to what worked, to the starter, or to any earlier version."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from haski.messages import Text
from haski.tasks.task import Task
from haski.workspace.actions import Action
from haski.workspace.course.history import MOST_VERSIONS, Texts, VersionState
from haski.workspace.course.work_folder import WorkFolder, starters_of, texts_of
from haski.workspace.documents import Document
from haski.workspace.questions import Dialogs

_OUTCOMES: dict[VersionState, Text] = {
    "passed": Text("It worked"),
    "failed": Text("It did not work yet"),
    "unchecked": Text("Not checked"),
    "brought": Text("Brought from elsewhere"),
}


class VersionView(NamedTuple):
    outcome: VersionState
    label: Text
    texts: Texts
    put_back: Action  # not enabled for the one in the editor


class VersionsView(NamedTuple):
    explanation: Text
    start_again: Action
    versions: list[VersionView]  # the latest first


class Versions:
    def __init__(
        self,
        task: Task,
        folder: WorkFolder,
        programs: Sequence[Document],
        worked: Callable[[], Texts | None],
        dialogs: Dialogs,
    ) -> None:
        self._task, self._folder, self._programs, self._worked, self._dialogs = task, folder, programs, worked, dialogs
        self.history = folder.history(task)
        self.shown = False  # in the place of the statement

    def switch_action(self) -> Action:
        def switch() -> None:
            self.shown = not self.shown

        any_to_show = self.shown or bool(self.history.record.versions) or self.start_again_action().enabled
        tip = Text("Back to the task") if self.shown else Text("Earlier versions, or start again")
        return Action(
            Text("Earlier versions"), switch, ("Ctrl+Shift+E",), "history", tip, any_to_show, self.shown, "versions"
        )

    def back_action(self) -> Action:
        action = self._putting(self._worked(), Text("Back to what worked"), "back-to-what-worked")
        return action._replace(keys=("Ctrl+Shift+B",), icon="undo", tip=Text("Put back your last program that passed"))

    def start_again_action(self) -> Action:
        action = self._putting(starters_of(self._task), Text("Start again"), "start-again")
        return action._replace(
            keys=("Ctrl+Shift+G",), icon="reset", tip=Text("Put back the program that the task began with")
        )

    def view(self) -> VersionsView:
        explanation = Text("Each Check keeps your program here, up to the last {most}.", most=MOST_VERSIONS)
        versions = [
            VersionView(
                one.outcome,
                _OUTCOMES[one.outcome],
                one.texts,
                self._putting(one.texts, Text("Use this"), f"version-{number}"),
            )
            for number, one in enumerate(self.history.record.versions, 1)
        ]
        return VersionsView(explanation, self.start_again_action(), versions[::-1])

    def _putting(self, texts: Texts | None, label: Text, name: str) -> Action:
        differs = any((texts or {}).get(file, now) != now for file, now in texts_of(self._programs).items())
        return Action(label, partial(self._put_back, texts or {}), enabled=differs, name=name)

    def _put_back(self, texts: Texts) -> None:
        self._folder.put_back(self._task, texts)
        self.shown = False
        self._dialogs.tell(Text("Nothing is lost: Undo brings back what you had."))
