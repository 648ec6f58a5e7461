"""The comments of a map, and the tokens that an editor colours."""

import re
from collections.abc import Iterator
from typing import NamedTuple

COMMENT_SIGN = "--"
LONG_DASHES = "–—"  # what word processors make of that sign
COMMENT_START = f"(?:{COMMENT_SIGN}|[{LONG_DASHES}])"

_COMMENT = f"{COMMENT_START}.*"
_UNSEEN = re.compile(f"{_COMMENT}|[\u200b-\u200f\u2060\ufeff\x1a]+")  # text from the web brings spaces without width
_TOKEN = re.compile(rf"(?P<comment>{_COMMENT})|(?P<letter>[RISris](?=\s*\())|(?P<number>\d+)|(?P<sign>\S)")
_FARTHEST = 2_000  # characters, back to the start of a comment


class MapToken(NamedTuple):
    kind: str  # "comment", the "letter" of an entry, "number", or any other "sign"
    start: int
    end: int
    text: str


def map_tokens(text: str, start: int, end: int) -> Iterator[MapToken]:
    """Those that reach into this stretch. A map may be one huge line, so little else is looked at."""
    earliest = max(0, start - _FARTHEST)
    for found in _TOKEN.finditer(text, max(earliest, text.rfind("\n", earliest, start) + 1), end):
        if found.end() > start:
            yield MapToken(found.lastgroup or "", found.start(), found.end(), found[0])


def without_comments(text: str) -> str:
    """The text with spaces for its comments, so that all else stays in its place."""
    return _UNSEEN.sub(lambda comment: " " * len(comment[0]), text)


def comments_in(text: str) -> str:
    """What must be kept of a text that is replaced: an entry may run over several lines, each with a comment."""
    return "".join(f" {comment}\n" for comment in re.findall(_COMMENT, text))
