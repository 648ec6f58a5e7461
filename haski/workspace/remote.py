"""A model behind JSON, for a front end in another language or another thread.

A request is an object whose `do` says what the person did, and whose other keys are its arguments:

    {"do": "action", "name": "play"}             an action of the table, of the view or of the question
    {"do": "path", "path": "/work/walk.rob"}     the answer to a `PathQuestion`, or null for none
    {"do": "reply", "text": "Ada"}               the answer to a `TextQuestion`, or null for none
    {"do": "numbers", "numbers": [8, 6]}         the answer to a `NumbersQuestion`, or null for none
    {"do": "time", "seconds": 0.02, "slices": 5} lets time pass, and does at most so many slices of long work
    {"do": "edit", "start": 0, "end": 0, …}      one of the model's `inputs`

The reply has the `view`, the `actions`, the `question` that waits or null, the `notices` that have come up, and
whether the model is still `busy`. What an input returns is the `answer`. Places in a text count code points.
A request that is ill-formed, or that cannot be done now, is `refused`.
"""

import inspect
from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any, get_type_hints

import msgspec

from haski.messages import HaskiError, Text
from haski.workspace.actions import Action
from haski.workspace.model import Model
from haski.workspace.plain import Substitutes, plain
from haski.workspace.questions import AnyQuestion, NumbersQuestion, PathQuestion, TextQuestion, failure
from haski.workspace.saving import Saver
from haski.workspace.storage import Storage


class RefusalError(Exception):
    """A fault of the front end, or a click that came too late. It is not for the person to read."""


class Remote:
    def __init__(self, storage: Storage, make_model: Callable[[Saver], Model]) -> None:
        self._questions: list[AnyQuestion] = []
        self._notices: list[Text] = []
        self._actions: dict[str, Action] = {}  # those of the last reply
        self._busy = True
        self._saver = Saver(storage, self)
        self._model = make_model(self._saver)

    def ask(self, question: AnyQuestion) -> None:
        self._questions.append(question)

    def tell(self, text: Text) -> None:
        self._notices.append(text)

    def handle(self, request: str) -> str:
        answer = refused = None
        try:
            answer = self._perform(msgspec.json.decode(request, type=dict[str, Any]))
        except (RefusalError, msgspec.DecodeError) as refusal:
            refused = str(refusal)
        except HaskiError as problem:
            self.ask(failure(problem))
        self._model.pass_time(0)
        return msgspec.json.encode({**self._reply(), "answer": plain(answer, {}), "refused": refused}).decode()

    def requests(self) -> Mapping[str, Callable[..., object]]:
        """By their `do`, the methods that answer them just now."""
        methods: dict[str, Callable[..., object]] = {
            "action": self._act,
            "path": self._choose,
            "reply": self._answer,
            "numbers": self._count,
            "time": self._pass_time,
        }
        return {**self._model.inputs(), **methods}

    def substitutes(self) -> Substitutes:
        return {}

    def _perform(self, request: dict[str, Any]) -> object:
        method = self.requests().get(name := str(request.pop("do", "")))
        if not method:
            raise RefusalError(name)
        try:
            inspect.signature(method).bind(**request)
        except TypeError as mismatch:
            raise RefusalError(mismatch) from None
        types, self._busy = get_type_hints(method), True
        return method(**{key: msgspec.convert(value, types[key]) for key, value in request.items()})

    def _act(self, name: str) -> None:
        action = self._actions.get(name)
        if not (action and action.enabled):
            raise RefusalError(name)
        del self._questions[-1:]
        action.run()

    def _choose(self, path: str | None) -> None:
        if not (self._questions and isinstance(question := self._questions[-1], PathQuestion)):
            raise RefusalError(path)
        self._questions.pop()
        if path:
            question.accept(question.folder / PurePath(path))

    def _answer(self, text: str | None) -> None:
        if not (self._questions and isinstance(question := self._questions[-1], TextQuestion)):
            raise RefusalError(text)
        self._questions.pop()
        if text and text.strip():
            question.accept(text.strip())

    def _count(self, numbers: list[int] | None) -> None:
        if not (self._questions and isinstance(question := self._questions[-1], NumbersQuestion)):
            raise RefusalError(numbers)
        allowed = [range(number.least, number.most + 1) for number in question.numbers]
        if numbers is not None and (len(numbers) != len(allowed) or not all(map(range.__contains__, allowed, numbers))):
            raise RefusalError(numbers)
        self._questions.pop()
        if numbers:
            question.accept(*numbers)

    def _pass_time(self, seconds: float = 0, slices: int = 0) -> None:
        if not self._questions:
            self._saver.watch(self._model.documents(), seconds)
        self._model.pass_time(max(0, seconds))
        self._busy = all(self._model.work() for _ in range(slices))

    def _reply(self) -> dict[str, object]:
        """While a question waits, its answers are the only actions that count."""
        own: dict[str, Action] = {}
        answers: dict[str, Action] = {}
        reply = {
            "actions": plain(self._model.actions(), own),
            "view": plain(self._model.view(), own, self.substitutes()),
            "question": plain(self._questions[-1], answers) if self._questions else None,
            "notices": plain(self._notices, {}),
            "busy": self._busy,
        }
        self._actions, self._notices = answers if self._questions else own, []
        return reply
