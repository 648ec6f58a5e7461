"""All the tasks at a glance, each with a picture, and a tick once it is solved."""

from collections.abc import Callable, Sequence
from functools import partial
from textwrap import wrap

from pygame import Rect

from haski.drawing import sprites
from haski.drawing.shapes import blit_centred
from haski.drawing.themes import mixed, robot_colour
from haski.window.course.lessons import Lesson, Shelf
from haski.window.course.pieces import draw_badge, draw_progress_bar, draw_small_world
from haski.window.course.progress import Progress
from haski.window.kit.screen import Screen
from haski.window.kit.ui import Spot, Ui
from haski.window.kit.widgets import HAND, Scroller, button, button_width
from haski.workspace.actions import Action

CARD_WIDTH, CARD_HEIGHT, GAP = 184, 136, 10
_SAID = {
    "new": "Not begun yet",
    "begun": "Begun, but not solved yet",
    "solved": "Solved",
    "broken": "This task has a mistake",
}


class Overview(Screen):
    def __init__(
        self, shelf: Shelf, progress: Progress, enter: Callable[[Lesson], object], left: Lesson | None
    ) -> None:
        self._shelf, self._progress, self._enter = shelf, progress, enter
        self._picked = left if left and progress.standing(left) != "solved" else None  # later, with the keys
        self._scroller, self._columns = Scroller(), 1
        self._revealed: Lesson | None = None

    @property
    def title(self) -> str:
        return self._shelf.title

    @property
    def chosen(self) -> Lesson:
        return self._picked or self._progress.next_up or self._shelf.lessons[0]

    def actions(self) -> dict[str, Sequence[Action]]:
        moves = {"Left": -1, "Right": 1, "Up": -self._columns, "Down": self._columns}
        words = {"Left": "before", "Right": "after", "Up": "above", "Down": "below"}
        choosing = [Action(f"Choose the task {words[key]}", partial(self._move, moves[key]), (key,)) for key in moves]
        return {"The tasks": [Action("Open the chosen task", self._enter_chosen, ("Enter", "Space")), *choosing]}

    def draw(self, ui: Ui, box: Rect) -> None:
        self._draw_welcome(ui, ui.cut(box, "top", 112, GAP))
        box.width += ui.px(6)  # the scroll bar may stand in the margin
        self._columns = max(1, (box.width + ui.px(GAP - 12)) // ui.px(CARD_WIDTH + GAP))
        if self.chosen is not self._revealed and self._scroller.height:
            top = self._shelf.lessons.index(self.chosen) // self._columns * ui.px(CARD_HEIGHT + GAP)
            self._scroller.reveal(top, top + ui.px(CARD_HEIGHT), box.height)
            self._revealed = self.chosen
        self._scroller.draw(ui, box, partial(self._draw_cards, ui))

    def _draw_welcome(self, ui: Ui, box: Rect) -> None:
        progress, tasks, chosen = self._progress, len(self._shelf.lessons), self.chosen
        ui.card(box)
        box = ui.inset(box, 22, 14)
        blit_centred(ui.surface, sprites.robot(ui.px(72), robot_colour(0), 90), ui.cut(box, "left", 72, 18).center)
        verb = {"new": "Start", "begun": "Go on with"}.get(progress.standing(chosen), "Open")
        go = Action(f"{verb} task {self._shelf.lessons.index(chosen) + 1}", self._enter_chosen, ("Enter",), "play")
        place = ui.cut(box, "right", max(180, button_width(ui, go) / ui.scale), 28)
        button(ui, ui.inset(place, 0, 14), go, "strong")
        headline, line = self._greeting()
        ui.text(headline, ui.cut(box, "top", 30), font=ui.font(23, "bold"))
        ui.text(line, ui.cut(box, "top", 24, 2), ui.theme.muted, ui.font(15))
        count = f"{progress.solved} of {tasks} solved"
        ui.text(count, ui.cut(box, "left", 112, 6), font=ui.font(14, "bold"))
        draw_progress_bar(ui, box, progress.solved, tasks)

    def _greeting(self) -> tuple[str, str]:
        progress, shelf = self._progress, self._shelf
        if progress.solved == len(shelf.lessons):
            return "You have solved them all!", "Now draw a world of your own, in the playground."
        if shelf.origin:
            return shelf.title, "Tasks from your teacher. Each says which file to hand in."
        if any(progress.standing(lesson) in ("begun", "solved") for lesson in shelf.lessons):
            return "Keep going!", f"Next up: {self.chosen.title}"
        return "Welcome to Haski!", "Write a program, and watch your robot do it. Each task teaches one new idea."

    def _draw_cards(self, ui: Ui, box: Rect) -> int:
        across, down = (box.width + ui.px(GAP)) // self._columns, ui.px(CARD_HEIGHT + GAP)
        card, chosen = Rect(box.x, box.y, across - ui.px(GAP), ui.px(CARD_HEIGHT)), self.chosen
        for number, lesson in enumerate(self._shelf.lessons):
            row, column = divmod(number, self._columns)
            card.topleft = box.x + column * across, box.y + row * down
            if card.colliderect(ui.surface.get_clip()):
                self._draw_card(ui, card.copy(), number + 1, lesson, lesson is chosen)
        return card.bottom

    def _draw_card(self, ui: Ui, box: Rect, number: int, lesson: Lesson, chosen: bool) -> None:
        theme, standing = ui.theme, self._progress.standing(lesson)
        ground = mixed(theme.panel, theme.good, 0.13) if standing == "solved" else theme.panel
        ui.box(box, mixed(ground, theme.accent, 0.14) if ui.hovers(box) else ground, 12)
        if chosen:
            ui.box(box, theme.accent, 12, rim=2)
        tip = f"{lesson.title}\n{_SAID[standing]}."
        ui.add(Spot(box, lesson.title, tip, partial(self._enter, lesson), cursor=HAND))
        box = ui.inset(box, 10, 8)
        label = ui.cut(box, "bottom", 24, 4)
        marks = {
            "solved": ("check", theme.good),
            "begun": ("pencil", theme.muted),
            "broken": ("warning", theme.warning),
        }
        if standing in marks:
            draw_badge(ui, ui.cut(label, "right", 22, 2).center, *marks[standing])
        font = ui.font(14, "bold")
        ui.text(str(number), ui.cut(label, "left", font.width(str(number)) / ui.scale + 1, 6), theme.accent, font)
        _draw_title(ui, label, lesson.title)
        if lesson.task and lesson.task.example:
            draw_small_world(ui, box, lesson.task.example.start)
        elif lesson.task or lesson.fault:
            ui.text(_SAID["broken"] if lesson.fault else "Its worlds are hidden", box, theme.muted, ui.font(13), 0.5)

    def _enter_chosen(self) -> None:
        self._enter(self.chosen)

    def _move(self, by: int) -> None:
        lessons = self._shelf.lessons
        self._picked = lessons[max(0, min(len(lessons) - 1, lessons.index(self.chosen) + by))]


def _draw_title(ui: Ui, box: Rect, title: str) -> None:
    """On one row or, smaller, on two."""
    if ui.font(14, "bold").width(title) <= box.width:
        ui.text(title, box, font=ui.font(14, "bold"))
        return
    font = ui.font(12, "bold")
    rows = wrap(title, max(4, len(title) * box.width // font.width(title) - 1), max_lines=2, placeholder="…")
    for number, row in enumerate(rows):
        ui.text(row, box.move(0, ui.px(14 * number - 7 * (len(rows) - 1))), font=font)
