"""All the tasks at a glance, each with a picture, and a tick once it is solved."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from textwrap import wrap
from typing import NamedTuple

from pygame import Rect

from haski.drawing import sprites
from haski.drawing.shapes import blit_centred
from haski.drawing.themes import mixed, robot_colour
from haski.messages import Text
from haski.window.course.pieces import draw_badge, draw_progress_bar, draw_small_scene
from haski.window.kit.kept import KeptPicture
from haski.window.kit.screen import Screen
from haski.window.kit.ui import Spot, Ui
from haski.window.kit.widgets import HAND, Scroller, button, button_width
from haski.workspace.actions import Action, Actions
from haski.workspace.course.overview import Card, ChapterView, Overview, OverviewView

CARD_WIDTH, CARD_HEIGHT, HEADING_HEIGHT, GAP = 184, 136, 30, 10


class _Row(NamedTuple):
    chapter: ChapterView | None  # that begins with it
    cards: range
    top: int

    @property
    def bottom(self) -> int:
        return self.top + HEADING_HEIGHT * bool(self.chapter) + CARD_HEIGHT


class OverviewScreen(Screen):
    def __init__(self, overview: Overview) -> None:
        self._overview, self._scroller, self._columns = overview, Scroller(), 1
        self._kept: defaultdict[int, KeptPicture] = defaultdict(KeptPicture)
        self._revealed: int | None = None

    def actions(self) -> Actions:
        moves = [
            (Text("Choose the task before"), partial(self._overview.choose_by, -1), "Left"),
            (Text("Choose the task after"), partial(self._overview.choose_by, 1), "Right"),
            (Text("Choose the task above"), partial(self._choose_in_row, -1), "Up"),
            (Text("Choose the task below"), partial(self._choose_in_row, 1), "Down"),
        ]
        choosing = [Action(label, move, (key,)) for label, move, key in moves]
        return {heading: [*group, *choosing] for heading, group in self._overview.actions().items()}

    def draw(self, ui: Ui, box: Rect) -> None:
        view = self._overview.view()
        _draw_welcome(ui, ui.cut(box, "top", 112, GAP), view)
        box.width += ui.px(6)  # the scroll bar may stand in the margin
        self._columns = max(1, (box.width + ui.px(GAP - 12)) // ui.px(CARD_WIDTH + GAP))
        rows = _rows(view, self._columns)
        if view.chosen != self._revealed:
            row, self._revealed = next(row for row in rows if view.chosen in row.cards), view.chosen
            self._scroller.reveal(ui.px(row.top), ui.px(row.bottom), box.height)
        self._scroller.draw(ui, box, partial(self._draw_cards, ui, view, rows))

    def _choose_in_row(self, by: int) -> None:
        view = self._overview.view()
        rows = [row.cards for row in _rows(view, self._columns)]
        here = next(number for number, cards in enumerate(rows) if view.chosen in cards)
        cards, column = rows[max(0, min(len(rows) - 1, here + by))], view.chosen - rows[here].start
        self._overview.choose_by(cards[min(column, len(cards) - 1)] - view.chosen)

    def _draw_cards(self, ui: Ui, view: OverviewView, rows: Sequence[_Row], box: Rect) -> int:
        across = (box.width + ui.px(GAP)) // self._columns
        place = Rect(box.x, box.y, across - ui.px(GAP), ui.px(CARD_HEIGHT))
        for row in rows:
            if row.chapter:
                _draw_heading(ui, Rect(box.x, box.y + ui.px(row.top), box.width, ui.px(HEADING_HEIGHT)), row.chapter)
            for column, number in enumerate(row.cards):
                place.bottomleft = box.x + column * across, box.y + ui.px(row.bottom)
                if place.colliderect(ui.surface.get_clip()):
                    card, chosen = view.cards[number], number == view.chosen
                    shows = card.standing, card.changed, bool(card.picture), chosen, ui.surface.get_clip()
                    self._kept[number].draw(ui, place, shows, partial(_draw_card, ui, number + 1, card, chosen))
        return place.bottom


def _rows(view: OverviewView, columns: int) -> list[_Row]:
    """Each chapter begins a row."""
    rows: list[_Row] = []
    chapters: Sequence[ChapterView | None] = view.chapters
    for chapter in chapters or [None]:
        cards = range(chapter.first, chapter.first + chapter.size) if chapter else range(len(view.cards))
        for first in range(0, len(cards), columns):
            heading, top = None if first else chapter, rows[-1].bottom + GAP if rows else 0
            rows.append(_Row(heading, cards[first : first + columns], top))
    return rows


def _draw_heading(ui: Ui, box: Rect, chapter: ChapterView) -> None:
    box = ui.inset(box, 4, 0)
    said, font = str(chapter.said), ui.font(16, "bold")
    room = box.width - ui.font(13).width(said) - ui.px(16)
    ui.text(chapter.title, ui.cut(box, "left", min(font.width(chapter.title) + 2, room) / ui.scale, 12), font=font)
    ui.text(chapter.said, box, ui.theme.good if chapter.solved == chapter.size else ui.theme.muted, ui.font(13))


def _draw_welcome(ui: Ui, box: Rect, view: OverviewView) -> None:
    ui.card(box)
    box = ui.inset(box, 22, 14)
    blit_centred(ui.surface, sprites.robot(ui.px(72), robot_colour(0), 90), ui.cut(box, "left", 72, 18).center)
    place = ui.cut(box, "right", max(180, button_width(ui, view.go) / ui.scale), 28)
    button(ui, ui.inset(place, 0, 14), view.go, "strong")
    ui.text(view.headline, ui.cut(box, "top", 30), font=ui.font(23, "bold"))
    ui.text(view.line, ui.cut(box, "top", 24, 2), ui.theme.muted, ui.font(15))
    count = ui.text(
        Text("{solved} of {all} solved", solved=view.solved, all=len(view.cards)), box, font=ui.font(14, "bold")
    )
    ui.cut(box, "left", max(112, count.width / ui.scale), 6)
    draw_progress_bar(ui, box, view.solved, len(view.cards))


def _draw_card(ui: Ui, number: int, card: Card, chosen: bool, box: Rect) -> None:
    theme = ui.theme
    ground = mixed(theme.panel, theme.good, 0.13) if card.standing == "solved" else theme.panel
    ui.box(box, mixed(ground, theme.accent, 0.14) if ui.hovers(box) else ground, 12)
    if chosen:
        ui.box(box, theme.accent, 12, rim=2)
    ui.add(Spot(box, card.title, f"{card.title}\n{card.said}", card.open.run, cursor=HAND))
    box = ui.inset(box, 10, 8)
    label = ui.cut(box, "bottom", 24, 4)
    marks = {"solved": ("check", theme.good), "begun": ("pencil", theme.muted), "broken": ("warning", theme.warning)}
    if card.standing in marks:
        draw_badge(ui, ui.cut(label, "right", 22, 2).center, *marks[card.standing])
    if card.changed:
        draw_badge(ui, ui.cut(label, "right", 22, 2).center, *marks["begun"])
    font = ui.font(14, "bold")
    ui.text(str(number), ui.cut(label, "left", font.width(str(number)) / ui.scale + 1, 6), theme.accent, font)
    _draw_title(ui, label, card.title)
    if isinstance(card.picture, Text):
        ui.text(card.picture, box, theme.muted, ui.font(13), 0.5)
    elif card.picture:
        draw_small_scene(ui, box, card.picture)


def _draw_title(ui: Ui, box: Rect, title: str) -> None:
    """On one row or, smaller, on two."""
    if ui.font(14, "bold").width(title) <= box.width:
        ui.text(title, box, font=ui.font(14, "bold"))
        return
    font = ui.font(12, "bold")
    rows = wrap(title, max(4, len(title) * box.width // font.width(title) - 1), max_lines=2, placeholder="…")
    for number, row in enumerate(rows):
        ui.text(row, box.move(0, ui.px(14 * number - 7 * (len(rows) - 1))), font=font)
