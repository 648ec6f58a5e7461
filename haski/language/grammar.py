"""The parser that lark makes of `rob.lark`, and the shape that it gives to the body of a definition.

A shape refers to its tokens by their places in the body. So it depends only on the kinds of those tokens, and is
rarely built twice while someone types.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import lark
from lark.lexer import Lexer

from haski.language.tokens import Token
from haski.language.vocabulary import FORMS
from haski.parsers import lalr_parser

MOST_BRACKETS = 100
_MOST_CACHED_TOKENS = 2000
_OPERATORS = ("THEN", "AND", "OR")
_TERMINALS = {terminal.lower(): terminal for terminal in (*_OPERATORS, "OPEN", "CLOSE")}

# `word` is any one token, `form` a capitalised word with what follows it, `chain` phrases with one operator between
# them, and `group` a pair of brackets. Only a broken text has the others: `unclosed` is a group without its `)`, `row`
# is phrases with nothing between them, and `missing` is the empty place beside an operator, a bracket or `=`.
Rule = Literal["word", "form", "chain", "group", "unclosed", "row", "missing"]


class Shape(NamedTuple):
    """The tokens from `first` to `last`, both included. The parts of a form are its arguments."""

    rule: Rule
    first: int
    last: int
    parts: tuple["Shape", ...] = ()

    @property
    def word_place(self) -> int:
        """Of the token that tells what this is: the operator of a chain, or else the first."""
        return self.parts[0].last + 1 if self.rule == "chain" else self.first


def parse(tokens: Iterable[Token]) -> Shape:
    terminals = tuple(["FORM" if text in FORMS else _TERMINALS.get(kind, "WORD") for kind, _, _, text in tokens])
    return _parse(terminals) if len(terminals) <= _MOST_CACHED_TOKENS else _parse.__wrapped__(terminals)


@lru_cache(maxsize=256)
def _parse(terminals: tuple[str, ...]) -> Shape:
    body: Any = _parser().parse(terminals)
    assert isinstance(body, Shape)
    return body


class _Places(Lexer):
    """Hands lark the terminals with their places, and adds what they lack to fit the grammar."""

    def __init__(self, settings: object) -> None:
        pass

    def lex(self, terminals: tuple[str, ...]) -> Iterator[lark.Token]:  # type: ignore[override]
        depth, awaits_a_phrase = 0, True
        for place, terminal in enumerate(terminals):
            if (terminal, depth) in (("CLOSE", 0), ("OPEN", MOST_BRACKETS)):
                terminal = "WORD"
            if awaits_a_phrase and (terminal == "CLOSE" or terminal in _OPERATORS):
                yield lark.Token("MISSING", place)
            yield lark.Token(terminal, place)
            depth += (terminal == "OPEN") - (terminal == "CLOSE")
            awaits_a_phrase = terminal == "OPEN" or terminal in _OPERATORS
        if awaits_a_phrase:
            yield lark.Token("MISSING", len(terminals))
        yield from [lark.Token("NEVER_CLOSED", len(terminals) - 1)] * depth


class _Shapes(lark.Transformer[lark.Token, Shape]):
    def body(self, parts_and_operators: list[Shape]) -> Shape:
        parts = tuple(parts_and_operators[::2])
        return Shape("chain", parts[0].first, parts[-1].last, parts)

    all = any = body

    def row(self, parts: list[Shape]) -> Shape:
        return Shape("row", parts[0].first, parts[-1].last, tuple(parts))

    def missing(self, parts: list[lark.Token]) -> Shape:
        return Shape("missing", parts[0].value, parts[0].value - 1)

    def form(self, parts: list[Any]) -> Shape:
        return Shape("form", parts[0].value, parts[-1].last if parts[1:] else parts[0].value, tuple(parts[1:]))

    def word(self, parts: list[lark.Token]) -> Shape:
        return Shape("word", parts[0].value, parts[0].value)

    def group(self, parts: list[Any]) -> Shape:
        return Shape("group", parts[0].value, parts[2].value, (parts[1],))

    def unclosed(self, parts: list[Any]) -> Shape:
        return self.group(parts)._replace(rule="unclosed")


@cache
def _parser() -> lark.Lark:
    return lalr_parser(Path(__file__).with_name("rob.lark"), start="body", lexer=_Places, transformer=_Shapes())
