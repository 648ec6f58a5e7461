"""The one tree of a program's text: sections, which hold phrases, which hold tokens.

Any text has one, and every character is in exactly one section. Places count from the start of the whole text, and
each part is worked out when it is first asked for.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate

from haski.language.grammar import Rule, Shape
from haski.language.graphs import walk
from haski.language.sections import SectionText, section_text
from haski.language.tokens import COMMENTS, Token, cut_at_definitions
from haski.language.vocabulary import FORMS, GAP, KINDS, Kind, is_gap
from haski.messages import Source, Span


@lru_cache(maxsize=8)
def read(source: Source) -> "Tree":
    """This never fails. The editor and the checker get the same tree, and recent trees share unchanged definitions."""
    return Tree(source)


def code_in(span: Span) -> list[str]:
    """The words and signs of a stretch of a program. A message that quotes these shows none of a student's comments."""
    return [
        token.text for token in read(span.source).tokens_between(span.start, span.end) if token.kind not in COMMENTS
    ]


class Tree:
    def __init__(self, source: Source) -> None:
        self.source = source
        texts = cut_at_definitions(source.text) or [""]
        self._starts = list(accumulate(map(len, texts[:-1]), initial=0))
        self.sections = [Section(source, *place) for place in zip(self._starts, map(section_text, texts), strict=True)]

    @cached_property
    def definitions(self) -> dict[str, "Section"]:
        """By name, in the order of the text. Of two with one name, this has the first."""
        found: dict[str, Section] = {}
        for section in self.sections:
            if section.own.name:
                found.setdefault(section.own.name.text, section)
        return found

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        """Of every known word. A definition is of the kind of its first word, or a command if that tells nothing."""
        first_words = {name: section.own.first_word for name, section in self.definitions.items()}
        if gaps := [name for name, word in first_words.items() if is_gap(word) and word not in first_words]:
            first_words |= self._instead_of_gaps(gaps, first_words)
        kinds = {name: KINDS[word] for name, word in first_words.items() if word in KINDS} | KINDS
        others = {name: [word] for name, word in first_words.items() if name not in kinds}
        for name in walk(others, others).reached:
            kinds[name] = kinds.get(first_words[name], "command")
        return kinds

    def _instead_of_gaps(self, names: list[str], first_words: dict[str, str]) -> dict[str, str]:
        """For definitions that begin with a gap: the next built-in word, or one of the kind that they are used as."""
        uses = {name: [word] for name, word in first_words.items()}
        conditions = sorted(
            name for section in self.sections for name, kind in section.own.needs if kind == "condition"
        )
        asked = set(walk(conditions, uses).reached)
        words = {
            name: (token.text for token in self.definitions[name].own.body if token.text in KINDS) for name in names
        }
        return {name: next(words[name], "Not" if name in asked else "&>") for name in names}

    def section_at(self, place: int) -> "Section":
        return self.sections[bisect_right(self._starts, place) - 1]

    def tokens_between(self, start: int, end: int) -> Iterator[Token]:
        """Those that reach into this stretch, comments too."""
        for section in self.sections[bisect_right(self._starts, start) - 1 : bisect_right(self._starts, end - 1)]:
            tokens, offset = section.own.tokens, section.start
            first = bisect_right(tokens, start - offset, key=lambda token: token.end)
            last = bisect_right(tokens, end - offset - 1, key=lambda token: token.start)
            yield from _moved(tokens[first:last], offset)

    def token_at(self, place: int) -> Token | None:
        """The one that holds the character at this place."""
        return next(self.tokens_between(place, place + 1), None)

    def phrase_at(self, place: int) -> "Phrase | None":
        """The innermost that holds the character at this place."""
        found, parts = None, [self.section_at(place).body]
        while inner := next((part for part in parts if part.start <= place < part.end), None):
            found, parts = inner, inner.parts
        return found

    def occurrences(self, name: str) -> list[Token]:
        """Where a name is defined and where it is used."""
        sections = (section for section in self.sections if name in section.words or name == section.name)
        return [token for section in sections for token in section.code if token.text == name]

    def wanted_at(self, place: int) -> tuple[Kind, ...]:
        """What a word may give that is typed here: none in a comment, or where an operator has to come first."""
        before = self.token_at(place - 1) if place else None
        if before and before.kind in COMMENTS and (place < before.end or not before.text.endswith("}")):
            return ()
        section = self.section_at(max(0, place - 1))
        start, end = (before.start, before.end) if before and before.text[0].isidentifier() else (place, place)
        probe = f"{section.text[: start - section.start]} {GAP} {section.text[end - section.start :]}"
        phrase = Tree(Source("", probe)).phrase_at(start - section.start + 1)
        return phrase.wanted if phrase else ()


