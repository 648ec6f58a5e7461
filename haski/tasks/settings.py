"""What task.toml may say."""

import re
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from haski.diagnostics import warnings_or_raise
from haski.engine.run import MOST_TICKS
from haski.language.vocabulary import COMMANDS, FORMS, OPERATORS, SENSORS
from haski.tasks.families import FAMILIES
from haski.tasks.recipes import Allowed, Family
from haski.tasks.task import RECURSION, Part
from haski.tasks.toml_file import Table, TomlFile, suggestion

MOST_WORLDS = 10_000  # of a task
_RULE_WORDS = [*COMMANDS, *SENSORS, *FORMS, *OPERATORS, RECURSION]
_PLAIN_NAME = re.compile(r'[^\x00-\x1f\\/:*?"<>|]*[^\x00-\x20\\/:*?"<>|.]')  # on every system

_Text = Annotated[str, Meta(min_length=1, pattern=r"^[^\x00]*$", description="text in quotation marks")]
_Switch = Annotated[bool, Meta(description="`true` or `false`, without quotation marks")]
_Amount = Annotated[float, Meta(ge=0, le=1e6, description="a number from 0 to 1,000,000")]
_Names = Annotated[_Text | tuple[_Text, ...], Meta(description='a list of file names, such as `["gold.rob"]`')]
_Words = Annotated[str | tuple[str, ...], Meta(description='a list of words, such as `["Repeat"]`')]


class TaskKeys(Struct):
    title: _Text = ""
    points: _Amount = 10
    compare: Annotated[
        Part | Annotated[tuple[Part, ...], Meta(min_length=1)],
        Meta(description='a list of one or more of `"items"`, `"field"`, `"facing"` and `"carrying"`'),
    ] = ("items", "field", "facing", "carrying")
    strict: _Switch = False
    max_ticks: Annotated[int, Meta(ge=0, le=MOST_TICKS, description=f"a whole number up to {MOST_TICKS:,}")] = 100_000
    forbid: _Words = ()
    require: _Words = ()
    files: _Names = ()
    solution: _Names = ()
    starter: _Names = ()


class EntryKeys(Struct):
    name: _Text = ""
    map: _Text = ""
    family: _Text = ""
    count: Annotated[int, Meta(ge=1, le=MOST_WORLDS, description=f"a whole number from 1 to {MOST_WORLDS:,}")] = 100
    weight: _Amount = 1
    partial: _Switch = False
    hidden: _Switch = False
    # An export writes each world as a map. Their names keep them in order, and this says what they were.
    exported: Annotated[Literal["", "all", "sample"], Meta(description='`"all"` or `"sample"`')] = ""


class EntrySettings(NamedTuple):
    keys: EntryKeys
    table: Table
    allowed: Allowed  # by the settings of its family


class Settings(NamedTuple):
    keys: TaskKeys
    table: Table
    entries: list[EntrySettings]


def read_settings(path: Path) -> Settings:
    """Raises a `HaskiError` with every mistake in the file."""
    file = TomlFile(path)
    keys = _task_keys(file.top)
    entries = [_entry(table) for table in file.tables("worlds")]
    if not entries:
        hint = 'Add a line `[[worlds]]`, and below it `map = "first.map"` or `family = "corridor"`.'
        file.top.complain("worlds", "This task has no worlds.", hint)
    warnings_or_raise(file.mistakes)
    return Settings(keys, file.top, entries)


def listed(value: str | tuple[str, ...]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else value


def _task_keys(table: Table) -> TaskKeys:
    table.ignore_case("compare")
    keys = table.read(TaskKeys)
    misplaced = dict.fromkeys(EntryKeys.__struct_fields__, "It belongs below a line `[[worlds]]`.")
    _refuse_unknown(table, [*TaskKeys.__struct_fields__, "worlds"], misplaced)
    for rule, words in (("forbid", keys.forbid), ("require", keys.require)):
        for word in listed(words):
            if word not in _RULE_WORDS:
                table.complain(rule, f"`{word}` is not a word of the language.", suggestion(word, _RULE_WORDS, "words"))
            elif rule == "require" and word in listed(keys.forbid):
                table.complain(rule, f"`{word}` is both forbidden and required.")
    files = listed(keys.files)
    for name in files:
        if not _PLAIN_NAME.fullmatch(name):
            table.complain("files", f"`{name}` is not a plain file name.", "Leave out folders and special signs.")
    if len({name.casefold() for name in files}) < len(files):
        table.complain("files", "`files` names a file twice.", "A single file is given to all the robots.")
    if len(listed(keys.starter)) not in (0, 1, len(files)):
        table.complain("starter", "`starter` must name one file, or one for each of `files`.")
    return keys


def _entry(table: Table) -> EntrySettings:
    table.ignore_case("family")
    keys = table.read(EntryKeys)
    if ("map" in table.values) == ("family" in table.values):
        hint = "For both, write two `[[worlds]]`." if keys.map else f"The families are {', '.join(FAMILIES)}."
        table.complain(None, "Each `[[worlds]]` needs either a `map` or a `family`.", hint)
    family = FAMILIES.get(keys.family)
    if keys.family and not family:
        table.complain("family", f"There is no family `{keys.family}`.", suggestion(keys.family, FAMILIES, "families"))
        return EntrySettings(keys, table, {})
    misplaced = dict.fromkeys(TaskKeys.__struct_fields__, "It belongs above the first `[[worlds]]`.")
    _refuse_unknown(table, [*EntryKeys.__struct_fields__, *(family.settings if family else ())], misplaced)
    return EntrySettings(keys, table, _allowed(table, family) if family else {})


def _allowed(table: Table, family: Family) -> Allowed:
    allowed = {}
    for key, setting in family.settings.items():
        table.ignore_case(key)
        allowed[key] = setting.options(table.values.get(key, setting.default))
        if not allowed[key]:
            table.complain(key, f"`{key}` must be {setting.description}.")
    return allowed


def _refuse_unknown(table: Table, known: list[str], misplaced: dict[str, str]) -> None:
    for key in table.values:
        if key in misplaced and key not in known:
            table.complain(key, f"`{key}` does not belong here.", misplaced[key])
        elif key not in known:
            table.complain(key, f"I don't know the key `{key}`.", suggestion(key, known, "keys here"))
