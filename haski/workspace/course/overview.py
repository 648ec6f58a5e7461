"""All the tasks at a glance."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from haski.messages import Text
from haski.workspace.actions import Action, Actions
from haski.workspace.course.lessons import Lesson, TaskList
from haski.workspace.course.progress import Progress, Standing
from haski.workspace.model import Model
from haski.world.scene import Scene

_SAID: dict[Standing, Text] = {
    "new": Text("Not begun yet"),
    "begun": Text("Begun, but not solved yet"),
    "solved": Text("Solved"),
    "broken": Text("This task has a mistake"),
}
_CHANGED = Text("Solved, and changed since. Back to what worked puts that program back.")


class Card(NamedTuple):
    title: str
    standing: Standing
    changed: bool  # since it was solved
    said: Text
    picture: Scene | Text | None  # None until its worlds are made
    open: Action


class ChapterView(NamedTuple):
    title: str
    first: int  # of its cards, from 0
    size: int
    solved: int
    said: Text


class OverviewView(NamedTuple):
    headline: Text
    line: Text
    solved: int
    go: Action
    cards: list[Card]
    chosen: int  # the card that `go` opens, from 0
    chapters: list[ChapterView]  # that share out all the cards, or none


class Overview(Model):
    def __init__(
        self, tasks: TaskList, progress: Progress, enter: Callable[[Lesson], object], left: Lesson | None
    ) -> None:
        self._tasks, self._progress, self._enter = tasks, progress, enter
        self._picked = left if left and progress.standing(left) != "solved" else None

    @property
    def chosen(self) -> Lesson:
        return self._picked or self._progress.next_up or self._tasks.lessons[0]

    def choose_by(self, steps: int) -> None:
        lessons = self._tasks.lessons
        self._picked = lessons[max(0, min(len(lessons) - 1, lessons.index(self.chosen) + steps))]

    def actions(self) -> Actions:
        number = self._tasks.lessons.index(self.chosen) + 1
        labels = {
            "new": Text("Start task {number}", number=number),
            "begun": Text("Go on with task {number}", number=number),
        }
        label = labels.get(self._progress.standing(self.chosen)) or Text("Open task {number}", number=number)
        go = Action(
            label,
            partial(self._enter, self.chosen),
            ("Enter", "Space"),
            "play",
            Text("Open the chosen task"),
            name="go",
        )
        return {Text("The tasks"): [go]}

    def view(self) -> OverviewView:
        lessons, [[go]] = self._tasks.lessons, self.actions().values()
        cards = [self._card(number, lesson) for number, lesson in enumerate(lessons, 1)]
        chosen, chapters = lessons.index(self.chosen), [*self._chapters(cards)]
        return OverviewView(*self._greeting(), self._progress.solved, go, cards, chosen, chapters)

    def _chapters(self, cards: Sequence[Card]) -> Iterator[ChapterView]:
        first = 0
        for title, tasks in self._tasks.chapters:
            solved = sum(card.standing == "solved" for card in cards[first : first + len(tasks)])
            if title:
                said = Text("{solved} of {all} solved", solved=solved, all=len(tasks))
                yield ChapterView(title, first, len(tasks), solved, said)
            first += len(tasks)

    def _greeting(self) -> tuple[Text, Text]:
        progress, tasks = self._progress, self._tasks
        if progress.solved == len(tasks.lessons):
            return Text("You have solved them all!"), Text("Now draw a world of your own, in the playground.")
        if tasks.origin:
            return tasks.title, Text("Tasks from your teacher. Each says which file to hand in.")
        if any(progress.standing(lesson) in ("begun", "solved") for lesson in tasks.lessons):
            return Text("Keep going!"), Text("Next up: {title}", title=self.chosen.title)
        return Text("Welcome to Haski!"), Text(
            "Write a program, and watch your robot do it. Each task teaches one new idea."
        )

    def _card(self, number: int, lesson: Lesson) -> Card:
        standing, changed, task = self._progress.standing(lesson), self._progress.is_changed(lesson), lesson.task
        picture: Scene | Text | None = _SAID["broken"] if lesson.fault else None
        if task:
            case = task.example
            picture = Scene(case.start, looks=task.looks) if case else Text("Its worlds are hidden")
        enter = Action(lesson.title, partial(self._enter, lesson), name=f"task-{number}")
        return Card(lesson.title, standing, changed, _CHANGED if changed else _SAID[standing], picture, enter)