class Section:
    """One definition, from its name up to the next one's. Whatever stands above the first is a section with no name."""

    def __init__(self, source: Source, start: int, own: SectionText) -> None:
        self.source, self.start = source, start
        self.own = own  # the same, with places that count from `start`

    @property
    def text(self) -> str:
        return self.own.text

    @property
    def end(self) -> int:
        return self.start + len(self.own.text)

    @property
    def name(self) -> str | None:
        return self.own.name.text if self.own.name else None

    @property
    def name_span(self) -> Span:
        return Span(self.source, self.start, self.start + (self.own.name.end if self.own.name else 0))

    @property
    def span(self) -> Span:
        """From the name to the end of the body, without the comments and the empty lines after it."""
        return Span(self.source, self.start, self.body.end)

    @property
    def words(self) -> frozenset[str]:
        """Every name, capitalised word and operator in the body."""
        return self.own.words

    @cached_property
    def tokens(self) -> list[Token]:
        """All of them: the name, `=`, the body and the comments."""
        return _moved(self.own.tokens, self.start)

    @property
    def code(self) -> list[Token]:
        """The tokens without the comments."""
        return [token for token in self.tokens if token.kind not in COMMENTS]

    @cached_property
    def body(self) -> "Phrase":
        return Phrase(self, self.own.shape, None, ("command",) if self.name == "main" else ("command", "condition"))


class Phrase:
    """A part of a body. `grammar.Rule` tells the rules apart. `wanted` is what may stand in its place."""

    def __init__(self, section: Section, shape: Shape, parent: "Phrase | None", wanted: tuple[Kind, ...]) -> None:
        self.section, self.parent, self.wanted, self._shape = section, parent, wanted, shape
        self.rule: Rule = shape.rule
        own = section.own
        before = own.body[shape.last] if shape.last >= 0 else own.equals
        self.end = section.start + (before.end if before else 0)
        self.start = section.start + own.body[shape.first].start if shape.first < len(own.body) else self.end
        if (
            self.rule == "missing"
        ):  # an empty place: before the operator that begins a chain, or else after the last token
            self.start = self.end = parent.start if parent and parent.start > self.end else self.end
        # Of a word, a form or a chain: itself, the capitalised word, or the operator.
        self.word = own.body[shape.word_place].text if self.rule in ("word", "form", "chain") else ""

    @property
    def span(self) -> Span:
        return Span(self.section.source, self.start, self.end)

    @property
    def tokens(self) -> list[Token]:
        """Without comments."""
        return _moved(self.section.own.body[self._shape.first : self._shape.last + 1], self.section.start)

    @cached_property
    def parts(self) -> list["Phrase"]:
        """The arguments of a form, the phrases of a chain or a row, or the one phrase between brackets."""
        shapes = self._shape.parts
        wanted = [self.wanted]
        if self.word:
            wanted = [(kind,) for kind in (FORMS[self.word].takes if self.rule == "form" else ())]
            wanted += [(KINDS[self.word],)] * len(shapes) if self.rule == "chain" else []
        wanted += [()] * len(shapes)
        return [Phrase(self.section, shape, self, kinds) for shape, kinds in zip(shapes, wanted, strict=False)]

    @property
    def unbracketed(self) -> "Phrase":
        return self.parts[0].unbracketed if self.rule == "group" else self

    def walk(self) -> Iterator["Phrase"]:
        """This phrase and all inside it, in the order of the text."""
        waiting = [self]
        while waiting:
            yield (phrase := waiting.pop())
            waiting += reversed(phrase.parts)


def _moved(tokens: Iterable[Token], offset: int) -> list[Token]:
    new = tuple.__new__  # much quicker than `Token(…)`, and the editor comes here for every row that it draws
    return [new(Token, (kind, start + offset, end + offset, text)) for kind, start, end, text in tokens]
