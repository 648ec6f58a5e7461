"""The names that a program knows, and what was meant by one that it does not."""

import re
from difflib import SequenceMatcher
from functools import cached_property
from heapq import nsmallest
from typing import NamedTuple

from haski.diagnostics import MOST_MESSAGES, in_a_row
from haski.language.definitions import BUILT_IN
from haski.language.mistakes import phrasebook
from haski.language.mistakes.phrasebook import RECIPES, key
from haski.language.mistakes.report import Placed, Report
from haski.language.quoting import excerpt, quoted
from haski.language.vocabulary import COMMANDS, FORMS, SENSORS

ANY = "any"  # the kind of a name that is known, but is defined too badly to tell

_CLOSE = 0.8  # difflib's ratio. `turn_left` and `turn_right` have 0.74
_SHORTLIST = 8
_SHORTEST_BORROWED = 8  # a short word of the phrasebook is close to too many others
_MOST_SEARCHES = 3 * MOST_MESSAGES  # each is for a mistake, and no more than the first are shown
_TABLES = {
    "command": phrasebook.COMMANDS | {key(name): name for name in RECIPES},
    "condition": phrasebook.CONDITIONS,
    "number": phrasebook.NUMBERS,
    "form": phrasebook.FORMS,
}
_BORROWED = [word for table in _TABLES.values() for word in table if len(word) >= _SHORTEST_BORROWED]
_NEGATION = re.compile(r"(?:(?<=_)|^)not?(?:_|(?=[A-Z]))|(?<=[a-z])Not?(?=[A-Z])")


class Guess(NamedTuple):
    kind: str  # `command`, `condition`, `number`, `form` or ANY
    code: str


class Names:
    def __init__(self, kinds: dict[str, str], defined: list[str], complete: bool) -> None:
        """`kinds` also has the words that pass for now. Not `complete` means that more may hide in a comment."""
        self.kinds = kinds
        self._complete = complete
        self._defined = defined
        self._searched: dict[str, list[Guess]] = {}
        self._explained: set[str] = set()

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {key(name): name for name in [*self._defined, *BUILT_IN]}

    @cached_property
    def _letter_pairs(self) -> dict[str, set[str]]:
        return {word: _pairs(word) for word in [*self._by_key, *_BORROWED]}

    def spelt_otherwise(self, word: str) -> list[Guess]:
        """What the word says, if it is a known name but for capitals and `_`, or is in the phrasebook."""
        if name := self._by_key.get(word := key(word)):
            return [Guess("form" if name in FORMS else self.kinds[name], name)]
        found = [Guess(kind, table[word]) for kind, table in _TABLES.items() if word in table]
        return [Guess(kind, self._by_key.get(key(code), code)) for kind, code in found]

    def guesses(self, word: str) -> list[Guess]:
        """What may have been meant: at most one of each kind, and none if nothing is close."""
        if found := self.spelt_otherwise(word):
            return found
        if key(word) in phrasebook.ADVICE:
            return []
        if word not in self._searched and len(self._searched) < _MOST_SEARCHES:
            self._searched[word] = self._negated(word) or self._close(key(word))
        return self._searched.get(word, [])

    def report_unknown(self, report: Report, place: Placed, word: str, wanted: str) -> Guess | None:
        """Say that the word is unknown, and return what it is taken for from here on."""
        message = f"I don't know {quoted(word)}."
        guesses = self.guesses(word)
        guess = next((guess for guess in guesses if guess.kind == wanted), guesses[0] if guesses else None)
        if guess and (guess.code in self.kinds or guess.code not in RECIPES):
            only_case = word != guess.code and word.lower() == guess.code.lower()
            report.add(place, message, f"Did you mean {quoted(guess.code)}?" + " Capital letters matter." * only_case)
        elif advice := phrasebook.ADVICE.get(key(word)):
            report.add(place, message, advice)
        elif word not in self._explained and self._complete:  # one definition mends every use
            self._explained.add(word)
            report.add(place, message, _recipe(word, guess.code) if guess else _how_to_define(word, wanted))
        return guess

    def _negated(self, word: str) -> list[Guess]:
        """`is_not_carrying` is close to `is_carrying`, but means the opposite."""
        if (positive := _NEGATION.sub("", word, count=1)) == word:
            return []
        found = self.spelt_otherwise(positive) or self._close(key(positive))
        return [Guess(kind, f"(Not {code})") for kind, code in found if kind == "condition"]

    def _close(self, word: str) -> list[Guess]:
        pairs, known = _pairs(word), self._letter_pairs
        shortlist = nsmallest(_SHORTLIST, known, key=lambda other: len(pairs ^ known[other]))
        best = max(shortlist, key=lambda other: _likeness(word, other))
        return self.spelt_otherwise(best) if _likeness(word, best) >= _CLOSE else []


def _pairs(word: str) -> set[str]:
    return {f"^{word}$"[place : place + 2] for place in range(len(word) + 1)}


def _likeness(word: str, other: str) -> float:
    shuffled = len(word) > 2 and word[0] == other[:1] and sorted(word) == sorted(other)
    return max(_CLOSE * shuffled, SequenceMatcher(None, word, other).ratio())


def is_close(word: str, other: str) -> bool:
    return abs(len(word) - len(other)) <= 2 and _likeness(key(word), key(other)) >= _CLOSE


def _recipe(word: str, name: str) -> str:
    rename = "" if word == name else f"Write `{name}` instead. "
    return f"{rename}It is not built in, but you can define it.\nAdd this line: `{name} = {RECIPES[name]}`"


def _how_to_define(word: str, wanted: str) -> str:
    if wanted == "number":
        return "A number belongs here, and numbers have no names. Write one such as `3` instead."
    if word[0].isupper():
        return f"The capitalised words are {_listed(list(FORMS))}. Your own names start with a small letter."
    nouns, words = ("sensors", list(SENSORS)) if wanted == "condition" else ("commands", list(COMMANDS))
    # Stories invite `take_parcel` and `field_has_mushroom`, and the example will be copied as it stands.
    related = next((name for name in words if word.startswith(name.partition("_")[0] + "_")), words[0])
    example = excerpt([word, "=", related])
    return f"If it is a name of your own, define it, as in {example}.\nThe built-in {nouns} are {_listed(words)}."


def _listed(words: list[str]) -> str:
    return in_a_row([*map(quoted, words)])
