"""Boxes in front of the screen, which get all keys and clicks until they are answered."""

from collections.abc import Callable, Mapping, Sequence

import pygame
from pygame import Rect

from haski.messages import Text
from haski.window.kit.field import Field
from haski.window.kit.keys import shown_key
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.ui import Label, Pixel, Spot, Ui
from haski.window.kit.widgets import HAND, button, button_width, draw_icon
from haski.workspace.actions import Action, nothing
from haski.workspace.questions import TextQuestion

OK, CANCEL = Text("OK"), Text("Cancel")


class Dialog:
    done = False

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def key(self, name: str) -> None:
        if name == "Esc":
            self.close()

    def type(self, text: str) -> None:
        pass

    def close(self) -> None:
        self.done = True

    def frame(self, ui: Ui, title: Label, width: float, height: float) -> Rect:
        """Dim the screen and draw a titled box, with that much room inside if the window allows. Returns the room."""
        whole = ui.surface.get_rect()
        shade = pygame.Surface(whole.size)
        shade.set_alpha(150 if ui.theme.name == "dark" else 90)
        ui.surface.blit(shade)
        ui.add(Spot(whole, wheel=lambda *_: None))
        box = Rect(0, 0, ui.px(width + 48), ui.px(height + 84)).move_to(center=whole.center).clip(ui.inset(whole, 14))
        ui.box(box, ui.theme.panel, 16)
        ui.box(box, ui.theme.outline, 16, rim=1)
        inside = ui.inset(box, 24, 20)
        ui.text(title, ui.cut(inside, "top", 32, 12), font=ui.font(20, "bold"))
        return inside

    def answers(self, ui: Ui, box: Rect, answers: Sequence[Action], chosen: int = 0) -> None:
        """A row of buttons, cut off the bottom of the box."""
        row = ui.cut(box, "bottom", 38, 14)
        for number, answer in reversed(list(enumerate(answers))):
            place = ui.cut(row, "right", max(84, button_width(ui, answer) / ui.scale), 8)
            button(ui, place, answer, "strong" if number == chosen else "plain")


class QuestionDialog(Dialog):
    """Enter gives the marked answer, at first the first. Esc gives the last, so that one must lose nothing."""

    WIDTH = 520

    def __init__(self, title: Label, text: Label, answers: Mapping[Label, Callable[[], object]] | None = None) -> None:
        self.title, self.text, self.chosen = str(title), str(text), 0
        self._answers = [Action(label, run).after(self.close) for label, run in (answers or {OK: nothing}).items()]

    def draw(self, ui: Ui) -> None:
        height = prose_size(ui, self.text, ui.px(self.WIDTH), 15)[1] / ui.scale
        box = self.frame(ui, self.title, self.WIDTH, height + 58)
        self.answers(ui, box, self._answers, self.chosen)
        with ui.clipped(box):
            draw_prose(ui, self.text, box, size=15)

    def key(self, name: str) -> None:
        if move := {"Right": 1, "Tab": 1, "Left": -1, "Shift+Tab": -1}.get(name):
            self.chosen = (self.chosen + move) % len(self._answers)
        elif name in ("Enter", "Esc"):
            self._answers[self.chosen if name == "Enter" else -1].run()


class Prompt(Dialog):
    """Asks for a line of text."""

    def __init__(self, question: TextQuestion) -> None:
        self._question, self._field = question, Field(question.answer)

    def draw(self, ui: Ui) -> None:
        height = prose_size(ui, self._question.text, ui.px(QuestionDialog.WIDTH), 15)[1] / ui.scale
        box = self.frame(ui, self._question.title, QuestionDialog.WIDTH, height + 106)
        self.answers(
            ui, box, [Action(OK, self._finish, enabled=bool(self._field.text.strip())), Action(CANCEL, self.close)]
        )
        self._field.draw(ui, ui.cut(box, "bottom", 36, 12))
        draw_prose(ui, self._question.text, box, size=15)

    def key(self, name: str) -> None:
        if name == "Enter":
            self._finish()
        elif not self._field.key(name):
            super().key(name)

    def type(self, text: str) -> None:
        self._field.type(text)

    def _finish(self) -> None:
        if answer := self._field.text.strip():
            self.close()
            self._question.accept(answer)


