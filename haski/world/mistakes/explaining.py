"""Each stretch of a map that is no entry: a foreign comment, a broken entry, a stray sign or words.

`code` is always the text with spaces for its comments.
"""

import re
from typing import NamedTuple

from haski.files import UNDECODED
from haski.messages import Diagnostic, Edit, Fix, Source, Span, Text, error, lines
from haski.world.edits import fix_by_removing
from haski.world.entries import EntryKind
from haski.world.mistakes.broken_entries import ENTRY_FORMS, OPENERS, REMOVE_OR_SAVE, BrokenEntry, shown
from haski.world.tokens import COMMENT_SIGN

_PROGRAM = re.compile(r"^[ \t]*+(?:main\s*+=|[\w']++[ \t]*+=.*?(?:&>|go_forward|turn_right|_item|_free))", re.M)
_DRAWING = re.compile(
    r"(?:[ \t]*+(?:[+o][-+o ]{4,}+|[|#█][|#█ .*A-Z]{3,}[|#█]|[01](?:[ \t,;]{0,2}[01]){3,}) *+(?:\n|\Z)){3}"
    r"|[ \t]*+(?>(?:\._)+) *+\n"  # the text of `maze.c`
    r"|[0-9]++ *+\n(?s:.*)\n_"  # rooms
    r"|[^\n{]*?[\[{]\s*+[\[{]\s*+[01](?:,\s*+[01]){2}"  # an array
)
_LINE_COMMENT = re.compile(r"(#+|//+|%+|-(?!\s*[0-9])).*")
_BLOCK_COMMENT = re.compile(r"(/\*|\{-|\(\*)((?s:.*?))(\*/|-\}|\*\)|\Z)")
_NEXT_ENTRY = r"(?:(?<![^\W\d])[RrIiSs][ \t]*+)?\(\s*+[0-9]++\s*+[,;.]"
# Something with a bracket: it runs to its closing bracket, or up to the next entry if that comes first.
_BRACKETED = re.compile(
    rf"(?P<word>[RrIiSs](?=\s*+[{re.escape(OPENERS)}])|\w*+(?=[ \t]*+[{re.escape(OPENERS)}]\s*+[0-9])|)\s*+"
    rf"(?P<opener>[{re.escape(OPENERS)}])"
    rf"(?P<inside>(?:(?!(?<![^\W\d])[RrIiSs][ \t]*+\()[^()\[\]{{}}<>（）])*)(?P<closer>[)\]}}>）]?)(?P<mark>\s*+\?)?"
)
_UNOPENED = re.compile(
    r"(?P<word>[RrIiSs]?)[ \t:=]*+(?P<opener>)(?P<inside>[0-9]++(?:[ \t]*+(?:[,;]|\.\.)?[ \t]*+[0-9]++)+)"
    r"[ \t]*+(?P<closer>\)?)(?P<mark>\?)?"
)
_PROSE = re.compile(r"\s*+[^\W\d]{2}")
_REST_OF_LINE = re.compile(rf"(?:(?!{_NEXT_ENTRY}).)*")
_BLANK = re.compile(" +")
_SIGNS = re.compile(r"[^\w\s(,;]+")
_MAKE_COMMENT = Text("Make it a comment")


class MapMistake(NamedTuple):
    diagnostic: Diagnostic
    span: Span  # all that belongs to it; reading goes on after it
    kind: EntryKind | None = None  # of the entry that was meant


def other_kind_of_file(source: Source, code: str, start: int) -> Diagnostic | None:
    """One message in place of many, if this file was never meant as a map."""
    if program := _PROGRAM.search(code):
        line = source.line_span(source.span(program.start(), program.end()).line)
        advice = Text("Only a map's name should end in `.map`, and the map comes first: `haski run MAP PROGRAM`.")
        return error("not-a-map", line, Text("This looks like a program, but I need a map here."), advice)
    line = source.line_span(source.span(start, start).line)
    is_drawing = _DRAWING.match(source.text, line.start) and not re.search(_NEXT_ENTRY, code)
    if is_drawing or line.text.startswith("Dimension:"):
        problem = Text("This looks like a maze or a world in another format, not like a map.")
        return error("not-a-map", line, problem, Text("`haski maze convert --help` shows how to make a map of it."))
    return None


