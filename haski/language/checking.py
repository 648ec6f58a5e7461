"""From tokens to a checked program. This only decides whether a program is right: `mistakes` says why it is not."""

from itertools import islice

from haski.diagnostics import MOST_MESSAGES, Diagnostic, Source, Span, warnings_or_raise
from haski.language import doubts
from haski.language.definitions import BUILT_IN, kinds_of, repeats, split, tree_of, words_in
from haski.language.grammar import Tree
from haski.language.graphs import walk
from haski.language.program import Call, Choice, Command, Condition, Definition, Loop, Node, Program, Repeat, Sequence
from haski.language.readings import ALWAYS, SENSOR_TRUTHS, Truths
from haski.language.tokens import Token, is_unclosed
from haski.language.vocabulary import COMMANDS


def check(source: Source, tokens: list[Token]) -> Program | None:
    """The program, or None if the tokens break any rule of the language."""
    pieces = split(tokens)
    if not all(len(piece) > 2 and (piece[0].kind, piece[1].kind) == ("name", "equals") for piece in pieces):
        return None
    bodies = {piece[0].text: piece[2:] for piece in pieces}
    if "main" not in bodies or len(bodies) < len(pieces) or bodies.keys() & BUILT_IN or is_unclosed(tokens[-1]):
        return None
    words = {name: [token.text for token in words_in(body)] for name, body in bodies.items()}
    kinds = kinds_of({name: used[0] if used else name for name, used in words.items()})
    trees = {name: tree for name, body in bodies.items() if (tree := tree_of(body, kinds))}
    conditions = {name: used for name, used in words.items() if kinds[name] == "condition"}
    conditions_in_order, circles = walk(conditions, conditions)
    if len(trees) < len(bodies) or circles or "main" in conditions:
        return None

    builder = _Builder(source)
    built: dict[str, Node | Condition] = {
        name: builder.named_condition(name, bodies[name], trees[name]) for name in conditions_in_order
    }
    built |= {name: builder.body(bodies[name], trees[name]) for name in bodies if name not in conditions}
    definitions = {
        name: Definition(name, Span(source, start, end), built[name], frozenset(words[name]))
        for _, start, end, name in (piece[0] for piece in pieces)
    }
    reached = set(walk(["main"], words).reached)
    unused = (doubts.unused(definition) for name, definition in definitions.items() if name not in reached)
    return Program(source, definitions, warnings_or_raise([*builder.warnings, *islice(unused, MOST_MESSAGES)]))


class _Builder:
    """Turns syntax trees into nodes and conditions. It recurses only as deep as brackets go."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.known_truths = dict(SENSOR_TRUTHS)
        self.warnings: list[Diagnostic] = []
        self.tokens: list[Token] = []

    def named_condition(self, name: str, tokens: list[Token], tree: Tree) -> Condition:
        self.tokens = tokens
        condition = self.condition(tree)
        self.known_truths[name] = condition.truths
        return condition

    def body(self, tokens: list[Token], tree: Tree) -> Node:
        self.tokens = tokens
        return self.node(tree)

    def span(self, tree: Tree) -> Span:
        return Span(self.source, self.tokens[tree.first].start, self.tokens[tree.last].end)

    def node(self, tree: Tree) -> Node:
        tree = _unbracketed(tree)
        span, word, parts = self.span(tree), self.tokens[tree.first].text, tree.parts
        if tree.rule == "word":
            return Command(span, word) if word in COMMANDS else Call(span, word)
        if tree.rule == "sequence":
            self.warnings += doubts.false_blocks(self.source, self.tokens, tree)
            return Sequence(span, tuple(map(self.node, parts)))
        if word == "While":
            return Loop(span, self.condition(parts[0]), self.node(parts[1]), tests_first=True)
        if word == "DoWhile":
            return Loop(span, self.condition(parts[1]), self.node(parts[0]), tests_first=False)
        if word == "Repeat":
            times = repeats(self.tokens[_unbracketed(parts[0]).first].text)
            assert times is not None, "a body with too large a number has no tree"
            return Repeat(span, times, self.node(parts[1]))
        return Choice(span, self.condition(parts[0]), *map(self.node, parts[1:]))

    def condition(self, tree: Tree) -> Condition:
        return Condition(self.span(_unbracketed(tree)), self.truths(tree))

    def truths(self, tree: Tree) -> Truths:
        tree = _unbracketed(tree)
        if tree.rule == "word":
            return self.known_truths[self.tokens[tree.first].text]
        if tree.rule == "form":
            return ALWAYS ^ self.truths(tree.parts[0])
        truths = self.truths(tree.parts[0])
        for part in tree.parts[1:]:
            truths = truths & self.truths(part) if tree.rule == "all" else truths | self.truths(part)
        if any(part.rule == "any" for part in tree.parts) and len(self.warnings) < MOST_MESSAGES:
            self.warnings.append(doubts.mixed_operators(self.span(tree), self.tokens, tree))
        return truths


def _unbracketed(tree: Tree) -> Tree:
    while tree.rule == "group":
        tree = tree.parts[0]
    return tree
