"""What the readers share: lines that know their place in the file, and the errors that point there."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from haski.diagnostics import Diagnostic, HaskiError, Source, Span, error, warning
from haski.files import UNDECODED
from haski.world.model import MOST_FIELDS_EACH_WAY


class Line(NamedTuple):
    source: Source
    start: int  # of `text`, in the source
    text: str

    def span(self, column: int = 0, length: int | None = None) -> Span:
        """From a column, counted from 0, to the end of the line or for so many characters."""
        start = self.start + min(column, len(self.text))
        return self.source.span(start, self.start + len(self.text) if length is None else start + length)

    def trimmed(self, indent: int) -> "Line":
        """Without the spaces at its end, and without up to `indent` at its start."""
        cut = min(indent, self.indent)
        return Line(self.source, self.start + cut, self.text[cut:].rstrip())

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    def unexpected(self, column: int, wanted: str, length: int = 1) -> HaskiError:
        return unexpected(self.span(column, length), wanted)


def lines_from(source: Source, start: int = 0) -> Iterator[Line]:
    for text in source.text[start:].split("\n"):
        yield Line(source, start, text)
        start += len(text) + 1


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """The text with spaces wherever the pattern matches, so that every other character stays in its place."""
    return pattern.sub(lambda match: "\n".join([" " * len(line) for line in match[0].split("\n")]), text)


def unexpected(span: Span, wanted: str) -> HaskiError:
    found = span.text[:20]
    if UNDECODED in found:
        return HaskiError(error(span, "I can't read this character.", "Save the file as UTF-8."))
    shown = "a tab" if "\t" in found else "a space" if found.isspace() else f"`{found}`"
    return HaskiError(error(span, f"I expected {wanted} here, but found {shown}."))


def check_length(line: Line, wanted: int, reason: str) -> None:
    if "\t" in line.text:
        raise line.unexpected(line.text.index("\t"), "spaces")
    if len(line.text) != wanted:
        message = f"This line is too {'short' if len(line.text) < wanted else 'long'}: it has {len(line.text):,} "
        raise HaskiError(error(line.span(wanted), f"{message}characters, but {reason} needs {wanted:,}."))


def check_size(where: Span | str | None, width: int, height: int) -> None:
    if max(width, height) > MOST_FIELDS_EACH_WAY:
        size = f"{width:,} fields wide" if width >= height else f"{height:,} fields high"
        raise HaskiError(error(where, f"This maze is {size}, but a maze may have {MOST_FIELDS_EACH_WAY} each way."))


def closed_gaps(gaps: list[Span]) -> tuple[Diagnostic, ...]:
    """One warning for all the gaps in the outer wall."""
    message = "The outer wall has a gap here. I closed it, since a world has a wall all around."
    return tuple(warning(gap, message, "If this is no door, part of the maze may be missing.") for gap in gaps[:1])
