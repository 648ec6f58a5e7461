"""What is wrong with the arguments of a capitalised word: too few, too many, swapped, or with words between them."""

from haski.language.definitions import BUILT_IN
from haski.language.mistakes.links import EXAMPLES, check_kind, fits, shown
from haski.language.mistakes.phrasebook import ELSES
from haski.language.mistakes.pieces import Piece
from haski.language.mistakes.report import REMOVE, Report, write
from haski.language.quoting import excerpt, one_line, quoted
from haski.language.vocabulary import FORMS

_TAKES = {
    "IfThen": "a condition and then one command",
    "IfThenElse": "a condition and then two commands",
    "While": "a condition and then one command",
    "DoWhile": "one command and then a condition",
    "Repeat": "a number and then one command",
    "Not": "one condition",
}


class Found:
    """A capitalised word, and what has been read after it."""

    def __init__(self, word: Piece, brackets: Piece | None) -> None:
        self.word = word
        self.name = word.text
        self.brackets = brackets  # around all its arguments
        self.arguments: list[Piece] = []
        self.fillers: list[Piece] = []  # such as the `times` in `Repeat 3 times go_forward`

    @property
    def wanted(self) -> tuple[str, ...]:
        return FORMS[self.name].takes

    def take_else(self, unread: list[Piece]) -> bool:
        """Become an `IfThenElse`, if this is an `IfThen` and an `else` comes next."""
        if self.name == "IfThen" and any(_is_else(piece) for piece in unread[-2:]) and unread[-1].role == "link":
            self.name = "IfThenElse"
            return True
        return False

    def take_fillers(self, unread: list[Piece]) -> None:
        """Pass over what stands between two arguments, unless it is a `&>` that may well end the form."""
        count = 0
        while count < min(3, len(unread)) and unread[-count - 1].role == "link":
            count += 1
        fillers = unread[len(unread) - count :]
        texts = {piece.text for piece in fillers}
        if "&>" not in texts or texts & ELSES or (count < len(unread) and self._awaits(unread[-count - 1])):
            self.fillers += [unread.pop() for _ in fillers]

    def _awaits(self, piece: Piece) -> bool:
        """Whether the first argument is in its place, and this is of the kind that the second needs."""
        if len(self.arguments) != 1 or not fits(self.arguments[0], self.wanted[0]):
            return False
        return self.wanted[1] == "command" or piece.role == "condition" or piece.text == "Not"


def bracketed(argument: Piece, name: str, report: Report) -> Piece:
    """An argument of several words, with the brackets that it lacks."""
    text = one_line(["(", argument.text, ")"])
    if argument.role != "vague":
        report.withdraw(argument._replace(end=argument.start + 1))
        message = f"This needs brackets, since `{name}` takes one word or one pair of brackets at a time."
        report.add(argument, message, write(text))
    return argument._replace(text=text)


def check(found: Found, report: Report) -> Piece:
    """Report what is wrong with the form, and return it as it should have been."""
    word, name, arguments, wanted = found.word, found.name, found.arguments, found.wanted
    last = max([word, found.brackets or word, *arguments[-1:], *found.fillers[-1:]], key=lambda piece: piece.end)
    texts = [argument.text for argument in arguments]
    if any(argument.role == "vague" for argument in arguments):
        return Piece("vague", word.start, last.end, one_line([name, *texts]))

    def rewrite(message: str, words: list[str], hint: str = "Write {} instead.", alternative: str = "") -> Piece:
        for mended in [word, *found.fillers]:
            report.withdraw(mended)
        report.add(word, message, hint.format(excerpt(words)) + alternative, last)
        return Piece(BUILT_IN[name], word.start, last.end, one_line(words))

    takes = f"`{name}` takes {_TAKES[name]}"
    ordered = _in_order(arguments, wanted)
    if len(arguments) > len(wanted):
        kept, together = texts[: len(wanted) - 1], " &> ".join(texts[len(wanted) - 1 :])
        message = f"{takes}, but here are {len(arguments) - 1} commands."
        after = f"\nIf {quoted(texts[len(wanted)])} comes after the `{name}`, put `&>` before it."
        if name == "IfThen" and len(arguments) == 3 and report.share_a_line(arguments[1], arguments[2]):
            both = f"\nTo do both, write {excerpt([name, *kept, f'({together})'])}."
            return rewrite(message, ["IfThenElse", *texts], "To do one or the other, write {} instead.", both + after)
        return rewrite(message, [name, *kept, f"({together})"], "If they belong together, write {} instead.", after)
    if len(arguments) < len(wanted):
        if name == "IfThenElse" and len(arguments) == 2 and all(map(fits, arguments, wanted)):
            hint = "Add a second command, for when the condition does not hold, or write {} instead."
            return rewrite(f"{takes}, but here is only one.", ["IfThen", *texts], hint)
        missing = wanted[ordered.index(None)]
        filled = [piece.text if piece else EXAMPLES[kind] for piece, kind in zip(ordered, wanted, strict=True)]
        return rewrite(f"{takes}, but a {missing} is missing.", [name, *filled], "Write something like {} instead.")
    if all(ordered) and ordered != arguments:
        return rewrite(f"{takes}, in that order.", [name, *(piece.text for piece in ordered if piece)])
    texts = [check_kind(argument, kind, report).text for argument, kind in zip(arguments, wanted, strict=True)]
    if found.brackets:
        return rewrite(f"The arguments of `{name}` stand side by side, not in one pair of brackets.", [name, *texts])
    if any(map(_is_else, found.fillers)) and name == "IfThenElse":
        return rewrite("There is no `else`: `IfThenElse` takes both commands, one after the other.", [name, *texts])
    is_respelt = report.written(word) != quoted(name)
    for filler in found.fillers:
        if filler.text.title() in ("Then", "While") and filler.text.title() in name and is_respelt:
            return rewrite(f"`{name}` is one word, and the rest comes after it.", [name, *texts])
        report.add(filler, f"{shown([filler], report)} does not belong here: {takes}.", REMOVE)
    return Piece(BUILT_IN[name], word.start, last.end, one_line([name, *texts]))


def _is_else(piece: Piece) -> bool:
    return piece.role == "link" and piece.text in ELSES


def _in_order(arguments: list[Piece], wanted: tuple[str, ...]) -> list[Piece | None]:
    """For each wanted kind, the first argument left that fits it."""
    left = arguments[: len(wanted)]
    ordered = []
    for kind in wanted:
        ordered.append(piece := next((piece for piece in left if fits(piece, kind)), None))
        if piece:
            left.remove(piece)
    return ordered
