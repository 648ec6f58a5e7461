"""Files that are refused as a whole, with one message in place of many."""

import re

from haski.diagnostics import Diagnostic, Source, error
from haski.files import UNDECODED
from haski.language.grammar import MOST_BRACKETS
from haski.language.mistakes.brackets import TOO_DEEP
from haski.language.tokens import Token

_MAP_ENTRY = re.compile(r"^[ \t,;]*+[RrIiSs]?[ \t]*+\(\s*+[0-9.]++\s*+[,;]\s*+[0-9]", re.M)
_OTHER_LANGUAGE = re.compile(
    r"^[ \t]*+(?:(?P<Python>from [\w.]++ import |if __name__|def \w++\(\):\n[ \t]++\w++\(\))"
    r"|(?P<Java>(?:public )?class \w++ (?:extends |\{)|import [\w.*]++;)|(?P<HTML>(?i:<!doctype |<html)))",
    re.M,
)
_EXAMPLE = "main = While front_free go_forward"


def whole_file_mistake(source: Source, tokens: list[Token]) -> Diagnostic | None:
    code = [token for token in tokens if not token.kind.endswith("comment")]
    if not tokens:
        return error(
            source.name, "This program is empty.", f"The robot starts with `main`. Add this line: `{_EXAMPLE}`"
        )
    if not any(token.kind in ("equals", "then") for token in code) and (entry := _MAP_ENTRY.search(source.text)):
        line = source.line_span(source.span(*entry.span()).line)
        hint = "A map's name should end in `.map`, and it comes before the programs: `haski run MAP PROGRAM`."
        return error(line, "This looks like a map, but I need a program here.", hint)
    if not any(token.kind == "then" for token in code):
        starts = {token.start for token in code}
        for found in _OTHER_LANGUAGE.finditer(source.text):
            if found.start(language := found.lastgroup or "") in starts:
                line = source.line_span(source.span(*found.span()).line)
                hint = f"A Haski program is a list of definitions in plain text, such as `{_EXAMPLE}`."
                return error(line, f"This looks like {language}, not like a Haski program.", hint)
    if unreadable := next((token for token in code if token.text == UNDECODED), None):
        hint = "Save the file as UTF-8. In Notepad, that is under File > Save As > Encoding."
        return error(source.span(unreadable.start, unreadable.end), "I can't read this character.", hint)
    if escape := next((token for token in code if token.text == "\x1b"), None):
        hint = "They came along from a terminal. Copy the program again, as plain text."
        return error(source.span(escape.start, escape.end), "This file has invisible colour codes in it.", hint)
    depth = 0
    for kind, start, end, _ in code:
        depth = 0 if kind == "equals" else depth + (kind == "open") - (kind == "close")
        if depth > MOST_BRACKETS:
            return error(source.span(start, end), *TOO_DEEP)
    return None