class NumbersDialog(Dialog):
    """Asks for whole numbers, each within its range. They can be typed, or counted up and down."""

    def __init__(
        self, title: Label, asked: Mapping[Text, tuple[int, range]], accept: Callable[..., object], note: Label = ""
    ) -> None:
        self._title, self._accept, self._note = title, accept, note
        self._fields = {label: Field(str(number)) for label, (number, _) in asked.items()}
        self._ranges = {label: allowed for label, (_, allowed) in asked.items()}
        self._current = next(iter(asked))

    def draw(self, ui: Ui) -> None:
        box = self.frame(ui, self._title, 380, 46 * len(self._fields) + 100)
        wrong = self._wrong()
        self.answers(ui, box, [Action(OK, self._finish, enabled=not wrong), Action(CANCEL, self.close)])
        for label in self._fields:
            self._draw_row(ui, ui.cut(box, "top", 36, 10), label)
        if wrong:
            allowed = self._ranges[wrong]
            plea = Text(
                "{label}: a number from {least} to {most:,}, please.", label=wrong, least=allowed[0], most=allowed[-1]
            )
            draw_prose(ui, plea, box, ui.theme.error)
        else:
            draw_prose(ui, self._note, box, ui.theme.muted)

    def key(self, name: str) -> None:
        labels = list(self._fields)
        if name == "Enter":
            self._finish()
        elif name in ("Tab", "Shift+Tab"):
            self._focus(labels[(labels.index(self._current) + (1 if name == "Tab" else -1)) % len(labels)])
        elif name in ("Up", "Down"):
            self._count(self._current, 1 if name == "Up" else -1)
        elif not self._fields[self._current].key(name):
            super().key(name)

    def type(self, text: str) -> None:
        self._fields[self._current].type(text)

    def _draw_row(self, ui: Ui, row: Rect, label: Text) -> None:
        ui.text(label, ui.cut(row, "left", 150), font=ui.font(15))
        down, up = Text("{label} down", label=label), Text("{label} up", label=label)
        button(ui, ui.cut(row, "left", 36, 6), Action(down, lambda: self._count(label, -1), icon="minus"))
        button(ui, ui.cut(row, "right", 36, 6), Action(up, lambda: self._count(label, 1), icon="plus"))
        self._fields[label].draw(ui, row, focused=label == self._current)
        ui.add(Spot(row, label, click=lambda: self._focus(label), wheel=lambda _, up: self._count(label, round(up))))

    def _focus(self, label: Text) -> None:
        self._current = label
        self._fields[label].buffer.select_all()

    def _number(self, label: Text) -> int:
        digits = self._fields[label].text.replace(",", "").strip()
        return int(digits) if digits.isdecimal() and len(digits) < 20 else -1

    def _wrong(self) -> Text | None:
        return next((label for label, allowed in self._ranges.items() if self._number(label) not in allowed), None)

    def _count(self, label: Text, by: int) -> None:
        allowed = self._ranges[label]
        self._fields[label] = Field(str(max(allowed[0], min(allowed[-1], self._number(label) + by))))
        self._current = label

    def _finish(self) -> None:
        if not self._wrong():
            self.close()
            self._accept(*map(self._number, self._fields))


class Menu(Dialog):
    """A list of actions that opens at a place."""

    def __init__(self, at: Pixel, actions: Sequence[Action]) -> None:
        self._at, self._actions = at, [action.after(self.close) for action in actions]
        self._chosen = next((number for number, action in enumerate(actions) if action.on), -1)

    def draw(self, ui: Ui) -> None:
        whole = ui.surface.get_rect()
        ui.add(Spot(whole, press=lambda _: self.close()))
        box = Rect(self._at, (ui.px(290), ui.px(30) * len(self._actions) + ui.px(12))).clamp(ui.inset(whole, 4))
        ui.box(box, ui.theme.raised, 10)
        ui.box(box, ui.theme.outline, 10, rim=1)
        box = ui.inset(box, 6)
        for number, action in enumerate(self._actions):
            row = ui.cut(box, "top", 30)
            if action.enabled and (ui.hovers(row) or number == self._chosen):
                ui.box(row, ui.theme.outline, 6)
            ui.text(action.label, ui.inset(row, 10, 0), ui.theme.text if action.enabled else ui.theme.muted)
            ui.text(shown_key("".join(action.keys[:1])), ui.inset(row, 10, 0), ui.theme.muted, ui.font(12), 1)
            if action.on:
                draw_icon(ui, "check", (row.right - ui.px(18), row.centery), ui.theme.accent, 16)
            ui.add(Spot(row, action.label, click=action.run if action.enabled else None, cursor=HAND))

    def key(self, name: str) -> None:
        if name in ("Up", "Down"):
            self._chosen = (self._chosen + 1 if name == "Down" else max(0, self._chosen) - 1) % len(self._actions)
        elif name == "Enter" and self._chosen >= 0 and self._actions[self._chosen].enabled:
            self._actions[self._chosen].run()
        else:
            super().key(name)
