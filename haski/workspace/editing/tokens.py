"""What the editor reads off a text's tokens, in programs and in maps: colours, words and brackets."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from haski.files import MAP, FileKind
from haski.language.colours import Role, role_of
from haski.language.tokens import COMMENTS, Token, tokenize
from haski.language.tree import Tree, read
from haski.messages import Source
from haski.workspace.documents import Document
from haski.workspace.editing.phrases import is_gap_word
from haski.world.tokens import map_tokens

FARTHEST = 2_000  # characters, to a bracket's partner, or back to the start of a line
LONGEST = 6_000  # characters of a definition
_IN_A_MAP: dict[str, Role] = {"letter": "form", "sign": "sign"}


class Stretch(NamedTuple):
    """Of the text in the editor, in characters."""

    start: int
    end: int


class Coloured(NamedTuple):
    role: Role | Literal["gap"]
    start: int
    end: int


@lru_cache(maxsize=8)
def tree_of(source: Source, kind: FileKind) -> Tree | None:
    """None for a map, and for a program with a definition that is too long to be parsed after each key."""
    if kind is MAP or max(map(len, source.text.split("="))) > LONGEST:  # near enough, and much quicker than a tree
        return None
    return read(source)


def tokens_between(source: Source, kind: FileKind, start: int, end: int) -> Iterator[Token]:
    if kind is MAP:
        return (Token(*token) for token in map_tokens(source.text, start, end))
    if tree := tree_of(source, kind):
        return tree.tokens_between(start, end)
    earliest = max(0, start - FARTHEST)
    offset = max(earliest, source.text.rfind("\n", earliest, start) + 1)
    tokens = (token for token in tokenize(source.text[offset:end]) if offset + token.end > start)
    return (token._replace(start=offset + token.start, end=offset + token.end) for token in tokens)


def colours(source: Source, kind: FileKind, start: int, end: int) -> list[Coloured]:
    """Of the tokens that reach into this stretch."""
    tokens = tokens_between(source, kind, start, end)
    if not (tree := tree_of(source, kind)):
        return [Coloured(_IN_A_MAP.get(token.kind) or role_of(token), token.start, token.end) for token in tokens]
    return [
        Coloured("gap" if is_gap_word(tree, token.text) else role_of(token), token.start, token.end) for token in tokens
    ]


def word_at(document: Document, place: int) -> Stretch:
    """The token beside this place or, in a comment, the word."""
    token = next(
        reversed(list(tokens_between(document.buffer.source, document.kind, max(0, place - 1), place + 1))), None
    )
    if not token:
        return Stretch(place, place)
    text = document.buffer.text
    if token.kind not in COMMENTS:
        return Stretch(token.start, token.end)
    words = re.compile(r"[\w']+|\W").finditer(text, token.start, document.buffer.line_end(place))
    return next(
        (Stretch(*word.span()) for word in words if word.end() > min(place, token.end - 1)), Stretch(place, place)
    )


def brackets_at(document: Document, place: int) -> tuple[int, ...]:
    """The places of a bracket beside this place and of its partner."""
    if not set(document.buffer.text[max(0, place - 1) : place + 1]) & set("()"):
        return ()
    pairs: dict[int, tuple[int, ...]] = {}
    waiting = []
    for _, start, _, text in tokens_between(
        document.buffer.source, document.kind, max(0, place - FARTHEST), place + FARTHEST
    ):
        if text == "(":
            waiting.append(start)
        elif text == ")" and waiting:
            opener = waiting.pop()
            pairs[opener] = pairs[start] = opener, start
        elif text == "=":
            waiting.clear()
    return pairs.get(place - 1) or pairs.get(place, ())