def explain(source: Source, code: str, start: int) -> MapMistake:
    """The mistake that begins at `start`, which is neither a space nor the start of a well-formed entry."""
    if comment := _BLOCK_COMMENT.match(source.text, start) or _LINE_COMMENT.match(code, start):
        blank = _BLANK.match(code, comment.end())  # a `--` within the comment hides what follows it
        return MapMistake(_other_comment(source, comment), source.span(start, blank.end() if blank else comment.end()))
    entry = _BRACKETED.match(code, start) or _UNOPENED.match(code, start)
    if entry and (entry["word"] or not _PROSE.match(entry["inside"])):
        broken = BrokenEntry(source, code, entry)
        return MapMistake(broken.explain(), broken.reach, broken.kind)
    rest = _REST_OF_LINE.match(code, start + 1)
    assert rest, "it matches the empty text too"
    text = code[start : rest.end()].rstrip()
    if signs := _SIGNS.fullmatch(text.rstrip(",; ")) or re.match(rf"[?)\]]+|{UNDECODED}+(?!\S)", text):
        stray = source.span(start, start + signs.end())
        return MapMistake(_stray(stray), stray)
    kind: EntryKind | None = "size" if re.match(r"(?i)(s|size|width|height)\b", text) else None
    return MapMistake(_words(source.span(start, start + len(text))), source.span(start, rest.end()), kind)


def _other_comment(source: Source, comment: re.Match[str]) -> Diagnostic:
    sign, whole = source.span(*comment.span(1)), source.span(*comment.span())
    if comment.re is _BLOCK_COMMENT:
        fixes = [_commented_out(whole, comment[2].strip(), sure=bool(comment[3]))]
    elif sign.text == "-" and re.search(_NEXT_ENTRY, comment[0]):  # a bullet in a list, or half a comment sign
        fixes = [fix_by_removing(sign, sure=False), Fix(_MAKE_COMMENT, (Edit(sign, COMMENT_SIGN),), sure=False)]
    else:
        is_wall = (
            sign.text[0] == "#" and len(comment[0].rstrip()) > 1 and comment[0].rstrip()[-1] == "#"
        )  # of a drawing
        fixes = [Fix(_MAKE_COMMENT, (Edit(sign, COMMENT_SIGN),), sure=not is_wall)]
    advice = Text("In a map, a comment starts with `--` and runs to the end of its line.")
    return error("map-comment", sign, Text("`{sign}` does not start a comment.", sign=shown(sign.text)), advice, fixes)


def _commented_out(span: Span, text: str, sure: bool) -> Fix:
    """Entries that follow on the same line move to the next."""
    comment = "\n".join(f"{COMMENT_SIGN} {line.strip()}".rstrip() for line in text.split("\n"))
    rest = span.source.text[span.end : span.source.line_span(span.after.line).end]
    return Fix(_MAKE_COMMENT, (Edit(span, comment + "\n" * bool(rest.strip())),), sure)


def _stray(span: Span) -> Diagnostic:
    sign, advice, sure = span.text, Text("Remove it."), span.text in (")", "]", ".")
    if UNDECODED in sign:
        return error("not-utf8", span, Text("I can't read this character."), REMOVE_OR_SAVE)
    if sign[0] == "?":
        problem = Text("This `?` can't stand here.")
        advice = Text("Only items and walls can be optional, each with one `?` after its bracket: `(3,4)?`.")
    elif sign[0] in ")]":
        problem = Text("This bracket closes nothing.")
    else:
        problem = Text("`{sign}` means nothing in a map.", sign=shown(sign))
    return error("not-an-entry", span, problem, advice, [fix_by_removing(span, sure)])


def _words(span: Span) -> Diagnostic:
    advice = lines(
        Text("If it is a title or a note, put `--` in front of it to make it a comment."),
        ENTRY_FORMS,
        Text("I can't read some of its characters: save the file as UTF-8.") if UNDECODED in span.text else None,
    )
    problem = Text("`{text}` is not an entry of a map.", text=shown(span.text))
    return error("not-an-entry", span, problem, advice, [_commented_out(span, span.text, sure=False)])
