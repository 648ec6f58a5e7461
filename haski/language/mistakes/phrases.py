"""Reading the pieces of a body as the student meant them: which belong together, and what is missing between them."""

from collections.abc import Sequence
from itertools import groupby

from haski.language.grammar import MOST_BRACKETS
from haski.language.mistakes import forms, links
from haski.language.mistakes.brackets import group, too_deep
from haski.language.mistakes.names import ANY, Names
from haski.language.mistakes.phrasebook import ANDS, ELSES, ORS, TIMES
from haski.language.mistakes.pieces import Piece
from haski.language.mistakes.report import Report
from haski.language.quoting import one_line
from haski.language.tokens import indentation
from haski.language.vocabulary import FORMS

Unread = list[Piece]  # in reverse, so that the next piece is the last

_BEFORE_CONDITIONS = {"Not", *ANDS, *ORS} - {","}


class Reader:
    """Each method reads one phrase, and returns it as one piece with the text that it should have had."""

    def __init__(self, names: Names, report: Report, balanced: bool) -> None:
        self.names, self.report = names, report
        # While a bracket lacks its partner, what belongs together is guesswork, so complaints about that are not shown.
        self.grouping = report if balanced else Report(report.source)
        self.depth = 0  # of brackets, missing ones included

    def chain(self, pieces: Sequence[Piece], wanted: str) -> Piece:
        """Phrases with operators between them."""
        unread, read = list(reversed(pieces)), []
        while unread:
            _join_do_while(unread)
            read.append(unread.pop() if unread[-1].role == "link" else self.phrase(unread, wanted))
        return links.check(read, wanted, self.grouping)

    def phrase(self, unread: Unread, wanted: str) -> Piece:
        piece = unread.pop()
        if piece.role == "form":
            return self.form(piece, unread)
        if piece.role == "unknown":
            guess = self.names.report_unknown(self.report, piece, piece.text, wanted)
            return piece._replace(role=guess.kind, text=guess.code) if guess else piece._replace(role="vague")
        if piece.inside is None:
            return piece
        if not piece.inside:
            return piece._replace(text="()")
        self.descend(piece)
        inner = self.chain(piece.inside, wanted)
        self.depth -= 1
        return piece._replace(role=inner.role, text=one_line(["(", inner.text, ")"]))

    def descend(self, piece: Piece) -> None:
        self.depth += 1
        if self.depth > MOST_BRACKETS:
            raise too_deep(piece, self.report)

    def form(self, word: Piece, unread: Unread) -> Piece:
        """A capitalised word with its arguments."""
        found = forms.Found(word, self.unpack(word, unread))
        while len(found.arguments) < len(found.wanted) or found.take_else(unread):
            found.take_fillers(unread)
            if not unread or unread[-1].role == "link":
                break
            found.arguments.append(self.argument(unread, found))
        while unread and word.text != "Not" and self.is_extra(unread[-1], found):
            found.arguments.append(self.phrase(unread, "command"))
        return forms.check(found, self.grouping)

    def unpack(self, word: Piece, unread: Unread) -> Piece | None:
        """Take the arguments out of their brackets in `While(front_free, go_forward)`, and return those brackets."""
        wanted = FORMS[word.text].takes
        if not unread or not (inside := unread[-1].inside) or len(wanted) == 1:
            return None
        if len(unread) > 1 and unread[-2].role != "link":
            return None
        parts = [list(part) for is_comma, part in groupby(inside, lambda piece: piece.text == ",") if not is_comma]
        if len(parts) == 1:
            parts = [[piece] for piece in parts[0]]
        if len(parts) != len(wanted) or any(part[-1].role in ("link", "form") for part in parts):
            return None
        brackets = unread.pop()
        unread += [part[0] if len(part) == 1 else group(part, part[0].start, part[-1].end) for part in reversed(parts)]
        return brackets

    def argument(self, unread: Unread, found: forms.Found) -> Piece:
        """One argument, with all that would belong to it if it had its brackets."""
        wanted = found.wanted[len(found.arguments)]
        first, length = unread[-1], 1
        if wanted == "condition" and found.name != "Not":
            length = _condition_length(unread)
        elif wanted == "command" and len(found.arguments) + 1 < len(found.wanted):
            length = _sequence_length(unread)
        if length == 1 and first.role != "form":
            return self.phrase(unread, wanted)
        self.descend(first)
        inner = self.chain([unread.pop() for _ in range(length)], wanted) if length > 1 else self.phrase(unread, wanted)
        self.depth -= 1
        return forms.bracketed(inner, found.name, self.grouping)

    def is_extra(self, piece: Piece, found: forms.Found) -> bool:
        """Whether this looks like one more command of the form: beside the last one, or indented just like it."""
        if len(found.arguments) < len(found.wanted) or found.wanted[-1] != "command" or found.brackets:
            return False
        last, source = found.arguments[-1], self.report.source
        if last.role != "command" or piece.role != "command" or piece.inside == ():
            return False
        if self.report.share_a_line(last, piece):
            return True
        depth = indentation(source, last.start)
        line = source.lines[self.report.line(found.word) - 1] if depth else ""
        return depth is not None and indentation(source, piece.start) == depth > len(line) - len(line.lstrip())


def _join_do_while(unread: Unread) -> None:
    """Let `Do go_forward While front_free` be read as a `DoWhile` with a word between its arguments."""
    if len(unread) > 3 and (unread[-1].text, unread[-3].text) == ("do", "While"):
        unread[-1] = unread[-1]._replace(role="form", text="DoWhile")
        unread[-3] = unread[-3]._replace(role="link")


def _condition_length(unread: Unread) -> int:
    """How many of the next pieces make one condition."""
    length, linked = 1, True
    for count in range(1, len(unread) + 1):
        piece = unread[-count]
        if piece.text == "Not":
            linked = True
        elif piece.role == "link":
            if linked or piece.text in ELSES | TIMES:
                break
            linked = True
        elif _asks(unread, count) if linked else piece.role == "condition" and _goes_on(unread, count):
            length, linked = count, False
        else:
            break
    return length


def _asks(unread: Unread, count: int) -> bool:
    """Whether this piece is a condition, or is of unknown kind and stands where only a condition would."""
    if unread[-count].role in (ANY, "unknown"):
        return count == 1 or unread[1 - count].text in _BEFORE_CONDITIONS
    return unread[-count].role == "condition"


def _goes_on(unread: Unread, count: int) -> bool:
    return count < len(unread) and unread[-count - 1].role != "link"


def _sequence_length(unread: Unread) -> int:
    """How many of the next pieces are commands with `&>` between them, if another argument follows those."""
    length = 1
    while length + 2 < len(unread) and unread[-length].role != "form" and unread[-length - 1].text == "&>":
        if unread[-length - 2].role not in ("command", "unknown", ANY):
            break
        length += 2
        after = unread[-length - 1]
        if after.role != "link" or after.text in ELSES:
            return length
    return 1
