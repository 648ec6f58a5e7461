"""What a task asks for: its statement, the hint, what counts, the goal, and the file that it is written in."""

import re
from collections.abc import Sequence
from functools import partial

from pygame import Rect

from haski.diagnostics import counted
from haski.tasks.rules import demands, goal_to_show
from haski.window.course.bench import TaskBench
from haski.window.course.lessons import is_of_course
from haski.window.course.markdown import draw_markdown
from haski.window.course.pieces import draw_small_world
from haski.window.kit.keys import tooltip
from haski.window.kit.prose import draw_prose
from haski.window.kit.ui import Spot, Ui
from haski.window.kit.widgets import HAND, Scroller, heading
from haski.workspace.actions import Action
from haski.workspace.documents import Document


class Brief:
    def __init__(self, bench: TaskBench) -> None:
        self._bench, self._task, self._hand_in = bench, bench.task, not is_of_course(bench.task)
        self.hinting = False
        self._scroller, self._room = Scroller(), 0
        self._hint_top = 0  # within the scrolled text
        title = rf"\A#[ \t]+{re.escape(self._task.title)}[ \t]*$"  # which stands above it anyway
        self._statement = re.sub(title, "", self._task.statement, flags=re.I | re.M)

    def switch_hint(self) -> None:
        self.hinting = not self.hinting
        self._scroller.offset = self._hint_top if self.hinting else 0
        self._scroller.height += self._room  # or the scroller would hold back, before it has seen the hint

    def actions(self) -> list[Action]:
        return [
            Action("Read on", partial(self._turn, 1), ("Alt+PageDown",), tip="Scroll the task down"),
            Action("Read back", partial(self._turn, -1), ("Alt+PageUp",), tip="Scroll the task up"),
        ]

    def draw(self, ui: Ui, box: Rect) -> None:
        ui.card(box)
        box = ui.inset(box, 14, 12)
        box.width += ui.px(11)
        self._room, scroller = box.height, self._scroller
        scroller.draw(ui, box, partial(self._draw_text, ui))
        if scroller.offset + box.height < scroller.height - ui.px(8):
            self._draw_read_on(ui, box)

    def _draw_text(self, ui: Ui, box: Rect) -> int:
        box, top = box.copy(), box.y
        box.y = draw_prose(ui, self._task.title, box, size=19, face="bold") + ui.px(6)
        box.y = draw_markdown(ui, self._statement, box)
        self._hint_top = box.y - top
        if self.hinting:
            _section(ui, box, "Hint")
            box.y = draw_markdown(ui, self._task.hint, box)
        if self._hand_in:
            _section(ui, box, "Hand in")
            box.y = draw_prose(ui, whereabouts(self._bench.project.programs), box)
        _section(ui, box, "How it is checked")
        box.y = draw_markdown(ui, "".join(f"- {sentence}\n" for sentence in self._demands()), box)
        if case := self._bench.case:
            _section(ui, box, "The goal on this world")
            height = min(ui.px(130), min(ui.px(30), box.width // case.goal.width) * case.goal.height + ui.px(12))
            draw_small_world(ui, Rect(box.topleft, (box.width, height)), goal_to_show(self._task, case.goal))
            box.y += height
            box.y = draw_prose(ui, "\n".join(self._bench.unseen_goal()[:8]), box, ui.theme.muted)
        if not self._hand_in:
            _section(ui, box, "Saved as you type")
            box.y = draw_prose(ui, whereabouts(self._bench.project.programs), box, ui.theme.muted, 13)
        return box.y

    def _demands(self) -> list[str]:
        shown, hidden = len(self._bench.cases), any(entry.hidden for entry in self._task.entries)
        worlds = [counted(shown, "world")] * bool(shown) + ["hidden worlds"] * hidden
        return [f"Check tries your program on {', and on '.join(worlds)}.", *demands(self._task)]

    def _draw_read_on(self, ui: Ui, box: Rect) -> None:
        """A thin scroll bar is easily missed, and the job itself often comes last."""
        strip = Rect(box.x, box.bottom - ui.px(16), box.width - ui.px(12), ui.px(26))
        ui.box(strip, ui.theme.panel, 0)
        pill = ui.inset(strip, 0, 2)
        ui.box(pill, ui.theme.outline if ui.hovers(pill) else ui.theme.raised, 11)
        ui.text("Read on ↓", pill, ui.theme.accent, ui.font(13, "bold"), 0.5)
        action = self.actions()[0]
        ui.add(Spot(pill, action.label, tooltip(action), action.run, cursor=HAND))

    def _turn(self, pages: int) -> None:
        self._scroller.scroll(pages * self._room * 3 // 4)


def _section(ui: Ui, box: Rect, title: str) -> None:
    heading(ui, Rect(box.x, box.y + ui.px(16), box.width, ui.px(18)), title)
    box.y += ui.px(38)


def whereabouts(programs: Sequence[Document]) -> str:
    folders = {program.path.parent for program in programs}
    if len(folders) > 1:
        return "\n".join(f"`{program.path}`" for program in programs)
    return " and ".join(f"`{program.name}`" for program in programs) + f", in the folder {folders.pop()}"
