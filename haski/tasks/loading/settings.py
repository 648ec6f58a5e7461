"""All that a task.toml says, and the files that it names."""

# ruff: noqa: RUF009  (`key` makes a field)

import os
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from haski.messages import HaskiError, Text, Where, error, warnings_or_raise
from haski.tasks.families import FAMILIES
from haski.tasks.families.recipes import Allowed, Family
from haski.tasks.keys import SomeText, closest, key, keys_of, listed, some_files, some_text, toml_value
from haski.tasks.loading.toml_file import FORWARD_SLASHES, TomlFile, TomlSection
from haski.tasks.rules import OF_RUNS, Rules
from haski.tasks.task import EntryKeys, TaskKeys

MOST_WORLDS = 10_000  # of a task
_MOST_SEARCHED = 1000  # files, for a hint


@dataclass(frozen=True)
class _TitleKey:
    title: SomeText = key("", some_text)


@dataclass(frozen=True)
class ProgramKeys:
    """Where a task's own programs are. An export has other files, so it keeps none of these keys."""

    solution: tuple[SomeText, ...] = key((), some_files)
    accept: tuple[SomeText | tuple[SomeText, ...], ...] = key((), some_files)  # further solutions
    starter: tuple[SomeText, ...] = key((), some_files)


@dataclass(frozen=True)
class WorldKeys:
    """Where the worlds of an entry come from. An export keeps the worlds instead."""

    map: SomeText = key("", some_text)
    family: SomeText = key("", some_text, any_case=True)
    count: Annotated[int, Meta(ge=1, le=MOST_WORLDS)] = key(
        100, lambda key: Text("`{key}` must be a whole number from 1 to {most:,}.", key=key, most=MOST_WORLDS)
    )
    # An export writes each world as a map. Their names keep them in order, and this says what they were.
    exported: Literal["", "all", "sample"] = key(
        "", lambda key: Text('`{key}` must be `"all"` or `"sample"`.', key=key)
    )


class EntrySettings(NamedTuple):
    keys: EntryKeys
    rules: Rules
    worlds: WorldKeys
    section: TomlSection
    allowed: Allowed  # by the settings of its family


class TaskSettings(NamedTuple):
    title: str
    keys: TaskKeys
    programs: ProgramKeys
    section: TomlSection
    entries: list[EntrySettings]


_OF_TASK = [*keys_of(_TitleKey), *keys_of(TaskKeys), *keys_of(ProgramKeys)]
_OF_ENTRY = [*keys_of(EntryKeys), *keys_of(WorldKeys), *keys_of(Rules)]


def read_settings(path: Path) -> TaskSettings:
    """Raises a `HaskiError` with every mistake in the file."""
    file = TomlFile(path)
    title, keys, programs = file.top.read(_TitleKey).title, file.top.read(TaskKeys), file.top.read(ProgramKeys)
    _refuse_unknown(file.top, [*_OF_TASK, "worlds"], _OF_ENTRY, Text("It belongs below a line `[[worlds]]`."))
    if len(programs.starter) not in (0, 1, len(keys.files)):
        advice = Text("Name one for all robots, or one for each.")
        file.top.complain("starter", Text("`starter` must name one file, or one for each of `files`."), advice)
    entries = [_entry(section, keys) for section in file.sections("worlds")]
    if not entries and not any(closest(name, ["worlds"]) for name in file.top.values if name != "worlds"):
        advice = Text('Add a line `[[worlds]]`, and below it `map = "first.map"` or `family = "corridor"`.')
        file.top.complain("worlds", Text("This task has no worlds."), advice, "no-worlds")
    warnings_or_raise(file.mistakes)
    return TaskSettings(title, keys, programs, file.top, entries)


def named_file(folder: Path, name: str, place: Where) -> Path:
    """`place` is the line that names it."""
    path = folder / name.replace("\\", "/")
    if os.path.isfile(path):
        return path
    if any(sign in name for sign in "\b\t\n\f\r"):  # what TOML makes of the backslash in "worlds\first.map"
        raise HaskiError(error("missing-file", place, Text("I can't find this file."), FORWARD_SLASHES))
    if os.path.isdir(path):
        advice = Text("Name a file in it, or for maps `{folder}/*.map`.", folder=path.name)
        raise HaskiError(error("not-a-file", place, Text("`{name}` is a folder.", name=name), advice))
    others = {other.relative_to(folder).as_posix(): other for other in islice(folder.rglob("*.*"), _MOST_SEARCHED)}
    same = sorted(key for key, other in others.items() if other.name.lower().removesuffix(".txt") == path.name.lower())
    meant = same or get_close_matches(name, others, n=1, cutoff=0.8)
    problem = Text("I can't find `{name}` in the task's folder.", name=name)
    advice = Text("Did you mean `{name}`?", name=meant[0]) if meant else Text("Save it there, or correct its name.")
    raise HaskiError(error("missing-file", place, problem, advice))


def _entry(section: TomlSection, task: Rules) -> EntrySettings:
    keys, worlds = section.read(EntryKeys), section.read(WorldKeys)
    rules = section.read(Rules, **{name: getattr(task, name) for name in OF_RUNS})
    for name, words, against in (("require", rules.require, task.forbid), ("forbid", rules.forbid, task.require)):
        for word in (word for word in words if word in against):
            advice = Text("The rules above the first `[[worlds]]` hold for every group. Move that one into its group.")
            section.complain(name, Text("`{word}` is both forbidden and required.", word=word), advice)
    if ("map" in section.values) == ("family" in section.values):
        families = Text("The families are {names}.", names=", ".join(FAMILIES))
        advice = Text("For both, write two `[[worlds]]`.") if worlds.map else families
        section.complain(None, Text("Each `[[worlds]]` needs either a `map` or a `family`."), advice)
    family = FAMILIES.get(worlds.family)
    if worlds.family and not family:
        problem = Text("There is no family `{name}`.", name=worlds.family)
        advice = Text("The families are {names}.", names=listed(FAMILIES))
        section.complain_of_word("family", worlds.family, FAMILIES, problem, advice)
    else:
        known = [*_OF_ENTRY, *(family.settings if family else ())]
        _refuse_unknown(section, known, _OF_TASK, Text("It belongs above the first `[[worlds]]`."))
    return EntrySettings(keys, rules, worlds, section, _allowed(section, family) if family else {})


def _allowed(section: TomlSection, family: Family) -> Allowed:
    allowed = {}
    for name, setting in family.settings.items():
        allowed[name] = setting.options(section.in_small_letters(name, setting.default))
        if not allowed[name]:
            advice = Text("Without this line, it is `{key} = {value}`.", key=name, value=toml_value(setting.default))
            section.complain(name, setting.must_be(name), advice)
    return allowed


def _refuse_unknown(section: TomlSection, known: list[str], misplaced: Collection[str], where_instead: Text) -> None:
    for name in (name for name in section.values if name in misplaced and name not in known):
        section.complain(name, Text("`{key}` does not belong here.", key=name), where_instead, "unknown-key")
    section.refuse_unknown(known, but=misplaced)
