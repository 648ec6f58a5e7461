"""Finished English strings as diagnostics, for the modules that do not use `haski.messages` yet."""

from collections.abc import Sequence

from haski import messages
from haski.messages import MOST_MESSAGES as MOST_MESSAGES
from haski.messages import Diagnostic as Diagnostic
from haski.messages import HaskiError as HaskiError
from haski.messages import Source as Source
from haski.messages import Span as Span
from haski.messages import Where as Where
from haski.messages import printable as printable
from haski.messages import render as render
from haski.messages import warnings_or_raise as warnings_or_raise


def error(where: Where, message: str, hint: str | None = None) -> Diagnostic:
    return messages.error("other", where, messages.verbatim(message), messages.verbatim(hint) if hint else None)


def warning(where: Where, message: str, hint: str | None = None) -> Diagnostic:
    return messages.warning("other", where, messages.verbatim(message), messages.verbatim(hint) if hint else None)


def counted(number: int, noun: str) -> str:
    """`1 tick`, `1,200 ticks`, `2 misses`."""
    plural = noun + ("es" if noun.endswith("s") else "s")
    return f"{number:,} {noun if number == 1 else plural}"


def in_a_row(things: Sequence[str], last: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    return f" {last} ".join(filter(None, [", ".join(things[:-1]), things[-1]]))
