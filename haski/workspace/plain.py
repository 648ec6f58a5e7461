"""A view as JSON's values. This is the edge at which its texts are worded."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from pathlib import PurePath
from typing import Any

from haski.messages import Span, Text
from haski.workspace.actions import Action

Substitutes = Mapping[type, Callable[[Any], object]]  # by type, what a front end wants in a value's place


def plain(value: object, actions: dict[str, Action], substitutes: Substitutes | None = None) -> object:
    """Named tuples and dataclasses become objects, without their callables. Actions are also put into `actions`."""
    if substitutes and type(value) in substitutes:
        value = substitutes[type(value)](value)
    match value:
        case None | bool() | int() | float() | str():
            return value
        case Text() | PurePath():
            return str(value)
        case Span():
            return {"file": value.source.name, "start": value.start, "end": value.end, "line": value.line}
        case Mapping():
            return {str(key): plain(item, actions, substitutes) for key, item in value.items()}
        case set() | frozenset():
            return [plain(item, actions, substitutes) for item in sorted(value)]
        case Action():
            assert value.name, f"{value.label} has no name"
            actions[value.name] = value
    if is_dataclass(value):
        return _object(value, [field.name for field in fields(value)], actions, substitutes)
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return _object(value, value._fields, actions, substitutes)
    if isinstance(value, list | tuple | bytes | bytearray):
        return [plain(item, actions, substitutes) for item in value]
    raise TypeError(type(value))


def _object(
    value: object, names: Iterable[str], actions: dict[str, Action], substitutes: Substitutes | None
) -> dict[str, object]:
    return {name: plain(item, actions, substitutes) for name in names if not callable(item := getattr(value, name))}
