"""The errors found so far."""

from typing import Protocol

from haski.diagnostics import Diagnostic, Source, error, printable
from haski.language.quoting import quoted

REMOVE = "Remove it."


class Placed(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Report:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._errors: dict[int, Diagnostic] = {}  # by where they start: two about one place are one too many
        self._gaps: list[Diagnostic] = []

    def __len__(self) -> int:
        return len(self._errors) + len(self._gaps)

    def add(self, first: Placed, message: str, hint: str, last: Placed | None = None) -> None:
        """An error about one thing, or about all from `first` to `last`, unless that place has one already."""
        if first.start not in self._errors:
            self._errors[first.start] = error(self.source.span(first.start, (last or first).end), message, hint)

    def add_before(self, thing: Placed, message: str, hint: str) -> None:
        """An error about what is missing before a thing, which may have an error of its own."""
        self._gaps.append(error(self.source.span(thing.start, thing.end), message, hint))

    def withdraw(self, first: Placed, last: Placed | None = None) -> None:
        """Forget what was said about this stretch, since a better explanation has turned up."""
        for start in range(first.start, (last or first).end):
            self._errors.pop(start, None)

    def errors(self) -> list[Diagnostic]:
        return sorted([*self._gaps, *self._errors.values()], key=lambda note: note.span.start if note.span else 0)

    def line(self, thing: Placed) -> int:
        return self.source.span(thing.start, thing.end).line

    def share_a_line(self, before: Placed, after: Placed) -> bool:
        return self.source.text.find("\n", before.end, after.start) < 0

    def written(self, first: Placed, last: Placed | None = None) -> str:
        """The student's own spelling, quoted."""
        return quoted(printable(self.source.text[first.start : (last or first).end]))


def write(code: str) -> str:
    """The hint that replaces the marked text."""
    return f"Write `{code}` instead."
