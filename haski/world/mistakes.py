"""What was meant where the text of a map is not an entry, and how to mend it.

`code` is always the text with spaces for its comments.
"""

import re
from typing import NamedTuple

from haski.diagnostics import Diagnostic, Source, Span, error
from haski.files import UNDECODED
from haski.world.broken_entries import ENTRY_FORMS, OPENERS, BrokenEntry, shown
from haski.world.entries import Kind

_PROGRAM = re.compile(r"^[ \t]*+(?:main\s*+=|[\w']++[ \t]*+=.*?(?:&>|go_forward|turn_right|_item|_free))", re.M)
_DRAWING = re.compile(
    r"(?:[ \t]*+(?:[+o][-+o ]{4,}+|[|#█][|#█ .*A-Z]{3,}[|#█]|[01](?:[ \t,;]{0,2}[01]){3,}) *+(?:\n|\Z)){3}"
    r"|[ \t]*+(?>(?:\._)+) *+\n"  # the text of `maze.c`
    r"|[0-9]++ *+\n(?s:.*)\n_"  # rooms
    r"|[^\n{]*?[\[{]\s*+[\[{]\s*+[01](?:,\s*+[01]){2}"  # an array
)
_LINE_COMMENT = re.compile(r"(#+|//+|%+|-(?!\s*[0-9])).*")
_BLOCK_COMMENT = re.compile(r"(/\*|\{-|\(\*)(?s:.*?)(?:\*/|-\}|\*\)|\Z)")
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
_SIGNS = re.compile(r"[^\w\s(,;]+")


class Mistake(NamedTuple):
    diagnostic: Diagnostic
    end: int  # where reading goes on
    kind: Kind | None = None  # of the entry that was meant


def other_kind_of_file(source: Source, code: str, start: int) -> Diagnostic | None:
    """One message in place of many, if this file was never meant as a map."""
    if program := _PROGRAM.search(code):
        line = source.line_span(source.span(program.start(), program.end()).line)
        hint = "Only a map's name should end in `.map`, and the map comes first: `haski run MAP PROGRAM`."
        return error(line, "This looks like a program, but I need a map here.", hint)
    line = source.line_span(source.span(start, start).line)
    is_drawing = _DRAWING.match(source.text, line.start) and not re.search(_NEXT_ENTRY, code)
    if is_drawing or line.text.startswith("Dimension:"):
        hint = "`haski maze convert --help` shows how to make a map of it."
        return error(line, "This looks like a maze or a world in another format, not like a map.", hint)
    return None


def explain(source: Source, code: str, start: int) -> Mistake:
    """The mistake that begins at `start`, which is neither a space nor the start of a well-formed entry."""
    if comment := _BLOCK_COMMENT.match(source.text, start) or _LINE_COMMENT.match(code, start):
        hint = "In a map, a comment starts with `--` and runs to the end of its line."
        message = f"`{shown(comment[1])}` does not start a comment."
        return Mistake(error(source.span(*comment.span(1)), message, hint), comment.end())
    entry = _BRACKETED.match(code, start) or _UNOPENED.match(code, start)
    if entry and (entry["word"] or not _PROSE.match(entry["inside"])):
        broken = BrokenEntry(source, code, entry)
        return Mistake(broken.explain(), broken.end, broken.kind)
    rest = _REST_OF_LINE.match(code, start + 1)
    assert rest, "it matches the empty text too"
    text = code[start : rest.end()].rstrip()
    if signs := _SIGNS.fullmatch(text.rstrip(",; ")) or re.match(rf"[?)\]]+|{UNDECODED}+(?!\S)", text):
        return Mistake(_stray(source.span(start, start + signs.end())), start + signs.end())
    kind: Kind | None = "size" if re.match(r"(?i)(s|size|width|height)\b", text) else None
    return Mistake(_words(source.span(start, start + len(text))), rest.end(), kind)


def _stray(span: Span) -> Diagnostic:
    if UNDECODED in span.text:
        return error(span, "I can't read this character.", "Remove it, or save the file as UTF-8.")
    if span.text[0] == "?":
        hint = "Only items and walls can be optional, each with one `?` after its bracket: `(3,4)?`."
        return error(span, "This `?` can't stand here.", hint)
    if span.text[0] in ")]":
        return error(span, "This bracket closes nothing.", "Remove it.")
    return error(span, f"`{shown(span.text)}` means nothing in a map.", "Remove it.")


def _words(span: Span) -> Diagnostic:
    hint = f"If it is a title or a note, put `--` in front of it to make it a comment.\n{ENTRY_FORMS}"
    if UNDECODED in span.text:
        hint += "\nI can't read some of its characters: save the file as UTF-8."
    return error(span, f"`{shown(span.text)}` is not an entry of a map.", hint)
