"""The parser that lark makes of `rob.lark`, and the syntax tree that it gives.

A tree refers to its tokens by their places in the body of a definition. So it depends only on the kinds of those
tokens, and is rarely built twice while someone types.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal, NamedTuple

import lark
from lark.lexer import Lexer

from haski.parsers import lalr_parser

MOST_BRACKETS = 100
_MOST_CACHED_TOKENS = 2000

Rule = Literal["sequence", "all", "any", "form", "word", "group"]


class Tree(NamedTuple):
    """The tokens from `first` to `last`, both included. The parts of a form are its arguments."""

    rule: Rule
    first: int
    last: int
    parts: tuple["Tree", ...] = ()


def parse(kinds: tuple[str, ...]) -> Tree | None:
    """The tree of tokens of these kinds, the grammar's terminals, or None if they are ill-formed or too deep."""
    return _parse(kinds) if len(kinds) <= _MOST_CACHED_TOKENS else _parse.__wrapped__(kinds)


@lru_cache(maxsize=256)
def _parse(kinds: tuple[str, ...]) -> Tree | None:
    if max(accumulate((kind == "open") - (kind == "close") for kind in kinds), default=0) > MOST_BRACKETS:
        return None
    try:
        body: Any = _parser().parse(kinds)
    except lark.UnexpectedToken:
        return None
    assert isinstance(body, Tree)
    return body


class _Places(Lexer):
    """Hands lark one token for each kind, whose value is its place."""

    def __init__(self, settings: object) -> None:
        pass

    def lex(self, kinds: tuple[str, ...]) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token(kind.upper(), place) for place, kind in enumerate(kinds))


class _Trees(lark.Transformer[lark.Token, Tree]):
    def sequence(self, parts: list[Tree]) -> Tree:
        return _chain("sequence", parts)

    def all(self, parts: list[Tree]) -> Tree:
        return _chain("all", parts)

    def any(self, parts: list[Tree]) -> Tree:
        return _chain("any", parts)

    def form(self, parts: list[Any]) -> Tree:
        return Tree("form", parts[0].value, parts[-1].last, tuple(parts[1:]))

    def word(self, parts: list[lark.Token]) -> Tree:
        return Tree("word", parts[0].value, parts[0].value)

    def group(self, parts: list[Any]) -> Tree:
        return Tree("group", parts[0].value, parts[2].value, (parts[1],))


def _chain(rule: Rule, parts_and_operators: list[Tree]) -> Tree:
    parts = tuple(parts_and_operators[::2])
    return Tree(rule, parts[0].first, parts[-1].last, parts)


@cache
def _parser() -> lark.Lark:
    return lalr_parser(Path(__file__).with_name("rob.lark"), start="body", lexer=_Places, transformer=_Trees())
