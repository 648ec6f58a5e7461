"""The entries of a map as they are written, before anything is known about the world that they describe."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from lark import Lark, Token, UnexpectedCharacters

from haski.messages import Source, Span
from haski.parsers import lalr_parser
from haski.world.tokens import without_comments

MOST_OF_A_NUMBER = 1_000_000_000

EntryKind = Literal["robot", "items", "wall", "size"]

LETTERS: dict[EntryKind, str] = {
    "size": "S",
    "robot": "R",
    "items": "I",
    "wall": "",
}  # in the order in which we write them

_KINDS: dict[str, EntryKind] = {"ROBOT": "robot", "ITEMS": "items", "SIZE": "size"}
_WALL = re.compile(r"\(\s*+([0-9]++)[^0-9]++([0-9]++)\s*+\)(\s*+\?)?")  # within a token that is known to be walls
_DIGITS = re.compile("[0-9]+")
_RANGE = re.compile(r"([0-9]+)(?:\s*+\.\.\s*+([0-9]+))?")
_PLAINLY_SHORT = 40  # characters of an entry, none of whose numbers can then be too long for `int`


class Entry(NamedTuple):
    """One `R(…)`, `I(…)`, `S(…)` or wall. Its span runs from its first character to its `)` or `?`."""

    kind: EntryKind
    numbers: tuple[int, ...]  # where one is a range, its first value
    highest: tuple[int, ...]  # the same, but with the last value of each range
    optional: bool
    span: Span

    @property
    def varies(self) -> bool:
        return self.optional or self.numbers != self.highest

    @property
    def ranges(self) -> tuple[range, ...]:
        return tuple(range(low, high + 1) for low, high in zip(self.numbers, self.highest, strict=True))

    @property
    def number_spans(self) -> tuple[Span, ...]:
        source, start, _ = self.span
        found = _RANGE.finditer(without_comments(self.span.text))
        return tuple(source.span(start + number.start(), start + number.end()) for number in found)


def entries_from(position: int, code: str, source: Source) -> tuple[list[Entry], int | None]:
    """The well-formed entries from here on, and where something else begins, if it does.

    `code` is the source's text with spaces for its comments.
    """
    entries: list[Entry] = []
    try:
        entries.extend(_parsed(position, code, source))
    except UnexpectedCharacters as stop:
        return entries, position + (stop.pos_in_stream or 0)
    return entries, None


@cache
def _parser() -> Lark:
    return lalr_parser(Path(__file__).with_name("map.lark"), lexer="basic")


def _parsed(position: int, code: str, source: Source) -> Iterator[Entry]:
    for token in _parser().parse_interactive(code[position:]).iter_parse():
        start = position + (token.start_pos or 0)
        if token.type != "WALLS":
            yield _entry(token, Span(source, start, start + len(token)))
            continue
        for wall in _WALL.finditer(code, start, start + len(token)):
            first, second, maybe = wall.groups()
            fields = (int(first), int(second)) if len(wall[0]) <= _PLAINLY_SHORT else (_number(first), _number(second))
            yield Entry("wall", fields, fields, bool(maybe), Span(source, *wall.span()))


def _entry(token: Token, span: Span) -> Entry:
    if len(token) <= _PLAINLY_SHORT and "." not in token:
        numbers = highest = tuple(map(int, _DIGITS.findall(token)))
    else:
        ranges = _RANGE.findall(token)
        numbers = tuple(_number(low) for low, _ in ranges)
        highest = tuple(_number(high or low) for low, high in ranges)
    return Entry(_KINDS[token.type], numbers, highest, token[-1] == "?", span)


def _number(digits: str) -> int:
    """The value, or for thousands of digits just some value that is too large."""
    return int(digits.lstrip("0")[: len(str(MOST_OF_A_NUMBER)) + 1] or 0)
