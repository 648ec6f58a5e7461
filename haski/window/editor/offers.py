"""The list of words that could finish the one at the cursor."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from haski.drawing.themes import mixed
from haski.window.kit.prose import draw_prose, prose_size, word_colour
from haski.window.kit.ui import Spot, Ui
from haski.window.kit.widgets import HAND
from haski.workspace.editing.editor import Offers

_ROW, _COLUMN, _MOST_ROWS, _MOST = 24, 150, 10, 40


def draw_offers(ui: Ui, caret: Rect, offers: Offers, accept: Callable[[str], object]) -> None:
    theme, whole = ui.theme, ui.inset(ui.surface.get_rect(), 4)
    first = (offers.chosen or 0) // _MOST * _MOST
    words = offers.words[first : first + _MOST]
    columns, rows = (len(words) - 1) // _MOST_ROWS + 1, min(len(words), _MOST_ROWS)
    width = ui.px(max(280, columns * _COLUMN + 12))
    footers = (offers.tip, *offers.meanings.values())
    footer_height = max(prose_size(ui, text, width - ui.px(24), 12)[1] for text in footers) + ui.px(4)
    box = Rect(caret.x - ui.px(30), caret.bottom + ui.px(2), width, ui.px(rows * _ROW + 16) + footer_height)
    if box.bottom > whole.bottom:
        box.bottom = caret.top
    box.clamp_ip(whole)
    ui.box(box, theme.raised, 9)
    ui.box(box, theme.outline, 9, rim=1)
    ui.add(Spot(box))
    box = ui.inset(box, 6)
    footer, width = ui.inset(ui.cut(box, "bottom", footer_height / ui.scale), 6, 0), box.width // columns
    described = "" if offers.chosen is None else offers.words[offers.chosen]
    for number, word in enumerate(words):
        column, row = divmod(number, _MOST_ROWS)
        place = Rect(box.x + column * width, box.y + row * ui.px(_ROW), width, ui.px(_ROW))
        if first + number == offers.chosen or ui.hovers(place):
            ui.box(place, mixed(theme.raised, theme.accent, 0.22), 5)
        described = word if ui.hovers(place) else described
        ui.text(word, ui.inset(place, 6, 0), word_colour(theme, word, theme.text), ui.font(14, "code"))
        ui.add(Spot(place, word, click=partial(accept, word), cursor=HAND))
    draw_prose(ui, offers.meanings.get(described, offers.tip), footer, theme.muted, 12)
