"""What a workspace asks and tells a person. It never waits: each answer carries what is to happen next."""

from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import Literal, NamedTuple, Protocol

from haski.messages import HaskiError, Text, lines, verbatim
from haski.workspace.actions import Action, nothing

OK = Action(Text("OK"), nothing, name="ok")
CANCEL = Action(Text("Cancel"), nothing, name="cancel")


class Question(NamedTuple):
    """The first answer is the likeliest. Dismissing the question gives the last, so that one must lose nothing."""

    title: Text
    text: Text
    answers: Sequence[Action] = (OK,)


class PathQuestion(NamedTuple):
    """Asks for a file to open, a name to save under, or a folder."""

    title: Text
    purpose: Literal["open", "save", "folder"]
    folder: PurePath
    accept: Callable[[PurePath], object]
    name: str = ""
    endings: tuple[str, ...] = ()  # of the files to list, if not maps and programs


class TextQuestion(NamedTuple):
    """Asks for a line of text, which is not empty."""

    title: Text
    text: Text
    accept: Callable[[str], object]
    answer: str = ""  # to begin with


class Number(NamedTuple):
    label: Text
    value: int  # to begin with
    least: int
    most: int


class NumbersQuestion(NamedTuple):
    """Asks for whole numbers, which `accept` gets one by one."""

    title: Text
    numbers: Sequence[Number]
    accept: Callable[..., object]
    note: Text | None = None


AnyQuestion = Question | PathQuestion | TextQuestion | NumbersQuestion


class Dialogs(Protocol):
    def ask(self, question: AnyQuestion) -> None: ...

    def tell(self, text: Text) -> None:
        """Say something that needs no answer."""


def explanation(problem: HaskiError) -> Text:
    """The first of a problem's messages."""
    first = problem.diagnostics[0]
    return lines(verbatim(f"`{first.file}`") if first.file else None, first.problem, first.advice)


def failure(problem: HaskiError) -> Question:
    """For a front end to ask when an action or an input raises."""
    return Question(Text("That did not work"), explanation(problem))
