"""A TOML file whose mistakes are shown as Haski shows all others: the marked line, the cause and a hint."""

import re
import tomllib
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from haski.files import KB, FileKind, read_source
from haski.messages import Diagnostic, Edit, Fix, HaskiError, Span, Text, Where, error
from haski.messages.languages import ENGLISH, language
from haski.tasks.keys import closest, keys_of, listed, toml_value
from haski.tasks.task import plain_number

Keys = TypeVar("Keys")

FORWARD_SLASHES = Text("Write `/` between folders, on Windows too.")
_SETTINGS = FileKind(Text("a task file"), Text("I can't find this task file."), 256 * KB)
_ADVICE = {  # by what stands in a line that is not TOML
    r"[“”„‘’]": Text('Use plain quotation marks: `"`.'),
    r"\\": FORWARD_SLASHES,
    r"=\s*\d+\s*(\.\.|-)\s*\d": Text('Put a range in quotation marks: `"2..9"`.'),
    r"=\s*\d+,\d": Text("Write a number as `2.5` or `1000`, without a comma."),
    r"=\s*(True|False|TRUE|FALSE|yes|no)\b": Text("Write `true` or `false`, in small letters."),
    r"^\s*(--|//)": Text("In this file, a comment starts with `#`."),
    r"=\s*\[?\s*[^\W\d]": Text('Put text in quotation marks: `title = "Gold"`.'),
    r"": Text("Each line is `key = value`."),
}
_HEADING = re.compile(r"""\s*\[\[?\s*["']?([^\]\[."',=]+?)["']?\s*(\.[^\]\[,=]*)?\]\]?\s*(#.*)?$""")


class TomlSection:
    """The keys and values under one heading, and the lines where they stand."""

    def __init__(self, file: "TomlFile", values: dict[str, Any], lines: range) -> None:
        self.file, self.values, self.lines = file, values, lines

    def place(self, key: str | None = None) -> Where:
        """The line that sets the key or opens its table, else the section's heading, else the file's first line."""
        source = self.file.source
        setting = re.compile(rf"""(^|[{{,])\s*["']?{re.escape(key or "")}["']?\s*[=.]""")
        for line in self.lines if key else ():
            if setting.search(source.lines[line - 1].partition("#")[0]):
                return source.line_span(line)
        is_top = self is self.file.top
        for line, table, inner in self.file.headings if key else ():
            if table == key if is_top else inner == key and line >= self.lines.stop:
                return source.line_span(line)
        first = self.lines.start - any(line == self.lines.start - 1 for line, _, _ in self.file.headings)
        return source.line_span(first) if source.text.strip() else source.name

    def complain(
        self,
        key: str | None,
        problem: Text,
        advice: Text | None = None,
        code: str = "bad-setting",
        fixes: Iterable[Fix] = (),
    ) -> None:
        self.file.mistakes.append(error(code, self.place(key), problem, advice, fixes))

    def complain_of_word(
        self, key: str, word: str, known: Collection[str], problem: Text, otherwise: Text, code: str = "bad-setting"
    ) -> None:
        """A key or a value that is none of the known ones. If one of them is close, it is the fix."""
        if not (meant := closest(word, known)):
            self.complain(key, problem, otherwise, code)
            return
        line, fixes = self.place(key), []
        if isinstance(line, Span) and (found := re.search(rf"(?<!\w){re.escape(word)}(?!\w)", line.text, re.I)):
            edit = Edit(Span(line.source, line.start + found.start(), line.start + found.end()), meant)
            fixes.append(Fix(Text("Write `{code}`", code=meant), (edit,), sure=False))
        self.complain(key, problem, Text("Did you mean `{name}`?", name=meant), code, fixes)

    def refuse_unknown(self, known: Collection[str], but: Collection[str] = ()) -> None:
        for name in (name for name in self.values if name not in known and name not in but):
            problem, advice = (
                Text("I don't know the key `{key}`.", key=name),
                Text("The keys here are {keys}.", keys=listed(known)),
            )
            if isinstance(line := self.place(name), Span) and _HEADING.match(line.text):
                problem = Text("I don't know the table `{key}`.", key=name)
                advice = Text(
                    "The only heading in this file is `[[{table}]]`. Remove this line.", table=self.file.table
                )
            self.complain_of_word(name, name, known, problem, advice, "unknown-key")

    def in_small_letters(self, key: str, default: object = None) -> object:
        """The key's word, or its list of words, each once."""
        match value := self.values.get(key, default):
            case str():
                return value.lower()
            case list():
                return list(dict.fromkeys(str(word).lower() for word in value))
        return value

    def read(self, kind: type[Keys], **defaults: object) -> Keys:
        """The keys that this dataclass declares. One with a wrong value is complained of, and keeps its default."""
        declared, proper = keys_of(kind), defaults
        for field in fields(kind):  # type: ignore[arg-type]
            if (name := field.name) not in self.values:
                continue
            value = self.in_small_letters(name) if declared[name].any_case else self.values[name]
            is_lone_word = isinstance(field.default, tuple) and isinstance(value, str)
            try:
                value = msgspec.convert([value] if is_lone_word else value, field.type)
                proper[name] = plain_number(value) if isinstance(value, float) else value
            except msgspec.ValidationError:
                self.complain(name, declared[name].must_be(name), _how_to_mend(name, self.values[name], field.type))
        keys = kind(**proper)
        for name, key in declared.items():
            for mistake in key.mistakes(keys):
                self.complain(name, *mistake)
        return keys


