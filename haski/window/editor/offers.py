"""The list of names that could complete a word."""

from functools import partial

from pygame import Rect

from haski.drawing.themes import mixed
from haski.window.editor.state import MEANINGS, Editor
from haski.window.kit.prose import draw_prose, word_colour
from haski.window.kit.ui import Spot, Ui
from haski.window.kit.widgets import HAND

_ROW, _COLUMN, _MOST_ROWS, _MOST = 24, 150, 10, 40


def draw_offers(ui: Ui, caret: Rect, editor: Editor) -> None:
    theme, whole = ui.theme, ui.inset(ui.surface.get_rect(), 4)
    first = editor.offered // _MOST * _MOST
    offers = editor.offers[first : first + _MOST]
    columns, rows = (len(offers) - 1) // _MOST_ROWS + 1, min(len(offers), _MOST_ROWS)
    box = Rect(
        caret.x - ui.px(30), caret.bottom + ui.px(2), ui.px(max(280, columns * _COLUMN + 12)), ui.px(rows * _ROW + 54)
    )
    if box.bottom > whole.bottom:
        box.bottom = caret.top
    box.clamp_ip(whole)
    ui.box(box, theme.raised, 9)
    ui.box(box, theme.outline, 9, rim=1)
    ui.add(Spot(box))
    box = ui.inset(box, 6)
    footer, width = ui.inset(ui.cut(box, "bottom", 38), 6, 0), box.width // columns
    described = editor.offers[editor.offered]
    for number, word in enumerate(offers):
        column, row = divmod(number, _MOST_ROWS)
        place = Rect(box.x + column * width, box.y + row * ui.px(_ROW), width, ui.px(_ROW))
        if first + number == editor.offered or ui.hovers(place):
            ui.box(place, mixed(theme.raised, theme.accent, 0.22), 5)
        described = word if ui.hovers(place) else described
        ui.text(word, ui.inset(place, 6, 0), word_colour(theme, word, theme.text), ui.font(14, "code"))
        ui.add(Spot(place, word, click=partial(editor.accept, word), cursor=HAND))
    draw_prose(ui, MEANINGS.get(described, "Tab or Enter puts it in."), footer, theme.muted, 12)
