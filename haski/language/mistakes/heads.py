"""Where definitions begin, however their `name =` is written, and what is wrong with those beginnings."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from haski.language.definitions import BUILT_IN
from haski.language.mistakes import phrasebook
from haski.language.mistakes.report import REMOVE, Report, write
from haski.language.quoting import quoted
from haski.language.tokens import Token, indentation, stand_ins
from haski.language.vocabulary import FORMS

WORDS = ("name", "capitalised")

_KEYWORD = r"(?i:def|define|function|func|fun|void|public|private|static|let|var|procedure|proc|sub|to)"
_HEAD = re.compile(
    rf"(?P<keywords>(?>(?:{_KEYWORD}[ \t]++(?=\w))*))"
    r"(?P<name>(?P<first>\w[\w']*+)(?>(?:(?:[ \t]++|[-.])\w[\w']*+)*))"
    r"(?P<brackets>[ \t]*+\([\w, ]*+\))?(?:[ \t]*+(?:(?P<equals>:?=++>?)|(?P<sign>:(?![|&:])|->|(?=\{[^-]))))?"
)
_HASKELL = re.compile(r"(?:module|import)[ \t]++[A-Z].*|\w++[ \t]*+::.*")
_STRUCTURE = {*phrasebook.LINKING_WORDS, *phrasebook.FORMS, *phrasebook.ADVICE, *map(str.lower, FORMS)}
_GOES_ON = ("then", "or", "and", "open", "equals", "capitalised")


class Draft(NamedTuple):
    """A definition as it was meant."""

    head: Token  # its text is the name as it should be, or nothing for what stands above the first definition
    body: list[Token]
    excused: tuple[str, ...] = ()  # words whose use the head's own error explains


def drafts(tokens: list[Token], report: Report) -> list[Draft]:
    return _Heads(tokens, report).drafts()


class _Heads:
    def __init__(self, tokens: list[Token], report: Report) -> None:
        self.tokens, self.report = tokens, report
        self.text = stand_ins(report.source.text)
        self.known = {*BUILT_IN, *(name.text for name, after in pairwise(tokens) if after.kind == "equals")}
        self.uses = Counter([token.text for token in tokens])

    def drafts(self) -> list[Draft]:
        found = [Draft(Token("name", 0, 0, ""), [])]
        tokens, read_up_to = self.tokens, 0
        for place, token in enumerate(tokens):
            if token.start < read_up_to:
                continue
            draft = None
            if token.kind == "equals":
                draft = self.nameless(place)
            elif place + 1 < len(tokens) and tokens[place + 1].kind == "equals" and token.kind in WORDS:
                draft = self.plain(place)
            elif token.kind in (*WORDS, "number") and token.text not in BUILT_IN and self.begins_a_line(place):
                if haskell := _HASKELL.match(self.text, token.start):
                    line = token._replace(end=(read_up_to := haskell.end()))
                    self.report.add(line, "A Haski program needs no modules, imports or types.", REMOVE)
                    continue
                draft = self.odd(place) if token.text not in self.known or not place else None
            if draft:
                found.append(draft)
                self.known.add(draft.head.text)
                read_up_to = draft.head.end
            else:
                found[-1].body.append(token)
        return found

    def begins_a_line(self, place: int) -> bool:
        return not place or not self.report.share_a_line(self.tokens[place - 1], self.tokens[place])

    def nameless(self, place: int) -> Draft | None:
        equals = self.tokens[place]
        if not self.begins_a_line(place):
            return None
        name = "my_command" if "main" in self.known else "main"
        self.report.add(equals, "A name is missing before this `=`.", f"Put one such as `{name}` before it.")
        return Draft(equals._replace(text=name), [])

    def plain(self, place: int) -> Draft | None:
        """`name =`, unless that is a comparison in the middle of a line."""
        name, equals = self.tokens[place : place + 2]
        if not self.begins_a_line(place) and (name.text in BUILT_IN or self.tokens[place - 1].text in (*FORMS, "(")):
            return None
        meant = name.text if name.kind == "name" or name.text in BUILT_IN else _as_name([name.text])
        if meant != name.text:
            hint = f"Write {quoted(meant)} instead, here and wherever you use it."
            self.report.add(name, "A name can't start with a capital letter.", hint)
        return Draft(Token("name", name.start, equals.end, meant), [], (name.text,))

    def odd(self, place: int) -> Draft | None:
        """A line that begins with an unknown word, if that is meant as the head of a definition."""
        start = self.tokens[place].start
        if not (head := _HEAD.match(self.text, start)):
            return None
        signed = bool(head["equals"]) or head["sign"] is not None
        name_end = head.end("name" if signed else "first")
        end = head.end() if signed or head.start("brackets") == name_end else name_end
        after = place
        while after < len(self.tokens) and self.tokens[after].start < end:
            after += 1
        covered = self.tokens[place:after]
        words = [t.text for t in covered if head.start("name") <= t.start < name_end and t.kind != "stray"]
        bracketed = [token.text for token in covered if token.start >= name_end and token.kind in WORDS]
        if not words or not self.is_head(head, words, place, after):
            return None

        # In `walk n = Repeat n go_forward`, the name is `walk`.
        line_end = self.text.find("\n", end)
        rest = set(re.findall(r"\w+", self.report.source.text[end : line_end if line_end >= 0 else None]))
        arguments = bracketed or (words[1:] if words[0][0].isalpha() and rest.issuperset(words[1:]) else [])
        name = _as_name(words[:1] if arguments else words)
        hint = write(f"{name} =")
        if arguments:
            message = "A definition can't take arguments."
            hint += f" Then replace {quoted(arguments[0])} with the number or the name that you need."
        elif words[0][0].isdigit():
            message = "A name can't start with a digit."
        elif len(words) > 1:
            message = "A name is one word, of letters, digits and `_`."
            hint += " Spell it that way wherever you use it."
        elif head["keywords"] or head["brackets"] or signed:
            message = "A definition begins with just its name and `=`."
        else:
            message = f"`=` is missing after {self.report.written(covered[0])}."
        self.report.add(covered[0], message, hint, covered[-1])
        spelling = self.report.source.text[head.start("name") : name_end]
        return Draft(Token("name", start, covered[-1].end, name), [], (spelling, *arguments))

    def is_head(self, head: re.Match[str], words: list[str], place: int, after: int) -> bool:
        name = "_".join(words)
        if not head["keywords"] and (words[0].lower() in _STRUCTURE or any(word in BUILT_IN for word in words)):
            return False
        continues = place > 0 and self.tokens[place - 1].kind in _GOES_ON
        if head["equals"]:
            return len(words) == 1 or not continues
        if name.lower() == "main":
            return "main" not in self.known
        following = self.tokens[after] if after < len(self.tokens) else None
        code_follows = bool(following and (following.text in self.known or following.text in "({"))
        is_used = self.uses[name] > 1 and not name.isdigit()
        if head["sign"] is not None:
            return bool(head["keywords"]) or is_used or (code_follows and name[0].islower())
        if head["keywords"] or not following or not code_follows:
            return code_follows and is_used
        # Nothing marks it but its place: at the margin, with its body beside it or indented below.
        depth = indentation(self.report.source, following.start)
        at_margin = indentation(self.report.source, head.start()) == 0 and depth != 0
        opens_a_form = following.text in FORMS and name[0].islower()
        return (is_used or opens_a_form) and at_margin and not continues


def _as_name(words: list[str]) -> str:
    """The nearest thing to these words that is a name."""
    digits = words[:1] if words[0][0].isdigit() else []
    name = "_".join([*words[len(digits) :], *digits])
    if name.lower() == "main" or name.isupper() or "_" in name:
        name = name.lower()
    return ("step_" if name[0].isdigit() else "") + name[0].lower() + name[1:]
