"""The words to click on."""

from collections.abc import Sequence
from functools import lru_cache, partial

from pygame import Rect

from haski.drawing.fonts import Font
from haski.drawing.themes import mixed
from haski.window.kit.flowing import flowed
from haski.window.kit.kept import KeptPicture, looks_of
from haski.window.kit.prose import word_colour
from haski.window.kit.ui import Label, Spot, Ui
from haski.window.kit.widgets import HAND, Scroller, button_width, buttons
from haski.workspace.actions import Action
from haski.workspace.editing.palette import Palette, PaletteView

_WORD, _GAP, _TABS, _MARGIN = 25, 4, 26, 8  # the heights of a word and of the tabs, and the room around them


class PalettePanel:
    def __init__(self) -> None:
        self._scroller, self._kept = Scroller(), KeptPicture()

    def draw(self, ui: Ui, room: Rect, view: PaletteView, palette: Palette, gap: int) -> None:
        """Take what its fullest page needs off the bottom of the room, so that no word moves when the page turns."""
        width = room.width - ui.px(_MARGIN + 12)
        font, sizes = ui.font(13, "code"), (ui.px(_WORD), width, ui.px(_GAP))
        places = {
            page: _places(tuple(word.label for word in words), font, *sizes) for page, words in view.pages.items()
        }
        needed = max((boxes[-1].bottom for boxes in places.values()), default=0) + ui.px(_TABS + _GAP + 2 * _MARGIN)
        box = ui.cut(room, "bottom", min(needed, room.height // 3) / ui.scale, gap)
        looks = looks_of([*view.tabs, *view.tools, *view.pages.get(view.page, ())])
        draw = partial(self._draw_anew, ui, view, places.get(view.page, ()))
        self._kept.draw(ui, box, (palette, looks, self._scroller.offset), draw)

    def _draw_anew(self, ui: Ui, view: PaletteView, places: Sequence[Rect], box: Rect) -> None:
        ui.card(box)
        box = ui.inset(box, _MARGIN, _MARGIN - 1)
        _draw_tabs(ui, ui.cut(box, "top", _TABS, _GAP), view)
        box.width += ui.px(_MARGIN)
        if view.pages:
            self._scroller.draw(ui, box, partial(_draw_words, ui, view.pages[view.page], places))


@lru_cache(maxsize=16)
def _places(words: tuple[Label, ...], font: Font, height: int, room: int, gap: int) -> list[Rect]:
    return flowed((max(height + gap, font.width(str(word)) + 3 * gap) for word in words), height, room, gap)


def _draw_tabs(ui: Ui, box: Rect, view: PaletteView) -> None:
    theme, font = ui.theme, ui.font(12, "bold")
    widths = [font.width(str(tab.label)) + ui.px(12) for tab in view.tabs]
    labelled = sum(widths) + sum(button_width(ui, tool) + ui.px(6) for tool in view.tools) <= box.width
    buttons(ui, box, view.tools, "quiet" if labelled else "icon", "right")
    share = min(1, box.width / max(1, sum(widths)))
    for tab, width in zip(view.tabs, widths, strict=True):
        place = ui.cut(box, "left", width * share / ui.scale)
        if tab.on or ui.hovers(place):
            ui.box(place, theme.raised, 6)
        ui.text(tab.label, place, theme.text if tab.on else theme.muted, font, 0.5)
        ui.add(Spot(place, tab.label, click=tab.run, cursor=HAND))


def _draw_words(ui: Ui, words: Sequence[Action], places: Sequence[Rect], box: Rect) -> int:
    theme, font = ui.theme, ui.font(13, "code")
    for word, relative in zip(words, places, strict=True):
        place, ink = relative.move(box.topleft), word_colour(theme, str(word.label), theme.text)
        ink = ink if word.enabled else mixed(theme.panel, theme.muted, 0.55)
        ui.box(place, mixed(theme.panel, ink, 0.24 if word.enabled and ui.hovers(place) else 0.1), 6)
        ui.text(word.label, place, ink, font, 0.5)
        ui.add(
            Spot(place, word.label, word.tip, word.run, cursor=HAND)
            if word.enabled
            else Spot(place, word.label, word.tip)
        )
    return box.y + places[-1].bottom
