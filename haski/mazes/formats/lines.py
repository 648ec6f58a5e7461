"""What the readers share: lines that know their place in the file, and the errors that point there."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from haski.files import UNDECODED
from haski.messages import Diagnostic, HaskiError, Plural, Source, Span, Text, Where, error, warning
from haski.world.model import MOST_FIELDS_EACH_WAY, World

STARTS, GOALS = "ASas", "BEGbeg"  # the letters that mark them in a drawing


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

    def unexpected(self, column: int, wanted: Text, length: int = 1) -> HaskiError:
        return unexpected(self.span(column, length), wanted)


def lines_from(source: Source, start: int = 0) -> Iterator[Line]:
    for text in source.text[start:].split("\n"):
        yield Line(source, start, text)
        start += len(text) + 1


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """The text with spaces wherever the pattern matches, so that every other character stays in its place."""
    return pattern.sub(lambda match: "\n".join([" " * len(line) for line in match[0].split("\n")]), text)


def malformed(where: Where, problem: Text, advice: Text | None = None) -> HaskiError:
    return HaskiError(error("maze-format", where, problem, advice))


def unexpected(span: Span, wanted: Text) -> HaskiError:
    """`wanted` is worded for these sentences alone."""
    found = span.text[:20]
    if UNDECODED in found:
        return HaskiError(
            error("not-utf8", span, Text("I can't read this character."), Text("Save the file as UTF-8."))
        )
    if "\t" in found:
        return malformed(span, Text("I expected {wanted} here, but found a tab.", wanted=wanted))
    if found.isspace():
        return malformed(span, Text("I expected {wanted} here, but found a space.", wanted=wanted))
    return malformed(span, Text("I expected {wanted} here, but found `{found}`.", wanted=wanted, found=found))


def check_length(line: Line, wanted: int, subject: Text) -> None:
    """The `subject` is what needs that many characters."""
    if "\t" in line.text:
        raise line.unexpected(line.text.index("\t"), Text("spaces"))
    if (count := len(line.text)) < wanted:
        raise malformed(
            line.span(wanted),
            Plural(
                "This line is too short: it has {count:,} character, but {subject} needs {wanted:,}.",
                "This line is too short: it has {count:,} characters, but {subject} needs {wanted:,}.",
                count=count,
                subject=subject,
                wanted=wanted,
            ),
        )
    if count > wanted:
        raise malformed(
            line.span(wanted),
            Plural(
                "This line is too long: it has {count:,} character, but {subject} needs {wanted:,}.",
                "This line is too long: it has {count:,} characters, but {subject} needs {wanted:,}.",
                count=count,
                subject=subject,
                wanted=wanted,
            ),
        )


def check_size(where: Where, width: int, height: int) -> None:
    if (side := max(width, height)) > (most := MOST_FIELDS_EACH_WAY):
        wide = Text("This maze is {side:,} fields wide, but a maze may have {most} each way.", side=side, most=most)
        high = Text("This maze is {side:,} fields high, but a maze may have {most} each way.", side=side, most=most)
        raise HaskiError(error("map-size", where, wide if width >= height else high))


def second_start(mark: Span) -> HaskiError:
    return malformed(mark, Text("This `{mark}` is a second start, but a maze has only one.", mark=mark.text))


def field_from_bottom(world: World, x: int, y: int) -> int | None:
    """Karel and Reeborg count from 1 at the bottom left."""
    return world.field_at(world.height - y, x - 1) if 1 <= x <= world.width and 1 <= y <= world.height else None


def outside(world: World, where: Where) -> HaskiError:
    advice = Text(
        "It reaches from (1, 1) at the bottom left to ({x}, {y}) at the top right.", x=world.width, y=world.height
    )
    return HaskiError(error("outside-world", where, Text("This place is outside the world."), advice))


def closed_gaps(gaps: Sequence[Where]) -> tuple[Diagnostic, ...]:
    """One warning for all the gaps in the outer wall."""
    problem = Text("The outer wall has a gap here. I closed it, since a world has a wall all around.")
    advice = Text("If this is no door, part of the maze may be missing.")
    return tuple(warning("maze-gap", gap, problem, advice) for gap in gaps[:1])
