"""Files that are refused as a whole, with one message in place of many."""

import re

from haski.files import UNDECODED
from haski.language.grammar import MOST_BRACKETS
from haski.language.tree import Section, Tree
from haski.messages import Diagnostic, Text, error

_MAP_ENTRY = re.compile(r"^[ \t,;]*+[RrIiSs]?[ \t]*+\(\s*+[0-9.]++\s*+[,;]\s*+[0-9]", re.M)
_OTHER_LANGUAGE = re.compile(
    r"^[ \t]*+(?:(?P<Python>from \w*karel[\w.]*+ import )"
    r"|(?P<Java>(?:public )?class \w++ (?:extends |\{)|import [\w.*]++;)|(?P<HTML>(?i:<!doctype |<html)))",
    re.M,
)
_EXAMPLE = "main = While front_free go_forward"


def whole_file_mistake(tree: Tree, broken: list[Section]) -> Diagnostic | None:
    source = tree.source
    if not source.text.strip():
        advice = Text("The robot starts with `main`. Add this line: `{code}`", code=_EXAMPLE)
        return error("no-main", source.name, Text("This program is empty."), advice)
    if "&>" not in source.text and "main" not in tree.definitions:
        if not tree.definitions and (entry := _MAP_ENTRY.search(source.text)):
            advice = Text(
                "A map's name should end in `.map`, and it comes before the programs: `haski run MAP PROGRAM`."
            )
            line = source.line_span(source.span(*entry.span()).line)
            return error("not-a-program", line, Text("This looks like a map, but I need a program here."), advice)
        if found := _OTHER_LANGUAGE.search(source.text):
            problem = Text("This looks like {language}, not like a Haski program.", language=found.lastgroup)
            advice = Text("A Haski program is a list of definitions in plain text, such as `{code}`.", code=_EXAMPLE)
            return error("not-a-program", source.line_span(source.span(*found.span()).line), problem, advice)
    for section in broken:
        depth = 0
        for _, start, end, text in section.code:
            depth += (text in ("(", "[", "{")) - (text in (")", "]", "}"))
            if text == UNDECODED:
                advice = Text("Save the file as UTF-8. In Notepad, that is under File > Save As > Encoding.")
                return error("not-text", source.span(start, end), Text("I can't read this character."), advice)
            if text == "\x1b":
                advice = Text("They came along from a terminal. Copy the program again, as plain text.")
                return error(
                    "pasted-text", source.span(start, end), Text("This file has invisible colour codes in it."), advice
                )
            if depth > MOST_BRACKETS:
                problem = Text(
                    "This is nested too deeply: a program may be up to {most} brackets deep.", most=MOST_BRACKETS
                )
                advice = Text("Give an inner part a name of its own, and use that name here.")
                return error("too-large", source.span(start, end), problem, advice)
    return None
