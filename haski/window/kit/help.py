"""F1: the whole language, and every key."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect

from haski.drawing.themes import mixed
from haski.messages import Text
from haski.window.kit.dialogs import Dialog
from haski.window.kit.keys import shown_key
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.ui import Label, Ui
from haski.window.kit.widgets import Scroller, buttons
from haski.workspace.actions import Action, Actions
from haski.workspace.help import language_help

LANGUAGE, KEYS = Text("The language"), Text("Keys")
NARROWEST_COLUMN = 420

HelpRow = tuple[str, Label, str]  # what is explained, its meaning, and perhaps an example


class Help(Dialog):
    def __init__(self, actions: Actions) -> None:
        keys = {
            title: [(" / ".join(map(shown_key, one.keys[:2])), one.tip or one.label, "") for one in group if one.keys]
            for title, group in actions.items()
        }
        self._pages: dict[Text, Mapping[Text, Sequence[HelpRow]]] = {
            LANGUAGE: language_help(),
            KEYS: {title: rows for title, rows in keys.items() if rows},
        }
        self._turn_to(LANGUAGE)

    def draw(self, ui: Ui) -> None:
        box = self.frame(ui, Text("Help"), 1140, 800)
        top = Rect(box.x + ui.px(90), box.y - ui.px(44), box.width - ui.px(90), ui.px(32))
        buttons(ui, top, [Action(Text("Close"), self.close, ("Esc",), "cross")], "icon", "right")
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

    def _turn_to(self, page: Text) -> None:
        self.page, self._scroller = page, Scroller()

    def _draw_page(self, ui: Ui, box: Rect) -> int:
        page, width = self._pages[self.page], (box.width - ui.px(24)) // 2
        columns = [Rect(box.x, box.y, width, 0), Rect(box.right - width, box.y, width, 0)]
        if width < ui.px(NARROWEST_COLUMN * ui.prose_scale):
            columns = [Rect(box.x, box.y, box.width, 0)] * 2
        rows_left = sum(map(len, page.values())) * 0.48  # for the first column
        for title, rows in page.items():
            column = columns[rows_left < len(rows) / 2]
            rows_left -= len(rows)
            column.y = draw_prose(ui, title, column, ui.theme.accent, 15, "bold") + ui.px(4)
            widest = max(prose_size(ui, f"`{row[0]}`", column.width // 3)[0] for row in rows)
            for row in rows:
                column.y = _draw_row(ui, column.copy(), widest, row) + ui.px(4)
            column.y += ui.px(14)
        return max(column.y for column in columns)


def _draw_row(ui: Ui, box: Rect, first_width: int, row: HelpRow) -> int:
    thing, meaning, example = row
    end = draw_prose(ui, f"`{thing}`", ui.cut(box, "left", first_width / ui.scale + 1, 14))
    box.y = draw_prose(ui, meaning, box, ui.theme.muted)
    if example:
        box = ui.inset(box, 6, 0).move(0, ui.px(2))
        ground = ui.inset(Rect(box.topleft, prose_size(ui, f"`{example}`", box.width, 13)), -6, -1)
        ui.box(ground, mixed(ui.theme.panel, ui.theme.backdrop, 0.6), 5)
        box.y = draw_prose(ui, f"`{example}`", box, size=13) + ui.px(3)
    return max(end, box.y)
