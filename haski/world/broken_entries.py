"""What is wrong with something that looks like an entry, and the entry that was probably meant."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from haski.diagnostics import Diagnostic, Source, Span, counted, error
from haski.files import UNDECODED
from haski.world.checks import FACING_HINT
from haski.world.entries import Kind

OPENERS = "([{<（"
ENTRY_FORMS = "Entries are `R(field,items carried,facing)`, `I(field,count)`, `S(width,height)` and walls, `(3,4)`."
_MOST_SHOWN = 40  # characters of the user's text within a message
_MOST_PARTS = 100  # of a bracket's content that are looked at


class Form(NamedTuple):
    letter: str
    noun: str
    numbers: int
    pattern: str
    example: str


_FORMS: dict[Kind, Form] = {
    "robot": Form("R", "A robot", 3, "R(field,items carried,facing)", "R(21,0,1)"),
    "items": Form("I", "A stack of items", 2, "I(field,count)", "I(24,2)"),
    "wall": Form("", "A wall", 2, "(field,neighbour)", "(3,4)"),
    "size": Form("S", "The size", 2, "S(width,height)", "S(10,8)"),
}
_KINDS_BY_INITIAL: dict[str, Kind] = {
    "": "wall",
    "w": "wall",
    "r": "robot",
    "s": "size",
    "i": "items",
    "l": "items",  # `l` and `1` look like `I`
    "1": "items",
}
_FACINGS = {"up": 0, "north": 0, "right": 1, "east": 1, "down": 2, "south": 2, "left": 3, "west": 3}
_PART = re.compile(r"(?:\A|(?<=[,;，]))\s*+((?:\s*+[^\s,;，]++)*)")
_NUMBER = re.compile(r"[0-9]++(?:\s*+\.\.\s*+[0-9]++)?")
_OTHER_RANGE = re.compile(r"([0-9]++)\s*+(?:-|\.{3,}+|…|:|to)\s*+([0-9]++)")
_UNCLOSED = re.compile(r"\A.*+(?:\s*+[0-9,;][0-9,;. ]*+$)*", re.M)  # its own line, and any lines of just numbers
_DASHED = re.compile(r"(?<![0-9])([0-9]*+)[ ]?[–—][ ]?([0-9]++)")


def shown(text: str) -> str:
    """The user's text, short enough for a message."""
    return " ".join(text[:_MOST_SHOWN].split()) + ("..." if len(text) > _MOST_SHOWN else "")


