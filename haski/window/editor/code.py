"""What the editor knows about a text without checking it: its colours, its brackets and its names."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

from haski.diagnostics import Source
from haski.language.tokens import Token, tokenize

_LINE = re.compile(r"(?:[^\n{–—-]++|(?:--|[–—]).*|\{[–—-][\s\S]*?(?:[–—-]\}|\Z)|.)*\n?")
_IN_A_MAP = re.compile(r"(?P<comment>(?:--|[–—]).*)|(?P<capitalised>[RISris](?=\s*\())|(?P<number>\d+)|(?P<stray>\S)")
_FARTHEST = 2_000  # characters, to a bracket's partner or back to the start of a map's comment

Kinds = tuple[tuple[str, int, int], ...]  # of the tokens in a row, each with its start and end in that row


class Code:
    def __init__(self, source: Source) -> None:
        self.source = source

    def tokens_between(self, start: int, end: int) -> Iterator[Token]:
        raise NotImplementedError

    def kinds_between(self, start: int, end: int) -> Kinds:
        return _kinds(self.tokens_between(start, end), start, end)

    def token_before(self, place: int) -> Token | None:
        """The one that holds the character before this place."""
        return next(self.tokens_between(max(0, place - 1), place), None)

    def names(self) -> list[str]:
        """Those that the text defines."""
        return []

    def brackets_at(self, place: int) -> tuple[int, ...]:
        """The places of a bracket beside this place and of its partner."""
        if not set(self.source.text[max(0, place - 1) : place + 1]) & set("()"):
            return ()
        pairs: dict[int, tuple[int, ...]] = {}
        waiting = []
        for _, start, _, text in self.tokens_between(max(0, place - _FARTHEST), place + _FARTHEST):
            if text == "(":
                waiting.append(start)
            elif text == ")" and waiting:
                opener = waiting.pop()
                pairs[opener] = pairs[start] = opener, start
            elif text == "=":
                waiting.clear()
        return pairs.get(place - 1) or pairs.get(place, ())


class ProgramCode(Code):
    """A keystroke changes one line, so the tokens of each line are kept. A name before `=` is of the kind `defined`."""

    @cached_property
    def _lines(self) -> list[str]:
        """Those that one comment runs through count as one."""
        return _LINE.findall(self.source.text)

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate(map(len, self._lines), initial=0))

    def tokens_between(self, start: int, end: int) -> Iterator[Token]:
        for number in range(bisect_right(self._starts, start) - 1, len(self._lines)):
            offset, tokens = self._starts[number], _tokens(self._lines[number])
            if offset >= end:
                return
            for at in range(bisect_right(tokens, start - offset, key=lambda token: token.end), len(tokens)):
                kind, first, last, text = tokens[at]
                if offset + first >= end:
                    return
                yield Token(kind, offset + first, offset + last, text)

    def kinds_between(self, start: int, end: int) -> Kinds:
        number = bisect_right(self._starts, start, hi=len(self._lines)) - 1
        return _kinds_in_line(self._lines[number], start - self._starts[number], end - self._starts[number])

    def names(self) -> list[str]:
        lines = (line for line in self._lines if "=" in line)
        return [token.text for line in lines for token in _tokens(line) if token.kind == "defined"]


@lru_cache(maxsize=8192)
def _tokens(line: str) -> list[Token]:
    tokens = tokenize(line)
    for place, (name, sign) in enumerate(pairwise(tokens)):
        if (name.kind, sign.kind) == ("name", "equals"):
            tokens[place] = name._replace(kind="defined")
    return tokens


@lru_cache(maxsize=1024)
def _kinds_in_line(line: str, start: int, end: int) -> Kinds:
    return _kinds((token for token in _tokens(line) if token.end > start and token.start < end), start, end)


def _kinds(tokens: Iterator[Token], start: int, end: int) -> Kinds:
    return tuple((token.kind, max(token.start, start) - start, min(token.end, end) - start) for token in tokens)


class MapCode(Code):
    """A map may be one huge line, so only what is in view is looked at."""

    def tokens_between(self, start: int, end: int) -> Iterator[Token]:
        text, earliest = self.source.text, max(0, start - _FARTHEST)
        for found in _IN_A_MAP.finditer(text, max(earliest, text.rfind("\n", earliest, start) + 1), end):
            if found.end() > start:
                yield Token(found.lastgroup or "", found.start(), found.end(), found[0])
