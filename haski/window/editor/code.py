"""What the editor knows about a text without checking it: its colours, its brackets and its names."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from haski.diagnostics import Source
from haski.language.tokens import Token, tokenize

_IN_A_MAP = re.compile(r"(?P<comment>(?:--|[–—]).*)|(?P<capitalised>[RISris](?=\s*\())|(?P<number>\d+)|(?P<stray>\S)")
_FARTHEST_COMMENT = 2_000  # characters back along a map's line


class ProgramCode:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.tokens = tokenize(source.text)

    def tokens_between(self, start: int, end: int) -> Iterator[Token]:
        first = bisect_right(self.tokens, start, key=lambda token: token.end)
        return iter(self.tokens[first : bisect_left(self.tokens, end, first, key=lambda token: token.start)])

    def token_before(self, place: int) -> Token | None:
        """The one that holds the character before this place."""
        return next(self.tokens_between(place - 1, place), None)

    @cached_property
    def definitions(self) -> dict[int, str]:
        """The names before each `=`, by where they start."""
        return {
            name.start: name.text
            for name, sign in pairwise(self.tokens)
            if sign.kind == "equals" and name.kind == "name"
        }

    def brackets_at(self, place: int) -> tuple[int, ...]:
        """The places of a bracket beside this place and of its partner."""
        return next(((at, self._partners[at]) for at in (place - 1, place) if at in self._partners), ())

    @cached_property
    def _partners(self) -> dict[int, int]:
        partners, waiting = {}, []
        for kind, start, _, _ in self.tokens:
            if kind == "open":
                waiting.append(start)
            elif kind == "close" and waiting:
                partners[start] = opener = waiting.pop()
                partners[opener] = start
            elif kind == "equals":
                waiting.clear()
        return partners


class MapCode(ProgramCode):
    """A map may be huge, so only what is in view is looked at. It has no names, and its brackets need no help."""

    def __init__(self, source: Source) -> None:
        self.source, self.tokens = source, []

    def tokens_between(self, start: int, end: int) -> Iterator[Token]:
        text, earliest = self.source.text, max(0, start - _FARTHEST_COMMENT)
        for found in _IN_A_MAP.finditer(text, max(earliest, text.rfind("\n", earliest, start) + 1), end):
            if found.end() > start:
                yield Token(found.lastgroup or "", found.start(), found.end(), found[0])
