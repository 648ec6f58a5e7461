"""A program's tokens, divided into definitions, and what kind of thing each of them defines."""

from collections.abc import Mapping
from itertools import pairwise

from haski.language.graphs import walk
from haski.language.sections import SectionText
from haski.language.tokens import Token
from haski.language.vocabulary import COMMANDS, FORMS, SENSORS

# Whether each built-in word begins a command or a condition.
BUILT_IN = dict.fromkeys([*COMMANDS, *FORMS], "command") | dict.fromkeys([*SENSORS, "Not"], "condition")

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


def tree_of(body: list[Token], kinds: Mapping[str, str]) -> bool:
    own = SectionText("x = " + " ".join(token.text for token in body))
    return own.is_sound and own.needs <= kinds.items()
