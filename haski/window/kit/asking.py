"""A workspace's questions and notices, as the window's dialogs."""

from collections.abc import Callable
from pathlib import Path

from haski.messages import Text
from haski.window.kit import dialogs
from haski.window.kit.chooser import Chooser
from haski.workspace.questions import AnyQuestion, NumbersQuestion, PathQuestion, TextQuestion


class WindowDialogs:
    def __init__(self, open_dialog: Callable[[dialogs.Dialog], None], notify: Callable[[Text], None]) -> None:
        self._open, self._notify = open_dialog, notify

    def ask(self, question: AnyQuestion) -> None:
        if isinstance(question, PathQuestion):
            title, purpose, folder, accept, name, endings = question
            self._open(Chooser(title, purpose, Path(folder), accept, name, endings))
        elif isinstance(question, TextQuestion):
            self._open(dialogs.Prompt(question))
        elif isinstance(question, NumbersQuestion):
            asked = {label: (value, range(least, most + 1)) for label, value, least, most in question.numbers}
            self._open(dialogs.NumbersDialog(question.title, asked, question.accept, question.note or ""))
        else:
            answers = {answer.label: answer.run for answer in question.answers}
            self._open(dialogs.QuestionDialog(question.title, question.text, answers))

    def tell(self, text: Text) -> None:
        self._notify(text)
