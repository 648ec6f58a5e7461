"""A task's earlier versions, in the place of its statement."""

from functools import partial

from pygame import Rect

from haski.messages import Text
from haski.window.course.markdown import draw_code
from haski.window.course.pieces import draw_badge
from haski.window.kit.prose import draw_prose
from haski.window.kit.ui import Ui
from haski.window.kit.widgets import Scroller, button, buttons
from haski.workspace.actions import Action
from haski.workspace.course.versions import VersionsView, VersionView

MOST_LINES, LONGEST_LINE = 10, 120  # that are shown of a program


class VersionsPanel:
    def __init__(self) -> None:
        self.scroller = Scroller()

    def draw(self, ui: Ui, box: Rect, view: VersionsView, close: Action) -> None:
        ui.card(box)
        box = ui.inset(box, 14, 12)
        top = ui.cut(box, "top", 30, 4)
        buttons(ui, top, [close._replace(label=Text("Back to the task"), icon="cross", on=False)], "icon", "right")
        ui.text(close.label, top, font=ui.font(19, "bold"))
        button(ui, ui.cut(box, "bottom", 34, 8), view.start_again)
        box.width += ui.px(11)
        self.scroller.draw(ui, box, partial(_draw_versions, ui, view))


def _draw_versions(ui: Ui, view: VersionsView, box: Rect) -> int:
    box = box.copy()
    box.y = draw_prose(ui, view.explanation, box, ui.theme.muted, 13)
    for version in view.versions:
        box.y = _draw_version(ui, box.move(0, ui.px(14)), version)
    return box.y


def _draw_version(ui: Ui, box: Rect, version: VersionView) -> int:
    theme, row = ui.theme, Rect(box.topleft, (box.width, ui.px(28)))
    marks = {"passed": ("check", theme.good), "failed": ("cross", theme.warning)}
    draw_badge(ui, ui.cut(row, "left", 20, 6).center, *marks.get(version.outcome, ("pencil", theme.muted)), 18)
    if version.put_back.enabled:
        buttons(ui, row, [version.put_back], side="right")
    ui.text(version.label, row, font=ui.font(14, "bold"))
    box.y = row.bottom
    for name, text in version.texts.items():
        if len(version.texts) > 1:
            box.y = draw_prose(ui, f"`{name}`", box.move(0, ui.px(4)), size=12)
        box.y = draw_code(ui, _beginning(text), box.move(0, ui.px(4)))
    return box.y


def _beginning(text: str) -> str:
    rows = [row[:LONGEST_LINE] for row in text[: MOST_LINES * LONGEST_LINE * 4].split("\n") if row.strip()]
    return "\n".join(rows[:MOST_LINES] + ["…"] * (len(rows) > MOST_LINES))
