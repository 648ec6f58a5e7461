"""The body of a definition as pieces that each play a role, whatever their spelling."""

import re
from typing import NamedTuple

from haski.language.mistakes import phrasebook
from haski.language.mistakes.heads import WORDS
from haski.language.mistakes.names import Names
from haski.language.mistakes.phrasebook import key
from haski.language.mistakes.report import REMOVE, Report, write
from haski.language.quoting import quoted
from haski.language.sections import MOST_REPEATS, repeats
from haski.language.tokens import Token, indentation
from haski.language.vocabulary import FORMS, OPERATORS

OPENERS, CLOSERS = frozenset("([{（"), frozenset(")]}）")

_ROLES = dict.fromkeys(OPENERS | CLOSERS, "bracket") | dict.fromkeys(FORMS, "form") | dict.fromkeys(OPERATORS, "link")
_MOST_PARTS = 5  # of a name that is written as several words
_ODD_NUMBER = re.compile(r"-?[0-9]++(?:[.,'][0-9]++)*")
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:[.,'][0-9]{3})+")
_STUCK = re.compile(rf"({'|'.join(sorted(FORMS, reverse=True))})_?(.+)")
_COMPARISONS = {"=": True, "==": True, "===": True, "is": True, "!=": False}
_COMMENT_MARKS = frozenset(["-", "%", "*", "/", "\\", "\\\\"])


class Piece(NamedTuple):
    """A word, a sign or a pair of brackets. Its text is what it should have been, where that is known.

    Its role is `command`, `condition`, `number`, `any` (one of those), `form` (a capitalised word), `link` (whatever
    stands between other things), `bracket` (until they are paired), `unknown` (a word not yet reported) or `vague`
    (reported already, and nothing around it can be judged).
    """

    role: str
    start: int
    end: int
    text: str
    inside: tuple["Piece", ...] | None = None  # of a pair of brackets, whose role is that of their first piece


def pieces_of(body: list[Token], names: Names, report: Report) -> list[Piece]:
    pieces: list[Piece] = []
    for line in lines_of(body, report):
        words = joined(line, names, report)
        note = _note_start(words, names)
        place = 0
        while place < note:
            place += _read(words[place : min(place + 3, note)], pieces, names, report)
        if words[note:]:
            pieces.append(_note(words[note:], report))
    return pieces


def lines_of(tokens: list[Token], report: Report) -> list[list[Token]]:
    lines: list[list[Token]] = []
    for token in tokens:
        if not lines or not report.share_a_line(lines[-1][-1], token):
            lines.append([])
        lines[-1].append(token)
    return lines


def joined(line: list[Token], names: Names, report: Report) -> list[Token]:
    """The tokens, with one for each name that has fallen apart, as `turn right` has, and for each odd number."""
    text, words, read_up_to = report.source.text, [], 0
    for place, token in enumerate(line):
        if token.start < read_up_to:
            continue
        if token.kind in WORDS and token.text not in names.kinds:
            token = _longest_name(line[place : place + _MOST_PARTS], names, text)
        elif (token.kind == "number" or token.text == "-") and (number := _ODD_NUMBER.match(text, token.start)):
            token = Token("number", *number.span(), number[0]) if number.end() > token.end else token
        words.append(token)
        read_up_to = token.end
    return words


def _longest_name(tokens: list[Token], names: Names, text: str) -> Token:
    first = best = tokens[0]
    for last in tokens[1:]:
        written = text[first.start : last.end]
        if last.kind not in WORDS and last.text not in ("-", "."):
            break
        if last.kind in WORDS and (names.spelt_otherwise(written) or key(written) in phrasebook.ADVICE):
            best = Token("name", first.start, last.end, written)
    return best


def is_prose(token: Token, names: Names) -> bool:
    """Whether this is an ordinary word that means nothing in a program."""
    word = token.text
    return token.kind in WORDS and "_" not in word and word not in names.kinds and not names.spelt_otherwise(word)


def _note_start(line: list[Token], names: Names) -> int:
    """Where the line turns into a note that lacks its `--`, or else its length."""
    start = len(line)
    while start and not _is_code(line[start - 1], names):
        start -= 1
    tail = line[start:]
    prose = sum(is_prose(word, names) and word.text.lower() not in phrasebook.LINKING_WORDS for word in tail)
    if tail and tail[0].text in _COMMENT_MARKS and (prose or sum(word.kind in WORDS for word in tail) > 1):
        return start
    return start if prose >= 2 and len(tail) >= 3 and tail[0].kind in WORDS and not _has_bracket(tail) else len(line)


def _is_code(token: Token, names: Names) -> bool:
    return token.text in names.kinds or "_" in token.text or token.kind in ("then", "or", "and", "close")


def _has_bracket(tokens: list[Token]) -> bool:
    return any(token.text in OPENERS or token.text in CLOSERS for token in tokens)


def _note(words: list[Token], report: Report) -> Piece:
    first, last = words[0], words[-1]
    report.withdraw(first, last)
    if first.text in _COMMENT_MARKS:
        report.add(first, f"{report.written(first)} does not start a comment in Haski.", write("--"))
    else:
        hint = "If it is a note, put `--` before it. If it is a name, join its words with `_` and define it."
        report.add(first, f"I don't know {report.written(first, last)}.", hint, last)
    return Piece("vague", first.start, last.end, "...")


def _read(tokens: list[Token], pieces: list[Piece], names: Names, report: Report) -> int:
    """Add the pieces that the first of these tokens stands for. Returns how many of them that took."""
    token = tokens[0]
    kind, start, end, text = token
    if role := _ROLES.get(text):
        pieces.append(Piece(role, start, end, text))
        return 1
    said = [word.text.lower() for word in tokens]
    if kind == "number" and said[1:2] == ["."] and indentation(report.source, start) is not None:
        report.add(token, "The lines of a program are not numbered.", REMOVE, tokens[1])
        return 2
    if said[0] in _COMPARISONS and said[1:2] in (["true"], ["false"]) and pieces and pieces[-1].role == "condition":
        condition = pieces.pop()
        meant = condition.text if _COMPARISONS[said[0]] == (said[1] == "true") else f"(Not {condition.text})"
        report.add(condition, "A condition holds or not by itself, so it is never compared.", write(meant), tokens[1])
        pieces.append(condition._replace(end=tokens[1].end, text=meant))
        return 2
    if kind in WORDS and said[1:] == ["(", ")"] and tokens[1].start == end:
        _read([token], pieces, names, report)
        report.add(tokens[1], "A name needs no `()` after it.", REMOVE, tokens[2])
        pieces[-1] = pieces[-1]._replace(end=tokens[2].end)
        return 3
    if (
        text == "x"
        and text not in names.kinds
        and any(word.isdigit() for word in [*said[1:2], *(p.text for p in pieces[-1:])])
    ):
        pieces.append(Piece("link", start, end, text))
    elif kind in WORDS:
        pieces += _word(token, names, report)
    elif kind == "number":
        pieces.append(Piece("number", start, end, _number(token, report)))
    elif text in phrasebook.NOTS:
        report.add(token, f"`{text}` is spelt `Not` in Haski.", "Write `Not` instead, with a space after it.")
        pieces.append(Piece("form", start, end, "Not"))
    else:
        pieces.append(Piece("link", start, end, text))
    return 1


def _word(token: Token, names: Names, report: Report) -> list[Piece]:
    _, start, end, text = token
    if text in names.kinds:
        return [Piece(names.kinds[text], start, end, text)]
    if text.lower() in phrasebook.LINKING_WORDS:
        return [Piece("link", start, end, text.lower())]
    stuck = None if names.spelt_otherwise(text) else _STUCK.fullmatch(text)
    if stuck and (stuck[2].isdigit() or stuck[2] in names.kinds):
        report.add(
            token, f"A space is missing after `{stuck[1]}`.", f"Write {quoted(f'{stuck[1]} {stuck[2]}')} instead."
        )
        role = "form" if stuck[2] in FORMS else names.kinds.get(stuck[2], "number")
        return [Piece("form", start, end, stuck[1]), Piece(role, start, end, stuck[2])]
    if any(guess.kind == "form" for guess in names.guesses(text)):
        guess = names.report_unknown(report, token, text, "form")
        assert guess, "one has just been found"
        return [Piece("form", start, end, guess.code)]
    return [Piece("unknown", start, end, text)]


def _number(token: Token, report: Report) -> str:
    digits = token.text
    if _THOUSANDS.fullmatch(digits):
        digits = re.sub(r"\D", "", digits)
        report.add(token, "A number is written in digits only.", f"Write {quoted(digits)} instead.")
    elif not digits.isdigit():
        report.add(token, "`Repeat` counts in whole numbers, from 0 up.", "Write one such as `3` instead.")
        return "3"
    if repeats(digits) is None:
        report.withdraw(token)
        hint = "Write a smaller one such as `1000` instead."
        report.add(token, f"This number is too large: numbers go up to {MOST_REPEATS:,}.", hint)
    return digits
