"""What is right within a broken body counts as one word. So the search only spends work where the mistakes are."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from haski.language.quoting import spaced
from haski.language.repair.habits import EXAMPLES
from haski.language.repair.words import NAMES, Word
from haski.language.sections import SectionText
from haski.language.vocabulary import KINDS

_CONTEXT = 6  # steps that stay at either end of a long row of right ones


def kind_if_right(words: Sequence[Word], kinds: Mapping[str, str]) -> str | None:
    """What these words give, if the language accepts them as they are."""
    stand_ins = [
        word.text if word.kind == "number" or word.text in KINDS or word.text in "()"
        else EXAMPLES.get(kinds.get(word.text, "") if word.kind in NAMES else word.kind, "?")
        for word in words
    ]  # fmt: skip
    return _kind_if_right(" ".join(stand_ins))


@lru_cache(maxsize=512)
def _kind_if_right(body: str) -> str | None:
    section = SectionText(f"it = {body}")
    return KINDS[section.first_word] if section.is_sound else None


def abridged(words: list[Word], kinds: Mapping[str, str]) -> list[Word]:
    """With one word, whose kind is what it gives, for each right pair of brackets and each long row of right steps."""
    levels: list[list[Word]] = [[]]
    for word in words:
        if word.kind == "open":
            levels.append([])
        levels[-1].append(word)
        if word.kind == "close" and len(levels) == 1:
            return words  # which brackets belong together is then for the search to say
        if word.kind == "close":
            group = levels.pop()
            kind = kind_if_right(group, kinds) if group[0].line == word.line else None
            levels[-1] += [_one(kind, group, group[1:-1])] if kind else _without_long_rows(group, kinds)
    return _without_long_rows(levels[0], kinds) if len(levels) == 1 else words


def _without_long_rows(words: list[Word], kinds: Mapping[str, str]) -> list[Word]:
    steps: list[list[Word]] = [[]]  # each with the `&>` before it
    for word in words:
        steps += [[]] * (word.kind == "then")
        steps[-1].append(word)
    if len(steps) <= 4 * _CONTEXT:
        return words
    kept = steps[0]
    for kind, group in groupby(steps[1:], lambda step: kind_if_right(step[1:], kinds)):
        row = list(group)
        if kind == "command" and (middle := [word for step in row[_CONTEXT:-_CONTEXT] for word in step]):
            row[_CONTEXT:-_CONTEXT] = [[middle[0], _one(kind, middle[1:], middle[1:])]]
        kept += [word for step in row for word in step]
    return kept


def _one(kind: str, words: list[Word], inside: list[Word]) -> Word:
    code = spaced(f"({word.text})" if word.kind in ("command", "condition") else word.text for word in inside)
    return words[0]._replace(kind=kind, end=words[-1].end, text=code)
