"""Warnings: what is allowed, but is seldom what was meant."""

from collections.abc import Iterator
from itertools import pairwise

from haski.diagnostics import Diagnostic, Source, Span, warning
from haski.language.grammar import Tree
from haski.language.program import Definition
from haski.language.quoting import excerpt, quoted
from haski.language.tokens import Token, indentation


def unused(definition: Definition) -> Diagnostic:
    name = quoted(definition.name)
    hint = f"The robot starts with `main`, which never gets to {name}. Use it there, or remove it."
    return warning(definition.span, f"{name} is never used.", hint)


def mixed_operators(span: Span, tokens: list[Token], conjunction: Tree) -> Diagnostic:
    words = []
    for part in conjunction.parts:
        written = [token.text for token in tokens[part.first : part.last + 1]]
        words += [":&", "(", *written, ")"] if part.rule == "any" else [":&", *written]
    hint = f"I read it as {excerpt(words[1:])}.\nAdd these brackets if you mean that, or put them where you need them."
    return warning(span, "This mixes `:|` and `:&` without brackets, and `:|` comes first.", hint)


def false_blocks(source: Source, tokens: list[Token], sequence: Tree) -> Iterator[Diagnostic]:
    """Steps that are indented below a loop or a choice, as Python would have it, but are not part of it."""
    for form, after in pairwise(sequence.parts):
        if form.rule == "form" and form.parts[-1].rule == "word":
            word, inside, outside = tokens[form.first], tokens[form.last], tokens[after.first]
            if word.text == "DoWhile" or (depth := indentation(source, inside.start)) is None:
                continue
            line = source.lines[source.span(word.start, word.end).line - 1]
            if indentation(source, outside.start) == depth > len(line) - len(line.lstrip()):
                name, body = quoted(word.text), quoted(inside.text)
                message = f"This is indented like a part of the {name} above, but only {body} belongs to that."
                hint = f"Put brackets around all the commands that belong to the {name}, or indent this line less."
                yield warning(source.span(outside.start, outside.end), message, hint)
