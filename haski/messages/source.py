"""A user's text, places in it, and changes to it."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple


class Source:
    """A text and the name of its file. Its lines end in a line feed, however they were saved."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.lines[:-1]), initial=0))

    def span(self, start: int, end: int) -> "Span":
        return Span(self, start, end)

    def line_span(self, line: int) -> "Span":
        """The whole of a line, counted from 1."""
        start = self.line_starts[line - 1]
        return Span(self, start, start + len(self.lines[line - 1]))

    def edited(self, edits: Iterable["Edit"]) -> "Source":
        """The source after these edits, which must not overlap. Insertions at one place keep their order."""
        pieces, done = [], 0
        for span, text in sorted(edits, key=lambda edit: (edit.span.start, edit.span.end)):
            assert span.start >= done, "edits overlap"
            pieces += [self.text[done : span.start], text]
            done = span.end
        return Source(self.name, "".join([*pieces, self.text[done:]]))


class Span(NamedTuple):
    """The characters of a source from `start` up to `end`. Lines and columns count from 1."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def before(self) -> "Span":
        """The empty place before the first character."""
        return Span(self.source, self.start, self.start)

    @property
    def after(self) -> "Span":
        """The empty place after the last character."""
        return Span(self.source, self.end, self.end)

    def to_json(self) -> dict[str, object]:
        after = self.after
        return {"line": self.line, "column": self.column, "end_line": after.line, "end_column": after.column}


class Edit(NamedTuple):
    """Put `text` in the place of `span`. An empty span inserts, and an empty text removes."""

    span: Span
    text: str

    def to_json(self) -> dict[str, object]:
        return self.span.to_json() | {"text": self.text}
