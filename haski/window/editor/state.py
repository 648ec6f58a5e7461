"""Typing code: indentation, comments and the completion of names."""

import re
from collections.abc import Callable

from haski.files import MAP
from haski.language.vocabulary import WORDS
from haski.window.editor.code import Code, MapCode, ProgramCode
from haski.window.editor.layout import Layout
from haski.window.kit.field import edit_by_key
from haski.workspace.documents import Document

INDENT = "  "
MEANINGS = {name: str(word.meaning) for name, word in WORDS.items()}
NEW_LINE = "new line"
_SIGNS = ("(", ")", "=", NEW_LINE)


class Editor:
    def __init__(self, document: Document) -> None:
        self.document, self.buffer = document, document.buffer
        self.columns, self.page = 80, 20  # the cells and rows in view, as last drawn
        self.offers: list[str] = []  # to complete the word at the cursor
        self.offered = 0
        self._code: Code | None = None
        self._layout: Layout | None = None
        self._column = (-1, 0)  # a place reached by going up or down, and the column to keep to from there

    @property
    def is_program(self) -> bool:
        return self.document.kind is not MAP

    @property
    def code(self) -> Code:
        if not self._code or self._code.source is not self.buffer.source:
            self._code = (ProgramCode if self.is_program else MapCode)(self.buffer.source)
        return self._code

    @property
    def layout(self) -> Layout:
        if not self._layout or (self._layout.source, self._layout.columns) != (self.buffer.source, self.columns):
            self._layout = Layout(self.buffer.source, self.columns)
        return self._layout

    def type(self, text: str) -> None:
        self.buffer.type(text)
        self._offer()

    def key(self, name: str) -> bool:
        """Returns whether the key belongs to typing."""
        if self.offers and self._choose(name):
            return True
        if len(name.removeprefix("Shift+")) == 1 or name in ("Space", "Shift+Space"):
            return True  # its text follows
        offering, self.offers = bool(self.offers), []
        rows = {"Up": -1, "Down": 1, "PageUp": -self.page, "PageDown": self.page}.get(name.removeprefix("Shift+"))
        if rows:
            self._move_by_rows(rows, select=name.startswith("Shift+"))
        elif name in ("Enter", "Shift+Enter"):
            self._new_line()
        elif name == "Tab" and "\n" not in self.buffer.selected:
            self.buffer.insert(INDENT)
        elif name == "Tab":
            self._change_lines(lambda line: INDENT + line if line else line)
        elif name == "Shift+Tab":
            self._change_lines(lambda line: re.sub(r"^(\t|  ?)", "", line))
        elif not edit_by_key(self.buffer, name):
            return False
        if offering and name == "Backspace":
            self._offer()
        return True

    def switch_comments(self) -> None:
        start, end = self._selected_lines()
        lines = [line.lstrip() for line in self.buffer.text[start:end].split("\n") if line.strip()]
        if all(line.startswith("--") for line in lines):
            self._change_lines(lambda line: re.sub("-- ?", "", line, count=1))
        else:
            self._change_lines(lambda line: f"-- {line}" if line.strip() else line)

    def switch_breakpoint(self, line: int | None = None) -> None:
        self.buffer.breakpoints ^= {line or self.buffer.line_at(self.buffer.cursor)}

    def select_word(self, place: int) -> None:
        token = self.code.token_before(place + 1) or self.code.token_before(place)
        if token and token.kind == "comment":
            words = re.finditer(r"[\w']+|\W", self.buffer.text[token.start : token.end])
            word = next((word for word in words if token.start + word.end() > place), None)
            token = word and token._replace(start=token.start + word.start(), end=token.start + word.end())
        self.buffer.select(*((token.start, token.end) if token else (place, place)))

    def offer_all(self) -> None:
        """The names that fit what is typed, or else every word and sign, so that a mouse is enough to write with."""
        self._offer(shortest=1)
        self.offers = self.offers or [*self._names(), *_SIGNS]

    def accept(self, word: str) -> None:
        buffer, typed, self.offers = self.buffer, self._typed(), []
        start, end = buffer.selection
        if word == NEW_LINE:
            self._new_line()
        elif typed and word in self._fitting(typed):
            buffer.replace(start - len(typed), end, word)
        else:
            needs_space = word != ")" and buffer.text[start - 1 : start].strip() not in ("", "(")
            buffer.insert(" " * needs_space + word)

    def _names(self) -> list[str]:
        return list(dict.fromkeys([*MEANINGS, *self.code.names()]))

    def _typed(self) -> str:
        """The word that ends at the cursor."""
        token = self.code.token_before(self.buffer.cursor)
        is_word = token and token.kind in ("name", "capitalised") and token.end == self.buffer.cursor
        return token.text if token and is_word and not self.buffer.selected else ""

    def _fitting(self, typed: str) -> list[str]:
        names, wanted = self._names(), typed.casefold()
        begin = [name for name in names if name.casefold().startswith(wanted)]
        return [] if typed in names else begin + [name for name in names if f"_{wanted}" in name and name not in begin]

    def _offer(self, shortest: int = 2) -> None:
        typed = self._typed() if self.is_program else ""
        self.offers, self.offered = self._fitting(typed) if len(typed) >= shortest else [], 0

    def _choose(self, key: str) -> bool:
        if key in ("Up", "Down"):
            self.offered = (self.offered + (1 if key == "Down" else -1)) % len(self.offers)
        elif key in ("Tab", "Enter"):
            self.accept(self.offers[self.offered])
        elif key == "Esc":
            self.offers = []
        return key in ("Up", "Down", "Tab", "Enter", "Esc")

    def _move_by_rows(self, rows: int, select: bool) -> None:
        layout, cursor = self.layout, self.buffer.cursor
        row = layout.row_at(cursor)
        column = self._column[1] if self._column[0] == cursor else layout.column(layout.row(row), cursor)
        self.buffer.move(layout.place_at(row + rows, column), select)
        self._column = self.buffer.cursor, column

    def _new_line(self) -> None:
        """Keep the indent, and deepen it after a line that must go on."""
        start = self.buffer.selection[0]
        before = self.buffer.text[self.buffer.line_start(start) : start]
        indent, code = before[: len(before) - len(before.lstrip())], before.partition("--")[0].rstrip()
        if before.isspace():  # an empty line ends a definition
            self.buffer.replace(start - len(before), self.buffer.selection[1], "\n")
            return
        opens = code.endswith(("=", "(")) or (code.endswith("&>") and not indent)
        self.buffer.insert("\n" + indent + INDENT * opens)

    def _selected_lines(self) -> tuple[int, int]:
        start, end = self.buffer.selection
        return self.buffer.line_start(start), self.buffer.line_end(max(start, end - 1))

    def _change_lines(self, change: Callable[[str], str]) -> None:
        buffer, (start, end) = self.buffer, self._selected_lines()
        text, cursor, selecting = (
            "\n".join(map(change, buffer.text[start:end].split("\n"))),
            buffer.cursor,
            buffer.selected,
        )
        buffer.replace(start, end, text)
        if selecting:
            buffer.select(start, start + len(text))
        else:
            buffer.move(max(start, cursor + len(text) - (end - start)))
