"""The keys of task.toml are fields of dataclasses. Declared so, each is read, checked and exported."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import field, fields
from difflib import get_close_matches
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from haski.messages import Diagnostic, Text, verbatim

SomeText = Annotated[str, Meta(min_length=1, pattern=r"^[^\x00]*$")]
Count = Annotated[int, Meta(ge=1, le=1_000_000)]  # the default, 0, stands for none
Amount = Annotated[float, Meta(ge=0, le=1e6)]

# What a value must be. Each is a whole sentence about the `key`.
MustBe = Callable[[str], Text]


def some_text(key: str) -> Text:
    return Text("`{key}` must be text in quotation marks.", key=key)


def a_switch(key: str) -> Text:
    return Text("`{key}` must be `true` or `false`, without quotation marks.", key=key)


def an_amount(key: str) -> Text:
    return Text("`{key}` must be a number from 0 to 1,000,000.", key=key)


def a_count(key: str) -> Text:
    return Text("`{key}` must be a whole number from 1 to 1,000,000.", key=key)


def some_files(key: str) -> Text:
    return Text('`{key}` must be a list of file names, such as `["gold.rob"]`.', key=key)


def among(words: Iterable[str]) -> MustBe:
    return lambda key: Text("`{key}` must be one of {words}.", key=key, words=listed(f'"{word}"' for word in words))


class ValueMistake(NamedTuple):
    """In a value that has the right type."""

    problem: Text
    advice: Text


class Key(NamedTuple):
    """What there is to know about a key beside its name, type and default. The last two make it a rule."""

    must_be: MustBe
    any_case: bool = False  # whether its words may be written with capitals
    mistakes: Callable[[Any], Iterable[ValueMistake]] = lambda keys: ()  # given all the keys of its section
    told: Callable[[Any, bool], Text | None] = lambda rules, several_robots: None  # to the student, beforehand
    broken: Callable[[Any, Any], Iterable[Diagnostic]] = lambda rules, programs: ()


def key(default: Any, must_be: MustBe, **more: Any) -> Any:
    return field(default=default, metadata={"key": Key(must_be, **more)})


def keys_of(kind: Any) -> dict[str, Key]:
    return {found.name: found.metadata["key"] for found in fields(kind) if "key" in found.metadata}


def toml_lines(keys: Any, always: Iterable[str] = (), inherited: object = None, **more: object) -> Iterator[str]:
    """The keys in `always` first, and then all others that are not at their default, or as `inherited` has them."""
    defaults = {
        found.name: getattr(inherited, found.name, found.default) for found in fields(keys) if "key" in found.metadata
    }
    values = {name: getattr(keys, name) for name in defaults} | more
    for name in dict.fromkeys([*always, *values]):
        if name in always or values[name] != defaults.get(name):
            yield f"{name} = {toml_value(values[name])}"


def toml_value(value: object) -> str:
    """Texts, numbers and lists of them are written alike in JSON and TOML, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def listed(names: Iterable[object]) -> Text:
    return verbatim(", ".join(f"`{name}`" for name in names))


def closest(word: str, known: Iterable[str]) -> str | None:
    by_lower = {other.lower(): other for other in known}
    return next((by_lower[close] for close in get_close_matches(word.lower(), by_lower, n=1, cutoff=0.7)), None)


def did_you_mean(word: str, known: Iterable[str]) -> Text | None:
    return Text("Did you mean `{name}`?", name=name) if (name := closest(word, known)) else None
