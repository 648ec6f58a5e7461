"""Steps that plainly change nothing. Two who think for themselves seldom take the same one."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from haski.language.tree import Phrase, Tree
from haski.language.vocabulary import WORDS

DEEPEST = 40  # phrases and calls within one another that are followed


class Detours:
    def __init__(self, tree: Tree, may_wait: bool) -> None:
        """Where robots wait for one another, doing nothing is no detour."""
        self._tree = tree
        self._turns_of: dict[str, int | None] = {"turn_right": 1, "do_nothing": None if may_wait else 0}

    def within(self, body: Phrase) -> Iterator[tuple[str, Sequence[Phrase]]]:
        """Each detour: a description that holds none of the program's own names, and its phrases."""
        for phrase in body.walk():
            if phrase.word == "&>":
                yield from self._full_circles(phrase.parts)
            elif phrase.rule in ("form", "chain") and self._is_needless(phrase):
                yield " ".join(word for word in _words(phrase) if word in WORDS or word.isdecimal()), [phrase]

    def _full_circles(self, steps: Sequence[Phrase]) -> Iterator[tuple[str, Sequence[Phrase]]]:
        """Steps in a row that only turn, of which some together leave the robot as it was."""
        for only_turn, row in groupby(steps, lambda step: self._turns(step) is not None):
            turning = list(row) if only_turn else []
            turns = [self._turns(step) or 0 for step in turning]
            if len({total % 4 for total in accumulate(turns, initial=0)}) <= len(turns):
                yield str(turns), turning

    def _is_needless(self, phrase: Phrase) -> bool:
        parts = [part.unbracketed for part in phrase.parts]
        match phrase.word, parts:
            case "Repeat", [_, body]:
                times = _times(phrase)
                return times is not None and (times < 2 or (times > 4 and bool(self._turns(body))))
            case "Not", [condition]:
                return condition.word == "Not"
            case ("IfThenElse", [_, one, other]) | (":&" | ":|", [one, other]):
                return _words(one) == _words(other)
        return False

    def _turns(self, phrase: Phrase, depth: int = 0) -> int | None:
        """The quarter turns of a phrase that does nothing else."""
        phrase = phrase.unbracketed
        word = phrase.word
        if depth > DEEPEST:
            return None
        if phrase.rule == "word":
            if word not in self._turns_of and word in self._tree.definitions:
                self._turns_of[word] = None  # if it comes back to itself
                self._turns_of[word] = self._turns(self._tree.definitions[word].body, depth + 1)
            return self._turns_of.get(word)
        times = _times(phrase) if word == "Repeat" else 1 if word == "&>" else None
        if times is None:
            return None
        turns = [self._turns(step, depth + 1) for step in phrase.parts[word == "Repeat" :]]
        return None if None in turns else times * sum(filter(None, turns))


def _times(repeat: Phrase) -> int | None:
    count = repeat.parts[0].unbracketed.word if len(repeat.parts) == 2 else ""
    return int(count) if count.isdecimal() and len(count) < 10 else None


def _words(phrase: Phrase) -> list[str]:
    return [token.text for token in phrase.tokens]
