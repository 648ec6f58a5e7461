"""Messages as data: where a problem is, what it is and how to mend it, and the one way to show them."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

MOST_MESSAGES = 20  # of one severity about one file
EXCERPT_WIDTH = 100
_JOINERS = "\u200c\u200d"  # unseen, but Persian and Indian names and many emoji need them

Severity = Literal["error", "warning"]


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


@dataclass(frozen=True)
class Diagnostic:
    """One problem. Code within `message` and `hint` stands between backticks."""

    severity: Severity
    message: str
    hint: str | None = None
    file: str | None = None
    span: Span | None = None

    @property
    def line(self) -> int | None:
        return self.span.line if self.span else None

    @property
    def column(self) -> int | None:
        return self.span.column if self.span else None

    def to_json(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in ("severity", "file", "line", "column", "message", "hint")}

    def __str__(self) -> str:
        return render(self)


class HaskiError(Exception):
    """A map, a program, a task or an argument is wrong. `diagnostics` says where and why."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(map(render, self.diagnostics))


Where = Span | str | None  # a place in a file, a whole file by its name, or no file at all


def error(where: Where, message: str, hint: str | None = None) -> Diagnostic:
    return _diagnostic("error", where, message, hint)


def warning(where: Where, message: str, hint: str | None = None) -> Diagnostic:
    return _diagnostic("warning", where, message, hint)


def _diagnostic(severity: Severity, where: Where, message: str, hint: str | None) -> Diagnostic:
    if isinstance(where, Span):
        return Diagnostic(severity, message, hint, where.source.name, where)
    return Diagnostic(severity, message, hint, where)


def warnings_or_raise(found: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Settle what was found in one file: raise its first errors if it has any, else return its first warnings."""
    ordered = sorted(found, key=lambda note: note.span.start if note.span else float("inf"))
    if errors := [note for note in ordered if note.severity == "error"]:
        raise HaskiError(*errors[:MOST_MESSAGES])
    return tuple(ordered[:MOST_MESSAGES])


def counted(number: int, noun: str) -> str:
    """`1 tick`, `1,200 ticks`, `2 misses`."""
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{number:,} {noun if number == 1 else plural}"


def in_a_row(things: Sequence[str], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    return f" {last} ".join(filter(None, [", ".join(things[:-1]), things[-1]]))


def render(note: Diagnostic, colour: bool = False) -> str:
    """The problem, the marked source and the hint, as a terminal shows them."""

    def painted(text: str) -> str:
        return f"\x1b[1;{31 if note.severity == 'error' else 33}m{text}\x1b[0m" if colour else text

    place = "".join(f"{part}:" for part in (note.file, note.line, note.column) if part is not None)
    lines = [f"{printable(place)} {painted(note.severity)}: {printable(note.message)}".lstrip()]
    if note.span:
        excerpt, marks = _marked_line(note.span)
        number = str(note.line)
        lines += [f"  {number} | {excerpt}".rstrip(), f"  {' ' * len(number)} | {painted(marks)}"]
    if note.hint:
        lines += [f"  {printable(line)}" for line in note.hint.split("\n")]
    return "\n".join(lines)


def printable(text: str) -> str:
    """The text on one line, without the control characters that a terminal would obey."""
    return "".join(c if c.isprintable() or c in _JOINERS else " " if c.isspace() else "\ufffd" for c in text)


def _marked_line(span: Span) -> tuple[str, str]:
    """The span's first line, cut down to the part around the span, and the marks that go below it."""
    line, start = span.source.lines[span.line - 1], span.column - 1
    left = max(0, min(start - EXCERPT_WIDTH // 2, len(line) - EXCERPT_WIDTH))
    right = left + EXCERPT_WIDTH
    before = printable(("..." if left else "") + line[left:start])
    rest = printable(line[start:right])
    marks = " " * _width(before) + "^" * max(1, _width(rest[: span.end - span.start]))
    return before + rest + ("..." if right < len(line) else ""), marks


def _width(text: str) -> int:
    """The terminal cells that a text takes: two for a Chinese character, none for an accent."""
    seen = (char for char in text if not unicodedata.combining(char) and char not in _JOINERS)
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in seen)
