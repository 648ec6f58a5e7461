"""TypeScript's types for what the worker replies and takes, made from Python's annotations.

They follow `workspace.plain`, which turns the values themselves into JSON.
"""

import inspect
import json
from collections import abc
from dataclasses import is_dataclass
from pathlib import PurePath
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from haski.mazes.films.scene import MazeScene
from haski.messages import Span, Text
from haski.web.inside.app import AppView
from haski.web.inside.board import Drawing
from haski.web.inside.session import Effects, Session
from haski.workspace.actions import Action
from haski.workspace.questions import AnyQuestion
from haski.world.scene import Scene

_PLAIN = {NoneType: "null", None: "null", bool: "boolean", int: "number", float: "number", object: "unknown"}
_SPAN = "export interface Span { file: string; start: number; end: number; line: number }"
_ROUTES = ("task=first-steps", "playground", "mazes")  # between them, they have every input


class _Types:
    def __init__(self) -> None:
        self.declarations: dict[type, str] = {Span: _SPAN}
        self._names: dict[type, str] = {Span: "Span"}

    def of(self, hint: Any) -> str:
        origin, parts = get_origin(hint) or hint, get_args(hint)
        if origin in (Scene, MazeScene):
            return self._named(Drawing)
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.of, parts)))
        if origin in _PLAIN:
            return _PLAIN[origin]
        if issubclass(origin, str | Text | PurePath):
            return "string"
        if issubclass(origin, int | bytes | bytearray):
            return "number" if issubclass(origin, int) else "number[]"
        if origin is Span or is_dataclass(origin) or hasattr(origin, "_fields"):
            return self._named(origin)
        if issubclass(origin, abc.Mapping):
            return f"Record<string, {self.of(parts[1])}>"
        if origin is tuple and parts[-1] is not ...:
            return f"[{', '.join(map(self.of, parts))}]"
        if issubclass(origin, abc.Collection):
            return f"({self.of(parts[0])})[]"
        raise TypeError(hint)

    def members(self, hints: abc.Mapping[str, Any], optional: abc.Container[str] = ()) -> str:
        plain = {name: hint for name, hint in hints.items() if get_origin(hint) is not abc.Callable}
        return "; ".join(f"{name}{'?' * (name in optional)}: {self.of(hint)}" for name, hint in plain.items())

    def _named(self, kind: type) -> str:
        """Of two with one name, the later gets its module's before it."""
        if kind not in self._names:
            module = kind.__module__.rpartition(".")[2].title().replace("_", "")
            name = self._names[kind] = module * (kind.__name__ in self._names.values()) + kind.__name__
            self.declarations[kind] = f"export interface {name} {{ {self.members(get_type_hints(kind))} }}"
        return self._names[kind]


def views_module() -> str:
    """The text of `page/src/views.ts`."""
    types = _Types()
    for root in (Action, AppView, Effects):
        types.of(root)
    inputs, answers = [], []
    for name, method in sorted(_inputs().items()):
        hints, parameters = get_type_hints(method), inspect.signature(method).parameters.values()
        answers.append(f'  "{name}": {types.of(hints.pop("return"))};')
        optional = [parameter.name for parameter in parameters if parameter.default is not parameter.empty]
        inputs.append(f'  | {{ do: "{name}"; {types.members(hints, optional)} }}')
    question = types.of(AnyQuestion)
    return "\n".join(
        [
            "// Made by haski/web/building/typescript.py.",  # not for readers
            *types.declarations.values(),
            f"export type AnyQuestion = {question};",
            "export type Request =",
            *inputs,
            "export interface Answers {",
            *answers,
            "}\n",
        ]
    )


def _inputs() -> dict[str, abc.Callable[..., object]]:
    found: dict[str, abc.Callable[..., object]] = {}
    for route in _ROUTES:
        session = Session("{}", route)
        session.settle()
        found |= session.requests()
    return found
