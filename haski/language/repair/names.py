"""The names that a program knows, and what may have been meant by a word that it does not."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from heapq import nsmallest
from typing import NamedTuple

from haski.language.repair.costs import LIKELY, MARGIN, OWN_NAME, POSSIBLE, UNDECIDED
from haski.language.repair.phrasebook import (
    ADVICE,
    IDEAS,
    KEYWORDS,
    LOOSE,
    NUMBERS,
    ONCE,
    RECIPES,
    SAYINGS,
    SMALL_WORDS,
    key,
)
from haski.language.repair.words import NAMES, Word
from haski.language.vocabulary import COMMANDS, FORMS, KINDS

ANY = "any"  # the kind of a name that is known, but is defined too badly to tell

_SHORTLIST = 8  # names with the most letters in common, which are compared closely
_MOST_PARTS = 7  # of a name that is written as several words
_MOST_COMPARISONS = 120_000  # of a word with a name, for one text
_PHRASE = re.compile(r"[^()]*(?:[^-.()]|\( \d+ \))")
_COUNTED = re.compile(r"\S+ (?:\( )?(?!90|180)\d+(?: \))?")  # `go_forward 3` has a message of its own
_NEGATION = re.compile(r"(?:^|_)(?:not?|nicht|un)|[a-z]Not?[A-Z]")


class Guess(NamedTuple):
    role: str  # a kind, a form's word, or one of the phrasebook's `KEYWORDS`
    code: str
    cost: int = LIKELY


class Names:
    def __init__(self, kinds: dict[str, str], bodies: dict[str, Sequence[str]]) -> None:
        """`kinds` has the built-in words too, and `bodies` the words of each definition."""
        self.kinds, self.bodies = kinds, bodies
        self._users: dict[str, set[str]] = defaultdict(set)  # the definitions in which each word stands
        for name, words in bodies.items():
            for word in words:
                self._users[word].add(name)
        self.unused = {name: None for name in bodies if self._users[name] <= {name} and name != "main"}
        self.renamed: dict[str, str] = {}  # the one unknown word, if there is also just one unused definition
        self._guesses: dict[str, list[Guess]] = {}
        self._comparisons = 0

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {
            key(name): name
            for name in ["turn_left", "turn_around", *NUMBERS, *self.bodies, *KINDS]
            if name[0] not in "&:"
        }

    def _guess(self, name: str, cost: int = LIKELY) -> Guess:
        if name in self.kinds:
            return Guess(name if name in FORMS else self.kinds[name], name, cost)
        if name in RECIPES:  # the student may have defined it under another name
            own = (own for own, body in self.bodies.items() if len(body) < 6 and " ".join(body) in RECIPES[name])
            return Guess("command", next((own for own in own if own != "main"), name), cost)
        return Guess("number", NUMBERS[name], cost) if name in NUMBERS else Guess(KINDS[name.split()[0]], name, cost)

    def spelt_otherwise(self, written: str) -> list[Guess]:
        """What it says, if it is a known name but for capitals and `_`, or is in the phrasebook."""
        word = key(written)
        found = [Guess(role, role) for role, words in KEYWORDS.items() if word in words]
        if name := self._by_key.get(word):
            return [self._guess(name), *found]
        return found + [self._guess(code, LIKELY if sure else POSSIBLE) for code, sure in said(written)]

    def guesses(self, word: str) -> list[Guess]:
        if word not in self._guesses:
            found = self.spelt_otherwise(word)
            if found and found[0].code.startswith("Repeat "):  # or else its digit is a slip of a finger
                slips = self._misspelt(word)
                is_slip = re.search(r"[^\W\d_](?:\d[^\W\d_]|[6-9]$)", word)  # those keys are `&`, `(` and `)` too
                found = slips if is_slip else [guess._replace(cost=POSSIBLE) for guess in found + slips]
            elif not found and key(word) not in ADVICE:
                found = self._misspelt(word)
            elif found and word[0].islower() and "main" in self.kinds and not is_typo(word, found[-1].code):
                found += nsmallest(2, self._own_meanings(word, found[-1]), key=lambda guess: guess.cost)
            self._guesses[word] = found
        return [self._guess(self.renamed[word])] if word in self.renamed else self._guesses[word]

    def _own_meanings(self, word: str, borrowed: Guess) -> Iterator[Guess]:
        """A word of the phrasebook may as well be the old name of a definition: `walk` of one that walks, say."""
        is_loose = key(word) in LOOSE
        self._comparisons += len(self.bodies)
        for name in (self.bodies if is_loose else self.unused) if self._comparisons < _MOST_COMPARISONS else ():
            is_alike = key(word) in key(name) or (is_loose and borrowed.code in self.bodies[name])
            fits = self.kinds[name] in (borrowed.role, ANY) and name not in ("main", *RECIPES)
            would_be_used = name in self.unused and self._users[word] != {name}
            if fits and borrowed.role != "number" and (is_alike or would_be_used):
                yield self._guess(name, OWN_NAME if is_alike and name in self.unused else LIKELY + UNDECIDED)

    def behind_keyword(self, word: Word) -> list[Guess]:
        """A keyword of another language may be a slip for a definition that nothing uses: `end` for `mend`."""
        is_keyword = word.kind == "end" or any(key(word.text) in words for words in KEYWORDS.values())
        if not (is_keyword and word.text.isalpha()) or word.text in self.kinds:
            return []
        return [guess for guess in self._misspelt(word.text) if guess.code in self.unused]

    def _misspelt(self, written: str) -> list[Guess]:
        word, self._comparisons = key(written), self._comparisons + len(self._by_key) + 100
        if self._comparisons > _MOST_COMPARISONS:
            return []
        letters, found = set(word), []
        near = (
            (len(letters.symmetric_difference(other)), other)
            for other in self._by_key
            if abs(len(word) - len(other)) < 4
        )
        for _, other in nsmallest(_SHORTLIST, near, key=lambda pair: (pair[0], not pair[1].endswith(word[-3:]))):
            name, slips, allowed = self._by_key[other], _slips(word, other), _allowed_slips(word, other)
            if slips <= allowed + (min(len(word), len(other)) > 5) and name not in NUMBERS:
                has_other_number = re.sub(r"\D", "", word) != re.sub(r"\D", "", other) != ""
                cost = LIKELY + MARGIN * (slips - 1) - UNDECIDED * (name in self.unused)
                found.append(self._guess(name, POSSIBLE if has_other_number or slips > allowed else cost))
        found = [guess for guess in found if guess.code in self.bodies or not _NEGATION.search(written)]
        if found or len(parts := _parts(written)) > _MOST_PARTS:
            return sorted(found, key=lambda guess: guess.cost)[:3]
        # One stem may be misspelt among others. Alone, too many words are close to some stem: `sweep` to `sleep`.
        stems = [*IDEAS] if parts[1:] else sorted(KEYWORDS["While"] | KEYWORDS["Repeat"])
        nearest = (part if len(part) < 5 or _ideas(part) else _nearest(part, stems) for part in parts)
        return self.spelt_otherwise("_".join(nearest))

    def phrases(self, words: Sequence[Word], first: int) -> Iterator[tuple[int, Guess]]:
        """Names that have fallen apart, as `turn right` has, each with the place after its last word."""
        written = words[first].text
        for place in range(first + 1, min(first + _MOST_PARTS, len(words))):
            kind, _, _, text, line, _, _ = words[place]
            is_own = text in self.kinds and text not in FORMS
            if line != words[first].line or is_own or not (kind in (*NAMES, "number") or text in "-.°()"):
                return
            if self._is_whole_condition(written) and any(code in COMMANDS for code, _ in said(text)):
                return  # `front_free move` is a condition and its command, though `can move` is one name
            written += f" {text}"
            if _PHRASE.fullmatch(written) and not (words[first].text in self.kinds and _COUNTED.fullmatch(written)):
                found = self.spelt_otherwise(written)
                if not found and words[first].text not in self.kinds and kind == "name" and place == first + 1:
                    found = [
                        guess
                        for guess in self._misspelt(written)
                        if "_" in guess.code and not self.spelt_otherwise(text)
                    ]
                yield from ((place + 1, guess) for guess in found)

    def _is_whole_condition(self, written: str) -> bool:
        is_joined = " " not in written and len(_parts(written)) > 1
        return is_joined and any(guess.role == "condition" for guess in self.spelt_otherwise(written))

    def is_prose(self, word: Word) -> bool:
        """Whether this is an ordinary word that means nothing in a program."""
        if word.kind not in NAMES or "_" in word.text or word.text in self.kinds:
            return False
        is_stem = key(word.text) in SMALL_WORDS or _ideas(key(word.text)) is not None
        return not is_stem and not any(guess.cost < POSSIBLE for guess in self.guesses(word.text))


def negated(condition: str) -> str:
    return condition[4:] if re.fullmatch(r"Not \w+", condition) else f"Not {bracketed(condition)}"


def bracketed(code: str) -> str:
    return f"({code})" if " " in code else code


def is_typo(word: str, name: str) -> bool:
    return _slips(key(word), key(name)) <= _allowed_slips(key(word), key(name))


def _parts(written: str) -> list[str]:
    return [key(part) for part in re.split(r"[-_. ]+|(?<=[a-zß-ÿ])(?=[A-Z])", written[:100])]


def said(written: str) -> list[tuple[str, bool]]:
    """What the stems of a word say together. A number among them counts the command."""
    word = "".join(part for part in _parts(written) if part not in SMALL_WORDS)
    count = re.search(r"(?<=\D)(?!180|90)([2-9]|[1-9]\d)(?!\d)", word) if "180" not in word else None
    if (ideas := _ideas(word.replace(count[0], "", 1) if count else word)) is None:
        return []
    found = SAYINGS.get(ideas - {"not"}, [])
    if "not" in ideas:
        return [(negated(code), sure) for code, sure in found if KINDS.get(code.split()[0]) == "condition"]
    return [(f"Repeat {count[0]} {code}", sure) for code, sure in found if code in COMMANDS] if count else found


@lru_cache(maxsize=4096)
def _ideas(word: str) -> frozenset[str] | None:
    """Those of the stems that the word is made of, the longest first; or None if it is not made of stems."""
    for length in range(min(len(word), 16), 0, -1):
        idea = IDEAS.get(word[:length])
        if idea is not None and (rest := _ideas(word[length:])) is not None and not (idea in rest and idea in ONCE):
            return (rest | {idea}) - {""}
    return None if word else frozenset()


def _nearest(part: str, stems: list[str]) -> str:
    near = (stem for stem in stems if stem[0] == part[0] and abs(len(stem) - len(part)) < 2 and len(stem) > 3)
    return next((stem for stem in near if _slips(part, stem) < 2), part)


def _allowed_slips(word: str, other: str) -> int:
    length = max(len(word), len(other))
    return 2 if length > 7 else 1 if length > 4 or (length > 2 and (word[:1] == other[:1] or other[1:] == word)) else 0


def _slips(word: str, other: str) -> int:
    """How many letters are added, lost, changed or swapped with the next."""
    while word and word[0] == other[:1]:
        word, other = word[1:], other[1:]
    while word and word[-1] == other[-1:]:
        word, other = word[:-1], other[:-1]
    earlier: list[int] = []
    above = list(range(len(other) + 1))
    for i, letter in enumerate(word):
        row = [i + 1]
        for j, wanted in enumerate(other):
            row.append(min(row[j] + 1, above[j + 1] + 1, above[j] + (letter != wanted)))
            if i and j and (letter, word[i - 1]) == (other[j - 1], wanted):
                row[-1] = min(row[-1], earlier[j - 1] + 1)
        earlier, above = above, row
    return above[-1]
