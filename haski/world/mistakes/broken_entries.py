"""What is wrong with something that looks like an entry, and the entry that was probably meant."""

import re
import unicodedata
from collections.abc import Iterator

from haski.files import UNDECODED
from haski.messages import Diagnostic, Edit, Fix, Source, Span, Text, error, lines, sentences
from haski.world.checks import FACINGS_ADVICE
from haski.world.edits import fix_by_removing, fix_by_writing
from haski.world.entries import LETTERS, EntryKind
from haski.world.model import FACING_NAMES
from haski.world.tokens import LONG_DASHES
from haski.world.words import ENTRY_MEANINGS

OPENERS = "([{<（"
ENTRY_FORMS = Text(
    "Entries are `R(field,items carried,facing)`, `I(field,count)`, `S(width,height)` and walls, `(3,4)`."
)
REMOVE_OR_SAVE = Text("Remove it, or save the file as UTF-8.")
_MOST_SHOWN = 40  # characters of the user's text within a message
_MOST_PARTS = 100  # of a bracket's content that are looked at

_NUMBERS: dict[EntryKind, int] = {"robot": 3, "items": 2, "wall": 2, "size": 2}
_PLAIN_WORDS = ("robot", "item", "items", "l", "wall", "w", "size")  # which can stand for no other entry
_KINDS_BY_INITIAL: dict[str, EntryKind] = {
    "": "wall",
    "w": "wall",
    "r": "robot",
    "s": "size",
    "i": "items",
    "l": "items",  # `l` and `1` look like `I`
    "1": "items",
}
_FACINGS = {name: n for names in (FACING_NAMES, ("north", "east", "south", "west")) for n, name in enumerate(names)}
_PART = re.compile(r"(?:\A|(?<=[,;，]))\s*+((?:\s*+[^\s,;，]++)*)")
_NUMBER = re.compile(r"[0-9]++(?:\s*+\.\.\s*+[0-9]++)?")
_OTHER_RANGE = re.compile(r"([0-9]++)\s*+(?:-|\.{3,}+|…|:|to)\s*+([0-9]++)")
_UNCLOSED = re.compile(r"\A.*+(?:\s*+[0-9,;][0-9,;. ]*+$)*", re.M)  # its own line, and any lines of just numbers
_DASHED = re.compile(rf"(?<![0-9])([0-9]*+)[ ]?[{LONG_DASHES}][ ]?([0-9]++)")


def shown(text: str) -> str:
    """The user's text, short enough for a message."""
    return " ".join(text[:_MOST_SHOWN].split()) + ("..." if len(text) > _MOST_SHOWN else "")


