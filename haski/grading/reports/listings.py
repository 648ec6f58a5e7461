"""A program as numbered lines of HTML, coloured as in the editor."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from html import escape
from typing import NamedTuple, get_args

from markupsafe import Markup

from haski.drawing.themes import LIGHT
from haski.language.colours import Role, role_of
from haski.language.tree import read
from haski.messages import Source

MOST_CHARACTERS, MOST_LINES = 20_000, 500  # that are shown of one program
COLOURED = [role for role in get_args(Role) if hasattr(LIGHT, role)]

Offsets = tuple[int, int]  # of a program's text, from its start up to its end


class Listing(NamedTuple):
    lines: Markup
    is_cut: bool


@lru_cache(maxsize=512)  # a student's page and the report show the same
def listing(
    text: str, flagged: tuple[tuple[int, str], ...], marked: tuple[Offsets, ...], has_comments: bool
) -> Listing:
    """`flagged` are the lines with a message, and its severity. Without comments, lines keep their numbers."""
    severities = dict(flagged)
    shown = "\n".join(text[:MOST_CHARACTERS].split("\n")[:MOST_LINES])
    source = Source("", shown.rstrip())
    lines, commented = [""], set()
    for piece, role, is_marked in _pieces(source, marked):
        if role == "comment" and not has_comments:
            commented |= set(range(len(lines), len(lines) + piece.count("\n") + 1))
            sign = re.sub(r"(?s)[\w\s].*", "…", piece) if severities.get(len(lines)) == "error" else ""
            piece = sign + "\n" * piece.count("\n")  # the comment's sign may be the very mistake
        first, *others = [_styled(part, role, is_marked) if role else escape(part) for part in piece.split("\n")]
        lines[-1] += first
        lines += others
    kept = [(number, line) for number, line in enumerate(lines, 1) if line.strip() or number not in commented]
    classes = {number: f' class="{severity}"' for number, severity in severities.items()}
    markup = "".join(f'<li value="{number}"{classes.get(number, "")}>{line}</li>' for number, line in kept)
    return Listing(Markup(markup.replace("</mark> <mark>", " ")), shown != text)


def _pieces(source: Source, marked: Collection[Offsets]) -> Iterator[tuple[str, Role | None, bool]]:
    """The tokens, and the spaces between them."""
    is_marked = bytearray(len(source.text))
    for start, end in marked:
        is_marked[start:end] = b"\1" * len(is_marked[start:end])
    done = 0
    for token in read(source).tokens_between(0, len(source.text)):
        yield source.text[done : token.start], None, False
        yield source.text[token.start : token.end], role_of(token), bool(is_marked[token.start])
        done = token.end


def _styled(piece: str, role: Role, is_marked: bool) -> str:
    markup = escape(piece, quote=False)
    if piece and role in COLOURED:
        markup = f'<i class="{role}">{markup}</i>'
    return f"<mark>{markup}</mark>" if piece and is_marked else markup
