"""The rows of a text that are in view, with their colours and marks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect

from haski.drawing.fonts import Font
from haski.drawing.shapes import blit_centred, disc, fill, rounded_box
from haski.drawing.themes import Colour, Theme, mixed
from haski.messages import Span, Text
from haski.window.editor.layout import Layout, TextRow, cells
from haski.window.kit.ui import Pixel, Spot, Ui
from haski.window.kit.widgets import draw_icon
from haski.window.message_panel import tone_colour
from haski.workspace.debugger.snapshot import Answer
from haski.workspace.editing.editor import EditorView
from haski.workspace.editing.tokens import Coloured
from haski.workspace.notes import Note
from haski.workspace.workbench import Marks

RowColours = tuple[Coloured, ...]  # with places that count from the start of the row

MISSED = Text("This command has missed in this run.")


class TextGrid(NamedTuple):
    """Where the cells of a text lie."""

    left: int
    top: int
    font: Font
    layout: Layout

    @property
    def cell(self) -> int:
        return self.font.width("m")

    @property
    def leading(self) -> int:
        return leading_of(self.font)

    def place_at(self, pixel: Pixel) -> int:
        return self.layout.place_at((pixel[1] - self.top) // self.leading, (pixel[0] - self.left) / self.cell)

    def caret(self, place: int) -> Rect:
        row = self.layout.row_at(place)
        x = self.left + self.layout.column(self.layout.row(row), place) * self.cell
        return Rect(x, self.top + row * self.leading, max(2, self.cell // 5), self.leading)


def leading_of(font: Font) -> int:
    return round(font.size * 1.5)


@dataclass
class Painter:
    """Spans of other sources than the one shown are passed over."""

    ui: Ui
    box: Rect  # in view, the gutter included
    grid: TextGrid
    view: EditorView

    def __post_init__(self) -> None:
        grid, layout = self.grid, self.grid.layout
        first, last = ((y - grid.top) // grid.leading for y in (self.box.top, self.box.bottom))
        numbers = range(max(0, first), min(len(layout), last + 1))
        self._rows = [(grid.top + number * grid.leading, layout.row(number)) for number in numbers]

    def paint_ground(self, marks: Marks, notes: Sequence[Note], focused: bool) -> None:
        """All that lies behind the words."""
        ui, theme, view = self.ui, self.ui.theme, self.view
        for stretch, colour in zip(() if marks.answers else view.covered, (theme.form, theme.number), strict=False):
            self._shade(self._boxes(*stretch, indents=False), colour, 0.13)
        self._shade(self._boxes_of(*(note.span for note in notes if note.tone == "endless")), theme.warning, 0.14)
        self._shade(self._boxes_of(marks.pointed), theme.warning, 0.24, rim=2)
        for answer in marks.answers[-1:]:
            self._shade(self._boxes_of(answer.branch), self._colour_of(answer), 0.13)
        for answer in marks.answers:
            self._shade(self._boxes_of(answer.condition), self._colour_of(answer), 0.2, rim=1)
        self._shade(self._boxes_of(marks.next), theme.accent, 0.24, rim=2)
        for box in self._boxes_of(*set(marks.waiting)):
            ui.box(ui.inset(box, -2, 0), mixed(theme.panel, theme.accent, 0.6), 5, rim=1)
        for box in (
            self._boxes(min(view.anchor, view.cursor), max(view.anchor, view.cursor))
            if view.anchor != view.cursor
            else ()
        ):
            fill(ui.surface, mixed(theme.panel, theme.sensor, 0.3 if focused else 0.15), box)
        for place in view.brackets if focused else ():
            for box in self._boxes(place, place + 1):
                ui.box(box, theme.outline, 3)

    def paint_words(
        self, colours: Callable[[TextRow], RowColours], next_up: Span | None, takes_breakpoints: bool
    ) -> None:
        grid, source = self.grid, self.grid.layout.source
        running = next_up.line if next_up and next_up.source is source else None
        current = source.span(self.view.cursor, self.view.cursor).line
        for y, row in self._rows:
            picture = _row_picture(source.text[row.start : row.end], colours(row), grid.font, self.ui.theme)
            self.ui.surface.blit(
                picture, (grid.left + row.indent * grid.cell, y + (grid.leading - picture.height) // 2)
            )
            if not row.indent:
                self._paint_gutter(y, row.line, row.line == current, row.line == running, takes_breakpoints)

    def paint_marks(self, marks: Marks, notes: Sequence[Note], focused: bool) -> None:
        """All that lies over the words."""
        ui, theme = self.ui, self.ui.theme
        for note in reversed(notes):
            for box in self._boxes_of(note.span):
                self._underline(box, tone_colour(theme, note.tone), wavy=note.tone == "error")
        for box in self._boxes_of(*marks.missed):
            corner = box.right + ui.px(2), box.y + ui.px(5)
            blit_centred(ui.surface, disc(ui.px(11), theme.error), corner)
            draw_icon(ui, "cross", corner, theme.on_accent, 9)
        self._paint_answers(marks.answers)
        if focused:
            fill(ui.surface, theme.text, self.grid.caret(self.view.cursor).inflate(0, -self.grid.leading // 6))

    def add_tips(self, marks: Marks, notes: Sequence[Note], spot: Spot) -> None:
        """Lay copies of the text's spot over what is marked, with tooltips that say why."""
        tips = [(span, MISSED) for span in marks.missed] + [
            (note.span, note.text) for note in reversed(notes) if note.span
        ]
        for span, tip in tips:
            for box in self._boxes_of(span):
                self.ui.add(spot._replace(box=box, name="", tip=tip))

    def _boxes_of(self, *spans: Span | None) -> Iterator[Rect]:
        for span in spans:
            if span and span.source is self.grid.layout.source:
                yield from self._boxes(span.start, span.end, indents=False)

    def _boxes(self, start: int, end: int, indents: bool = True) -> Iterator[Rect]:
        """One for each row of a stretch of text. An empty stretch or line still gets a cell."""
        layout, grid, rows = self.grid.layout, self.grid, self._rows
        for y, row in rows if rows and start <= rows[-1][1].end and rows[0][1].start <= end else ():
            touches = row.start < max(end, start + 1) and start <= row.end
            if touches and not (start == row.end and layout.row(layout.row_at(start)) != row):
                first_word = row.end - len(layout.source.text[row.start : row.end].lstrip())
                left = layout.column(row, start if indents or start >= row.start else first_word)
                width = max(1, layout.column(row, end) - left)
                yield Rect(grid.left + left * grid.cell, y, width * grid.cell, grid.leading)

    def _shade(self, boxes: Iterable[Rect], colour: Colour, share: float, rim: float = 0) -> None:
        ui = self.ui
        for box in boxes:
            ui.box(ui.inset(box, -2, 0), mixed(ui.theme.panel, colour, share), 5)
            if rim:
                ui.box(ui.inset(box, -2, 0), colour, 5, rim=rim)

    def _colour_of(self, answer: Answer) -> Colour:
        return self.ui.theme.good if answer.holds else self.ui.theme.muted  # as a sensor's lamp: false is no fault

    def _paint_answers(self, answers: Sequence[Answer]) -> None:
        """Each is a label after its row's text or, where there is no room, above its condition."""
        ui, grid, font = self.ui, self.grid, Font("bold", round(self.grid.font.size * 0.85))
        ends = {y: grid.left + grid.layout.column(row, row.end) * grid.cell for y, row in self._rows}
        for answer in sorted(answers, key=lambda answer: answer.condition.start):
            for box in list(self._boxes_of(answer.condition))[-1:]:
                label = Rect(ends[box.y] + ui.px(8), 0, font.width(str(answer.label)) + ui.px(12), font.height)
                label.centery = box.centery
                if label.right > self.box.right - ui.px(10):
                    label.bottomright = box.right, max(box.top + ui.px(3), self.box.top + label.height)
                else:
                    ends[box.y] = label.right
                ui.box(label, self._colour_of(answer), 6)
                ui.text(answer.label, label, ui.theme.on_accent, font, 0.5)

    def _paint_gutter(self, y: int, line: int, current: bool, running: bool, takes_breakpoints: bool) -> None:
        ui, grid = self.ui, self.grid
        gutter = Rect(self.box.x, y, grid.left - self.box.x - grid.cell * 2, grid.leading)
        dot = gutter.x + grid.leading // 2, gutter.centery
        if line in self.view.breakpoints:
            blit_centred(ui.surface, disc(grid.leading // 2 + 1, ui.theme.error), dot)
        elif takes_breakpoints and ui.hovers(gutter):
            blit_centred(ui.surface, disc(grid.leading // 2 + 1, ui.theme.error, ui.px(1.5)), dot)
        ui.text(str(line), gutter, ui.theme.text if current or running else ui.theme.comment, grid.font, 1)
        if running:
            size = grid.font.size * 0.7 / ui.scale
            draw_icon(ui, "play", (gutter.right + grid.cell * 0.9, gutter.centery), ui.theme.accent, size)

    def _underline(self, box: Rect, colour: Colour, wavy: bool) -> None:
        step, y = self.ui.px(3), box.bottom - self.ui.px(2)
        if wavy:
            points = [(x, y - number % 2 * step * 2 // 3) for number, x in enumerate(range(box.x, box.right + 1, step))]
            pygame.draw.lines(self.ui.surface, colour, False, points, self.ui.px(2))
        else:
            for x in range(box.x, box.right - step, 2 * step):
                fill(self.ui.surface, colour, (x, y, step, self.ui.px(2)))


@lru_cache(maxsize=256)
def _row_picture(text: str, colours: RowColours, font: Font, theme: Theme) -> pygame.Surface:
    others = {"name": theme.text, "defined": theme.number, "sign": theme.muted, "stray": theme.muted}
    cell = font.width("m")
    picture = pygame.Surface(((cells(text) + 1) * cell, font.height), pygame.SRCALPHA)
    for role, start, end in colours:
        word, x = text[start:end], cells(text[:start]) * cell
        if role == "gap":
            rounded_box(
                picture, theme.muted, Rect(x, 1, len(word) * cell, font.height - 2), cell // 2, max(1, cell // 6)
            )
            continue
        colour = others.get(role) or getattr(theme, role)
        for piece in [word] if word.isascii() and word.isprintable() else word:
            picture.blit(font.render(piece, colour), (x - cell * (not cells(piece)), 0))
            x += cells(piece) * cell
    return picture
