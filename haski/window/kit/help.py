"""F1: the whole language, and every key."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect

from haski.language.vocabulary import COMMANDS, FORMS, OPERATORS, SENSORS
from haski.window.kit.dialogs import Dialog
from haski.window.kit.keys import shown_key
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.ui import Ui, Words
from haski.window.kit.widgets import Scroller, buttons
from haski.workspace.actions import Action

Page = Mapping[str, Sequence[tuple[str, Words]]]  # under each heading, things and what they mean

LANGUAGE: Page = {
    "Commands": [(name, str(word.meaning)) for name, word in COMMANDS.items()],
    "Sensors": [(name, str(word.meaning)) for name, word in SENSORS.items()],
    "Programs": [
        ("main = command", "What the robot does."),
        ("name = command", "A command of your own. It may use itself."),
        ("name = condition", "A sensor of your own."),
        ("( … )", "Makes one argument of several words."),
        ("-- note", "A comment. So is `{- note -}`."),
    ],
    "Putting things together": [
        *((name, str(word.meaning)) for name, word in OPERATORS.items()),
        *((" ".join([name, *word.takes]), str(word.meaning)) for name, word in FORMS.items()),
    ],
}


class Help(Dialog):
    def __init__(self, actions: Mapping[str, Sequence[Action]]) -> None:
        keys = {
            title: [(_keys(action), action.tip or action.label) for action in group if action.keys]
            for title, group in actions.items()
        }
        self._pages = {"The language": LANGUAGE, "Keys": {title: rows for title, rows in keys.items() if rows}}
        self._turn_to("The language")

    def draw(self, ui: Ui) -> None:
        box = self.frame(ui, "Help", 1060, 640)
        top = Rect(box.x + ui.px(70), box.y - ui.px(44), box.width - ui.px(70), ui.px(32))
        buttons(ui, top, [Action("Close", self.close, ("Esc",), "cross")], "icon", "right")
        pages = [Action(name, partial(self._turn_to, name), ("Tab",), on=name == self.page) for name in self._pages]
        buttons(ui, top, pages)
        self._scroller.draw(ui, box, partial(self._draw_page, ui))

    def key(self, name: str) -> None:
        if name in ("Tab", "Left", "Right"):
            self._turn_to(next(page for page in self._pages if page != self.page))
        elif name in ("Esc", "F1", "Enter"):
            self.close()
        else:
            self._scroller.scroll({"Up": -60, "Down": 60, "PageUp": -400, "PageDown": 400}.get(name, 0))

    def _turn_to(self, page: str) -> None:
        self.page, self._scroller = page, Scroller()

    def _draw_page(self, ui: Ui, box: Rect) -> int:
        page, width = self._pages[self.page], (box.width - ui.px(24)) // 2
        columns = [Rect(box.x, box.y, width, 0), Rect(box.right - width, box.y, width, 0)]
        rows_left = sum(map(len, page.values())) * 0.48  # for the first column
        for title, rows in page.items():
            column = columns[rows_left < len(rows) / 2]
            rows_left -= len(rows)
            column.y = draw_prose(ui, title, column, ui.theme.accent, 15, "bold") + ui.px(4)
            widest = max(prose_size(ui, f"`{thing}`", ui.px(190))[0] for thing, _ in rows)
            for thing, meaning in rows:
                left = ui.cut(right := column.copy(), "left", widest / ui.scale + 1, 14)
                ends = draw_prose(ui, f"`{thing}`", left), draw_prose(ui, meaning, right, ui.theme.muted)
                column.y = max(ends) + ui.px(4)
            column.y += ui.px(14)
        return max(column.y for column in columns)


def _keys(action: Action) -> str:
    return "` or `".join(map(shown_key, action.keys[:2]))
