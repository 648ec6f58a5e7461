"""What a task asks for: its story, its hints, what counts, the goal, and the file that it is written in."""

from collections.abc import Sequence
from typing import NamedTuple

from haski.messages import Plural, Text, all_of
from haski.tasks.demands import demands
from haski.tasks.task import Task
from haski.workspace.actions import Action
from haski.workspace.course.lessons import is_of_course
from haski.workspace.course.worlds import TaskWorlds
from haski.workspace.documents import Document
from haski.world.scene import Scene

MOST_FACTS = 8


class StatementView(NamedTuple):
    title: str
    markdown: str
    hints: list[tuple[Text, str]]  # those that were asked for, each a heading and its Markdown
    demands: list[Text]
    goal: Scene | None  # on the world in view
    unseen_goal: list[Text]  # what that picture cannot show
    files: Text
    hand_in: bool  # it is a teacher's task


class Statement:
    def __init__(self, task: Task, worlds: TaskWorlds, programs: Sequence[Document], on_disk: bool) -> None:
        self._task, self._worlds, self._programs, self._on_disk = task, worlds, programs, on_disk
        self._demands = [_worlds_tried(task, len(worlds.cases)), *demands(task)]
        self.hints_given = 0
        self.collected = False  # by a live class, so that nothing is handed in

    @property
    def files(self) -> Text:
        names = all_of([f"`{program.name}`" for program in self._programs])
        folder = str(self._programs[0].path.parent)
        return Text("{files}, in the folder {folder}", files=names, folder=folder) if self._on_disk else names

    @property
    def hand_in(self) -> Text | None:
        """What to do with a teacher's task once it is solved."""
        if self.collected or is_of_course(self._task):
            return None
        return Text("Hand in {files}", files=self.files) if self._on_disk else Text("To hand it in, use Take it along.")

    def hint_action(self) -> Action:
        """Each press gives one more, and after the last it puts them away."""
        count = len(self._task.hints)
        given = min(self.hints_given, count)  # another language may have had more

        def give() -> None:
            self.hints_given = (given + 1) % (count + 1)

        label = Text("Next hint") if 0 < given < count else Text("Hint")
        tip = Text("Show a hint") if given < count else Text("Put the hints away")
        return Action(label, give, ("Ctrl+Shift+H",), "", tip, count > 0, 0 < given == count, "hint")

    def view(self) -> StatementView:
        task, case, count = self._task, self._worlds.case, len(self._task.hints)
        hints = [
            (Text("Hint {number} of {all}", number=number, all=count) if count > 1 else Text("Hint"), hint)
            for number, hint in enumerate(self._task.hints[: self.hints_given], 1)
        ]
        goal = case and task.goal(case).picture
        unseen = task.goal(case).unseen(case.start)[:MOST_FACTS] if case else []
        return StatementView(
            task.title, task.statement_below_title, hints, self._demands, goal, unseen, self.files, bool(self.hand_in)
        )


def _worlds_tried(task: Task, shown: int) -> Text:
    if not shown:
        return Text("Check tries your program on hidden worlds.")
    if any(entry.hidden for entry in task.entries):
        return Plural(
            "Check tries your program on {count:,} world, and on hidden worlds.",
            "Check tries your program on {count:,} worlds, and on hidden worlds.",
            count=shown,
        )
    return Plural(
        "Check tries your program on {count:,} world.", "Check tries your program on {count:,} worlds.", count=shown
    )
