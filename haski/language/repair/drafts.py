"""Where definitions were meant to begin, however their `name =` is written, and what is wrong with those beginnings."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from haski.language.quoting import shortened
from haski.language.repair.mistakes import REMOVE, Changes, Mistake, write
from haski.language.repair.names import POSSIBLE, Names
from haski.language.repair.phrasebook import KEYWORDS, MAINS, key
from haski.language.repair.words import NAMES, Word, replaced
from haski.language.tree import Tree
from haski.language.vocabulary import COMMENT, FORMS, KINDS
from haski.messages import Text

_GOES_ON = ("then", "or", "and", "open", "equals")
_STRUCTURE = frozenset(map(key, FORMS)).union(
    *(words for role, words in KEYWORDS.items() if role not in ("head", "stop"))
)
_COMMENT_MARKS = "-%*/\\;"
_OUTSIDE = Text("This is not part of any definition.")
# A line's words as letters: keyword, word, digits, the glue within a name, brackets, comma, `=` and other signs for it.
_HEAD = re.compile(r"(?P<keywords>k*)(?P<name>d?[wk](?:g?[wkd])*)(?P<brackets>0|\([wk,]*\))?(?P<sign>=|:|(?=\{))?")
_LETTERS = {"-": "g", ".": "g", ",": ",", "(": "(", ")": ")", "{": "{", "[": ",", "]": ",", "=": "=", ":": ":"}


@dataclass
class Draft:
    """A definition as it was meant."""

    name: str
    head: list[Word]
    body: list[Word] = field(default_factory=list)
    spelling: str = ""  # of the name in its head, without spaces, if that is not the name
    parameters: list[str] = field(default_factory=list)
    mistake: Mistake | None = None  # in its head


class Drafting:
    def __init__(self, tree: Tree, mistakes: list[Mistake]) -> None:
        self.text = text = tree.source.text
        self.mistakes = mistakes
        self.names = names = Names(dict(tree.kinds), dict.fromkeys(tree.definitions, ()))
        self.has_main = (
            bool(re.search(r"(?im)^[^\n&-]*\bmain\b *(?:\(|=|:|$)|= *main *$", text)) or "main" in names.kinds
        )
        self.uses = Counter(re.findall(r"\w+", text))

    def drafts(self, words: list[Word]) -> list[Draft]:
        """Those of some whole lines, which begin where a definition or the text does."""
        found: list[Draft] = []
        lines = [list(line) for _, line in groupby(words, lambda word: word.line)]
        for number, line in enumerate(lines):
            following = lines[number + 1] if number + 1 < len(lines) else []
            last = (found[-1].head + found[-1].body[-1:])[-1] if found else None
            goes_on = (
                last is not None
                and (last.kind in _GOES_ON or last.text in FORMS)
                and bool(line[0].margin or found[-1].body)
            )
            if following and following[0].kind == "equals" and line[-1].kind in NAMES and line[-1].text not in KINDS:
                following.insert(0, line.pop())
            if found and not following and [word.text for word in line] == ["main", "()"] and not line[0].margin:
                self._add(
                    "stray-text", line, Text("The robot starts with `main` by itself."), REMOVE, self._replaced(line)
                )
                continue
            if line and (draft := self._backwards(line) or self._head(line, following, goes_on)):
                found.append(draft)
                line = line[len(draft.head) + len(draft.body) :]
            line = self._without_note(
                line, is_title=not found or (not line[0].margin and not goes_on) if line else False
            )
            is_apart = line and not line[0].margin and not goes_on and not self.has_main and line[0].kind in NAMES
            if line and (
                not found or (is_apart and found[-1].body and found[-1].body[0].margin < found[-1].body[0].column)
            ):
                found.append(self._loose(line[0]))
            for place, word in enumerate(line):
                body = found[-1].body
                if word.kind == "equals" and place and body and self._can_define(body):
                    found.append(self._named([body.pop(), word]))
                else:
                    body.append(word)
        return list(self._joined(found))

    def _can_define(self, body: list[Word]) -> bool:
        return (
            body[-1].kind in NAMES and body[-1].text not in KINDS and not (body[1:] and body[-2].text in (*FORMS, "("))
        )

    def _replaced(self, words: list[Word], new: str = "") -> Changes:
        return replaced(self.text, words, 0, len(words), new)

    def _add(
        self, code: str, words: list[Word], problem: Text, advice: Text, changes: Changes, sure: bool = True
    ) -> None:
        self.mistakes.append(Mistake(code, words[0].start, words[-1].end, problem, advice, (changes,), sure, "word"))

    def _odd(self, name: str, head: list[Word], problem: Text, advice: Text | None = None) -> Draft:
        changes = self._replaced(head, f"{name} =")
        mistake = Mistake(
            "definition", head[0].start, head[-1].end, problem, advice or write(f"{name} ="), (changes,), True, "word"
        )
        return Draft(name, head, mistake=mistake)

    def _named(self, head: list[Word]) -> Draft:
        """`name =`"""
        _, start, end, written, *_ = head[0]
        if head[0].kind == "name" or written in KINDS:
            return Draft(written, head)
        name = _as_name([written])
        advice = Text("Write `{name}` instead, here and wherever you use it.", name=shortened(name))
        problem = Text("A name can't start with a capital letter.")
        mistake = Mistake("definition", start, end, problem, advice, (((start, end, name),),), True, "word")
        return Draft(name, head, spelling=written, mistake=mistake)

    def _backwards(self, line: list[Word]) -> Draft | None:
        """`turn_right &> turn_right = turn_around`"""
        if len(line) < 3 or line[-2].kind != "equals" or line[-1].kind not in NAMES or line[-1].text in KINDS:
            return None
        body, name = line[:-2], _as_name([line[-1].text])
        is_code = any(word.text in KINDS for word in body) and all(word.kind != "equals" for word in body)
        if not is_code or (name in self.names.kinds and name != "main" and (not body[1:] or body[-1].kind == "name")):
            return None
        problem = Text("The name comes first, then `=`, and then what the name stands for.")
        changes = ((body[0].start, body[0].start, f"{name} = "), (body[-1].end, line[-1].end, ""))
        advice = write(f"{name} = {self.text[body[0].start : body[-1].end]}")
        mistake = Mistake("definition", line[-2].start, line[-1].end, problem, advice, (changes,), True, "word")
        return Draft(name, line[-2:], body, line[-1].text * (line[-1].text != name), mistake=mistake)

    def _head(self, line: list[Word], following: list[Word], goes_on: bool) -> Draft | None:
        """The definition that a line begins, if it begins one."""
        if line[0].kind == "equals":
            name = "my_command" if self.has_main else "main"
            draft = self._odd(name, line[:1], Text("A name is missing before this `=`."))
            draft.mistake = draft.mistake and draft.mistake._replace(sure=not self.has_main)
            return None if goes_on else draft
        if line[1:] and line[0].kind in NAMES and line[1].kind == "equals":
            return self._named(line[:2])
        letters = "".join(map(self._letter, line[:24]))
        if not (head := _HEAD.match(letters)) or (
            head["sign"] is None and not (head := _HEAD.match(re.sub("(?<=w)[wkd]", "-", letters)))
        ):
            return None
        words = [word.text for word in line[head.start("name") : head.end("name")] if word.kind != "stray"]
        inside = [word.text for word in line[slice(*head.span("brackets"))] if word.kind in NAMES][
            -1 if "int" in self.uses else 0 :
        ]
        if not self._is_head(
            head,
            words,
            (line[head.end() :] or following)[:1],
            goes_on or (bool(line[0].margin) and not head["keywords"] and head["sign"] != "="),
        ):
            return None
        # In `walk n = Repeat n go_forward`, the name is `walk`.
        rest = {word.text for word in line[head.end() :] + following}
        parameters = inside or (words[1:] if words[0][0].isalpha() and rest.issuperset(words[1:]) else [])
        name = _as_name(words[:1] if parameters else words)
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
        spelling = "".join(word.text for word in line[head.start("name") : head.end("name")])
        draft.spelling, draft.parameters = words[0] if parameters else spelling * (spelling != name), parameters
        return draft

    def _letter(self, word: Word) -> str:
        if word.kind in NAMES:
            return "-" if word.text in KINDS else "k" if key(word.text) in KEYWORDS["head"] else "w"
        return _LETTERS.get(word.text) or {"number": "d", "empty": "0", "sign": "=" if "=" in word.text else ":"}.get(
            word.kind, "-"
        )

    def _is_head(self, head: re.Match[str], words: list[str], following: list[Word], goes_on: bool) -> bool:
        name = "_".join(words)
        if head["sign"] == "=":
            # In `walk spin =`, `walk` may be the last word of the definition above.
            are_two = {words[0], words[-1]} <= self.names.bodies.keys() and self.text.count(" ".join(words)) < 2
            return len(words) == 1 or not (goes_on or are_two or key(words[0]) in _STRUCTURE)
        if not head["keywords"] and (key(words[0]) in _STRUCTURE or (words[1:] and words[0] in self.names.bodies)):
            return False
        if name.lower() == "main" or (key(name) in MAINS and not self.has_main and not goes_on):
            return "main" not in self.names.kinds
        if goes_on or not following or name in self.names.kinds or words[0][0].isdigit():
            return False
        after, is_used = following[0], self.uses[words[0]] > 1
        if head["sign"] is not None:
            return bool(head["keywords"]) or is_used or (after.text in self.names.kinds and name[0].islower())
        if head["keywords"]:
            return is_used or (after.leads and after.margin > 0)
        # Nothing marks it but its place: at the margin, with its body beside it or indented below.
        is_code = after.text in self.names.kinds or after.kind == "open"
        is_guessed = any(guess.code in KINDS and guess.cost < POSSIBLE for guess in self.names.guesses(name))
        return (
            is_code and after.column > 0 and (is_used or after.text in FORMS) and not (is_guessed and not self.has_main)
        )

    def _loose(self, word: Word) -> Draft:
        """Code that belongs to no definition."""
        name, advice = "main", Text("Put `main =` before it, and the robot will start here.")
        if self.has_main:
            name, advice = "my_command", Text("Move it into `main`, or put a name such as `my_command =` before it.")
        changes = ((word.start, word.start, f"{name} = "),)
        mistake = Mistake("definition", word.start, word.end, _OUTSIDE, advice, (changes,), not self.has_main, "word")
        self.has_main = True
        return Draft(name, [word._replace(kind="equals", end=word.start)], mistake=mistake)

    def _without_note(self, line: list[Word], is_title: bool) -> list[Word]:
        """The line up to where it turns into a note that lacks its `--`."""
        start = len(line)
        while start and not self._is_code(line[start - 1], is_title):
            start -= 1
        marks = (place for place in range(start, len(line)) if line[place].text in _COMMENT_MARKS)
        start = next((place for place in marks if self.text[line[place].start - 1] in " \n" or not place), start)
        note = line[start:]
        prose, names = sum(map(self.names.is_prose, note)), sum(word.kind in NAMES for word in note)
        if (
            note
            and note[0].text in _COMMENT_MARKS
            and (prose or (names > 2 and sum(word.text == note[0].text for word in note) == 1))
        ):
            mark = [word for word in note[:2] if word.text == note[0].text]
            problem = Text("`{sign}` does not start a comment in Haski.", sign=note[0].text * len(mark))
            self._add("comment", mark, problem, write(COMMENT), ((mark[0].start, mark[-1].end, COMMENT),), bool(prose))
        elif is_title and note and not start and note[0].leads and self._is_title(note, prose, names):
            advice = Text("If it is a title or a note, put `--` before it.")
            self._add(
                "comment",
                note,
                _OUTSIDE,
                advice,
                ((note[0].start, note[0].start, f"{COMMENT} "),),
                names != 1 or (self.uses[note[0].text] < 2 and not note[0].line),
            )
        elif prose > 1 and names > 2 and note[0].kind in NAMES:
            problem = Text("I don't know `{name}`.", name=shortened(self.text[note[0].start : note[-1].end]))
            advice = Text(
                "If it is a note, put `--` before it. If it is a name, join its words with `_` and define it."
            )
            self._add("unknown-name", note, problem, advice, ((note[0].start, note[0].start, f"{COMMENT} "),), False)
        else:
            return line
        return line[:start]

    def _is_code(self, word: Word, is_title: bool) -> bool:
        is_name = word.text in self.names.kinds or "_" in word.text
        return (
            is_name
            or word.kind in ("then", "or", "and", "for", "empty", "end")
            or (word.kind in ("open", "close") and not is_title)
        )

    def _is_title(self, note: list[Word], prose: int, names: int) -> bool:
        """It is mostly prose, or else several words between an empty line and a definition."""
        if (
            names > 1
            and self.text.endswith("\n\n", 0, note[0].start)
            and re.match(r"\s*\w+ *=", self.text[note[-1].end :])
        ):
            return self.has_main
        return (
            2 * prose >= names
            and (names > 1 or self.has_main)
            and not (note[0].kind in ("open", "close") and not names)
        )

    def _joined(self, drafts: list[Draft]) -> Iterator[Draft]:
        """`main =` on every line is one definition. And a definition's own `end` ends no block within it."""
        for name, group in groupby(drafts, lambda draft: draft.name):
            first, *others = group
            if name == "main" and all(draft.body and len(draft.head) == 2 for draft in others) and first.body:
                for draft in others:
                    first.body += [draft.head[0]._replace(kind="again", end=draft.head[1].end), *draft.body]
                others = []
            for draft in (first, *others):
                if (
                    draft.mistake
                    and draft.body[1:]
                    and (end := draft.body[-1]).kind == "end"
                    and end.column <= draft.head[0].margin
                ):
                    readings = (
                        draft.mistake.readings[0]
                        + replaced(self.text, draft.body, len(draft.body) - 1, len(draft.body)),
                    )
                    draft.mistake, draft.body = draft.mistake._replace(readings=readings), draft.body[:-1]
                yield draft


def _as_name(words: list[str]) -> str:
    """The nearest thing to these words that is a name."""
    digits = words[:1] if words[0][0].isdigit() else []
    name = "_".join([*words[len(digits) :], *digits])
    if name.lower() == "main" or name.isupper() or "_" in name:
        name = name.lower()
    return name[0].lower() + name[1:]
