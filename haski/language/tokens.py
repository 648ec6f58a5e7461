"""Any text as tokens, for the parser and for the editor's colours. Nothing here ever fails."""

import re
import unicodedata
from typing import NamedTuple

from haski.language.vocabulary import COMMENT, LONG_COMMENT, OPERATORS
from haski.messages import Source

INVISIBLE = "\u200b"


def _as_saved(sign: str) -> str:
    """A pattern for a comment sign, and for what word processors make of its hyphens."""
    return re.escape(sign).replace(r"\-\-", r"(?:\x2d\x2d|[–—])").replace(r"\-", "[-–—]")


_COMMENT_START, _COMMENT_END = map(_as_saved, LONG_COMMENT)
_WORD_REST = r"[\w'\u200b]*+"

# These are matched against `stand_ins`, in this order.
_KINDS = {
    "name": f"[a-z_]{_WORD_REST}",
    "capitalised": f"[A-Z]{_WORD_REST}",
    "number": r"[0-9][0-9\u200b]*",
    **{operator.token_kind: re.escape(sign) for sign, operator in OPERATORS.items()},
    "open": r"\(",
    "close": r"\)",
    "equals": "=",
    # A long comment that is never closed runs to the end, and is refused later.
    "comment": rf"{_as_saved(COMMENT)}.*|{_COMMENT_START}[\s\S]*?(?:{_COMMENT_END}|\Z)",
    "foreign_comment": r'(?:#|//).*|/\*[\s\S]*?(?:\*/|\Z)|"""[\s\S]*?(?:"""|\Z)',
    "stray": r"[^\s\u200b]",
}
_TOKEN = re.compile(r"(?=\S)(?:" + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()) + ")")
_COMMENTS = f"(?>{_KINDS['comment']}|{_KINDS['foreign_comment']})"
_EQUALS = rf"(?>(?:[\s\u200b]|{_COMMENTS})*)=(?![=>])"
_SECTION = re.compile(
    rf"(?!\Z)(?>(?:[A-Za-z_]{_WORD_REST})?)"
    rf"(?>(?:[\s()&>]++|[A-Za-z_]{_WORD_REST}(?!{_EQUALS})|{_COMMENTS}|[^A-Za-z_])*)"
)
ARROW = re.compile(rf"{_as_saved(COMMENT)}-{{0,8}}>")  # begins a comment, though it may be meant as `&>`
COMMENTS = ("comment", "foreign_comment")  # kinds of tokens
_LONGEST_NORMALISED = 200  # ordering a pile of accents takes quadratic time


class Token(NamedTuple):
    """The characters from `start` up to `end`.

    Its kind is `name`, `capitalised`, `number`, `then` (`&>`), `or`, `and`, `open`, `close`, `equals` or `comment`.
    Two more are always mistakes: `foreign_comment` (`#`, `//` and the like) and `stray` (any other character).
    In a tree, the word before `=` is of the kind `defined`.
    Its text is tidied, so that words which look the same are the same.
    """

    kind: str
    start: int
    end: int
    text: str


def tokenize(text: str) -> list[Token]:
    """Everything in the text but its spaces, in order."""
    matches = _TOKEN.finditer(stand_ins(text))
    new = tuple.__new__  # much quicker than `Token(…)`, and the editor comes here after every key
    tokens = [new(Token, (match.lastgroup, match.start(), match.end(), match[0])) for match in matches]
    if not text.isascii():
        for place, (kind, start, end, _) in enumerate(tokens):
            if not (written := text[start:end]).isascii():
                tokens[place] = Token(kind, start, end, written if kind == "comment" else _tidied(written))
    return tokens


def cut_at_definitions(text: str) -> list[str]:
    """The whole text in pieces, cut before each `name =`. This is many times quicker than `tokenize`."""
    if text.isascii():
        return _SECTION.findall(text)
    return [text[match.start() : match.end()] for match in _SECTION.finditer(stand_ins(text))]


def is_unclosed(token: Token) -> bool:
    """Whether this is a `{-` comment that lacks its `-}`."""
    is_long = token.kind == "comment" and re.match(_COMMENT_START, token.text)
    return bool(is_long) and not re.search(f"{_COMMENT_END}$", token.text[len(LONG_COMMENT[0]) :])


def indentation(source: Source, start: int) -> int | None:
    """How many spaces or tabs stand before this place, or None if its line begins with something else."""
    first = start
    while first and source.text[first - 1] in " \t\xa0":
        first -= 1
    return start - first if first == 0 or source.text[first - 1] == "\n" else None


def stand_ins(text: str) -> str:
    """The text with `A` for other capitals, `a` for other letters and `'` for accents: `re` has no such classes."""
    return text if text.isascii() else re.sub(r"[^\x00-\x7f]", lambda match: _stand_in(match[0]), text)


def _tidied(word: str) -> str:
    """The word with its accents composed, its apostrophes straight and nothing invisible in it."""
    word = "".join(char for char in word.replace("’", "'") if _stand_in(char) != INVISIBLE)
    return unicodedata.normalize("NFC", word) if len(word) <= _LONGEST_NORMALISED else word


def _stand_in(char: str) -> str:
    category = unicodedata.category(char)
    if category[0] == "L":
        return "A" if category in ("Lu", "Lt") else "a"
    if category[0] in "MN" or char == "’":
        return "'"
    return {"Cf": INVISIBLE, "Zs": " "}.get(category, char)
