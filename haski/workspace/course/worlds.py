"""The worlds of a task that a student may see, one at a time."""

from functools import partial
from math import gcd
from typing import NamedTuple

from haski.messages import Text, sentences
from haski.tasks.task import Case, Task
from haski.workspace.actions import Action
from haski.workspace.workbench import Workbench
from haski.world.model import World


class WorldsView(NamedTuple):
    label: Text
    short_label: Text
    failing: bool = False
    buttons: tuple[Action, ...] = ()  # before, after and another


class TaskWorlds:
    def __init__(self, task: Task, workbench: Workbench) -> None:
        self._task, self._workbench, self._number = task, workbench, 0
        self.cases = [case for entry in task.entries if not entry.hidden for case in entry.cases]
        if task.example:
            self.turn_to(task.example.start)

    @property
    def case(self) -> Case | None:
        """None if all worlds are hidden."""
        return self.cases[self._number] if self.cases else None

    def turn_to(self, start: World) -> None:
        self._number = next(number for number, case in enumerate(self.cases) if case.start is start)
        case, project = self.cases[self._number], self._workbench.project
        goal, project.strict, project.max_ticks = self._task.goal(case), case.rules.strict, case.rules.max_ticks
        self._workbench.show(start, goal)
        unseen = [] if goal.shown.robots or goal.shown.items or goal.visited else goal.unseen(start)
        self._workbench.caption = Text("Goal: {facts}", facts=sentences(*unseen)) if unseen else None

    def actions(self) -> list[Action]:
        count = len(self.cases)
        if count < 2:
            return []
        # Neighbours are much alike. This stride is long, and still comes to every world.
        leap = next(stride for stride in range(max(1, count * 3 // 8), count + 2) if gcd(stride, count) == 1)
        ways = [
            ("world-before", Text("World before"), -1, "Ctrl+Shift+W", "left", Text("The world before this one")),
            ("world-after", Text("World after"), 1, "Ctrl+W", "right", Text("The world after this one")),
            ("another-world", Text("Another"), leap, "Ctrl+E", "turn", Text("Show quite another world of this task")),
        ]
        return [
            Action(label, partial(self._turn_by, by), (key,), icon, tip, name=name)
            for name, label, by, key, icon, tip in ways
        ]

    def view(self, failing: World | None) -> WorldsView | None:
        """None if there is just one. `failing` is the start on which the programs are known to go wrong."""
        number, count, buttons = self._number + 1, len(self.cases), tuple(self.actions())
        if not self.case:
            return WorldsView(
                Text("All worlds are hidden. Practise on this empty one."), Text("A world to practise on")
            )
        if count == 1:
            return None
        if self.case.start is failing:
            label = Text("It goes wrong on world {number:,}", number=number)
            return WorldsView(label, Text("World {number:,} fails", number=number), True, buttons)
        label = Text("World {number:,} of {all:,}", number=number, all=count)
        return WorldsView(label, Text("World {number:,}", number=number), False, buttons)

    def _turn_by(self, by: int) -> None:
        self.turn_to(self.cases[(self._number + by) % len(self.cases)].start)