def _how_to_mend(key: str, value: object, kind: Any) -> Text:
    """What is meant is mostly the same value with or without quotation marks, or in a list."""
    readings = [value, [word.strip() for word in value.split(",")]] if isinstance(value, str) else [str(value)]
    for reading in () if isinstance(value, list | dict) else readings:
        with suppress(msgspec.ValidationError):
            proper = msgspec.convert(reading, kind, strict=False)
            proper = plain_number(proper) if isinstance(proper, float) else proper
            return Text("Write `{key} = {value}`.", key=key, value=toml_value(proper))
    return Text("Correct the value, or remove this line.")


class TomlFile:
    """`mistakes` gathers what its sections complain of, so that all can be reported at once."""

    def __init__(self, path: Path, table: str = "worlds") -> None:
        self.source, self.table = read_source(path, _SETTINGS), table
        self.mistakes: list[Diagnostic] = []
        try:
            values = tomllib.loads(self.source.text.replace("\u00a0", " "))
        except (ValueError, RecursionError) as failure:
            raise HaskiError(self._not_toml(str(failure))) from None
        lines = self.source.lines
        headings = ((number, _HEADING.match(line)) for number, line in enumerate(lines, 1))
        # Each has its line, its table, and for `[table.inner]` the inner one.
        self.headings = [(number, found[1], (found[2] or "").strip(". ")) for number, found in headings if found]
        self._ends = [*(line for line, _, _ in self.headings), len(lines) + 1]
        self.top = TomlSection(self, values, range(1, self._ends[0]))

    def sections(self, key: str) -> list[TomlSection]:
        """Each `[[key]]`. A single `[key]` counts as one."""
        found = self.top.values.get(key, [])
        found = found if isinstance(found, list) else [found]
        if not all(isinstance(values, dict) for values in found):
            return []
        headed = zip(self.headings, self._ends[1:], strict=True)
        places = [range(line + 1, end) for (line, table, inner), end in headed if table == key and not inner]
        if len(places) != len(found):  # they stand between braces, mostly on a line each
            inline = [range(line, line + 1) for line in self.top.lines if "{" in self.source.lines[line - 1]]
            places = inline if len(inline) == len(found) else [self.top.lines] * len(found)
        return [TomlSection(self, values, lines) for values, lines in zip(found, places, strict=True)]

    def _not_toml(self, reason: str) -> Diagnostic:
        """tomllib tells its cause and its place only in words, and only in English."""
        cause, _, place = reason.partition(" (at ")
        number = re.match(r"line (\d+)", place)
        line = self.source.line_span(int(number[1]) if number else self.source.text.rstrip().count("\n") + 1)
        if cause == "Cannot overwrite a value":  # not for readers
            advice = Text("Remove one, or begin a new `[[{table}]]` here.", table=self.table)
            return error("not-toml", line, Text("This key has a value already."), advice)
        advice = next(advice for sign, advice in _ADVICE.items() if re.search(sign, line.text))
        if line.text.lstrip().startswith("["):
            advice = Text("Each group begins with the line `[[{table}]]`.", table=self.table)
        told = Text("This is not valid TOML. {cause}.", cause=cause)
        return error("not-toml", line, told if language() == ENGLISH else Text("This is not valid TOML."), advice)
