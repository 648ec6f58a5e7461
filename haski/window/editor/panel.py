"""One document's text in a box: scrolling, and what the mouse and the cursor keys do to it."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from haski.messages import Span, Text
from haski.window.editor.layout import Layout, TextRow
from haski.window.editor.offers import draw_offers
from haski.window.editor.painting import Painter, RowColours, TextGrid, leading_of
from haski.window.kit import field
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Drag, Pixel, Pointer, Spot, Ui
from haski.window.kit.widgets import HAND, Scroller
from haski.workspace.actions import Action
from haski.workspace.editing.editor import Editor
from haski.workspace.editing.tokens import Coloured, word_at
from haski.workspace.settings import CODE_SIZES
from haski.workspace.workbench import WorkbenchView


class EditorPanel:
    def __init__(self, shell: Shell, editor: Editor, open_menu: Callable[[Pixel], object]) -> None:
        self._shell, self.editor, self._open_menu, self.scroller = shell, editor, open_menu, Scroller()
        self.columns, self._page = 80, 20  # the cells and rows in view, as last drawn
        self.grid: TextGrid | None = None  # as last drawn
        self.wanted: Span | None = None  # to scroll to in the next frame
        self._cursor_seen: object = None
        self._layout: Layout | None = None
        self._colours: dict[TextRow, RowColours] = {}  # of the rows of that layout that have been in view
        self._column = (-1, 0)  # a place reached by going up or down, and the column to keep to from there

    @property
    def layout(self) -> Layout:
        source = self.editor.buffer.source
        if not self._layout or (self._layout.source, self._layout.columns) != (source, self.columns):
            self._layout, self._colours = Layout(source, self.columns), {}
        return self._layout

    def actions(self) -> list[Action]:
        """Those that need the window: the clipboard and the text's size."""
        buffer = self.editor.buffer
        return [
            Action(Text("Cut"), partial(field.cut, buffer), ("Ctrl+X",), enabled=bool(buffer.selected)),
            Action(Text("Copy"), partial(field.copy, buffer), ("Ctrl+C",), enabled=bool(buffer.selected)),
            Action(Text("Paste"), partial(field.paste, buffer), ("Ctrl+V",)),
            Action(Text("Select all"), buffer.select_all, ("Ctrl+A",)),
            Action(Text("Larger text"), partial(self._resize, 1), ("Ctrl++", "Ctrl+=", "Ctrl+Shift+=")),
            Action(Text("Smaller text"), partial(self._resize, -1), ("Ctrl+-",)),
        ]

    def key(self, name: str) -> bool:
        """Returns whether the key belongs to typing."""
        plain = name.removeprefix("Shift+")
        if len(plain) == 1 or plain == "Space" or self.editor.key(name):
            return True  # a letter's text follows
        if rows := {"Up": -1, "Down": 1, "PageUp": -self._page, "PageDown": self._page}.get(plain):
            self._move_by_rows(rows, select=name != plain)
            return True
        return field.edit_by_key(self.editor.buffer, name)

    def draw(self, ui: Ui, box: Rect, view: WorkbenchView) -> None:
        editor, buffer, font = self.editor, self.editor.buffer, ui.prose_font(self._shell.settings.code_size, "code")
        cell, leading, focused = font.width("m"), leading_of(font), view.typing
        gutter = leading * 3 // 4 + cell * (2 + max(2, len(str(len(buffer.source.lines)))))
        self.columns, self._page = max(8, (box.width - gutter - ui.px(14)) // cell), max(1, box.height // leading - 1)
        self.scroller.height = (len(self.layout) + 1) * leading
        if self._cursor_seen != (buffer.cursor, buffer.source):
            self._reveal(buffer.cursor, 0, leading, box)
        if self.wanted and self.wanted.source is buffer.source:
            self._reveal(self.wanted.start, leading, leading, box)
        self._cursor_seen, self.wanted = (buffer.cursor, buffer.source), None

        def content(inside: Rect) -> int:
            self.grid = grid = TextGrid(box.x + gutter, inside.y, font, self.layout)
            painter, caret = Painter(ui, box, grid, view.editor), grid.caret(buffer.cursor)
            painter.paint_ground(view.marks, view.notes, focused)
            painter.paint_words(self._colours_of, view.marks.next, editor.is_program)
            painter.paint_marks(view.marks, view.notes, focused)
            text = Spot(box, Text("Text"), press=self._press, wheel=self._wheel, cursor=pygame.SYSTEM_CURSOR_IBEAM)
            ui.add(text)
            painter.add_tips(view.marks, view.notes, text)
            if editor.is_program:
                tip = Text("Click for a breakpoint: the run stops before this line  `F9`")
                ui.add(
                    Spot(box.move_to(width=gutter - cell), Text("Gutter"), tip, press=self._press_gutter, cursor=HAND)
                )
            if focused:
                pygame.key.set_text_input_rect([round(n / self._shell.display.density) for n in caret])
            if view.editor.offers and focused:
                ui.overlays.append(partial(draw_offers, ui, caret.clamp(box), view.editor.offers, editor.accept))
            return inside.y + self.scroller.height

        self.scroller.draw(ui, box, content)

    def _colours_of(self, row: TextRow) -> RowColours:
        if row not in self._colours:
            self._colours[row] = tuple(
                Coloured(role, max(start, row.start) - row.start, min(end, row.end) - row.start)
                for role, start, end in self.editor.colours(row.start, row.end)
            )
        return self._colours[row]

    def _reveal(self, place: int, margin: int, leading: int, box: Rect) -> None:
        top = self.layout.row_at(place) * leading
        self.scroller.reveal(top - margin, top + leading + margin, box.height)

    def _move_by_rows(self, rows: int, select: bool) -> None:
        layout, buffer = self.layout, self.editor.buffer
        row = layout.row_at(buffer.cursor)
        column = self._column[1] if self._column[0] == buffer.cursor else layout.column(layout.row(row), buffer.cursor)
        buffer.move(layout.place_at(row + rows, column), select)
        self._column = buffer.cursor, column

    def _place_at(self, pointer: Pointer) -> int:
        return self.grid.place_at(pointer.at) if self.grid else 0

    def _press(self, pointer: Pointer) -> Drag | None:
        buffer, place = self.editor.buffer, self._place_at(pointer)

        def drag(moved: Pointer) -> None:
            reached = self._place_at(moved)
            if not moved.released and (reached != place or buffer.cursor != pressed):
                buffer.select(anchor, reached)

        if pointer.button == pygame.BUTTON_RIGHT:
            if not buffer.selection[0] <= place <= buffer.selection[1]:
                buffer.move(place)
            self._open_menu(pointer.at)
        elif pointer.clicks == 2:
            buffer.select(*word_at(self.editor.document, place))
        elif pointer.clicks > 2:
            buffer.select(buffer.line_start(place), buffer.line_end(place) + 1)
        else:
            anchor = buffer.anchor if pointer.shift else place
            buffer.select(anchor, place) if pointer.shift else self.editor.click(place)
            pressed = buffer.cursor
            return drag
        return None

    def _press_gutter(self, pointer: Pointer) -> None:
        self.editor.switch_breakpoint(self.editor.buffer.line_at(self._place_at(pointer)))

    def _wheel(self, pointer: Pointer, turns: float) -> None:
        if pointer.ctrl:
            self._resize(round(turns))
        elif self.grid:
            self.scroller.scroll(-round(turns * 3 * self.grid.leading))

    def _resize(self, by: int) -> None:
        settings = self._shell.settings
        settings.code_size = max(CODE_SIZES[0], min(CODE_SIZES[-1], settings.code_size + by))
        settings.save()
