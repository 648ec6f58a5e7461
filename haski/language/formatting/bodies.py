"""The layout of one definition.

The steps of a chain begin in one column. What a form covers stands on its line, or else below it and further in.
"""

from collections.abc import Iterator
from itertools import accumulate
from typing import assert_never

from haski.language.formatting.gaps import Gap
from haski.language.grammar import Shape
from haski.language.sections import SectionText
from haski.language.vocabulary import FORMS, OPERATORS

WIDTH = 70
INDENT = 2
_HEADED = {word for word, form in FORMS.items() if form.takes[0] != "command"}  # by a condition or a number

PartsToWrite = Iterator[Shape]  # writes a phrase, and yields each part when that is to be written


class BodyWriter:
    """Places are those of the body's tokens."""

    def __init__(self, section: SectionText, gaps: list[Gap]) -> None:
        assert section.name
        self.name = section.text[: section.name.end]
        self._section = section
        self._heading = f"{self.name} {gaps[1].remark}="
        self._words = [
            gap.remark + section.text[t.start : t.end] for gap, t in zip(gaps[2:], section.body, strict=True)
        ]
        self._gaps = _usable([token.text for token in section.body], gaps[1], gaps[2:])
        # Up to each place: the length of all on one line, and how many breaks the writer has made.
        self._lengths = [0, *accumulate(len(word) + self._is_spaced(at) for at, word in enumerate(self._words))]
        self._breaks = [0, *accumulate(gap.breaks for gap in self._gaps)]
        self._lines = [self._heading]
        self._break_to: int | None = INDENT if self._gaps[0].breaks else None  # for the next token

    def written(self) -> str:
        waiting = [self._phrase(self._section.shape)]  # a hundred brackets would be too deep for recursion
        while waiting:
            if part := next(waiting[-1], None):
                waiting.append(self._phrase(part))
            else:
                waiting.pop()
        return "\n".join(self._lines)

    def _phrase(self, shape: Shape) -> PartsToWrite:
        column = self._column(shape.first)
        if self._fits(shape.first, shape.last, column):
            for place in range(shape.first, shape.last + 1):
                self._put(place)
            return
        match shape.rule:
            case "word":
                self._put(shape.first)
            case "chain":
                yield from self._chain(shape, column)
            case "form":
                yield from self._form(shape, column)
            case "group":
                yield from self._group(shape, column)
            case "unclosed" | "row" | "missing":
                raise AssertionError(shape.rule)
            case _:
                assert_never(shape.rule)

    def _chain(self, chain: Shape, column: int) -> PartsToWrite:
        """A step of several lines shares none of them, or the next would seem to belong to it."""
        is_after_long = False
        for number, part in enumerate(chain.parts):
            if number:
                self._put(part.first - 1)
                if is_after_long or not self._continues(part.first, part.last):
                    self._break_to = column
            is_after_long = not self._fits(part.first, part.last, self._column(part.first))
            yield part

    def _form(self, form: Shape, column: int) -> PartsToWrite:
        """The condition or the number stays beside its word, and the commands go below."""
        self._put(form.first)
        last = form.parts[-1]
        if last.rule == "group" and self._gaps[last.first + 1].breaks and self._fits(form.first, last.first, column):
            yield from form.parts[:-1]
            yield from self._group(last, column)
            return
        is_headed = self._section.body[form.first].text in _HEADED
        for number, part in enumerate(form.parts):
            if number or not is_headed or self._gaps[part.first].comments:
                self._break_to = column + INDENT
            yield part

    def _group(self, group: Shape, column: int) -> PartsToWrite:
        """If the writer ends the line after `(`, the `)` gets a line too, and both count from this column."""
        self._put(group.first)
        if is_open := self._gaps[group.first + 1].breaks:
            self._break_to = column + INDENT
        yield group.parts[0]
        if is_open or self._gaps[group.last].comments:
            self._break_to = column
        self._put(group.last)

    def _fits(self, first: int, last: int, column: int) -> bool:
        """Whether these tokens go on one line from that column."""
        length = self._lengths[last + 1] - self._lengths[first] - self._is_spaced(first)
        return self._breaks[last + 1] == self._breaks[first + 1] and column + length <= WIDTH

    def _continues(self, first: int, last: int) -> bool:
        return not self._gaps[first].breaks and self._fits(first, last, self._column(first))

    def _column(self, place: int) -> int:
        """Where the next token will begin."""
        return len(self._lines[-1]) + self._is_spaced(place) if self._break_to is None else self._break_to

    def _is_spaced(self, place: int) -> bool:
        return self._words[place] != ")" and not (place and self._section.body[place - 1].kind == "open")

    def _put(self, place: int) -> None:
        if self._break_to is None:
            self._lines[-1] += " " * self._is_spaced(place) + self._words[place]
            return
        gap, margin, self._break_to = self._gaps[place], " " * self._break_to, None
        for number, comment in enumerate(gap.comments):
            if comment.line_ends or number:
                self._lines += [""] * (comment.line_ends > 1) + [margin + comment.text]
            else:
                self._lines[-1] += f"  {comment.text}"
        self._lines += [""] * (gap.line_ends > 1) + [margin + self._words[place]]


def _usable(words: list[str], before_equals: Gap, gaps: list[Gap]) -> list[Gap]:
    """`=` and operators end their lines, so what comes before one moves behind it. A `)` closes up, and so does a
    condition or a number with its form.
    """
    usable, moved = [], before_equals
    for previous, word, gap in zip(["", *words], words, gaps, strict=False):
        if word in OPERATORS:
            usable.append(Gap())
            moved = gap
        elif (word == ")" or previous in _HEADED) and not gap.comments:
            usable.append(Gap())
        else:
            usable.append(Gap(moved.comments + gap.comments, max(moved.line_ends, gap.line_ends)))
            moved = Gap()
    return usable
