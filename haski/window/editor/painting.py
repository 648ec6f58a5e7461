"""The rows of a text that are in view, with their colours and marks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect

from haski.diagnostics import Span
from haski.drawing.fonts import Font
from haski.drawing.shapes import blit_centred, disc, fill
from haski.drawing.themes import Colour, Theme, mixed
from haski.window.editor.code import Kinds
from haski.window.editor.layout import Row, cells
from haski.window.editor.state import Editor
from haski.window.kit.prose import word_colour
from haski.window.kit.ui import Pixel, Spot, Ui
from haski.window.kit.widgets import draw_icon
from haski.window.message_panel import tone_colour
from haski.window.notes import Note


class Marks(NamedTuple):
    """Spans of other sources than the one shown are ignored."""

    notes: Sequence[Note] = ()
    running: Span | None = None  # the command that is about to run
    waiting: Sequence[Span] = ()  # the calls that it is inside


class Grid(NamedTuple):
    """Where the cells of a text lie."""

    left: int
    top: int
    font: Font

    @property
    def cell(self) -> int:
        return self.font.width("m")

    @property
    def leading(self) -> int:
        return round(self.font.size * 1.5)

    def place_at(self, editor: Editor, pixel: Pixel) -> int:
        return editor.layout.place_at((pixel[1] - self.top) // self.leading, (pixel[0] - self.left) / self.cell)

    def caret(self, editor: Editor) -> Rect:
        layout, cursor = editor.layout, editor.buffer.cursor
        row = layout.row_at(cursor)
        x = self.left + layout.column(layout.row(row), cursor) * self.cell
        return Rect(x, self.top + row * self.leading, max(2, self.cell // 5), self.leading)


@dataclass
class Painter:
    ui: Ui
    box: Rect  # in view, the gutter included
    grid: Grid
    editor: Editor

    def __post_init__(self) -> None:
        grid, layout = self.grid, self.editor.layout
        first, last = ((y - grid.top) // grid.leading for y in (self.box.top, self.box.bottom))
        numbers = range(max(0, first), min(len(layout), last + 1))
        self._rows = [(grid.top + number * grid.leading, layout.row(number)) for number in numbers]

    def paint(self, marks: Marks, focused: bool) -> None:
        ui, theme, buffer = self.ui, self.ui.theme, self.editor.buffer
        notes = [(note, note.span) for note in marks.notes if note.span and note.span.source is buffer.source]
        running = marks.running if marks.running and marks.running.source is buffer.source else None
        for note, span in notes:
            for box in self._boxes(span.start, span.end) if note.tone == "endless" else ():
                ui.box(box, mixed(theme.panel, theme.warning, 0.14), 4)
        if running:
            for box in self._boxes(running.start, running.end):
                ui.box(ui.inset(box, -2, 0), mixed(theme.panel, theme.accent, 0.24), 5)
                ui.box(ui.inset(box, -2, 0), theme.accent, 5, rim=2)
        for span in {span for span in marks.waiting if span.source is buffer.source}:
            for box in self._boxes(span.start, span.end):
                ui.box(ui.inset(box, -2, 0), mixed(theme.panel, theme.accent, 0.6), 5, rim=1)
        for box in self._boxes(*buffer.selection) if buffer.selected else ():
            fill(ui.surface, mixed(theme.panel, theme.sensor, 0.3 if focused else 0.15), box)
        for place in self.editor.code.brackets_at(buffer.cursor) if focused else ():
            for box in self._boxes(place, place + 1):
                ui.box(box, theme.outline, 3)
        for y, row in self._rows:
            self._paint_words(y, row)
            if not row.indent:
                self._paint_gutter(y, row.line, row.line == (running and running.line))
        for note, span in reversed(notes):
            for box in self._boxes(span.start, span.end):
                self._underline(box, tone_colour(theme, note.tone), wavy=note.tone == "error")
        if focused:
            fill(ui.surface, theme.text, self.grid.caret(self.editor).inflate(0, -self.grid.leading // 6))

    def add_tips(self, notes: Sequence[Note], spot: Spot) -> None:
        """Lay copies of the text's spot over what the notes mark, with their messages as tooltips."""
        for note in reversed(notes):
            if note.span and note.span.source is self.editor.buffer.source:
                for box in self._boxes(note.span.start, note.span.end):
                    self.ui.add(spot._replace(box=box, name="", tip=note.message))

    def _boxes(self, start: int, end: int) -> Iterator[Rect]:
        """One for each row of a stretch of text. An empty stretch or line still gets a cell."""
        layout, grid = self.editor.layout, self.grid
        for y, row in self._rows:
            touches = row.start < max(end, start + 1) and start <= row.end
            if touches and not (start == row.end and layout.row(layout.row_at(start)) != row):
                left, right = layout.column(row, start), layout.column(row, end)
                yield Rect(grid.left + left * grid.cell, y, max(1, right - left) * grid.cell, grid.leading)

    def _paint_words(self, y: int, row: Row) -> None:
        grid, text = self.grid, self.editor.buffer.text[row.start : row.end]
        picture = _row_picture(text, self.editor.code.kinds_between(row.start, row.end), grid.font, self.ui.theme)
        self.ui.surface.blit(picture, (grid.left + row.indent * grid.cell, y + (grid.leading - picture.height) // 2))

    def _paint_gutter(self, y: int, line: int, running: bool) -> None:
        ui, grid, buffer = self.ui, self.grid, self.editor.buffer
        gutter = Rect(self.box.x, y, grid.left - self.box.x - grid.cell * 2, grid.leading)
        dot = gutter.x + grid.leading // 2, gutter.centery
        if line in buffer.breakpoints:
            blit_centred(ui.surface, disc(grid.leading // 2 + 1, ui.theme.error), dot)
        elif ui.hovers(gutter) and self.editor.is_program:
            blit_centred(ui.surface, disc(grid.leading // 2 + 1, ui.theme.error, ui.px(1.5)), dot)
        current = running or line == buffer.line_at(buffer.cursor)
        ui.text(str(line), gutter, ui.theme.text if current else ui.theme.comment, grid.font, 1)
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
def _row_picture(text: str, kinds: Kinds, font: Font, theme: Theme) -> pygame.Surface:
    by_kind = {"comment": theme.comment, "capitalised": theme.form, "name": theme.text, "defined": theme.number}
    cell = font.width("m")
    picture = pygame.Surface(((cells(text) + 1) * cell, font.height), pygame.SRCALPHA)
    for kind, start, end in kinds:
        word, x = text[start:end], cells(text[:start]) * cell
        colour = by_kind.get(kind, theme.muted)
        colour = colour if kind == "comment" else word_colour(theme, word, colour)
        for piece in [word] if word.isascii() and word.isprintable() else word:
            picture.blit(font.render(piece, colour), (x - cell * (not cells(piece)), 0))
            x += cells(piece) * cell
    return picture
