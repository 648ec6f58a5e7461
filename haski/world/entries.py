"""The entries of a map as they are written, before anything is known about the world that they describe."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from lark import Lark, Token, UnexpectedCharacters

from haski.diagnostics import MOST_MESSAGES, Diagnostic, HaskiError, Source, Span
from haski.parsers import lalr_parser

MOST_OF_A_NUMBER = 1_000_000_000

Kind = Literal["robot", "items", "wall", "size"]

_KINDS: dict[str, Kind] = {"ROBOT": "robot", "ITEMS": "items", "SIZE": "size"}
_WALL = re.compile(r"\(\s*+([0-9]++)[^0-9]++([0-9]++)\s*+\)(\s*+\?)?")  # within a token that is known to be walls
_DIGITS = re.compile("[0-9]+")
_RANGE = re.compile(r"([0-9]+)(?:\s*+\.\.\s*+([0-9]+))?")
# Word processors make `–` or `—` of `--`, and text copied from the web brings spaces without width.
_UNSEEN = re.compile("(?:--|[–—]).*|[\u200b-\u200f\u2060\ufeff\x1a]+")
_PLAINLY_SHORT = 40  # characters of an entry, none of whose numbers can then be too long for `int`


class Entry(NamedTuple):
    """One `R(…)`, `I(…)`, `S(…)` or wall. Its span runs from its first character to its `)` or `?`."""

    kind: Kind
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


class Scan(NamedTuple):
    """The entries that are well formed, and what is wrong with the rest of the text."""

    entries: list[Entry]
    mistakes: list[Diagnostic]
    size_is_known: bool  # False if an `S` entry may be among what could not be read


def read_entries(source: Source) -> list[Entry]:
    """The entries in the order of the text. Their form is checked, but not whether they fit the world."""
    entries, mistakes, _ = scan(source)
    if mistakes:
        raise HaskiError(*mistakes)
    return entries


def scan(source: Source) -> Scan:
    code = without_comments(source.text)
    entries: list[Entry] = []
    mistakes: list[Diagnostic] = []
    position, size_is_known = 0, True
    while len(mistakes) < MOST_MESSAGES:
        try:
            entries.extend(_entries_from(position, code, source))
            return Scan(entries, mistakes, size_is_known)
        except UnexpectedCharacters as stop:
            start = position + (stop.pos_in_stream or 0)
        from haski.world.mistakes import explain, other_kind_of_file

        if not entries and not mistakes and (other := other_kind_of_file(source, code, start)):
            return Scan([], [other], size_is_known=False)
        mistake, position, kind = explain(source, code, start)
        mistakes.append(mistake)
        size_is_known = size_is_known and kind != "size"
    return Scan(entries, mistakes, size_is_known=False)


def without_comments(text: str) -> str:
    """The text with spaces for its comments, so that all else stays in its place."""
    return _UNSEEN.sub(lambda comment: " " * len(comment[0]), text)


@cache
def _parser() -> Lark:
    return lalr_parser(Path(__file__).with_name("map.lark"), lexer="basic")


def _entries_from(position: int, code: str, source: Source) -> Iterator[Entry]:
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
