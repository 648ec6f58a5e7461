"""Pages with nothing to do on them."""

from typing import NamedTuple

from haski.messages import Diagnostic, Text, lines, verbatim
from haski.workspace.actions import Action
from haski.workspace.model import Model


class WaitingView(NamedTuple):
    text: Text


class Waiting(Model):
    def __init__(self, text: Text) -> None:
        self._text = text

    def view(self) -> WaitingView:
        return WaitingView(self._text)


class BrokenView(NamedTuple):
    headline: Text
    text: Text
    read_again: Action


class BrokenTask(Model):
    def __init__(self, fault: Diagnostic, folder: str, read_again: Action) -> None:
        file = fault.file or folder
        place = Text("`{file}`, line {line}", file=file, line=fault.line) if fault.line else verbatim(f"`{file}`")
        gap, more = verbatim(""), Text("`haski task verify` says more about it.")
        text = lines(Text("Please tell your teacher this:"), gap, place, fault.problem, gap, more)
        self._view = BrokenView(Text("This task has a mistake. It is not your fault."), text, read_again)

    def view(self) -> BrokenView:
        return self._view
