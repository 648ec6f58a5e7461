"""A change as edits of the student's own text, for the teacher."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from haski.advice.changes.change import Change
from haski.language.nodes import word_of
from haski.language.program import Call, Choice, Command, Condition, Loop, Node, Program, Repeat, Sequence
from haski.language.tokens import Token
from haski.language.tree import read
from haski.messages import Edit, Source, Span, Text
from haski.tasks.verdict import Mend

TITLES = {
    "ifthen-to-while": Text("`While` in place of `IfThen`"),
    "while-to-ifthen": Text("`IfThen` in place of `While`"),
    "while-to-dowhile": Text("`DoWhile` in place of `While`"),
    "dowhile-to-while": Text("`While` in place of `DoWhile`"),
    "repeat-to-while": Text("`While` in place of `Repeat`"),
    "ifthen-to-ifthenelse": Text("`IfThenElse` in place of `IfThen`"),
    "more-rounds": Text("A larger number after `Repeat`"),
    "fewer-rounds": Text("A smaller number after `Repeat`"),
    "swap-branches": Text("The two branches swapped"),
    "add-branch": Text("A second branch"),
    "add-not": Text("One more `Not`"),
    "remove-not": Text("One `Not` less"),
    "and-for-or": Text("`:&` in place of `:|`"),
    "or-for-and": Text("`:|` in place of `:&`"),
    "other-sensor": Text("Another sensor"),
    "add-question": Text("One more condition"),
    "remove-question": Text("One condition less"),
    "cover-more": Text("Brackets that cover more"),
    "cover-less": Text("Brackets that cover less"),
    "reorder": Text("Steps in another order"),
    "add": Text("One more command or loop"),
    "remove": Text("One command or loop less"),
    "replace": Text("Another command or loop"),
    "add-ifthen": Text("An `IfThen` around some steps"),
    "add-while": Text("A `While` around some steps"),
    "add-base-case": Text("A case in which the recursion ends"),
}


def mend_of(change: Change, program: Program, changed: Program) -> Mend:
    source = program.source
    section = read(source).section_at(change.old.span.start)
    assert section.name
    tokens = section.code[2:]
    edits = tuple(_edits(source, tokens, _Writer(tokens).words(changed.definitions[section.name].body)))
    span = Span(source, edits[0].span.start, edits[-1].span.end)
    lines, edited = source.lines, source.edited(edits).lines
    first, after_last = span.line - 1, len(lines) - span.after.line
    before, after = ("\n".join(text[first : len(text) - after_last]) for text in (lines, edited))
    return Mend(change.kind, TITLES[change.kind.partition(":")[0]], span, edits, before, after)


class _Writer:
    """The tokens of a changed body. What it keeps of the old one keeps its brackets."""

    def __init__(self, tokens: list[Token]) -> None:
        self._texts = ["", *(token.text for token in tokens), ""]
        self._written: set[Span] = set()
        self._by_start = {token.start: number for number, token in enumerate(tokens, 1)}
        self._by_end = {token.end: number for number, token in enumerate(tokens, 1)}

    def words(self, part: Node | Condition, needs_brackets: bool = False) -> list[str]:
        """Of several parts with one span, the outermost has its brackets. A part that is new has an empty span."""
        kept = 0 if part.span in self._written else self._brackets_around(part.span)
        self._written.add(part.span)
        bare = self._bare(part)
        brackets = max(kept, needs_brackets and len(bare) > 1)
        return ["("] * brackets + bare + [")"] * brackets

    def _bare(self, part: Node | Condition) -> list[str]:
        match part:
            case Command() | Call():
                return [part.name]
            case Sequence():
                return [word for step in part.steps for word in ("&>", *self.words(step))][1:]
            case Repeat():
                return ["Repeat", str(part.times), *self.words(part.body, True)]
            case Choice() | Loop():
                arguments: list[Node | Condition] = [*part.parts]
                arguments.insert(word_of(part) == "DoWhile", part.condition)
                return [word_of(part), *(word for argument in arguments for word in self.words(argument, True))]
            case Condition(word="Not"):
                return ["Not", *self.words(part.parts[0], True)]
        assert isinstance(part, Condition)
        joined = [word for inner in part.parts for word in (part.word, *self.words(inner, len(inner.parts) > 1))]
        return joined[1:] or [part.word]

    def _brackets_around(self, span: Span) -> int:
        if not (span.start < span.end and span.start in self._by_start and span.end in self._by_end):
            return 0
        first, last, count = self._by_start[span.start], self._by_end[span.end], 0
        while (self._texts[first - count - 1], self._texts[last + count + 1]) == ("(", ")"):
            count += 1
        return count


def _edits(source: Source, tokens: list[Token], words: list[str]) -> Iterator[Edit]:
    """Only the tokens that differ, so that the layout and the comments stay."""
    old = [token.text for token in tokens]
    for tag, first, last, new_first, new_last in SequenceMatcher(None, old, words, autojunk=False).get_opcodes():
        if tag == "equal":
            continue
        new = words[new_first:new_last]
        text = " ".join(new).replace("( ", "(").replace(" )", ")")
        if first < last:
            start, end = tokens[first].start, tokens[last - 1].end
        else:  # an opening bracket clings to what follows, and all else to what came before
            start = end = (
                tokens[first].start if first < len(old) and (not first or new[-1] == "(") else tokens[first - 1].end
            )
        left, right = source.text[start - 1], source.text[end : end + 1] or "\n"
        if not new:
            start -= left == " " and right in " )\n"
            end += left == "(" and right == " "
        gap_before = bool(new) and left not in " \t\n(" and new[0] != ")"
        gap_after = right not in " \t\n)" and (new[-1] != "(" if new else left not in " \t\n(")
        yield Edit(Span(source, start, end), " " * gap_before + text + " " * gap_after)
