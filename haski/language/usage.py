"""What a program makes use of, as far as `main` can reach: what the rules of a task are judged on."""

from typing import NamedTuple

from haski.diagnostics import Span
from haski.language.definitions import split, words_in
from haski.language.graphs import walk
from haski.language.program import Program
from haski.language.tokens import tokenize


class Usage(NamedTuple):
    words: dict[str, Span]  # each name, capitalised word and operator, with its first use in the text
    recursion: Span | None  # a call that leads back to the definition that it stands in


def usage_of(program: Program) -> Usage:
    uses: dict[str, dict[str, Span]] = {}
    for definition in split(tokenize(program.source.text)):
        first_uses = uses[definition[0].text] = {}
        for word in words_in(definition[2:]):
            first_uses.setdefault(word.text, program.source.span(word.start, word.end))

    reached, circles = walk(["main"], uses)
    words: dict[str, Span] = {}
    for name in sorted(reached, key=lambda name: program.definitions[name].span.start):
        for text, span in uses[name].items():
            words.setdefault(text, span)
    return Usage(words, next((uses[caller][called] for caller, called in circles), None))
