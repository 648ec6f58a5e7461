"""A program's tokens, divided into definitions, and what kind of thing each of them defines."""

from collections.abc import Mapping
from itertools import pairwise

from haski.language.grammar import Tree, parse
from haski.language.graphs import walk
from haski.language.tokens import Token
from haski.language.vocabulary import COMMANDS, FORMS, SENSORS

# Whether each built-in word begins a command or a condition.
BUILT_IN = dict.fromkeys([*COMMANDS, *FORMS], "command") | dict.fromkeys([*SENSORS, "Not"], "condition")
MOST_REPEATS = 1_000_000_000

_NOT_WORDS = ("open", "close", "number")


def split(tokens: list[Token]) -> list[list[Token]]:
    """The tokens without comments, cut before each `name =`. Whatever stands above the first is a piece too."""
    code = [token for token in tokens if token.kind != "comment"]
    cuts = [place - 1 for place, token in enumerate(code) if token.kind == "equals" and place > 1]
    return [code[start:end] for start, end in pairwise([0, *cuts, len(code)]) if code]


def words_in(body: list[Token]) -> list[Token]:
    """The names, capitalised words and operators."""
    return [token for token in body if token.kind not in _NOT_WORDS]


def kinds_of(first_words: Mapping[str, str], known: Mapping[str, str] = BUILT_IN) -> dict[str, str]:
    """Each definition is of the kind of its first word. Those that begin with each other in a circle are commands."""
    kinds = dict(known)
    for name in walk(first_words, {name: [word] for name, word in first_words.items()}).reached:
        kinds.setdefault(name, kinds.get(first_words[name], "command"))
    return kinds


def tree_of(body: list[Token], kinds: Mapping[str, str]) -> Tree | None:
    """The body's syntax tree, or None if anything is wrong with it."""
    if any(repeats(token.text) is None for token in body if token.kind == "number"):
        return None
    return parse(tuple([text if text in FORMS else kinds.get(text, kind) for kind, _, _, text in body]))


def repeats(digits: str) -> int | None:
    """The number, or None if it is past the limit."""
    digits = digits.lstrip("0") or "0"
    return int(digits) if len(digits) <= len(str(MOST_REPEATS)) and int(digits) <= MOST_REPEATS else None
