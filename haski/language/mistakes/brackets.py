"""Pairing brackets, and guessing where a missing one belongs."""

from haski.language.definitions import BUILT_IN
from haski.language.grammar import MOST_BRACKETS
from haski.language.mistakes.names import ANY
from haski.language.mistakes.pieces import OPENERS, Piece
from haski.language.mistakes.report import REMOVE, Report
from haski.language.quoting import quoted
from haski.language.vocabulary import FORMS

_LAST_WORDS = 4  # enough to tell one place on a line from another
TOO_DEEP = (
    f"This is nested too deeply: a program may be up to {MOST_BRACKETS} brackets deep.",
    "Give an inner part a name of its own, and use that name here.",
)


class TooDeepError(Exception):
    """Nothing more can be said of this definition, since reading on would overflow the stack."""


def too_deep(piece: Piece, report: Report) -> TooDeepError:
    report.withdraw(piece)
    report.add(piece, *TOO_DEEP)
    return TooDeepError()


def paired(pieces: list[Piece], report: Report) -> tuple[list[Piece], bool]:
    """The pieces, with one for each pair of brackets and all between them, and whether every bracket had a partner."""
    balanced = True
    level: list[Piece] = []
    waiting: list[tuple[Piece, list[Piece]]] = []  # each opener, with what stands before it
    for piece in pieces:
        if piece.role != "bracket":
            level.append(piece)
        elif piece.text in OPENERS:
            if len(waiting) == MOST_BRACKETS:
                raise too_deep(piece, report)
            waiting.append((piece, level))
            level = []
        elif waiting:
            opener, outer = waiting.pop()
            _check_shapes(opener, piece, report)
            outer.append(group(level, opener.start, piece.end))
            level = outer
        else:
            balanced = False
            hint = f"{REMOVE} Or, if some commands belong together, put `(` where they begin."
            report.add(piece, f"This `{piece.text}` closes nothing.", hint)
    for opener, outer in reversed(waiting):
        count = _likely_length(level)
        last = level[count - 1] if count else opener
        report.add(opener, f"This `{opener.text}` is never closed.", _closing_hint(opener, last, report))
        closed = group(level[:count], opener.start, last.end) if count else opener._replace(role="vague")
        level = [*outer, closed, *level[count:]]
    return level, balanced and not waiting


def group(inside: list[Piece], start: int, end: int) -> Piece:
    first = next((piece for piece in inside if piece.role != "link"), None)
    role = BUILT_IN[first.text] if first and first.role == "form" else first.role if first else ANY
    return Piece(ANY if role in ("unknown", "vague") else role, start, end, "", tuple(inside))


def _check_shapes(opener: Piece, closer: Piece, report: Report) -> None:
    message = "Haski has only round brackets."
    if opener.text != "(" and closer.text != ")":
        hint = f"Write `(` here, and `)` for the `{closer.text}` on line {report.line(closer)}."
        report.add(opener, message, hint)
    elif opener.text != "(":
        report.add(opener, message, "Write `(` instead.")
    elif closer.text != ")":
        report.add(closer, message, "Write `)` instead.")


def _likely_length(pieces: list[Piece]) -> int:
    """How many of the pieces make one whole: up to the first that is not linked to those before it."""
    length, needed = 0, 1
    for place, piece in enumerate(pieces):
        if piece.role == "link":
            needed = max(needed, 1)
        elif not needed:
            break
        else:
            needed += (len(FORMS[piece.text].takes) if piece.role == "form" else 0) - 1
            length = place + 1
    return length


def _closing_hint(opener: Piece, last: Piece, report: Report) -> str:
    if last is opener:
        return REMOVE
    source = report.source
    line = source.span(last.end - 1, last.end).line
    words = source.text[max(opener.end, source.line_starts[line - 1]) : last.end].rsplit(maxsplit=_LAST_WORDS)
    before = quoted(" ".join(words[-_LAST_WORDS:]))
    return f"Put `)` where these brackets should end, perhaps after {before} on line {line}."
