"""What the editor asks of a program's tree: what the cursor is on, what belongs there, and what a form covers."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from haski.language import vocabulary
from haski.language.tree import Phrase, Section, Tree
from haski.language.vocabulary import FORMS, KINDS, OPERATORS, Kind

EITHER: tuple[Kind, ...] = ("command", "condition")


class Target(NamedTuple):
    """What a click on the palette works on: one phrase, or several selected neighbours in a chain."""

    phrases: list[Phrase]
    selected: bool = False
    before: bool = False  # the cursor stands in front of it

    @property
    def phrase(self) -> Phrase:
        return self.phrases[0]


def target_of(tree: Tree, start: int, end: int) -> Target | None:
    """Outside a body it is the whole body, and above the first definition that of `main`."""
    section = tree.section_at(start)
    if section.name is None:
        main = tree.definitions.get("main")
        return Target([main.body]) if main else None
    tokens = section.body.tokens
    if not tokens or start < section.code[1].end or start > section.body.end:
        return Target([section.body])
    if selected := [token for token in tokens if start < token.end and token.start < end and start != end]:
        return Target(_covering(section.body, selected[0].start, selected[-1].end), selected=True)
    previous = next((token for token in reversed(tokens) if token.start < start), None)
    following = next((token for token in tokens if token.start >= start), None)
    opens = not previous or previous.kind == "open" or previous.text in OPERATORS
    touches = following and following.start == start and following.kind != "close" and following.text not in OPERATORS
    if previous and not opens and (start <= previous.end or not touches):
        return Target([tree.phrase_at(previous.start) or section.body])
    missing = (phrase for phrase in section.body.walk() if phrase.rule == "missing")
    phrase = next((phrase for phrase in missing if previous and phrase.start == previous.end), None)
    return Target([phrase or (following and tree.phrase_at(following.start)) or section.body], before=True)


def _covering(phrase: Phrase, start: int, end: int) -> list[Phrase]:
    while inner := next((part for part in phrase.parts if part.start <= start and end <= part.end), None):
        phrase = inner
    steps = [part for part in phrase.parts if start < part.end and part.start < end]
    return steps if phrase.rule == "chain" and 0 < len(steps) < len(phrase.parts) else [phrase]


def is_gap(tree: Tree, phrase: Phrase) -> bool:
    return phrase.rule == "missing" or (phrase.rule == "word" and is_gap_word(tree, phrase.word))


def is_gap_word(tree: Tree, word: str) -> bool:
    return vocabulary.is_gap(word) and word not in tree.definitions


@lru_cache(maxsize=4)
def is_whole(section: Section) -> bool:
    """Whether every word has its place, so that the phrases say what was meant."""
    return not any(
        phrase.rule in ("row", "unclosed")
        or (phrase.rule == "form" and len(phrase.parts) != len(FORMS[phrase.word].takes))
        for phrase in section.body.walk()
    )


def is_finished(section: Section) -> bool:
    """Whether a definition can end as it is."""
    return is_whole(section) and not any(phrase.rule == "missing" for phrase in section.body.walk())


def around(phrase: Phrase | None) -> Iterator[Phrase]:
    """The phrase and all that hold it, the innermost first."""
    while phrase:
        yield phrase
        phrase = phrase.parent


def form_around(phrase: Phrase | None) -> Phrase | None:
    """The innermost loop or choice."""
    return next((found for found in around(phrase) if found.rule == "form" and KINDS[found.word] == "command"), None)


def covered(form: Phrase) -> list[Phrase]:
    """The body of a loop, or the branches of a choice."""
    return [part for part in form.parts if part.wanted == ("command",)]


def kinds_for(tree: Tree, phrase: Phrase) -> tuple[Kind, ...]:
    """What may stand in its place without making another part of the program wrong."""
    name = phrase.section.name or ""
    if phrase.wanted != EITHER:
        return phrase.wanted
    return kinds_by_use(tree, name) if is_gap(tree, phrase.unbracketed) else (tree.kinds[name],)


def kinds_by_use(tree: Tree, name: str) -> tuple[Kind, ...]:
    """What the rest of the program needs a definition to be."""
    names = [name]  # and those that are just other names for it
    for other in names:
        if other == "main":
            return ("command",)
        for section in tree.sections:
            for use in section.body.walk() if other in section.words else ():
                if use.word == other and len(use.wanted) == 1:
                    return use.wanted
                if use.word == other and section.name and section.name not in names:
                    names.append(section.name)
    return EITHER
