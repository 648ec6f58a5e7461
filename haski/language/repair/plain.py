"""What the tree alone shows to be wrong: for gaps, and for a definition that is too large or too broken to search."""

from collections.abc import Iterator
from itertools import pairwise

from haski.language.checking import is_right
from haski.language.quoting import shortened
from haski.language.repair import wording
from haski.language.repair.habits import takes
from haski.language.repair.mistakes import REMOVE, Mistake
from haski.language.repair.names import ANY, Names
from haski.language.repair.words import NAMES, Word
from haski.language.sections import repeats
from haski.language.tree import Phrase, Section, Tree
from haski.language.vocabulary import FORMS
from haski.messages import Text

_DIVIDE = Text("Give parts of this definition names of their own, and I can say more about it.")


def plain_mistakes(section: Section, tree: Tree, names: Names) -> Iterator[Mistake]:
    is_explained = is_right(section, tree)
    for phrase in section.body.walk() if section.name else ():
        for mistake in _of_word(phrase, names) if phrase.rule == "word" else _of_structure(phrase):
            is_explained = True
            yield mistake
    if not is_explained:
        yield Mistake(
            "stray-text", *(section.code or section.tokens)[0][1:3], Text("I can't make sense of this."), _DIVIDE
        )


def _of_word(phrase: Phrase, names: Names) -> Iterator[Mistake]:
    word, is_whole = Word(*phrase.tokens[0], 0, 0, 0), len(phrase.wanted) > 1
    wanted = names.kinds.get(str(phrase.section.name), ANY) if is_whole else (*phrase.wanted, ANY)[0]
    kind = "number" if word.kind == "number" else names.kinds.get(word.text)
    if word.kind == "number" and repeats(word.text) is None:
        yield wording.bad_number(word)
    elif kind and ANY not in (kind, wanted) and kind != wanted:
        yield Mistake("wrong-kind", word.start, word.end, *wording.misplaced(shortened(word.text), kind, wanted))
    elif not kind and word.kind not in NAMES:
        yield Mistake(
            "stray-text", word.start, word.end, Text("`{sign}` means nothing here.", sign=shortened(word.text)), REMOVE
        )
    elif not kind:
        guess = next(
            (guess for guess in names.guesses(word.text) if guess.role == wanted and " " not in guess.code), None
        )
        text = phrase.section.source.text
        yield (
            wording.misspelt(word.text, word[1:3], guess, names, text)
            if guess
            else wording.unknown(word, wanted.replace(ANY, "command"))
        )


def _of_structure(phrase: Phrase) -> Iterator[Mistake]:
    start, end = phrase.start, phrase.end
    if phrase.rule == "row":
        problem, advice = wording.missing("condition" if phrase.wanted == ("condition",) else "command")
        parts = (part for before, part in pairwise(phrase.parts) if before.rule != "form")  # a form says what it lacks
        yield from (Mistake("operator", part.start, part.end, problem, advice) for part in parts)
    elif phrase.rule == "unclosed":
        yield Mistake("brackets", start, start + 1, Text("This `{sign}` is never closed.", sign="("), _DIVIDE)
    elif phrase.rule == "missing":
        yield Mistake("operator", start - 1, end, Text("Something is missing here."), _DIVIDE)
    elif phrase.rule == "form" and len(phrase.parts) != len(FORMS[phrase.word].takes):
        yield Mistake("arguments", start, start + len(phrase.word), takes(phrase.word), _DIVIDE)
