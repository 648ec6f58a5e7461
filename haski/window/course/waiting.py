"""In the place of a task's page: while its worlds are being made, or if the task has a mistake."""

from pygame import Rect

from haski.window.course.job import start_job
from haski.window.course.lessons import Lesson
from haski.window.course.pieces import draw_badge
from haski.window.kit.prose import draw_prose
from haski.window.kit.screen import Screen
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import buttons
from haski.workspace.actions import Action


class WaitingPage(Screen):
    def __init__(self, lesson: Lesson, reload: Action) -> None:
        self._lesson, self._reload = lesson, reload
        self._job = start_job(lesson.load)

    @property
    def title(self) -> str:
        return self._lesson.title

    def update(self, seconds: float) -> bool:
        if self._job.done():
            self._job.result()  # raises any fault of our own, here where the shell sees it
        return False

    def draw_header(self, ui: Ui, box: Rect) -> None:
        pass

    def draw(self, ui: Ui, box: Rect) -> None:
        ui.card(box)
        fault = self._lesson.fault
        if not fault:
            ui.text("Making the worlds…", box, ui.theme.muted, ui.font(17), 0.5)
            return
        box = Rect(box.centerx - ui.px(300), box.y + box.height // 5, ui.px(600), box.height)
        top = ui.cut(box, "top", 36, 12)
        draw_badge(ui, ui.cut(top, "left", 32, 12).center, "warning", ui.theme.warning, 32)
        ui.text("This task has a mistake. It is not your fault.", top, font=ui.font(21, "bold"))
        place = f"`{fault.file or self._lesson.folder}`" + f", line {fault.line}" * bool(fault.line)
        told = f"Please tell your teacher this:\n\n{place}\n{fault.message}\n\n`haski task verify` says more about it."
        box.y = draw_prose(ui, told, box, size=15) + ui.px(20)
        buttons(ui, ui.cut(box, "top", 38), [self._reload])
