"""A text on a grid of cells. Long lines are wrapped, so that whatever runs or is wrong is always in view."""

import unicodedata
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from haski.messages import Source

TAB = 2  # cells


class TextRow(NamedTuple):
    line: int  # counted from 1
    start: int
    end: int
    indent: int  # in cells; only rows that go on with a line have one


def cells(text: str) -> int:
    return len(text) + (TAB - 1) * text.count("\t") if text.isascii() else sum(map(_cells_of, text))


def _cells_of(char: str) -> int:
    if unicodedata.combining(char):
        return 0
    return TAB if char == "\t" else 2 if unicodedata.east_asian_width(char) in "WF" else 1


class Layout:
    def __init__(self, source: Source, columns: int) -> None:
        self.source, self.columns = source, columns
        self._wraps = [_wrapped(line, columns) for line in source.lines]
        self._first_rows = list(accumulate((len(cuts) - 1 for cuts, _ in self._wraps), initial=0))

    def __len__(self) -> int:
        return self._first_rows[-1]

    def row(self, number: int) -> TextRow:
        line = bisect_right(self._first_rows, number) - 1
        part, (cuts, indent) = number - self._first_rows[line], self._wraps[line]
        start = self.source.line_starts[line]
        return TextRow(line + 1, start + cuts[part], start + cuts[part + 1], indent if part else 0)

    def row_at(self, place: int) -> int:
        line = bisect_right(self.source.line_starts, place) - 1
        cuts = self._wraps[line][0]
        return self._first_rows[line] + bisect_right(cuts, place - self.source.line_starts[line], hi=len(cuts) - 1) - 1

    def column(self, row: TextRow, place: int) -> int:
        return row.indent + cells(self.source.text[row.start : max(row.start, min(place, row.end))])

    def place_at(self, number: int, column: float) -> int:
        """The place nearest to a cell."""
        if not 0 <= number < len(self):
            return 0 if number < 0 else len(self.source.text)
        row = self.row(number)
        goes_on = self.row_at(row.end) != number
        return min(range(row.end - goes_on, row.start - 1, -1), key=lambda at: abs(self.column(row, at) - column))


@lru_cache(maxsize=20_000)
def _wrapped(line: str, columns: int) -> tuple[list[int], int]:
    """Where a line's rows begin and the last one ends, and the indent of all but the first."""
    indent = min(columns // 2, cells(line[: len(line) - len(line.lstrip())]) + 4)
    cuts, room = [0], columns
    while True:
        start = cuts[-1]
        end = min(len(line), start + room)
        while end > start + 1 and cells(line[start:end]) > room:
            end -= 1
        if end == len(line):
            return [*cuts, end], indent
        space = line.rfind(" ", start, end)
        cuts.append(space + 1 if space > start and line[start:space].strip() else end)
        room = columns - indent
