"""Any text as tokens, for the parser and for the editor's colours. Nothing here ever fails."""

import re
import unicodedata
from typing import NamedTuple

from haski.diagnostics import Source

INVISIBLE = "\u200b"

# These are matched against `stand_ins`, in this order.
_KINDS = {
    "name": r"[a-z_][\w'\u200b]*",
    "capitalised": r"[A-Z][\w'\u200b]*",
    "number": r"[0-9][0-9\u200b]*",
    "then": "&>",
    "or": r":\|",
    "and": ":&",
    "open": r"\(",
    "close": r"\)",
    "equals": "=",
    # Word processors turn hyphens into dashes. A `{-` that is never closed runs to the end, and is refused later.
    "comment": r"(?:--|[–—]).*|\{[-–—][\s\S]*?(?:[-–—]\}|\Z)",
    "foreign_comment": r'(?:#|//).*|/\*[\s\S]*?(?:\*/|\Z)|"""[\s\S]*?(?:"""|\Z)',
    "stray": r"[^\s\u200b]",
}
_TOKEN = re.compile(r"(?=\S)(?:" + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()) + ")")
_LONGEST_NORMALISED = 200  # ordering a pile of accents takes quadratic time


class Token(NamedTuple):
    """The characters from `start` up to `end`.

    Its kind is `name`, `capitalised`, `number`, `then` (`&>`), `or`, `and`, `open`, `close`, `equals` or `comment`.
    Two more are always mistakes: `foreign_comment` (`#`, `//` and the like) and `stray` (any other character).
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


def is_unclosed(token: Token) -> bool:
    """Whether this is a `{-` comment that lacks its `-}`."""
    return token.kind == "comment" and token.text[0] == "{" and not token.text[2:].endswith(("-}", "–}", "—}"))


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
