"""Applying every sure fix, again and again, to a program or to any other text that has diagnostics."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from haski.language.loading import diagnostics_of
from haski.messages import Diagnostic, Edit, Fix, Source

MOST_ROUNDS = 30  # each mends up to `MOST_MESSAGES` mistakes


class Fixed(NamedTuple):
    source: Source
    applied: list[tuple[Diagnostic, Fix]]  # each points into the text as it was then


def fixed(source: Source, diagnose: Callable[[Source], Sequence[Diagnostic]] = diagnostics_of) -> Fixed:
    """Only errors are mended, so a valid text stays as it is."""
    applied: list[tuple[Diagnostic, Fix]] = []
    for _ in range(MOST_ROUNDS):
        edits: list[Edit] = []
        for note in diagnose(source):
            for fix in note.fixes:
                # Of two fixes that clash, the second waits for the next round.
                if fix.sure and note.severity == "error" and not any(_clash(a, b) for a in fix.edits for b in edits):
                    edits += fix.edits
                    applied.append((note, fix))
        if not edits:
            break
        source = source.edited(edits)
    return Fixed(source, applied)


def _clash(one: Edit, other: Edit) -> bool:
    """Edits that only touch clash too, since each has chosen its spaces by the old text, unless just one inserts."""
    (_, start, end), (_, other_start, other_end) = one.span, other.span
    if (start == end) != (other_start == other_end):
        return start < other_end and other_start < end
    return start <= other_end and other_start <= end
