"""A view as JSON's values. This is the edge at which its texts are worded."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from pathlib import PurePath
from typing import Any

from haski.messages import Span, Text
from haski.workspace.actions import Action

Substitutes = Mapping[type, Callable[[Any], object]]  # by type, what a front end wants in a value's place

_AS_THEY_ARE = frozenset({type(None), bool, int, float, str})


def plain(value: object, actions: dict[str, Action], substitutes: Substitutes | None = None) -> object:
    """Named tuples and dataclasses become objects, without their callables. Actions are also put into `actions`."""

    def each(items: Iterable[object]) -> list[object]:
        """A view is made for each frame, and most of it needs no call."""
        return [item if type(item) in _AS_THEY_ARE else one(item) for item in items]

    def one(value: object) -> object:
        if substitutes and type(value) in substitutes:
            value = substitutes[type(value)](value)
        match value:
            case Text() | PurePath():
                return str(value)
            case Span():
                return {"file": value.source.name, "start": value.start, "end": value.end, "line": value.line}
            case Action():
                assert value.name, f"{value.label} has no name"
                actions[value.name] = value
        if names := _names(value):
            members = {name: item for name in names if not callable(item := getattr(value, name))}
            return dict(zip(members, each(members.values()), strict=True))
        match value:
            case list() | tuple() | bytes() | bytearray():
                return each(value)
            case None | bool() | int() | float() | str():
                return value
            case Mapping():
                return dict(zip(map(str, value), each(value.values()), strict=True))
            case set() | frozenset():
                return each(sorted(value))
        raise TypeError(type(value))

    return one(value)


def _names(value: object) -> Iterable[str]:
    """Of the members of a named tuple or a dataclass."""
    return getattr(value, "_fields", None) or ([field.name for field in fields(value)] if is_dataclass(value) else ())
