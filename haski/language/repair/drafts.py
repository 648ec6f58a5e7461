"""Where definitions were meant to begin, however their `name =` is written, and what is wrong with those beginnings."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from haski.language.quoting import shortened
from haski.language.repair.costs import POSSIBLE
from haski.language.repair.mistakes import REMOVE, Mistake, mended_by, write
from haski.language.repair.names import Names
from haski.language.repair.notes import OUTSIDE, note_in
from haski.language.repair.phrasebook import KEYWORDS, MAINS, key
from haski.language.repair.words import NAMES, Word, replaced
from haski.language.tree import Tree
from haski.language.vocabulary import FORMS, KINDS, OPERATORS
from haski.messages import Text

_STRUCTURE = {*map(key, FORMS), *(word for role in KEYWORDS.keys() - {"head", "stop"} for word in KEYWORDS[role])}
_MAIN = re.compile(r"^[^\n&-]*\bmain\b *(?:[(=:]|$)|= *main *$", re.I | re.M)

# A head is matched with a letter for each word: `k` a keyword such as `def`, `w` another word, `d` digits, `g` what
# glues the parts of a name, `0` empty brackets, and `=` or `:` any sign that is meant as `=`. On a German keyboard,
# `=` without Shift is `0`.
_NAME, _BRACKETS = r"(?P<keywords>k*)(?P<name>d?[wk](?:g?[wkd])*)", r"(?P<brackets>0|\([wk,]*\))?"
_SIGNED_HEAD = re.compile(rf"{_NAME}{_BRACKETS}(?P<sign>=|:|(?=\{{))")
_BARE_HEAD = re.compile(rf"(?P<keywords>k*)(?P<name>[wk](?:gw)*){_BRACKETS}(?P<sign>(?!))?")
_LETTERS = dict(zip("-.,[](){=:0", "gg,,,(){=:=", strict=True)) | {"number": "d", "empty": "0"}


@dataclass
class Draft:
    """A definition as it was meant."""

    name: str
    head: list[Word]
    mistake: Mistake | None = None  # in its head
    spelling: str = ""  # of the name in its head, without spaces, if its uses have to change too
    parameters: list[str] = field(default_factory=list)
    body: list[Word] = field(default_factory=list)


class Drafting:
    def __init__(self, tree: Tree, mistakes: list[Mistake]) -> None:
        self.text, self.mistakes = tree.source.text, mistakes
        self.names = Names(dict(tree.kinds), dict.fromkeys(tree.definitions, ()))
        self.has_main = "main" in tree.kinds or bool(_MAIN.search(self.text))
        self.drafted: set[str] = set()
        self.uses = Counter(re.findall(r"\w+", self.text))

    def drafts(self, words: list[Word]) -> list[Draft]:
        """Those of some whole lines, which begin where a definition or the text does."""
        found: list[Draft] = []
        for line, following in pairwise([*(list(line) for _, line in groupby(words, lambda word: word.line)), []]):
            if following and following[0].kind == "equals" and _is_own_name(line[-1]):
                following.insert(0, line.pop())
            if found and not following and [word.text for word in line] == ["main", "()"] and not line[0].margin:
                problem, place = Text("The robot starts with `main` by itself."), (line[0].start, line[1].end)
                self.mistakes.append(mended_by([(*place, "")], "stray-text", *place, problem, REMOVE))
            elif line:
                self._add(line, following, found)
        return list(self._joined(found))

    def _add(self, line: list[Word], following: list[Word], found: list[Draft]) -> None:
        above = found[-1].body if found else []
        goes_on = above[-1].text in (*OPERATORS, *FORMS, "(") if above else bool(found and line[0].margin)
        is_apart = not (line[0].margin or goes_on)
        if draft := (None if goes_on else self._backwards(line)) or self._head(line, following, goes_on):
            found.append(draft)
            self.drafted.add(draft.name)
            line, is_apart = line[len(draft.head) + len(draft.body) :], False
        if note := note_in(line, self.text, self.names, is_apart or not found, self.has_main):
            self.mistakes.append(note)
            line = [word for word in line if word.start < note.start]
        is_main = is_apart and not self.has_main and above and above[0].column > 0
        if line and (not found or (is_main and line[0].kind in NAMES)):
            found.append(self._loose(line[0]))
        for place, word in enumerate(line):  # more definitions may begin in the middle of the line
            body = found[-1].body
            is_argument = body[1:] and body[-2].text in (*FORMS, "(")
            if word.kind == "equals" and place and body and _is_own_name(body[-1]) and not is_argument:
                found.append(_plain([body.pop(), word]))
            else:
                body.append(word)

    def _backwards(self, line: list[Word]) -> Draft | None:
        """`turn_right &> turn_right = turn_around`"""
        if len(line) < 3 or line[-2].kind != "equals" or not _is_own_name(line[-1]):
            return None
        body, (_, _, end, written, *_), name = line[:-2], line[-1], _as_name([line[-1].text])
        is_code = any(word.text in KINDS for word in body) and all(word.kind != "equals" for word in body)
        if not is_code or (name in self.names.kinds and name != "main" and body[-1].kind == "name"):
            return None
        problem = Text("The name comes first, then `=`, and then what the name stands for.")
        changes = [(body[0].start, body[0].start, f"{name} = "), (body[-1].end, end, "")]
        advice = write(f"{name} = {self.text[body[0].start : body[-1].end]}")
        mistake = mended_by(changes, "definition", line[-2].start, end, problem, advice)
        return Draft(name, line[-2:], mistake, written * (written != name), body=body)

    def _head(self, line: list[Word], following: list[Word], goes_on: bool) -> Draft | None:
        """The definition that a line begins, if it begins one."""
        if line[0].kind == "equals" and not goes_on:
            problem = Text("A name is missing before this `=`.")
            return self._odd("my_command" if self.has_main else "main", line[:1], problem, sure=not self.has_main)
        if line[1:] and line[0].kind in NAMES and line[1].kind == "equals" and not (goes_on and line[0].text in KINDS):
            return _plain(line[:2])
        letters = "".join(map(_letter, line[:24]))
        if not (head := _SIGNED_HEAD.match(letters) or _BARE_HEAD.match(letters)):
            return None
        parts, rest = line[head.start("name") : head.end("name")], line[head.end() :] + following
        words = [word.text for word in parts if word.kind != "stray"]
        if not self._is_head(head, words, rest[:1], goes_on or (line[0].margin > 0 and not head["keywords"])):
            return None
        used, inside = {word.text for word in rest}, line[slice(*head.span("brackets"))]
        parameters = [word.text for word in inside if word.kind in NAMES and word.text != "int"]
        if words[0][0].isalpha() and used.issuperset(
            words[1:]
        ):  # in `walk n = Repeat n go_forward`, the name is `walk`
            words, parts, parameters = words[:1], parts[:1], parameters + words[1:]
        name, spelling = _as_name(words), "".join(word.text for word in parts)
        if name == "main" or (key(name) in MAINS and not self.has_main):
            name, parameters, self.has_main = "main", [], True
        if parameters:
            problem = Text("A definition can't take arguments.")
        elif words[0][0].isdigit():
            problem = Text("A name can't start with a digit.")
        elif len(words) > 1:
            problem = Text("A name is one word, of letters, digits and `_`.")
        elif head.end() > 1:
            problem = Text("A definition begins with just its name and `=`.")
        else:
            problem = Text("`=` is missing after `{name}`.", name=shortened(words[0]))
        draft = self._odd(name, line[: head.end()], problem)
        draft.spelling, draft.parameters = spelling if parameters or spelling != name else "", parameters
        return draft

    def _is_head(self, head: re.Match[str], words: list[str], after: list[Word], goes_on: bool) -> bool:
        name, kinds, is_used = "_".join(words), self.names.kinds, self.uses[words[0]] > 1
        if head["sign"] == "=":  # in `walk spin =`, though, `walk` may be the last word of the definition above
            are_two = {words[0], words[-1]} <= kinds.keys() and self.text.count(" ".join(words)) < 2
            return len(words) == 1 or not (goes_on or are_two or key(words[0]) in _STRUCTURE)
        if not head["keywords"] and key(words[0]) in _STRUCTURE:
            return False
        if name.lower() == "main" or (key(name) in MAINS and not self.has_main and not goes_on):
            return "main" not in {*kinds, *self.drafted} and not (goes_on and self.drafted)
        if goes_on or not after or words[0] in kinds or words[0][0].isdigit():
            return False
        is_code = after[0].text in kinds or after[0].kind == "open"
        if head["keywords"]:
            return is_used or head["sign"] is not None or (after[0].leads and after[0].margin > 0)
        if head["sign"] is not None:
            return is_used or (is_code and name[0].islower())
        # Nothing marks it but its place: at the margin, with its body beside it or indented below.
        is_borrowed = any(guess.code in KINDS and guess.cost < POSSIBLE for guess in self.names.guesses(name))
        is_likely = (is_used or after[0].text in FORMS) and (self.has_main or not is_borrowed)
        return is_code and after[0].column > 0 and is_likely

    def _odd(self, name: str, head: list[Word], problem: Text, sure: bool = True) -> Draft:
        changes, advice = replaced(self.text, head, 0, len(head), f"{name} ="), write(f"{name} =")
        return Draft(name, head, mended_by(changes, "definition", head[0].start, head[-1].end, problem, advice, sure))

    def _loose(self, word: Word) -> Draft:
        """Code that belongs to no definition."""
        name, advice = "main", Text("Put `main =` before it, and the robot will start here.")
        if self.has_main:
            name, advice = "my_command", Text("Move it into `main`, or put a name such as `my_command =` before it.")
        changes, self.has_main = [(word.start, word.start, f"{name} = ")], True
        mistake = mended_by(changes, "definition", word.start, word.end, OUTSIDE, advice, name == "main")
        return Draft(name, [word._replace(end=word.start)], mistake)

    def _joined(self, drafts: list[Draft]) -> Iterator[Draft]:
        """`main =` on every line is one definition. And a definition's own `end` ends no block within it."""
        for name, group in groupby(drafts, lambda draft: draft.name):
            first, *others = group
            while name == "main" and others and first.body and others[0].body and len(others[0].head) == 2:
                (word, equals), body = others[0].head, others.pop(0).body
                first.body += [word._replace(kind="again", end=equals.end), *body]
            for draft in (first, *others):
                last = len(draft.body) - 1
                if draft.mistake and last > 0 and (draft.body[last].kind, draft.body[last].column) == ("end", 0):
                    changes = draft.mistake.readings[0] + replaced(self.text, draft.body, last, last + 1)
                    draft.mistake, draft.body = draft.mistake._replace(readings=(changes,)), draft.body[:last]
                yield draft


def _plain(head: list[Word]) -> Draft:
    """`name =`"""
    kind, start, end, written, *_ = head[0]
    if kind == "name" or written in KINDS:
        return Draft(written, head)
    name, problem = _as_name([written]), Text("A name can't start with a capital letter.")
    advice = Text("Write `{name}` instead, here and wherever you use it.", name=shortened(name))
    return Draft(name, head, mended_by([(start, end, name)], "definition", start, end, problem, advice), written)


def _is_own_name(word: Word) -> bool:
    return word.kind in NAMES and word.text not in KINDS


def _letter(word: Word) -> str:
    if _is_own_name(word):
        return "k" if key(word.text) in KEYWORDS["head"] else "w"
    sign = ("=" if "=" in word.text else ":") if word.kind == "sign" else "?"
    return _LETTERS.get(word.text) or _LETTERS.get(word.kind, sign)


def _as_name(words: list[str]) -> str:
    """The nearest thing to these words that is a name."""
    digits = words[:1] if words[0][0].isdigit() else []
    name = "_".join([*words[len(digits) :], *digits])
    if name.lower() == "main" or name.isupper() or "_" in name:
        name = name.lower()
    return name[0].lower() + name[1:]
