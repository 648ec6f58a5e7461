"""What is wrong between phrases: an operator that is missing, dangling or of the wrong kind."""

import unicodedata

from haski.language.mistakes.names import ANY
from haski.language.mistakes.phrasebook import ANDS, ELSES, LINKING_WORDS, ORS, TIMES
from haski.language.mistakes.pieces import Piece
from haski.language.mistakes.report import REMOVE, Report, write
from haski.language.quoting import one_line, quoted
from haski.language.vocabulary import OPERATORS

EXAMPLES = {"command": "go_forward", "condition": "front_free", "number": "3"}

_NEAREST = {
    "condition": {"take_item": "field_has_item", "drop_item": "is_carrying", "turn_right": "right_free"},
    "command": {"field_has_item": "take_item", "is_carrying": "drop_item", "right_free": "turn_right"},
}
_UNSURE = (ANY, "vague")


def fits(piece: Piece, kind: str) -> bool:
    return piece.role == kind or piece.role in _UNSURE or kind == ANY


def check_kind(piece: Piece, wanted: str, report: Report) -> Piece:
    """The piece, or an example to replace it if it is not of the wanted kind."""
    if piece.text == "()":
        wanted = "command" if wanted == ANY else wanted
        example = "do_nothing" if wanted == "command" else EXAMPLES[wanted]
        report.add(piece, "These brackets are empty.", f"Write a {wanted} such as `{example}` instead.")
    elif fits(piece, wanted):
        return piece
    else:
        example = _NEAREST.get(wanted, {}).get(piece.text, EXAMPLES[wanted])
        hint = f"Write a {wanted} such as `{example}` instead."
        if (piece.role, wanted) == ("condition", "command"):
            hint += "\nA condition only asks. To act on its answer, use `IfThen` or `While`."
        report.add(piece, f"{quoted(piece.text)} is a {piece.role}, but a {wanted} belongs here.", hint)
    return piece._replace(role=wanted, text=example)


def check(read: list[Piece], wanted: str, report: Report) -> Piece:
    """Report what is wrong with a row of phrases and links, and return it as it should have been."""
    phrases: list[Piece] = []
    gaps: list[list[Piece]] = [[]]  # the links before each phrase, and after the last
    for piece in read:
        if piece.role == "link":
            gaps[-1].append(piece)
        elif phrases and (merged := _merged(phrases[-1], gaps[-1], piece, wanted, report)):
            phrases[-1], gaps[-1] = merged, []
        else:
            phrases.append(piece)
            gaps.append([])

    roles = [phrase.role for phrase in phrases if phrase.role not in _UNSURE]
    kind = wanted if wanted in roles or not roles else roles[0]
    if kind == "number" and len(phrases) > 1:
        kind = "command"
    words = []
    for place, phrase in enumerate(phrases):
        if place:
            words.append(_check_gap(phrases[place - 1], gaps[place], phrase, kind, report))
        words.append(check_kind(phrase, kind, report).text)
    for link in gaps[0]:
        _superfluous(link, "before", report)
    for link in gaps[-1] if phrases else []:
        _superfluous(link, "after", report)
    role = kind if roles else "vague" if not phrases or phrases[0].role == "vague" else ANY
    return Piece(role, read[0].start, read[-1].end, one_line(words))


def _merged(first: Piece, gap: list[Piece], second: Piece, wanted: str, report: Report) -> Piece | None:
    """The two as one phrase, if they lack a capitalised word rather than an operator."""
    if len(gap) > 1 or not report.share_a_line(first, second):
        return None
    by_role, link = {first.role: first.text, second.role: second.text}, gap[0].text if gap else None
    if second.text == "()" and not link:
        report.add(second, "A name needs no `()` after it.", REMOVE)
        return first._replace(end=second.end)
    if by_role.keys() == {"command", "number"} and (not link or link in TIMES):
        message, words = "To repeat a command, use `Repeat`.", ["Repeat", by_role["number"].strip("()")]
    elif (first.role, second.role) == ("condition", "command") and not link and wanted == "command":
        message, words = "A condition needs `IfThen` or `While` before it to decide anything.", ["IfThen", first.text]
    else:
        return None
    command = by_role["command"]
    text = one_line([*words, f"({command})" if " " in command and command[0] != "(" else command])
    report.withdraw(first._replace(end=first.start + 1))
    report.add(first, message, write(text), second)
    return Piece("command", first.start, second.end, text)


def _check_gap(before: Piece, gap: list[Piece], after: Piece, kind: str, report: Report) -> str:
    """Returns the operator that belongs between two phrases."""
    said = [link.text for link in gap]
    if kind == ANY:
        kind = "condition" if {":&", ":|"} & set(said) else "command"
    meant = "&>" if kind != "condition" else ":|" if ORS.intersection(said) else ":&"
    if said == [meant] or not fits(before, kind) or not fits(after, kind):
        return meant
    if meant in said or ELSES.intersection(said):
        others = [link for link in gap if link.text in ELSES] if meant not in said else gap.copy()
        if meant in said:
            del others[said.index(meant)]
        for link in others:
            _superfluous(link, None, report)
    elif gap and kind == "condition":
        hint = write(meant) if (ANDS | ORS).intersection(said) else "Write `:&` instead, or `:|` if one is enough."
        message = f"{report.written(gap[0], gap[-1])} can't join conditions: in Haski, `:&` is and, and `:|` is or."
        report.add(gap[0], message, hint, gap[-1])
    elif gap:
        report.add(gap[0], f"{shown(gap, report)} can't join commands.", write("&>"), gap[-1])
    elif "vague" in (before.role, after.role):
        pass
    elif kind == "condition":
        hint = "Put `:&` before it if both must hold, or `:|` if one is enough."
        report.add_before(after, "`:&` or `:|` is missing between two conditions.", hint)
    else:
        why = "" if report.share_a_line(before, after) else " A new line does not replace it."
        report.add_before(after, "`&>` is missing between two commands.", f"Put `&>` before it.{why}")
    return meant


def _superfluous(link: Piece, empty_side: str | None, report: Report) -> None:
    hint = REMOVE
    if link.text in ELSES:
        message = "There is no `else` in Haski."
        hint = "`IfThenElse` takes both commands, as in `IfThenElse front_free (go_forward &> take_item) turn_right`."
    elif link.text in OPERATORS and empty_side:
        noun = "command" if link.text == "&>" else "condition"
        message = f"This `{link.text}` has no {noun} {empty_side} it."
        hint = f"{REMOVE} `{link.text}` stands only between two {noun}s."
    elif link.text in OPERATORS:
        message = f"This `{link.text}` is one operator too many."
    elif link.text in LINKING_WORDS or link.text == "=":
        message = f"{report.written(link)} does not belong here."
    else:
        message = f"{shown([link], report)} means nothing here."
    report.add(link, message, hint)


def shown(links: list[Piece], report: Report) -> str:
    """Some links as the first words of a message."""
    if not (first := links[0].text[0]).isprintable():
        return f"An invisible character ({unicodedata.name(first, f'U+{ord(first):04X}')})"
    if unicodedata.category(first) == "So":  # an emoji, which many fonts lack
        return f"The symbol `{first}` ({unicodedata.name(first).lower()})"
    return "A backtick" if first == "`" else report.written(links[0], links[-1])
