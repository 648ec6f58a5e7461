"""The words that could finish the one being typed."""

from collections.abc import Collection
from typing import NamedTuple

from haski.language.tree import read
from haski.language.vocabulary import OPERATORS, WORDS
from haski.messages import Source
from haski.workspace.editing.phrases import EITHER, kinds_by_use


class Completion(NamedTuple):
    typed: str  # the start of a word, which ends at the cursor
    words: list[str]  # the likeliest first


def completion(source: Source, place: int, taught: Collection[str] = WORDS) -> Completion:
    """Only words of a kind that may stand there: the program's own, and the built-in ones that have been taught."""
    tree = read(source)
    token = tree.token_at(place - 1) if place else None
    is_word = token and token.kind in ("name", "capitalised")
    if token and (token.kind == "defined" or (is_word and token.end != place)):
        return Completion("", [])
    typed = token.text if token and is_word else ""
    known = dict.fromkeys([*(word for word in WORDS if word in taught and word not in OPERATORS), *tree.definitions])
    start = typed.casefold()
    begin = [word for word in known if word.casefold().startswith(start)]
    alike = begin + [word for word in known if f"_{start}" in word and not word.casefold().startswith(start)]
    if not alike or typed in tree.kinds:
        return Completion(typed, [])
    kinds = tree.wanted_at(place)
    if kinds == EITHER:
        kinds = kinds_by_use(tree, tree.section_at(place - 1).name or "")
    return Completion(typed, [word for word in alike if tree.kinds[word] in kinds])
