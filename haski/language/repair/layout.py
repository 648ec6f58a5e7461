"""What indentation, line breaks and colons show of where a student thinks a block ends."""

from functools import cache

from haski.language.repair.words import Word


class Indentation:
    """Places are those of the words of one body."""

    def __init__(self, words: list[Word]) -> None:
        self.words = words
        self.block_end = cache(self._block_end)

    def _line_start(self, place: int) -> Word:
        """The body's first word in the line of this one."""
        while place and not self.words[place].leads:
            place -= 1
        return self.words[place]

    def _block_end(self, anchor: int, first: int) -> int:
        """Of a block that opens in the line of `anchor`: the first line that is not indented below that."""
        words, outer = self.words, self._line_start(anchor)
        depth = words[first].column if first < len(words) and words[first].leads else 0
        for place, word in enumerate(words[first + 1 :], first + 1):
            if word.leads and word.kind != "close":
                # In a line that begins with `&>`, either that or the step after it may line up.
                columns = [other.column for other in words[place : place + 1 + (word.kind == "then")]]
                if word.column <= outer.margin or columns[-1] < depth or depth != outer.column in columns:
                    return place
        return len(words)

    def is_outside(self, form: int, place: int) -> bool:
        """Whether a word begins a line just where a step after the form would."""
        before, outer = self.words[place - 1], self._line_start(form)
        word = before if before.kind == "then" and before.leads else self.words[place]
        is_bracketed = word.kind in ("open", "command")
        return word.leads and not is_bracketed and (word.column == outer.column or word.column <= outer.margin)

    def shown_end(self, form: int, fillers: int, first: int) -> int | None:
        """Of the argument that begins at `first`, if a colon from `fillers` on or its indentation makes it a block."""
        word, is_block = self.words[first], any(word.text == ":" for word in self.words[fillers:first])
        if word.leads:
            is_block = word.column > self.words[form].margin and (is_block or not self.is_outside(form, first))
        return self.block_end(fillers - 1, first) if is_block else None
