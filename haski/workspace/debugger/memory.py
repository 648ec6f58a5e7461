"""The robot's memory: what it still has to do, call by call."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from textwrap import shorten
from typing import NamedTuple

from haski.engine.memory import ToDo, WaitingCall
from haski.language.tokens import COMMENTS, tokenize
from haski.messages import Span

MOST_CALLS, LONGEST = 50, 90  # shown, and the characters of each


class CallRow(NamedTuple):
    name: str
    to_do: str  # written as a program
    at: Span  # the command or the choice that is next, or the call that is waited for


def call_rows(calls: Iterable[WaitingCall]) -> list[CallRow]:
    """The innermost call comes first, and what it has to do begins with what it is at."""
    return [
        CallRow(call.name, _in_a_row([ToDo(call.at)] * (not number) + call.to_do[:LONGEST]), call.at.span)
        for number, call in enumerate(islice(calls, MOST_CALLS))
    ]


def _in_a_row(to_do: list[ToDo]) -> str:
    text = " &> ".join(map(_written, to_do))
    return text if len(text) <= LONGEST else shorten(text, LONGEST, placeholder=" …")


@lru_cache(maxsize=512)
def _written(to_do: ToDo) -> str:
    """Without comments, and a `Repeat` with the rounds that it has left."""
    words = [token.text for token in tokenize(to_do.node.span.text[: 10 * LONGEST]) if token.kind not in COMMENTS]
    text = " ".join(words).replace("( ", "(").replace(" )", ")")
    return re.sub(r"\d+", str(to_do.rounds), text, count=1) if to_do.rounds else text
