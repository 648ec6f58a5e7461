"""An editor's text as a source, and places in both ways of counting."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import accumulate

from lsprotocol import types

from haski.files import MAP, FileKind
from haski.language.loading import diagnostics_of
from haski.mazes.lint import lint_map
from haski.messages import Diagnostic, Edit, HaskiError, Source, Span


class OpenText:
    """One version of a document. The editor counts lines from 0, and columns in `units`: mostly those of UTF-16."""

    def __init__(self, uri: str, kind: FileKind, text: str, units: Callable[[str], int]) -> None:
        self.uri, self.kind, self.source, self._units = uri, kind, Source(uri, text), units
        self._line_end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
        self._mark = units("\ufeff") if text.startswith("\ufeff") else 0  # which a source does not have
        self.is_too_large = len(self.source.text) > kind.most_bytes
        self._columns: dict[int, list[int]] = {}

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        try:
            self.kind.check_size(self.uri, len(self.source.text))
        except HaskiError as problem:
            return problem.diagnostics
        return lint_map(self.source) if self.kind is MAP else diagnostics_of(self.source)

    def place(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self.source.lines):
            return len(self.source.text)
        column = max(0, bisect_right(self._columns_of(position.line), position.character) - 1)
        return self.source.line_starts[position.line] + column

    def position(self, place: int) -> types.Position:
        line = bisect_right(self.source.line_starts, place) - 1
        return types.Position(line, self._columns_of(line)[place - self.source.line_starts[line]])

    def range(self, span: Span | None) -> types.Range:
        """What is said of the whole file stands at its start."""
        return types.Range(self.position(span.start if span else 0), self.position(span.end if span else 0))

    def text_edits(self, edits: Iterable[Edit]) -> list[types.TextEdit]:
        return [types.TextEdit(self.range(span), text.replace("\n", self._line_end)) for span, text in edits]

    def workspace_edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        return types.WorkspaceEdit(changes={self.uri: self.text_edits(edits)})

    def _columns_of(self, line: int) -> list[int]:
        """The editor's column before each character of a line, and after the last."""
        if line not in self._columns:
            widths = map(self._units, self.source.lines[line])
            self._columns[line] = list(accumulate(widths, initial=0 if line else self._mark))
        return self._columns[line]
