"""All that can be known of one definition without the others. A keystroke changes one, so the rest are not read again.

Places count from the start of the definition's own text.
"""

from typing import assert_never
from weakref import WeakValueDictionary

from haski.language.grammar import Shape, parse
from haski.language.tokens import ARROW, COMMENTS, Token, is_unclosed, tokenize
from haski.language.vocabulary import FORMS, KINDS, Kind

MOST_REPEATS = 1_000_000_000

_WORDS = ("name", "capitalised")
_NOT_WORDS = ("open", "close", "number")


class SectionText:
    __slots__ = (
        "__weakref__",
        "body",
        "equals",
        "first_word",
        "has_arrow",
        "is_sound",
        "name",
        "needs",
        "shape",
        "size",
        "text",
        "tokens",
        "words",
    )

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokens = tokenize(text)
        self.body = body = [token for token in tokens if token.kind not in COMMENTS]
        are_comments_right = len(body) == len(tokens) or not any(map(_is_wrong_comment, tokens))
        self.has_arrow = bool(ARROW.search(text))
        self.name: Token | None = None
        self.equals: Token | None = None
        if len(body) > 1 and tokens[0].kind in _WORDS and body[1].kind == "equals":
            self.name = tokens[0] = Token("defined", *tokens[0][1:])
            self.equals = body[1]
        is_well_named = self.name and body[0].kind == "name" and body[0].text not in KINDS
        del body[: 2 * bool(self.name)]
        used = [token.text for token in body if token.kind not in _NOT_WORDS]
        self.words = frozenset(used)
        self.first_word = used[0] if used else ""
        self.shape = parse(body)
        # Each name that is not built in, with the kind that it is used as. A body of one name takes that as it is.
        self.needs: set[tuple[str, Kind]] = set()
        self.size = 0  # how many nodes it makes, if it is a command
        fits = self._fits(self.shape, None)
        # Whether it is right, if all those needs are met.
        self.is_sound = are_comments_right and (not (body or self.name) or bool(fits and is_well_named))

    def _fits(self, shape: Shape, wanted: Kind | None) -> bool:
        self.size += shape.rule != "group" and wanted in (None, "command")
        match shape.rule:
            case "word":
                kind, _, _, word = self.body[shape.first]
                if kind == "number":
                    return wanted == "number" and repeats(word) is not None
                if word in KINDS:
                    return wanted in (None, KINDS[word])
                if wanted:
                    self.needs.add((word, wanted))
                return kind == "name"
            case "group":
                return self._fits(shape.parts[0], wanted)
            case "form" | "chain":
                word = self.body[shape.word_place].text
                takes = FORMS[word].takes if shape.rule == "form" else (KINDS[word],) * len(shape.parts)
                fits = [self._fits(part, kind) for part, kind in zip(shape.parts, takes, strict=False)]
                return all(fits) and len(shape.parts) == len(takes) and wanted in (None, KINDS[word])
            case "unclosed" | "row" | "missing":
                return False
            case _:
                assert_never(shape.rule)


def _is_wrong_comment(token: Token) -> bool:
    return token.kind == "foreign_comment" or is_unclosed(token)


_in_use: WeakValueDictionary[str, SectionText] = WeakValueDictionary()


def section_text(text: str) -> SectionText:
    """The same object for the same text, for as long as any tree holds it."""
    return _in_use.get(text) or _in_use.setdefault(text, SectionText(text))


def repeats(digits: str) -> int | None:
    """The number, or None if it is past the limit."""
    digits = digits.lstrip("0") or "0"
    return int(digits) if len(digits) <= len(str(MOST_REPEATS)) and int(digits) <= MOST_REPEATS else None
