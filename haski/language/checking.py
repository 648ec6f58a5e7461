"""From a tree to a checked program. This only decides whether a program is right: `repair` says why it is not."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial, reduce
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
    # Most bodies are built only if a robot comes to them: the editor checks after every key, but shows a short run.
    truths = dict(SENSOR_TRUTHS)
    definitions = _OnDemand(sections, partial(_definition, sections, truths))
    for name in conditions_in_order:
        truths[name] = definitions[name].body.truths
    commands = {name: section.own.size for name, section in sections.items() if name not in conditions}
    program = Program(tree.source, definitions, warnings_of(tree))
    program.bodies, program.size = _OnDemand(commands, partial(_body, definitions)), sum(commands.values())
    return program


class _OnDemand(Mapping[str, Any]):
    def __init__(self, names: Collection[str], make: Callable[[str], Any]) -> None:
        self._names, self._make = names, make
        self._made: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._made:
            if name not in self._names:
                raise KeyError(name)
            self._made[name] = self._make(name)
        return self._made[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def _definition(sections: dict[str, Section], truths: dict[str, Truths], name: str) -> Definition:
    section = sections[name]
    return Definition(name, section.name_span, _build(section.own.shape, section, truths), section.words)


def _body(definitions: Mapping[str, Definition], name: str) -> Node | Condition:
    return definitions[name].body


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


def _build(shape: Shape, section: Section, truths: dict[str, Truths]) -> Any:
    """The node or the condition of a phrase. It recurses only as deep as brackets go."""
    while shape.rule == "group":
        shape = shape.parts[0]
    tokens, offset = section.own.body, section.start
    kind, start, _, word = tokens[shape.first]
    span = Span(section.source, offset + start, offset + tokens[shape.last].end)
    if shape.parts:
        return _MEANINGS[tokens[shape.word_place].text](span, *[_build(part, section, truths) for part in shape.parts])
    if word in COMMANDS:
        return Command(span, word)
    if word in truths:
        return Condition(span, truths[word], word)
    return (repeats(word), span) if kind == "number" else Call(span, word)
