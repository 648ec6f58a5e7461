"""The ways in which a form gets written, right and wrong, as patterns with what was meant and what to say of it."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from haski.language.repair.costs import MADE_UP, SLIP, SWAPPED, UNKNOWN
from haski.language.vocabulary import FORMS, KINDS, Kind
from haski.messages import Text, sentences

EXAMPLES = {"command": "go_forward", "condition": "front_free", "number": "3"}


class Habit(NamedTuple):
    """In a pattern, a kind stands for an argument, and any other word for a word of that role."""

    pattern: tuple[str, ...]
    meant: tuple[str | int, ...]  # words, and arguments by their order in the pattern
    cost: int = 0
    problem: Text | None = None
    in_one_line: bool = False  # what has no keyword at its start is only read into a single line
    advice: Text | None = None  # for a pattern that does not tell what was meant

    @property
    def makes_up(self) -> bool:
        return self.cost >= MADE_UP

    @property
    def gives(self) -> str:
        return "condition" if self.meant[0] == 0 else KINDS.get(str(self.meant[0]), "command")


def takes(form: str) -> Text:
    sentence: dict[tuple[Kind, ...], Text] = {
        ("condition",): Text("`{form}` takes one condition.", form=form),
        ("condition", "command"): Text("`{form}` takes a condition and then one command.", form=form),
        ("condition", "command", "command"): Text("`{form}` takes a condition and then two commands.", form=form),
        ("command", "condition"): Text("`{form}` takes one command and then a condition.", form=form),
        ("number", "command"): Text("`{form}` takes a number and then one command.", form=form),
    }
    return sentence[FORMS[form].takes]


def lacks(form: str, kind: str) -> Text:
    missing = {
        "command": Text("A command is missing here."),
        "condition": Text("A condition is missing here."),
        "number": Text("A number is missing here."),
    }
    return sentences(takes(form), missing[kind])


def _of_form(form: str) -> Iterator[Habit]:
    """What follows from a form's declaration: its right use, and its arguments in brackets, swapped or missing."""
    kinds = FORMS[form].takes
    right: tuple[str | int, ...] = (form, *range(len(kinds)))
    yield Habit((form, *kinds), right)
    if len(kinds) > 1:
        problem = Text("The arguments of `{form}` stand side by side, not in one pair of brackets.", form=form)
        yield Habit((form, "open", *kinds, "close"), right, SLIP, problem)
    for place in range(len(kinds)):
        problem = sentences(takes(form), Text("Here a bracket cuts it short."))
        yield Habit(("open", form, *kinds[:place], "close", *kinds[place:]), right, SLIP, problem)
    orders = {tuple(kinds[n] for n in order): order for order in reversed(list(permutations(range(len(kinds)))))}
    for swapped, order in orders.items():
        meant: tuple[str | int, ...] = (form, *map(order.index, range(len(kinds))))
        if swapped != kinds:
            yield Habit(
                (form, *swapped), meant, SWAPPED, sentences(takes(form), Text("Here they are in another order."))
            )
        for place in range(1, len(kinds) + 1):
            problem = Text("`{form}` comes first, and the rest comes after it.", form=form)
            yield Habit((*swapped[:place], form, *swapped[place:]), meant, SWAPPED, problem, True)
    for place, kind in enumerate(kinds):
        for lost in range(place + 1, len(kinds) + 1):
            made_up, left = [EXAMPLES[kind] for kind in kinds[place:lost]], (*kinds[:place], *kinds[lost:])
            filled: tuple[str | int, ...] = (form, *range(place), *made_up, *range(place, len(left)))
            yield Habit((form, *left), filled, MADE_UP + len(made_up), lacks(form, kind))


def _habit(pattern: str, meant: str, problem: Text, cost: int = SLIP, in_one_line: bool = False) -> Habit:
    parts = tuple(int(part[1]) if part[0] == "#" else part for part in meant.split())
    return Habit(tuple(pattern.split()), parts, cost, problem, in_one_line or pattern.split()[0] in EXAMPLES)


_ELSE = Text("There is no `else`: `IfThenElse` takes both commands, one after the other.")
_MORE = sentences(takes("IfThen"), Text("Here are more commands than that."))
_DO = Text("`DoWhile` is one word, and the rest comes after it.")
_UNTIL = Text("There is no `until`. To repeat until something holds, use `Not`.")
_REPEAT = Text("To repeat a command, use `Repeat`.")
_DECIDE = Text("A condition needs `IfThen` or `While` before it to decide anything.")
_NOT = Text("Put `Not` in brackets with the condition.")
_COMPARED = Text("A condition holds or not by itself, so it is never compared.")

HABITS = [  # not for readers
    *(habit for form in FORMS for habit in _of_form(form)),
    _habit("IfThen condition command else command", "IfThenElse #0 #1 #2", _ELSE),
    _habit("IfThenElse condition command else command", "IfThenElse #0 #1 #2", _ELSE),
    _habit("command IfThen condition else command", "IfThenElse #1 #0 #2", _ELSE),
    # A little cheaper than a missing `&>`, so that this reading is offered first.
    _habit("IfThen condition command command", "IfThenElse #0 #1 #2", _MORE, SLIP - 1, in_one_line=True),
    _habit("IfThenElse condition command", "IfThen #0 #1", lacks("IfThenElse", "command"), UNKNOWN)._replace(
        advice=Text("Add a second command, for when the condition does not hold, or use `IfThen`.")
    ),
    _habit("do command While condition", "DoWhile #0 #1", _DO),
    _habit("DoWhile command While condition", "DoWhile #0 #1", _DO),
    _habit("do command until condition", "DoWhile #0 ( Not #1 )", _UNTIL),
    _habit("until condition command", "While ( Not #0 ) #1", _UNTIL),
    _habit("command until condition", "While ( Not #1 ) #0", _UNTIL, SWAPPED),
    _habit("unless condition command", "IfThen ( Not #0 ) #1", _NOT),
    *(_habit(f"Not {form} condition command", f"{form} ( Not #0 ) #1", _NOT) for form in ("IfThen", "While")),
    _habit("for command", "for #0", _REPEAT),
    _habit("number command", "Repeat #0 #1", _REPEAT, SWAPPED),
    _habit("command number", "Repeat #1 #0", _REPEAT, SWAPPED),
    _habit("command number times", "Repeat #1 #0", _REPEAT, SWAPPED),
    _habit("Repeat command number times", "Repeat #1 #0", takes("Repeat"), SWAPPED),
    _habit("command Repeat number times", "Repeat #1 #0", takes("Repeat"), SWAPPED),
    _habit("condition command", "IfThen #0 #1", _DECIDE, UNKNOWN),
    _habit("condition command", "While #0 #1", _DECIDE, UNKNOWN + 1),
    _habit("condition command else command", "IfThenElse #0 #1 #2", _DECIDE, UNKNOWN),
    _habit("condition true", "#0", _COMPARED),
    _habit("condition false", "Not #0", _COMPARED),
]  # fmt: skip
