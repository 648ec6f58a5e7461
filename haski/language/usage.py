"""What a program makes use of, as far as `main` can reach: what the rules of a task are judged on."""

from typing import NamedTuple

from haski.language.graphs import walk
from haski.language.program import Program
from haski.language.tree import read
from haski.messages import Span


class Usage(NamedTuple):
    words: dict[str, Span]  # each name, capitalised word and operator, with its first use in the text
    recursion: Span | None  # a call that leads back to the definition that it stands in


def usage_of(program: Program) -> Usage:
    uses: dict[str, dict[str, Span]] = {}
    for name, section in read(program.source).definitions.items():
        first_uses = uses[name] = {}
        for _, start, end, word in section.own.body:
            if word in section.words and word not in first_uses:
                first_uses[word] = program.source.span(section.start + start, section.start + end)

    reached, circles = walk(["main"], uses)
    words: dict[str, Span] = {}
    for name in sorted(reached, key=lambda name: program.definitions[name].span.start):
        for text, span in uses[name].items():
            words.setdefault(text, span)
    return Usage(words, next((uses[caller][called] for caller, called in circles), None))
