"""A text being edited: its cursor, selection, breakpoints and history. Places are offsets into the text."""

import re
from bisect import bisect_right
from typing import NamedTuple

from haski.messages import Source

_WORD_ENDING = re.compile(r"(?:[\w']+|[^\w\s']+)?\s*\Z")
_WORD_BEGINNING = re.compile(r"\s*(?:[\w']+|[^\w\s']+)?")
_UNWANTED = re.compile("[\0\ufeff\ud800-\udfff]")  # Haski would refuse or lose these in a file


class UndoStep(NamedTuple):
    start: int
    removed: str
    inserted: str
    selection_before: tuple[int, int]  # the anchor and the cursor


class Buffer:
    def __init__(self, text: str = "", name: str = "") -> None:
        self.source = Source(name, text)  # a new one after each change, so a span can tell if it still holds
        self.anchor = self.cursor = 0  # the selection lies between them
        self.breakpoints: set[int] = set()  # lines, counted from 1; they move with their text
        self._done: list[UndoStep] = []
        self._undone: list[UndoStep] = []
        self._typing = False  # the next letter may join the last change

    @property
    def text(self) -> str:
        return self.source.text

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.cursor), max(self.anchor, self.cursor)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.selection)]

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def line_at(self, place: int) -> int:
        return bisect_right(self.source.line_starts, place)

    def line_start(self, place: int) -> int:
        return self.text.rfind("\n", 0, place) + 1

    def line_end(self, place: int) -> int:
        return self.source.line_span(self.line_at(place)).end

    # Places to move to.

    def left(self) -> int:
        return max(0, self.cursor - 1)

    def right(self) -> int:
        return min(len(self.text), self.cursor + 1)

    def word_left(self) -> int:
        found = _WORD_ENDING.search(self.text, max(0, self.cursor - 200), self.cursor)
        return found.start() if found else 0

    def word_right(self) -> int:
        found = _WORD_BEGINNING.match(self.text, self.cursor)
        return found.end() if found else len(self.text)

    def home(self) -> int:
        """The line's first word or, from there, its very start."""
        start, end = self.line_start(self.cursor), self.end()
        first_word = end - len(self.text[start:end].lstrip())
        return start if self.cursor == first_word else first_word

    def end(self) -> int:
        return self.line_end(self.cursor)

    def move(self, place: int, select: bool = False) -> None:
        self.select(self.anchor if select else place, place)

    def select(self, anchor: int, cursor: int) -> None:
        self.anchor, self.cursor = (max(0, min(place, len(self.text))) for place in (anchor, cursor))
        self._typing = False

    def select_all(self) -> None:
        self.select(0, len(self.text))

    # Changes.

    def replace(self, start: int, end: int, text: str) -> None:
        """One step of the history. The cursor ends after the new text."""
        text = _UNWANTED.sub("", Source("", text).text)
        if text != self.text[start:end]:
            self._done.append(UndoStep(start, self.text[start:end], text, (self.anchor, self.cursor)))
            self._undone.clear()
            self._splice(start, end, text)
        self.move(start + len(text))

    def insert(self, text: str) -> None:
        self.replace(*self.selection, text)

    def type(self, text: str) -> None:
        """Insert, but so that a whole word is undone at once."""
        joins, steps = self._typing and not text.isspace(), len(self._done)
        self.insert(text)
        changed = len(self._done) > steps
        if joins and changed:
            last = self._done.pop()
            self._done[-1] = self._done[-1]._replace(inserted=self._done[-1].inserted + last.inserted)
        self._typing = changed

    def delete_to(self, place: int) -> None:
        """Delete the selection or, without one, from the cursor to that place."""
        start, end = self.selection if self.selected else sorted((self.cursor, place))
        self.replace(start, end, "")

    def set_text(self, text: str) -> None:
        """Replace only the part that differs, so that the cursor and breakpoints elsewhere stay."""
        old, cursor = self.text, self.cursor
        start = _shared_length(old, text)
        tail = _shared_length(old[start:][::-1], text[start:][::-1])
        self.replace(start, len(old) - tail, text[start : len(text) - tail])
        self.move(cursor + len(text) - len(old) if cursor > len(old) - tail else min(cursor, self.cursor))

    def undo(self) -> None:
        if self._done:
            self._undone.append(change := self._done.pop())
            self._splice(change.start, change.start + len(change.inserted), change.removed)
            self.select(*change.selection_before)

    def redo(self) -> None:
        if self._undone:
            self._done.append(change := self._undone.pop())
            self._splice(change.start, change.start + len(change.removed), change.inserted)
            self.move(change.start + len(change.inserted))

    def _splice(self, start: int, end: int, text: str) -> None:
        if self.breakpoints:
            first, last = self.line_at(start), self.line_at(end)
            growth = text.count("\n") - (last - first)
            whole_lines = start == self.line_start(start) and end == self.line_start(end)
            moving = last if whole_lines or last > first else last + 1  # the first line whose text moves
            staying = {line for line in self.breakpoints if line < moving and line <= last + growth - whole_lines}
            self.breakpoints = staying | {line + growth for line in self.breakpoints if line >= moving}
        self.source = Source(self.source.name, self.text[:start] + text + self.text[end:])


def _shared_length(one: str, other: str) -> int:
    """How many characters both begin with."""
    return bisect_right(range(min(len(one), len(other)) + 1), False, key=lambda size: one[:size] != other[:size]) - 1
