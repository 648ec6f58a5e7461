"""The words of one broken body: what each may be read as, and at what cost."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from haski.language.repair import costs, wording
from haski.language.repair.habits import EXAMPLES
from haski.language.repair.layout import Indentation
from haski.language.repair.mistakes import Mistake
from haski.language.repair.names import ANY, Guess, Names, bracketed
from haski.language.repair.phrasebook import KEYWORDS, key
from haski.language.repair.words import NAMES, Word, replaced
from haski.language.sections import repeats
from haski.language.vocabulary import FORMS, OPERATORS, is_gap

ATOM, PHRASE, CHAIN = range(3)  # a word or a pair of brackets; a form with its arguments; those with operators between
_SIGNS = ("stray", "sign", "equals", "again", *(operator.token_kind for operator in OPERATORS.values()))
_STRAY_COSTS = {"end": costs.LONE_END, "number": costs.UNKNOWN, "empty": costs.UNKNOWN}


class Reading(NamedTuple):
    """What the words from some place on may have been meant as."""

    cost: int
    end: int  # the place after the last of them
    code: str  # with no bracket too many, so that equal meanings have equal code
    mistakes: tuple[Mistake, ...] = ()
    size: int = ATOM


class Body:
    def __init__(self, text: str, words: list[Word], names: Names) -> None:
        self.text, self.words, self.names, self.layout = text, words, names, Indentation(words)
        self._guesses = [list(self._guess(place)) for place in range(len(words))]
        self.roles = {"command", "condition"} | {guess.role for guesses in self._guesses for _, guess in guesses}
        self.roles |= {"number"} if self.roles & {ANY, "Repeat"} else set()
        self.unclosed = self.unopened = 0
        for word in words:
            self.unopened += word.kind == "close" and not self.unclosed
            self.unclosed = max(0, self.unclosed + (word.kind == "open") - (word.kind == "close"))
        self.replaced = partial(replaced, text, words)
        self.links, self.strays, self.operators = cache(self._links), cache(self._strays), cache(self._operators)
        self.keywords, self._is_unknown = cache(self._keywords), cache(self._has_no_role)

    def can_open(self, place: int) -> bool:
        """Whether a bracket opens here. Where they do not pair up, one may face the wrong way."""
        return self.kind_at(place) == "open" or (self.kind_at(place) == "close" and self.unopened > 0 < self.unclosed)

    def can_close(self, place: int) -> bool:
        return self.kind_at(place) == "close" or (self.kind_at(place) == "open" and self.unclosed > 0)

    def can_end_block(self, reading: Reading) -> bool:
        """Whether the word after an argument may close it, though no bracket has opened it."""
        after = self.kind_at(reading.end)
        return after == "end" or (after == "close" and self.unopened > 0 and reading.size > ATOM)

    def has_then(self, first: int, last: int) -> bool:
        return any(word.kind in ("then", "again") for word in self.words[first:last])

    def kind_at(self, place: int) -> str:
        return self.words[place].kind if 0 <= place < len(self.words) else ""

    def written(self, first: int, last: int) -> str:
        return " ".join(self.text[self.words[first].start : self.words[last - 1].end].split())

    def _guess(self, place: int) -> Iterator[tuple[int, Guess]]:
        """The roles that the words from here on may play, each with the place after them."""
        kind, _, _, text, *_ = self.words[place]
        if kind in NAMES and text in self.names.kinds:
            yield place + 1, Guess(text if text in FORMS else self.names.kinds[text], text, 0)
            yield from [(place + 1, Guess("do", text))] * (text == "Repeat")
        elif kind in NAMES or text in KEYWORDS["Not"]:
            yield from ((place + 1, guess) for guess in self.names.guesses(text) if not is_gap(text))
        else:
            yield place + 1, Guess(kind, text, 0)
        yield from ((place + 1, guess) for guess in self.names.behind_keyword(self.words[place]))
        yield from self.names.phrases(self.words, place) if kind in NAMES else ()

    def _has_no_role(self, place: int) -> bool:
        roles = {guess.role for _, guess in self._guesses[place]}
        has_role = not roles.isdisjoint((*EXAMPLES, *FORMS, ANY, "else")) or self._is_link(place)
        return self.words[place].kind in NAMES and not has_role

    def _guessed(self, place: int, end: int, guess: Guess, code: str) -> tuple[Mistake, ...]:
        if not guess.cost:
            return ()
        span = self.words[place].start, self.words[end - 1].end
        code += " " * (self.words[place].kind == "stray" and self.text[span[1] : span[1] + 1] != " ")
        return (wording.misspelt(self.written(place, end), span, guess._replace(code=code), self.names, self.text),)

    def _keywords(self, place: int, role: str) -> list[Reading]:
        """The ways to read a word of this role here. Only a form's word can be a mistake by itself."""
        found = [(end, guess) for end, guess in self._guesses[place] if guess.role == role]
        if role not in FORMS:
            return [Reading(0, end, role) for end, _ in found]
        return [Reading(guess.cost, end, role, self._guessed(place, end, guess, role)) for end, guess in found]

    def read_as(self, place: int, kind: str, size: int, guessing: bool) -> Iterator[Reading]:
        """The ways to read one name or number here. What it stands for needs brackets where only an atom may stand."""
        word = self.words[place]
        for end, guess in self._guesses[place]:
            call = self._call(end, guessing)
            if guess.role in (kind, ANY) and (word.kind != "number" or repeats(word.text) is not None):
                mistakes = self._guessed(place, end, guess, guess.code if size else bracketed(guess.code)) + call
                yield Reading(
                    guess.cost,
                    end + len(call),
                    guess.code,
                    mistakes,
                    size if guess.cost and " " in guess.code else ATOM,
                )
            elif guess.role in ("number", "odd") and kind == "number":
                yield Reading(costs.UNKNOWN, end, EXAMPLES[kind], (wording.bad_number(word),))
            elif guessing and guess.role in (*EXAMPLES, "empty"):
                mistake = wording.wrong_kind(self, place, end, guess, kind)
                yield Reading(costs.WRONG_KIND + guess.cost, end + len(call), EXAMPLES[kind], (mistake,))
        if self._is_unknown(place) or (guessing and word.kind in NAMES and word.text not in self.names.kinds):
            cost, end = (
                costs.WRONG_KIND - 1 if guessing else costs.UNKNOWN,
                place + 1 + len(self._call(place + 1, guessing)),
            )
            mistake = wording.unknown_in(self, place, kind)
            yield Reading(cost, end, word.text, (mistake,))
            while self.kind_at(end) in (*NAMES, "number") and not self.words[end].leads:
                end += 1  # it may be meant as a form, and these as its arguments
                yield Reading(cost + 1, end, word.text, (mistake,))

    def _call(self, place: int, guessing: bool) -> tuple[Mistake, ...]:
        """Of a `()` after a name. With a space before it, it may as well be an empty argument."""
        if self.kind_at(place) != "empty" or (guessing and self.words[place - 1].end < self.words[place].start):
            return ()
        return (wording.call(self, place),)

    def _is_link(self, place: int) -> bool:
        kind, start, end, text, *_ = self.words[place]
        around = self.text[max(0, start - 1) : end + 2]
        if kind == "number":  # the key of `&`, without Shift
            return bool(re.match(r"\s\d(?:>|&(?!>))", around))
        if text == "return" and text not in self.names.kinds:  # it only leads up to the value of a condition
            return not place or self.words[place - 1].kind == "open"
        is_other = re.match(r"[\s(&|][!~¬] ?[\w(]|\d[oO]", around)  # `Not`, or a zero
        return not is_other and (kind in _SIGNS or (text not in self.names.kinds and key(text) in KEYWORDS["link"]))

    def _links(self, place: int) -> list[int]:
        """Where a row of signs and linking words that begins here may end: not between two signs."""
        ends = []
        while place < len(self.words) and self._is_link(place):
            place += 1
            if self.kind_at(place) not in _SIGNS or not self._is_link(place):
                ends.append(place)
        return ends[-3:]

    def continuation(self, place: int, limit: int | None = None) -> Word | None:
        """The next word after any links, unless that ends a block, or is at the limit."""
        place = max([place, *self.links(place)])
        place += place == len(self.words) - 1 and self.kind_at(place) == "open"
        ends = place >= (limit or len(self.words)) or self.kind_at(place) in ("close", "end")
        return None if ends or self.keywords(place, "else") else self.words[place]

    def _operators(self, place: int, kind: str) -> list[Reading]:
        """The ways to read an operator here, between two phrases of this kind."""
        found = []
        for end in [place, *self.links(place)] if place < len(self.words) and kind != "number" else ():
            said = [word.text for word in self.words[place:end]]
            hints = {key(word) for word in said} | set("".join(said)) & set("&|")
            meant = [sign for sign, role in ((":|", "or"), (":&", "and")) if hints & KEYWORDS[role]][:1]
            for operator in ["&>"] if kind == "command" else meant or [":&", ":|"]:
                if said == [operator] or end == len(self.words):
                    found.append(Reading(0, end, operator))
                elif not said and any(self._is_unknown(n) or self.keywords(n, "else") for n in (place - 1, place)):
                    found.append(
                        Reading(costs.UNDECIDED, end, operator)
                    )  # whether one is missing depends on what that word is
                else:
                    found.append(Reading(costs.SLIP, end, operator, (wording.operator(self, place, end, operator),)))
        return found

    def _strays(self, place: int) -> list[Reading]:
        """The word here as one that is too many, if it may be."""
        kind, is_doubled = self.kind_at(place), self.kind_at(place) == self.kind_at(place - 1)
        if kind == "close" and self.unopened:
            cost, mistake = costs.SLIP if is_doubled else costs.LONE_CLOSER, wording.unopened(self, place)
        elif kind == "open" and self.unclosed:
            cost, mistake = (
                costs.SLIP + 1 if is_doubled else costs.LONE_OPENER,
                wording.unclosed(self, place, place + 1),
            )
        elif kind == "capitalised" and is_doubled and "Not" != self.words[place].text == self.words[place - 1].text:
            cost, mistake = costs.SLIP, wording.stray(self, place)
        elif kind in _STRAY_COSTS or (kind and self.keywords(place, "else")):
            cost, mistake = _STRAY_COSTS.get(kind, costs.MADE_UP), wording.stray(self, place)
        elif kind and self._is_unknown(place):
            cost, mistake = costs.UNKNOWN + 1, wording.unknown_in(self, place, "command")
        else:
            return []
        return [Reading(cost, place + 1, "", (mistake,))]
