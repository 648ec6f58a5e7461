"""What a program makes use of, as far as `main` can reach: what the rules of a task are judged on."""

from typing import NamedTuple

from haski.language.graphs import walk
from haski.language.program import Program
from haski.language.tree import read
from haski.messages import Source, Span


class Usage(NamedTuple):
    words: dict[str, Span]  # each name, capitalised word and operator, with its first use in the text
    recursion: Span | None  # a call that leads back to the definition that it stands in


def count_words(source: Source) -> int:
    """Names, capitalised words and numbers, but not the name that is being defined. The text may be unfinished."""
    sections = read(source).definitions
    reached = walk(["main"], {name: section.words for name, section in sections.items()}).reached
    return sum(token.kind in ("name", "capitalised", "number") for name in reached for token in sections[name].own.body)


def reached_definitions(program: Program) -> list[str]:
    """`main` is among them."""
    return walk(["main"], {name: found.words for name, found in program.definitions.items()}).reached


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
