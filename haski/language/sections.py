"""All that can be known of one definition without the others. A keystroke changes one, so the rest are not read again.

Places count from the start of the definition's own text.
"""

from functools import cached_property
from typing import NamedTuple, assert_never
from weakref import WeakValueDictionary

from haski.language.grammar import Shape, parse
from haski.language.tokens import COMMENTS, Token, is_unclosed, tokenize
from haski.language.vocabulary import FORMS, KINDS, Kind

MOST_REPEATS = 1_000_000_000

_WORDS = ("name", "capitalised")
_NOT_WORDS = ("open", "close", "number")


class Needs(NamedTuple):
    """What a body asks of the rest of the program."""

    is_sound: bool  # whether it is right, if all those needs are met
    kinds: frozenset[tuple[str, Kind]]  # each name that is not built in, with the kind that it is used as


class SectionText:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokenize(text)
        self.body = [token for token in self.tokens if token.kind not in COMMENTS]
        self.name: Token | None = None
        self.equals: Token | None = None
        if self.body[1:] and self.tokens[0].kind in _WORDS and self.body[1].kind == "equals":
            self.name = self.tokens[0] = self.tokens[0]._replace(kind="defined")
            self.equals = self.body[1]
            del self.body[:2]
        used = [token.text for token in self.body if token.kind not in _NOT_WORDS]
        self.words = frozenset(used)
        self.first_word = used[0] if used else ""

    @cached_property
    def shape(self) -> Shape:
        return parse(self.body)

    @cached_property
    def needs(self) -> Needs:
        """A body that is only a name needs nothing but that name, and is of its kind."""
        kinds: set[tuple[str, Kind]] = set()
        fits = self._fits(self.shape, None, kinds) if self.name else not self.body
        is_foreign = any(token.kind == "foreign_comment" for token in self.tokens)
        is_named = not self.name or (not self.name.text[0].istitle() and self.name.text not in KINDS)
        is_cut_off = any(map(is_unclosed, self.tokens[-1:]))
        return Needs(fits and is_named and not is_foreign and not is_cut_off, frozenset(kinds))

    def _fits(self, shape: Shape, wanted: Kind | None, kinds: set[tuple[str, Kind]]) -> bool:
        match shape.rule:
            case "word":
                kind, _, _, word = self.body[shape.first]
                if kind == "number":
                    return wanted == "number" and repeats(word) is not None
                if word in KINDS:
                    return wanted in (None, KINDS[word])
                if wanted:
                    kinds.add((word, wanted))
                return kind == "name"
            case "group":
                return self._fits(shape.parts[0], wanted, kinds)
            case "form" | "chain":
                word = self.body[shape.word_place].text
                takes = FORMS[word].takes if shape.rule == "form" else (KINDS[word],) * len(shape.parts)
                fits = [self._fits(part, kind, kinds) for part, kind in zip(shape.parts, takes, strict=False)]
                return all(fits) and len(shape.parts) == len(takes) and wanted in (None, KINDS[word])
            case "unclosed" | "row" | "missing":
                return False
            case _:
                assert_never(shape.rule)


_in_use: WeakValueDictionary[str, SectionText] = WeakValueDictionary()


def section_text(text: str) -> SectionText:
    """The same object for the same text, for as long as any tree holds it."""
    return _in_use.get(text) or _in_use.setdefault(text, SectionText(text))


def repeats(digits: str) -> int | None:
    """The number, or None if it is past the limit."""
    digits = digits.lstrip("0") or "0"
    return int(digits) if len(digits) <= len(str(MOST_REPEATS)) and int(digits) <= MOST_REPEATS else None
