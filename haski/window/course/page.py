"""One task: what it asks and the Check button on the left, and the workbench on the right."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import Rect

from haski.drawing.themes import mixed
from haski.tasks.verdict import Verdict
from haski.window.course.bench import TaskBench
from haski.window.course.brief import Brief, whereabouts
from haski.window.course.check import Check
from haski.window.course.desk import Desk
from haski.window.course.lessons import is_of_course
from haski.window.course.pieces import CONFETTI_SECONDS, draw_badge, draw_confetti
from haski.window.course.verdict_card import VerdictCard
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.screen import Screen
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import button, buttons
from haski.window.workbench import COMFORTABLE_TEXT, GAP, NARROWEST_BOARD
from haski.workspace.actions import Action
from haski.workspace.documents import Document
from haski.world.model import World


class TaskPage(Screen):
    def __init__(self, bench: TaskBench, desk: Desk, onward: Action, move: Action, saved: Callable[[], object]) -> None:
        """`onward` is offered after a success, and `move` where the folder refuses a program."""
        self.bench, self._desk, self._onward, self._move, self._saved = bench, desk, onward, move, saved
        self._shell, self._task, self._programs = bench.shell, bench.task, bench.project.programs
        self.brief, self._card = Brief(bench), VerdictCard()
        self._check: Check | None = None
        self.folded = False  # the left side is put away, to make room
        self._cheering = 0.0  # seconds of confetti left

    @property
    def title(self) -> str:
        return self._task.title

    @property
    def verdict(self) -> Verdict | None:
        return self._check.verdict if self._check else None

    @property
    def checking(self) -> bool:
        return bool(self._check and self._check.running)

    def check(self) -> None:
        self.save()
        self.folded, self._card = False, VerdictCard()
        self._check = Check(self._task, self._programs)

    def save(self) -> None:
        for program in self._programs:
            self._desk.save(program)
        self._saved()

    def update(self, seconds: float) -> bool:
        answered, cheering = bool(self._check and self._check.collect()), self._cheering > 0
        self._cheering -= seconds
        if answered and self.verdict and self.verdict.passed:
            self._cheering = CONFETTI_SECONDS
        return self.bench.update(seconds) or answered or cheering

    def key(self, name: str) -> bool:
        if name == "Ctrl+S":
            self.save()
            if not (self._troubled() or any(program.needs_saving for program in self._programs)):
                self._shell.notify("Saved. Haski also saves as you type.")
                return True
        self._card.scroller.scroll({"Alt+PageDown": 60, "Alt+PageUp": -60}.get(name, 0))  # along with the brief
        return self.bench.key(name)

    def type(self, text: str) -> None:
        self.bench.type(text)

    def actions(self) -> dict[Any, Sequence[Action]]:
        own = [self._check_action(), self._failure_action(), self._hint_action(), *self.bench.task_actions()]
        mending = [action for program in self._troubled()[:1] for action in self._remedies(program)[:1]]
        return {"The task": [*own, self._fold_action(), *self.brief.actions(), *mending], **self.bench.actions()}

    def draw_header(self, ui: Ui, box: Rect) -> None:
        buttons(ui, box, [self._fold_action()], "quiet", "right")
        if self.folded:
            buttons(ui, box, [self._check_action()], "strong", "right")

    def draw(self, ui: Ui, box: Rect) -> None:
        for program in self._troubled()[:1]:
            self._draw_trouble(ui, box, program)
        if not self.folded:
            width = box.width / ui.scale
            spare = width - COMFORTABLE_TEXT - NARROWEST_BOARD - 2 * GAP
            self._draw_side(ui, ui.cut(box, "left", max(250, min(width * 0.28, 380, spare)), GAP))
        self.bench.failing = self._failing()
        self.bench.draw(ui, box)

    def _draw_side(self, ui: Ui, box: Rect) -> None:
        verdict, row = self.verdict, ui.cut(box, "bottom", 58, GAP)
        ui.card(row)
        row = ui.inset(row, 8, 7)
        if self._task.hint:
            buttons(ui, row, [self._hint_action()])
        button(ui, row, self._check_action(), "plain" if verdict else "strong")
        if verdict:
            onward = self._onward if verdict.passed else self._failure_action()
            hand_in = "" if is_of_course(self._task) or self._troubled() else f"\nHand in {whereabouts(self._programs)}"
            card = self._card.draw(ui, box, verdict, onward, GAP, hand_in)
            if self._cheering > 0:
                ui.overlays.append(partial(draw_confetti, ui, card.center, CONFETTI_SECONDS - self._cheering))
        elif self._check and self._check.outdated:
            note = ui.cut(box, "bottom", 20, GAP - 2)
            ui.text("Changed since the last check.", note, ui.theme.muted, ui.font(13), 0.5)
        self.brief.draw(ui, box)

    def _draw_trouble(self, ui: Ui, room: Rect, program: Document) -> None:
        text, remedies = self._desk.troubles[program].text, self._remedies(program)
        height = prose_size(ui, text, room.width - ui.px(460))[1]
        box = ui.cut(room, "top", max(48, height / ui.scale + 16), GAP)
        ui.box(box, mixed(ui.theme.panel, ui.theme.warning, 0.16), 12)
        box = ui.inset(box, 12, 0)
        draw_badge(ui, ui.cut(box, "left", 22, 10).center, "warning", ui.theme.warning)
        row = Rect(box.x, box.centery - ui.px(17), box.width, ui.px(34))
        buttons(ui, row, reversed(remedies), side="right")
        draw_prose(ui, text, Rect(box.x, box.centery - height // 2, room.width - ui.px(460), height))

    def _troubled(self) -> list[Document]:
        return [program for program in self._programs if program in self._desk.troubles]

    def _remedies(self, program: Document) -> list[Action]:
        def set_aside() -> None:
            self._shell.notify(f"The old file is now `{self._desk.set_aside(program).name}`.")

        if self._desk.troubles[program].in_the_way:
            tip = "Keep the old file under another name, and save this program in its place"
            return [Action("Set the old file aside", set_aside, ("Ctrl+Shift+S",), tip=tip), self._move]
        return [Action("Try again", self.save, ("Ctrl+Shift+S",), tip="Try to save again"), self._move]

    def _check_action(self) -> Action:
        busy, tip = self.checking, "Check your program on all the worlds of the task"
        return Action("Checking…" if busy else "Check", self.check, ("F3", "Ctrl+J"), "check", tip, not busy)

    def _failure_action(self) -> Action:
        verdict, keys, tip = self.verdict, ("Ctrl+F",), "Show where the check went wrong"
        spans = [note.span for note in verdict.diagnostics if note.severity == "error"] if verdict else []
        if spans and spans[0]:
            return Action("Show me where", partial(self.bench.model.go_to, spans[0]), keys, "eye", tip)
        return Action("Show me", self._show_failure, keys, "eye", tip, self._failing() is not None)

    def _failing(self) -> World | None:
        return self.verdict.failure.start if self.verdict and self.verdict.failure else None

    def _show_failure(self) -> None:
        if start := self._failing():
            self.bench.turn_to(start)
            self.bench.board.numbers = True  # the verdict names fields by them
            self.bench.model.debugger.play()

    def _hint_action(self) -> Action:
        def switch() -> None:
            self.folded = False
            self.brief.switch_hint()

        keys, tip = ("Ctrl+Shift+H",), "Show a hint, or hide it"
        return Action("Hint", switch, keys, tip=tip, enabled=bool(self._task.hint), on=self.brief.hinting)

    def _fold_action(self) -> Action:
        label, tip = ("Show the task", "Bring the task back") if self.folded else ("More room", "Put the task away")
        icon = "words" if self.folded else "size"
        return Action(label, lambda: setattr(self, "folded", not self.folded), ("Ctrl+Shift+T",), icon, tip)
