"""One document's text in a box: scrolling, and what the mouse and the keys do to it."""

from functools import partial

import pygame
from pygame import Rect

from haski.diagnostics import Span
from haski.window.editor.offers import draw_offers
from haski.window.editor.painting import Grid, Marks, Painter
from haski.window.editor.state import Editor
from haski.window.kit import field
from haski.window.kit.dialogs import Menu
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Drag, Pointer, Spot, Ui
from haski.window.kit.widgets import HAND, Scroller
from haski.workspace.actions import Action
from haski.workspace.documents import Document
from haski.workspace.settings import CODE_SIZES


class EditorPanel:
    def __init__(self, shell: Shell, document: Document) -> None:
        self._shell, self.editor, self.scroller = shell, Editor(document), Scroller()
        self.grid: Grid | None = None  # as last drawn
        self.wanted: Span | None = None  # to scroll to in the next frame
        self._cursor_seen: object = None

    def actions(self) -> list[Action]:
        editor, buffer, program = self.editor, self.editor.buffer, self.editor.is_program
        return [
            Action("Words", editor.offer_all, ("Ctrl+Space",), "words", "List the words to write", program),
            Action("Cut", partial(field.cut, buffer), ("Ctrl+X",), enabled=bool(buffer.selected)),
            Action("Copy", partial(field.copy, buffer), ("Ctrl+C",), enabled=bool(buffer.selected)),
            Action("Paste", partial(field.paste, buffer), ("Ctrl+V",)),
            Action("Select all", buffer.select_all, ("Ctrl+A",)),
            Action("Comment out, or back in", editor.switch_comments, ("Ctrl+K", "Ctrl+/")),
            Action("Breakpoint on this line", editor.switch_breakpoint, ("F9", "Ctrl+B"), enabled=program),
            Action("Larger text", partial(self._resize, 1), ("Ctrl++", "Ctrl+=", "Ctrl+Shift+=")),
            Action("Smaller text", partial(self._resize, -1), ("Ctrl+-",)),
        ]

    def open_menu(self, at: tuple[int, int]) -> None:
        self._shell.open(Menu(at, self.actions()))

    def draw(self, ui: Ui, box: Rect, marks: Marks, focused: bool) -> None:
        editor, buffer = self.editor, self.editor.buffer
        grid = Grid(0, 0, ui.font(self._shell.settings.code_size, "code"))
        gutter = grid.leading * 3 // 4 + grid.cell * (2 + max(2, len(str(len(buffer.source.lines)))))
        editor.columns = max(8, (box.width - gutter - ui.px(14)) // grid.cell)
        editor.page = max(1, box.height // grid.leading - 1)
        self.scroller.height = (len(editor.layout) + 1) * grid.leading
        if self._cursor_seen != (buffer.cursor, buffer.source):
            self._reveal(buffer.cursor, 0, grid, box)
        if self.wanted and self.wanted.source is buffer.source:
            self._reveal(self.wanted.start, grid.leading, grid, box)
        self._cursor_seen, self.wanted = (buffer.cursor, buffer.source), None

        def content(inside: Rect) -> int:
            self.grid = placed = grid._replace(left=box.x + gutter, top=inside.y)
            painter = Painter(ui, box, placed, editor)
            painter.paint(marks, focused)
            text = Spot(box, "Text", press=self._press, wheel=self._wheel, cursor=pygame.SYSTEM_CURSOR_IBEAM)
            ui.add(text)
            painter.add_tips(marks.notes, text)
            if editor.is_program:
                tip = "Click for a breakpoint: the run stops before this line  `F9`"
                ui.add(
                    Spot(box.move_to(width=gutter - grid.cell), "Gutter", tip, press=self._press_gutter, cursor=HAND)
                )
            if focused:
                pygame.key.set_text_input_rect([round(n / self._shell.display.density) for n in placed.caret(editor)])
            if editor.offers and focused:
                ui.overlays.append(partial(draw_offers, ui, placed.caret(editor).clamp(box), editor))
            return inside.y + self.scroller.height

        self.scroller.draw(ui, box, content)

    def _reveal(self, place: int, margin: int, grid: Grid, box: Rect) -> None:
        top = self.editor.layout.row_at(place) * grid.leading
        self.scroller.reveal(top - margin, top + grid.leading + margin, box.height)

    def _place_at(self, pointer: Pointer) -> int:
        return self.grid.place_at(self.editor, pointer.at) if self.grid else 0

    def _press(self, pointer: Pointer) -> Drag | None:
        buffer, place = self.editor.buffer, self._place_at(pointer)
        self.editor.offers = []
        if pointer.button == pygame.BUTTON_RIGHT:
            if not buffer.selection[0] <= place <= buffer.selection[1]:
                buffer.move(place)
            self.open_menu(pointer.at)
        elif pointer.clicks == 2:
            self.editor.select_word(place)
        elif pointer.clicks > 2:
            buffer.select(buffer.line_start(place), buffer.line_end(place) + 1)
        else:
            buffer.move(place, select=pointer.shift)
            return lambda moved: None if moved.released else buffer.move(self._place_at(moved), select=True)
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
