"""A diagnostic as plain text, in the way that compilers show theirs."""

import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING

from haski.messages.source import Span
from haski.messages.text import Text

if TYPE_CHECKING:
    from haski.messages.diagnostics import Diagnostic

EXCERPT_WIDTH = 100
_JOINERS = "\u200c\u200d"  # unseen, but Persian and Indian names and many emoji need them
_SEVERITIES = {"error": Text("error"), "warning": Text("warning")}


def render(note: "Diagnostic", colour: bool = False) -> str:
    """The problem, the marked source and the hint, as a terminal shows them."""

    def painted(text: str) -> str:
        return f"\x1b[1;{31 if note.severity == 'error' else 33}m{text}\x1b[0m" if colour else text

    place = "".join(f"{part}:" for part in (note.file, note.line, note.column) if part is not None)
    lines = [f"{printable(place)} {painted(str(_SEVERITIES[note.severity]))}: {printable(note.message)}".lstrip()]
    if note.span:
        lines += marked(note.span, painted)
    if note.hint:
        lines += [f"  {printable(line)}" for line in note.hint.split("\n")]
    return "\n".join(lines)


def marked(span: Span, painted: Callable[[str], str] = str) -> list[str]:
    """The span's line with its number, and the marks below it."""
    excerpt, marks = _marked_line(span)
    return [f"  {span.line} | {excerpt}".rstrip(), f"  {' ' * len(str(span.line))} | {painted(marks)}"]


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
