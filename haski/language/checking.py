"""From a tree to a checked program. This only decides whether a program is right: `repair` says why it is not."""

from collections.abc import Callable
from functools import reduce
from operator import and_, or_
from typing import Any

from haski.language.grammar import Shape
from haski.language.graphs import walk
from haski.language.program import Call, Choice, Command, Condition, Definition, Loop, Node, Program, Repeat, Sequence
from haski.language.readings import ALWAYS, SENSOR_TRUTHS, Truths
from haski.language.sections import repeats
from haski.language.tree import Section, Tree
from haski.language.vocabulary import COMMANDS, FORMS, OPERATORS
from haski.language.warnings import warnings_of
from haski.messages import Span

_new = tuple.__new__  # much quicker than `Span(…)`, and the editor builds a program after every key


def is_right(section: Section, tree: Tree) -> bool:
    """Whether nothing is wrong within this section, given the kinds of the names in the tree."""
    own, kinds = section.own, tree.kinds
    return own.is_sound and own.needs <= kinds.items() and (own.first_word in kinds or not own.first_word)


def check(tree: Tree) -> Program | None:
    """The program, or None if the text breaks any rule of the language."""
    sections, kinds = tree.definitions, tree.kinds
    is_repeated = len(sections) + (tree.sections[0].name is None) < len(tree.sections)
    if kinds.get("main") != "command" or is_repeated or not all(is_right(section, tree) for section in tree.sections):
        return None
    conditions = {name: section.words for name, section in sections.items() if kinds[name] == "condition"}
    conditions_in_order, circles = walk(conditions, conditions)
    if circles:
        return None
    truths = dict(SENSOR_TRUTHS)
    built = {}
    for name in conditions_in_order:
        built[name] = _Builder(sections[name], truths).body()
        truths[name] = built[name].truths
    definitions = {
        name: Definition(name, section.name_span, built.get(name) or _Builder(section, truths).body(), section.words)
        for name, section in sections.items()
    }
    return Program(tree.source, definitions, warnings_of(tree))


def _condition(word: str, combine: Callable[[list[Truths]], Truths]) -> Callable[..., Condition]:
    return lambda span, *parts: Condition(span, combine([part.truths for part in parts]), word, parts)


# What each form and operator becomes, given its span and its arguments. A number comes with its own span.
_MEANINGS: dict[str, Callable[..., Node | Condition]] = {
    "&>": lambda span, *steps: Sequence(span, steps),
    "IfThen": Choice,
    "IfThenElse": Choice,
    "While": lambda span, condition, body: Loop(span, condition, body, tests_first=True),
    "DoWhile": lambda span, body, condition: Loop(span, condition, body, tests_first=False),
    "Repeat": lambda span, number, body: Repeat(span, number[0], body, number[1]),
    "Not": _condition("Not", lambda truths: ALWAYS ^ truths[0]),
    ":&": _condition(":&", lambda truths: reduce(and_, truths)),
    ":|": _condition(":|", lambda truths: reduce(or_, truths)),
}
assert _MEANINGS.keys() == FORMS.keys() | OPERATORS.keys(), "each form and operator needs its meaning here"


class _Builder:
    """Makes the node or the condition of one body. It recurses only as deep as brackets go."""

    __slots__ = ("offset", "shape", "source", "tokens", "truths")

    def __init__(self, section: Section, truths: dict[str, Truths]) -> None:
        self.source, self.offset, self.truths = section.source, section.start, truths
        self.tokens, self.shape = section.own.body, section.own.shape

    def body(self) -> Any:
        return self.build(self.shape)

    def build(self, shape: Shape) -> Any:
        rule, first, last, parts = shape
        while rule == "group":
            rule, first, last, parts = parts[0]
        tokens, offset = self.tokens, self.offset
        kind, start, end, word = tokens[first]
        if parts:
            meaning = _MEANINGS[word if rule == "form" else tokens[parts[0].last + 1].text]
            span = _new(Span, (self.source, offset + start, offset + tokens[last].end))
            return meaning(span, *[self.build(part) for part in parts])
        span = _new(Span, (self.source, offset + start, offset + end))
        if word in COMMANDS:
            return Command(span, word)
        if word in self.truths:
            return _new(Condition, (span, self.truths[word], word, ()))
        return (repeats(word), span) if kind == "number" else Call(span, word)