class BrokenEntry:
    """A `word`, an `opener`, the `inside`, a `closer` and a question `mark`, any of which may be wrong or absent."""

    def __init__(self, source: Source, code: str, found: re.Match[str]) -> None:
        self.source, self.code, self.found = source, code, found
        self.kind = _KINDS_BY_INITIAL.get(found["word"][:1].lower())
        self.form: EntryKind = self.kind or "wall"
        self.start, inside_end = found.span("inside")
        self.end = found.end()
        if not found["closer"]:
            self.end = inside_end = self.start + len(_UNCLOSED.findall(found["inside"])[0].rstrip(",; \t\n"))
        self.inside = code[self.start : inside_end]
        parts = zip(range(_MOST_PARTS), _PART.finditer(self.inside), strict=False)
        self.parts = [source.span(self.start + part.start(1), self.start + part.end(1)) for _, part in parts]
        self.whole = self.reach = source.span(found.start(), self.end)  # it reaches further if a dash hides its end

    def explain(self) -> Diagnostic:
        problems = (self._word(), self._brackets(), *map(self._part, self.parts), self._count())
        return next(note for checks in problems for note in checks)

    def _text(self, part: Span) -> str:
        return self.code[part.start : part.end]

    def _mended(self, inside: str, form: EntryKind | None = None) -> str | None:
        """The entry with this inside, if that makes it well formed."""
        form = form or self.form
        numbers = ["".join(number.split()) for number in _NUMBER.findall(inside[: 10 * _MOST_SHOWN])]
        if len(numbers) != _NUMBERS[form] or re.search(r"[^0-9\s,;，.]", inside) or "." in _NUMBER.sub("", inside):
            return None
        if len("".join(numbers)) > _MOST_SHOWN or (".." in inside and form not in ("robot", "items")):
            return None
        mark = "?" if "?" in self.found[0] and form in ("items", "wall") else ""
        return f"{LETTERS[form]}({','.join(numbers)}){mark}"

    def _error(
        self, code: str, span: Span, problem: Text, meant: str | None, sure: bool = True, first: Text | None = None
    ) -> Diagnostic:
        """With the advice and the fix to write the entry that was meant, or else with the form of such an entry."""
        if not meant:
            return error(code, span, problem, sentences(first, ENTRY_MEANINGS[self.form]))
        fix = fix_by_writing(self.whole, meant, sure and ("?" in meant) == ("?" in self.found[0]))
        return error(code, span, problem, sentences(first, Text("Write `{code}`.", code=meant)), [fix])

    def _mended_by(self, part: Span, text: str) -> str | None:
        return self._mended(self.inside[: part.start - self.start] + text + self.inside[part.end - self.start :])

    def _word(self) -> Iterator[Diagnostic]:
        if (word := self.found["word"]).upper() != LETTERS[self.form] or not word.isascii():
            span = self.source.span(*self.found.span("word"))
            problem = Text("No entry starts with `{word}`.", word=shown(word))
            if self.kind and (meant := self._mended(self.inside)):
                yield self._error("not-an-entry", span, problem, meant, word.lower() in _PLAIN_WORDS)
            advice = lines(ENTRY_FORMS, Text("If this is a title or a note, put `--` in front of it."))
            yield error("not-an-entry", span, problem, advice)

    def _brackets(self) -> Iterator[Diagnostic]:
        opener, closer = (self.source.span(*self.found.span(name)) for name in ("opener", "closer"))
        meant, unclosed = self._mended(self.inside), Text("This bracket is never closed.")
        if not opener.text:
            problem = Text("This entry lacks its `(`.") if closer.text else Text("This entry lacks its brackets.")
            yield self._error("map-bracket", self.whole, problem, meant, bool(self.found["word"] or closer.text))
        elif not closer.text and not self.inside:
            yield from self._long_dash()
            advice = Text("Remove it. A map needs no brackets but those of its entries.")
            fixes = [] if self.found["word"] else [fix_by_removing(opener, sure=False)]
            yield error("map-bracket", opener, unclosed, advice, fixes)
        elif opener.text != "(" or closer.text not in (")", ""):
            wrong = closer if opener.text == "(" else opener
            problem = Text("An entry needs round brackets, not `{bracket}`.", bracket=wrong.text)
            yield self._error("map-bracket", wrong, problem, meant)
        elif not closer.text:
            yield from self._long_dash()
            yield self._error("map-bracket", opener, unclosed, meant)

    def _long_dash(self) -> Iterator[Diagnostic]:
        dashed = _DASHED.search(self.source.text, self.parts[-1].start, self.end + _MOST_SHOWN)
        if dashed and not self.code[self.end : dashed.end()].strip(",; "):
            span, meant = self.source.span(*dashed.span()), f"{dashed[1]}..{dashed[2]}"
            self.reach = self.whole._replace(end=max(self.end, self.source.line_span(span.line).end))
            advice = Text("A range is written `{range}`.", range=shown(meant)) if dashed[1] else Text("Remove it.")
            meant = meant if dashed[1] else dashed[2]
            fix = Fix(Text("Write `{code}`", code=shown(meant)), (Edit(span, meant),), sure=bool(dashed[1]))
            yield error("map-comment", span, Text("This long dash starts a comment inside the entry."), advice, [fix])

    def _part(self, part: Span) -> Iterator[Diagnostic]:
        text, meant = self._text(part), self._mended(self.inside)
        if _NUMBER.fullmatch(text):
            if ".." in text and self.kind in ("wall", "size"):
                problem = (
                    Text("A wall can't have a range.") if self.kind == "wall" else Text("The size can't have a range.")
                )
                advice = Text("Ranges belong in `R` and `I`. A wall that may be there or not ends in `?`: `(3,4)?`.")
                yield error("map-range", part, problem, advice)
        elif not text:
            if len(self.parts) > 1:
                problem = Text("There is a comma too many here.") if meant else Text("A number is missing here.")
                span = self.source.span(part.start - bool(meant), part.start)
                yield self._error("map-comma", span, problem, meant, sure=self.kind != "wall")  # or half a robot
        elif gap := re.fullmatch(r"[0-9.]*[0-9](\s+)[0-9][0-9.\s]*", text):
            span = self.source.span(part.start + gap.start(1), part.start + gap.end(1))
            if not meant and len(self.parts) >= _NUMBERS[self.form]:
                meant = self._mended_by(part, "".join(text.split()))
                yield self._error("map-number", span, Text("A number can't have a space inside it."), meant, sure=False)
            yield self._error("map-comma", span, Text("A comma is missing between these numbers."), meant)
        else:
            yield self._not_a_number(part, text)

    def _not_a_number(self, part: Span, text: str) -> Diagnostic:
        spare = len(self.parts) - _NUMBERS[self.form]
        if UNDECODED in text:
            return error("not-utf8", part, Text("I can't read a character here."), REMOVE_OR_SAVE)
        if re.fullmatch(r"[-−]\s*+[0-9][0-9.\s]*+", text):
            advice = Text("Fields, counts and facings all start at 0.")
            return error("map-number", part, Text("A number in a map can't be negative."), advice)
        if text.endswith("?") and self.kind in ("wall", "items"):
            problem = Text("The `?` belongs after the bracket.")
            return self._error("map-number", part, problem, self._mended_by(part, text.rstrip("?")))
        if self.kind == "robot" and (facing := _FACINGS.get(text.lower().removeprefix("facing_"))) is not None:
            meant = self._mended(",".join([*(self._text(other) for other in self.parts if other != part), str(facing)]))
            problem = Text("A facing is written as a number.")
            return self._error("map-facing", part, problem, meant, part == self.parts[-1], FACINGS_ADVICE)
        if (ends := _OTHER_RANGE.fullmatch(text)) and not spare:
            problem = Text("A range is written with two dots.")
            return self._error("map-range", part, problem, self._mended_by(part, f"{ends[1]}..{ends[2]}"))
        if (ends := re.fullmatch(r"([0-9]++)\s*+([-.:/])\s*+([0-9]++)", text)) and spare < 0:
            meant = self._mended_by(part, f"{ends[1]},{ends[3]}")
            may_be_range = ends[2] in "-:" and self.kind in ("robot", "items")
            return self._error("map-comma", part, Text("Numbers are separated by commas."), meant, not may_be_range)
        plain = "".join(str(unicodedata.decimal(char, char)) for char in unicodedata.normalize("NFKC", text))
        meant = self._mended_by(part, plain.translate(str.maketrans("OolI", "0011", "+_'")))
        sure = bool(re.fullmatch(r"\+?[\dOolI]*\d[\dOolI]*(?:[_']\d{3})*", text))
        return self._error("map-number", part, Text("`{text}` is not a whole number.", text=shown(text)), meant, sure)

    def _count(self) -> Iterator[Diagnostic]:
        count = len(self.parts) if self.inside.strip() else 0
        meant, code = self._mended(self.inside), "map-number-count"
        if count == _NUMBERS[self.form]:
            yield self._error("map-comma", self.whole, Text("Numbers are separated by plain commas."), meant)
        problem = _wrong_count(self.form, count)
        if self.kind == "wall" and (robot := self._mended(self.inside, "robot")):
            first = sentences(ENTRY_MEANINGS["wall"], Text("Did you mean a robot?"))
            yield self._error(code, self.whole, problem, robot, False, first)
        if count > _NUMBERS[self.form] and (joined := self._mended(re.sub(r",(?=0\d\d\b)", "", self.inside))):
            yield self._error(code, self.whole, problem, joined, first=Text("A number has no commas inside it."))
        yield self._error(code, self.whole, problem, meant, sure=False)


def _wrong_count(kind: EntryKind, count: int) -> Text:
    has = Text("{count} or more", count=count) if count == _MOST_PARTS else count or Text("none")
    return {
        "robot": Text("A robot needs 3 numbers, but this has {has}.", has=has),
        "items": Text("A stack of items needs 2 numbers, but this has {has}.", has=has),
        "wall": Text("A wall needs 2 numbers, but this has {has}.", has=has),
        "size": Text("The size needs 2 numbers, but this has {has}.", has=has),
    }[kind]