class BrokenEntry:
    """A `word`, an `opener`, the `inside`, a `closer` and a question `mark`, any of which may be wrong or absent."""

    def __init__(self, source: Source, code: str, found: re.Match[str]) -> None:
        self.source, self.code, self.found = source, code, found
        self.kind = _KINDS_BY_INITIAL.get(found["word"][:1].lower())
        self.form = _FORMS[self.kind or "wall"]
        self.start, inside_end = found.span("inside")
        self.end = found.end()
        if not found["closer"]:
            self.end = inside_end = self.start + len(_UNCLOSED.findall(found["inside"])[0].rstrip(",; \t\n"))
        self.inside = code[self.start : inside_end]
        parts = zip(range(_MOST_PARTS), _PART.finditer(self.inside), strict=False)
        self.parts = [source.span(self.start + part.start(1), self.start + part.end(1)) for _, part in parts]
        self.whole = source.span(found.start(), self.end)

    def explain(self) -> Diagnostic:
        problems = (self._word(), self._brackets(), *map(self._part, self.parts), self._count())
        return next(note for checks in problems for note in checks)

    def _text(self, part: Span) -> str:
        return self.code[part.start : part.end]

    def _mended(self, inside: str, form: Form | None = None) -> str | None:
        """The advice to write the entry with this inside, if that makes it well formed."""
        form = form or self.form
        numbers = ["".join(number.split()) for number in _NUMBER.findall(inside[: 10 * _MOST_SHOWN])]
        may_vary = form.letter in ("R", "I")
        if len(numbers) != form.numbers or re.search(r"[^0-9\s,;，.]", inside) or "." in _NUMBER.sub("", inside):
            return None
        if len("".join(numbers)) > _MOST_SHOWN or (".." in inside and not may_vary):
            return None
        mark = "?" if "?" in self.found[0] and form.letter in ("I", "") else ""
        return f"Write `{form.letter}({','.join(numbers)}){mark}`."

    def _hint(self, inside: str) -> str:
        return self._mended(inside) or f"{self.form.noun} is `{self.form.pattern}`, such as `{self.form.example}`."

    def _replaced(self, part: Span, text: str) -> str:
        return self.inside[: part.start - self.start] + text + self.inside[part.end - self.start :]

    def _word(self) -> Iterator[Diagnostic]:
        if (word := self.found["word"]).upper() != self.form.letter or not word.isascii():
            hint = self.kind and self._mended(self.inside)
            note = "If this is a title or a note, put `--` in front of it."
            message = f"No entry starts with `{shown(word)}`."
            yield error(self.source.span(*self.found.span("word")), message, hint or f"{ENTRY_FORMS}\n{note}")

    def _brackets(self) -> Iterator[Diagnostic]:
        opener, closer = (self.source.span(*self.found.span(name)) for name in ("opener", "closer"))
        if not opener.text:
            lacking = "its `(`" if closer.text else "its brackets"
            yield error(self.whole, f"This entry lacks {lacking}.", self._hint(self.inside))
        elif not closer.text and not self.inside:
            yield from self._unclosed(opener, "Remove it. A map needs no brackets but those of its entries.")
        elif opener.text != "(" or closer.text not in (")", ""):
            wrong = closer if opener.text == "(" else opener
            yield error(wrong, f"An entry needs round brackets, not `{wrong.text}`.", self._hint(self.inside))
        elif not closer.text:
            yield from self._unclosed(opener, self._hint(self.inside))

    def _unclosed(self, opener: Span, hint: str) -> Iterator[Diagnostic]:
        last = self.parts[-1]
        dashed = _DASHED.search(self.source.text, last.start, self.end + _MOST_SHOWN)
        if dashed and not self.code[self.end : dashed.end()].strip(",; "):
            advice = f"A range is written `{shown(dashed[1])}..{shown(dashed[2])}`." if dashed[1] else "Remove it."
            yield error(self.source.span(*dashed.span()), "This long dash starts a comment inside the entry.", advice)
        yield error(opener, "This bracket is never closed.", hint)

    def _part(self, part: Span) -> Iterator[Diagnostic]:
        text = self._text(part)
        if _NUMBER.fullmatch(text):
            if ".." in text and self.kind in ("wall", "size"):
                hint = "Ranges belong in `R` and `I`. A wall that may be there or not ends in `?`: `(3,4)?`."
                yield error(part, f"{self.form.noun} can't have a range.", hint)
        elif not text:
            if len(self.parts) > 1:
                too_many = self._mended(self.inside)
                message = "There is a comma too many here." if too_many else "A number is missing here."
                yield error(self.source.span(part.start - bool(too_many), part.start), message, self._hint(self.inside))
        elif gap := re.fullmatch(r"[0-9.]*[0-9](\s+)[0-9][0-9.\s]*", text):
            span = self.source.span(part.start + gap.start(1), part.start + gap.end(1))
            if not self._mended(self.inside) and len(self.parts) >= self.form.numbers:
                joined = self._replaced(part, "".join(text.split()))
                yield error(span, "A number can't have a space inside it.", self._hint(joined))
            yield error(span, "A comma is missing between these numbers.", self._hint(self.inside))
        else:
            yield error(part, *self._not_a_number(part, text))

    def _not_a_number(self, part: Span, text: str) -> tuple[str, str]:
        if UNDECODED in text:
            return "I can't read a character here.", "Remove it, or save the file as UTF-8."
        if re.fullmatch(r"[-−]\s*+[0-9][0-9.\s]*+", text):
            return "A number in a map can't be negative.", "Fields, counts and facings all start at 0."
        if text.endswith("?") and self.kind in ("wall", "items"):
            return "The `?` belongs after the bracket.", self._hint(self._replaced(part, text.rstrip("?")))
        if self.kind == "robot" and (facing := _FACINGS.get(text.lower().removeprefix("facing_"))) is not None:
            return "A facing is written as a number.", f"{FACING_HINT} {self._hint(self._replaced(part, str(facing)))}"
        if (ends := _OTHER_RANGE.fullmatch(text)) and len(self.parts) == self.form.numbers:
            return "A range is written with two dots.", self._hint(self._replaced(part, f"{ends[1]}..{ends[2]}"))
        if (ends := re.fullmatch(r"([0-9]++)\s*+[-.:/]\s*+([0-9]++)", text)) and len(self.parts) < self.form.numbers:
            return "Numbers are separated by commas.", self._hint(self._replaced(part, f"{ends[1]},{ends[2]}"))
        digits = unicodedata.normalize("NFKC", text).translate(str.maketrans("OolI", "0011", "+_'"))
        return f"`{shown(text)}` is not a whole number.", self._hint(self._replaced(part, digits))

    def _count(self) -> Iterator[Diagnostic]:
        count = len(self.parts) if self.inside.strip() else 0
        if count == self.form.numbers:
            yield error(self.whole, "Numbers are separated by plain commas.", self._hint(self.inside))
        hint = self._hint(self.inside)
        if self.kind == "wall" and (robot := self._mended(self.inside, _FORMS["robot"])):
            hint += f" Did you mean a robot? {robot}"
        elif count > self.form.numbers and (joined := self._mended(re.sub(r",(?=0\d\d\b)", "", self.inside))):
            hint = f"A number has no commas inside it. {joined}"
        has = f"{count} or more" if count == _MOST_PARTS else count or "none"
        yield error(
            self.whole, f"{self.form.noun} needs {counted(self.form.numbers, 'number')}, but this has {has}.", hint
        )
