"""A TOML file whose mistakes are shown as Haski shows all others: the marked line, the cause and a hint."""

import re
import tomllib
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from haski.files import KB, FileKind, read_source
from haski.messages import Diagnostic, HaskiError, Text, Where, error
from haski.tasks.keys import keys_of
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
    r"^\s*\[": Text("Each group of worlds begins with the line `[[worlds]]`."),
    r"=\s*\[?\s*[^\W\d]": Text('Put text in quotation marks: `title = "Gold"`.'),
    r"": Text("Each line is `key = value`."),
}


class Section:
    """The keys and values under one heading, and the lines where they stand."""

    def __init__(self, file: "TomlFile", values: dict[str, Any], lines: range) -> None:
        self.file, self.values, self.lines = file, values, lines

    def place(self, key: str | None = None) -> Where:
        """The line that sets the key, else the section's heading, else the file."""
        source = self.file.source
        for line in self.lines:
            if key and re.match(rf"""\s*["']?{re.escape(key)}["']?\s*=""", source.lines[line - 1]):
                return source.line_span(line)
        return source.line_span(self.lines.start - 1) if self.lines.start > 1 else source.name

    def complain(self, key: str | None, problem: Text, advice: Text | None = None, code: str = "bad-setting") -> None:
        self.file.mistakes.append(error(code, self.place(key), problem, advice))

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
                self.complain(name, declared[name].must_be(name))
        keys = kind(**proper)
        for name, key in declared.items():
            for mistake in key.mistakes(keys):
                self.complain(name, *mistake)
        return keys


class TomlFile:
    """`mistakes` gathers what its sections complain of, so that all can be reported at once."""

    def __init__(self, path: Path) -> None:
        self.source = read_source(path, _SETTINGS)
        self.mistakes: list[Diagnostic] = []
        try:
            values = tomllib.loads(self.source.text.replace("\u00a0", " "))
        except (ValueError, RecursionError) as failure:
            raise HaskiError(self._not_toml(str(failure))) from None
        lines = self.source.lines
        headings = [number for number, line in enumerate(lines, 1) if re.match(r"\s*\[\[?[\w ]+\]", line)]
        bounds = zip([0, *headings], [*headings, len(lines) + 1], strict=True)
        self._lines = [range(heading + 1, end) for heading, end in bounds]
        self.top = Section(self, values, self._lines[0])

    def sections(self, key: str) -> list[Section]:
        """Each `[[key]]`. A single `[key]` counts as one."""
        found = self.top.values.get(key, [])
        found = found if isinstance(found, list) else [found]
        if not all(isinstance(values, dict) for values in found):
            return []
        places = self._lines[1:] if len(self._lines) == len(found) + 1 else [range(0)] * len(found)
        return [Section(self, values, lines) for values, lines in zip(found, places, strict=True)]

    def _not_toml(self, reason: str) -> Diagnostic:
        """tomllib tells its cause and its place only in words."""
        cause, _, place = reason.partition(" (at ")
        number = re.match(r"line (\d+)", place)
        line = self.source.line_span(int(number[1]) if number else self.source.text.rstrip().count("\n") + 1)
        if cause == "Cannot overwrite a value":  # not for readers
            advice = Text("Remove one, or begin a new `[[worlds]]` here.")
            return error("not-toml", line, Text("This key has a value already."), advice)
        advice = next(advice for sign, advice in _ADVICE.items() if re.search(sign, line.text))
        return error("not-toml", line, Text("This is not valid TOML. {cause}.", cause=cause), advice)
