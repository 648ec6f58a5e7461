"""From tokens to a checked program. This only decides whether a program is right: `mistakes` says why it is not."""

from collections.abc import Iterator
from itertools import islice

from haski.diagnostics import MOST_MESSAGES, Diagnostic, Source, Span, warning, warnings_or_raise
from haski.language.definitions import BUILT_IN, kinds_of, repeats, split, words_in
from haski.language.grammar import Tree, parse
from haski.language.graphs import walk
from haski.language.program import Call, Choice, Command, Condition, Definition, Loop, Node, Program, Repeat, Sequence
from haski.language.quoting import excerpt, quoted
from haski.language.readings import ALWAYS, SENSOR_TRUTHS, Truths
from haski.language.tokens import Token, is_unclosed
from haski.language.vocabulary import COMMANDS, OPERATORS


class NotAProgramError(Exception):
    """The tokens break some rule of the language."""


def check(source: Source, tokens: list[Token]) -> Program:
    pieces = split(tokens)
    named = {piece[0].text: piece for piece in pieces}
    if "main" not in named or len(named) < len(pieces) or named.keys() & BUILT_IN or is_unclosed(tokens[-1]):
        raise NotAProgramError
    trees = {name: _parsed(piece) for name, piece in named.items()}
    words = {name: [token.text for token in words_in(piece)] for name, piece in named.items()}
    if not all(words.values()) or set().union(*words.values()).difference(named, BUILT_IN, OPERATORS):
        raise NotAProgramError
    kinds = kinds_of({name: used[0] for name, used in words.items()})
    if kinds["main"] != "command":
        raise NotAProgramError

    builder = _Builder(source, {name for name in named if kinds[name] == "command"})
    conditions = {name: used for name, used in words.items() if kinds[name] == "condition"}
    # A condition that refers to itself meets a name without truths, whichever way round its circle is built.
    order = [*walk(conditions, conditions).reached, *(name for name in named if name not in conditions)]
    built = {name: builder.body(named[name], trees[name]) for name in order}
    definitions = {
        name: Definition(name, Span(source, piece[0].start, piece[0].end), built[name], frozenset(words[name]))
        for name, piece in named.items()
    }
    unused = islice(_unused(definitions, set(walk(["main"], words).reached)), MOST_MESSAGES)
    return Program(source, definitions, warnings_or_raise([*builder.warnings, *unused]))


def _parsed(definition: list[Token]) -> Tree:
    if tree := parse(tuple([token.kind for token in definition])):
        return tree
    raise NotAProgramError


def _unused(definitions: dict[str, Definition], reached: set[str]) -> Iterator[Diagnostic]:
    for name, definition in definitions.items():
        if name not in reached:
            hint = f"The robot starts with `main`, which never gets to {quoted(name)}. Use it there, or remove it."
            yield warning(definition.span, f"{quoted(name)} is never used.", hint)


class _Builder:
    """Turns syntax trees into nodes and conditions. It recurses only as deep as brackets go."""

    def __init__(self, source: Source, commands: set[str]) -> None:
        self.source = source
        self.commands = commands
        self.known_truths = dict(SENSOR_TRUTHS)
        self.warnings: list[Diagnostic] = []
        self.tokens: list[Token] = []

    def body(self, definition: list[Token], tree: Tree) -> Node | Condition:
        self.tokens, name = definition, definition[0].text
        if name in self.commands:
            return self.node(tree)
        condition = self.condition(tree)
        self.known_truths[name] = condition.truths
        return condition

    def span(self, tree: Tree) -> Span:
        return Span(self.source, self.tokens[tree.first].start, self.tokens[tree.last].end)

    def node(self, tree: Tree) -> Node:
        tree = _unbracketed(tree)
        span, word = self.span(tree), self.tokens[tree.first].text
        if tree.rule == "word" and word in COMMANDS:
            return Command(span, word)
        if tree.rule == "word" and word in self.commands:
            return Call(span, word)
        if tree.rule == "sequence":
            return Sequence(span, tuple(map(self.node, tree.parts)))
        match tree.rule, word, tree.parts:
            case "form", "IfThen", (condition, then):
                return Choice(span, self.condition(condition), self.node(then))
            case "form", "IfThenElse", (condition, then, otherwise):
                return Choice(span, self.condition(condition), self.node(then), self.node(otherwise))
            case "form", "While", (condition, body):
                return Loop(span, self.condition(condition), self.node(body), tests_first=True)
            case "form", "DoWhile", (body, condition):
                return Loop(span, self.condition(condition), self.node(body), tests_first=False)
            case "form", "Repeat", (number, body):
                return Repeat(span, self.number(number), self.node(body))
        raise NotAProgramError

    def number(self, tree: Tree) -> int:
        token = self.tokens[_unbracketed(tree).first]
        if _unbracketed(tree).rule != "word" or token.kind != "number" or (times := repeats(token.text)) is None:
            raise NotAProgramError
        return times

    def condition(self, tree: Tree) -> Condition:
        return Condition(self.span(_unbracketed(tree)), self.truths(tree))

    def truths(self, tree: Tree) -> Truths:
        tree = _unbracketed(tree)
        word = self.tokens[tree.first].text
        if tree.rule == "word" and word in self.known_truths:
            return self.known_truths[word]
        if tree.rule == "form" and word == "Not" and len(tree.parts) == 1:
            return ALWAYS ^ self.truths(tree.parts[0])
        if tree.rule not in ("all", "any"):
            raise NotAProgramError
        truths = self.truths(tree.parts[0])
        for part in tree.parts[1:]:
            truths = truths & self.truths(part) if tree.rule == "all" else truths | self.truths(part)
        if any(part.rule == "any" for part in tree.parts) and len(self.warnings) < MOST_MESSAGES:
            self.warnings.append(self.mixed(tree))
        return truths

    def mixed(self, tree: Tree) -> Diagnostic:
        words = []
        for part in tree.parts:
            written = [token.text for token in self.tokens[part.first : part.last + 1]]
            words += [":&", "(", *written, ")"] if part.rule == "any" else [":&", *written]
        hint = (
            f"I read it as {excerpt(words[1:])}.\nAdd these brackets if you mean that, or put them where you need them."
        )
        return warning(self.span(tree), "This mixes `:|` and `:&` without brackets, and `:|` comes first.", hint)


def _unbracketed(tree: Tree) -> Tree:
    while tree.rule == "group":
        tree = tree.parts[0]
    return tree
