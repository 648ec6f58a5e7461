"""A workbench on the worlds of a task, with a strip above the board to leaf through them."""

from collections.abc import Callable
from math import gcd

from pygame import Rect

from haski.diagnostics import counted
from haski.engine.run import Run
from haski.tasks.rules import broken_rules
from haski.tasks.task import Case, Task
from haski.window.course.pieces import draw_badge
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import buttons
from haski.window.workbench import GAP, WorkbenchScreen
from haski.workspace.actions import Action
from haski.workspace.documents import Document
from haski.workspace.notes import note_of
from haski.workspace.project import Project
from haski.workspace.workbench import Workbench
from haski.world.model import FACING_NAMES, RIGHT, Robot, World


class TaskBench(WorkbenchScreen):
    """It is never given a hidden world."""

    def __init__(self, shell: Shell, task: Task, programs: list[Document]) -> None:
        practice = World(8, max(5, len(programs)), robots=tuple(Robot(8 * row, RIGHT) for row in range(len(programs))))
        self.project = Project(programs, world=practice, strict=task.strict, max_ticks=task.max_ticks)
        super().__init__(shell, Workbench(shell.saver, self.project))
        self.above_board = self._draw_strip
        self.task, self._number = task, 0
        self.cases = [case for entry in task.entries if not entry.hidden for case in entry.cases]
        self.failing: World | None = None  # the start on which the programs are known to go wrong
        self._ruled: Run | None = None
        for program in programs:  # where a beginner goes on writing
            program.buffer.move(program.buffer.cursor or len(program.buffer.text.rstrip()))
        if task.example:
            self.turn_to(task.example.start)

    @property
    def case(self) -> Case | None:
        """None if all worlds are hidden."""
        return self.cases[self._number] if self.cases else None

    def turn_to(self, start: World) -> None:
        self._number = next(number for number, case in enumerate(self.cases) if case.start is start)
        self.model.show(start, self.task.goal(self.cases[self._number]))
        self.board.fit()

    def unseen_goal(self) -> list[str]:
        """The parts of this world's goal that outlines cannot show."""
        if not self.case:
            return []
        (start, goal), compare, facts = self.case, self.task.compare, []
        for number, (before, robot) in enumerate(zip(start.robots, goal.robots, strict=True), 1):
            who = f"Robot {number}" if len(goal.robots) > 1 else "The robot"
            if "carrying" in compare and (before.carrying or robot.carrying):
                facts.append(f"{who} carries {counted(robot.carrying, 'item')}.")
            if "facing" in compare and "field" not in compare:
                facts.append(f"{who} faces {FACING_NAMES[robot.facing]}.")
        return facts + ["No item is left."] * ("items" in compare and bool(start.items) and not goal.items)

    def update(self, seconds: float) -> bool:
        changed, run = super().update(seconds), self.project.run
        if run is self._ruled:
            return changed
        broken = broken_rules(self.task, list(dict.fromkeys(run.programs))) if run else ()
        self._ruled, self.model.notes = (
            run,
            [note_of(rule) for rule in broken if rule.span],
        )  # a required word may yet come
        return True

    def task_actions(self) -> list[Action]:
        count = len(self.cases)

        def leaf(by: int) -> Callable[[], None]:
            return lambda: self.turn_to(self.cases[(self._number + by) % count].start)

        # Neighbours are much alike. This stride is long, and still comes to every world.
        leap = next(stride for stride in range(max(1, count * 3 // 8), count + 2) if gcd(stride, count) == 1)
        return [
            Action("World before", leaf(-1), ("Ctrl+Shift+W",), "left", "The world before this one", count > 1),
            Action("World after", leaf(1), ("Ctrl+W",), "right", "The world after this one", count > 1),
            Action("Another", leaf(leap), ("Ctrl+E",), "turn", "Show quite another world of this task", count > 1),
        ]

    def _draw_strip(self, ui: Ui, box: Rect) -> None:
        if len(self.cases) == 1:
            return
        box = ui.cut(box, "top", 38, GAP)
        ui.card(box)
        box = ui.inset(box, 4)
        if not self.case:
            ui.text("All worlds are hidden. Practise on this empty one.", box, ui.theme.muted, align=0.5)
            return
        before, after, other = self.task_actions()
        buttons(ui, box, [other], "quiet", "right")
        buttons(ui, box, [after, before], "icon", "right")
        ui.cut(box, "left", 8)
        place, font = f"World {self._number + 1:,} of {len(self.cases):,}", ui.font(14, "bold")
        if self.case.start is self.failing:
            draw_badge(ui, ui.cut(box, "left", 20, 6).center, "cross", ui.theme.warning, 20)
            place = f"It goes wrong on world {self._number + 1:,}"
            place = place if font.width(place) <= box.width else f"World {self._number + 1:,} fails"
        ui.text(place, box, font=font)
