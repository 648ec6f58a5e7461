"""A TOML file whose mistakes are shown as Haski shows all others: the marked line, the cause and a hint."""

import re
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec

from haski.diagnostics import Diagnostic, HaskiError, Where, error
from haski.files import KB, FileKind, read_source
from haski.messages import Text

S = TypeVar("S", bound=msgspec.Struct)

_SETTINGS = FileKind(Text("a task file"), Text("I can't find this task file."), 256 * KB)
_ADVICE = {  # by what stands in a line that is not TOML
    r"[“”„‘’]": 'Use plain quotation marks: `"`.',
    r"\\": "Write `/` between folders, on Windows too.",
    r"=\s*\d+\s*(\.\.|-)\s*\d": 'Put a range in quotation marks: `"2..9"`.',
    r"=\s*\d+,\d": "Write a number as `2.5` or `1000`, without a comma.",
    r"=\s*(True|False|TRUE|FALSE|yes|no)\b": "Write `true` or `false`, in small letters.",
    r"^\s*(--|//)": "In this file, a comment starts with `#`.",
    r"^\s*\[": "Each group of worlds begins with the line `[[worlds]]`.",
    r"=\s*\[?\s*[^\W\d]": 'Put text in quotation marks: `title = "Gold"`.',
}


class Table:
    """The keys and values under one heading, and the lines where they stand."""

    def __init__(self, file: "TomlFile", values: dict[str, Any], lines: range) -> None:
        self.file, self.values, self.lines = file, values, lines

    def place(self, key: str | None = None) -> Where:
        """The line that sets the key, else the table's heading, else the file."""
        source = self.file.source
        for line in self.lines:
            if key and re.match(rf"""\s*["']?{re.escape(key)}["']?\s*=""", source.lines[line - 1]):
                return source.line_span(line)
        return source.line_span(self.lines.start - 1) if self.lines.start > 1 else source.name

    def complain(self, key: str | None, message: str, hint: str | None = None) -> None:
        self.file.mistakes.append(error(self.place(key), message, hint))

    def ignore_case(self, key: str) -> None:
        """Put the key's word, or its list of words, into small letters."""
        match self.values.get(key):
            case str(word):
                self.values[key] = word.lower()
            case list(words):
                self.values[key] = [str(word).lower() for word in words]

    def read(self, kind: type[S]) -> S:
        """The keys that `kind` knows. A wrong value is complained of, in the words of its `description`."""
        proper = {}
        for field in msgspec.structs.fields(kind):
            if field.name in self.values:
                try:
                    proper[field.name] = msgspec.convert(self.values[field.name], field.type)
                except msgspec.ValidationError:
                    self.complain(field.name, f"`{field.name}` must be {get_args(field.type)[-1].description}.")
        return kind(**proper)


class TomlFile:
    """`mistakes` gathers what its tables complain of, so that all can be reported at once."""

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
        self._sections = [range(heading + 1, end) for heading, end in bounds]
        self.top = Table(self, values, self._sections[0])

    def tables(self, key: str) -> list[Table]:
        """Each `[[key]]`. A single `[key]` counts as one."""
        found = self.top.values.get(key, [])
        found = found if isinstance(found, list) else [found]
        if not all(isinstance(values, dict) for values in found):
            return []
        sections = self._sections[1:] if len(self._sections) == len(found) + 1 else [range(0)] * len(found)
        return [Table(self, values, lines) for values, lines in zip(found, sections, strict=True)]

    def _not_toml(self, reason: str) -> Diagnostic:
        cause, _, place = reason.partition(" (at ")
        number = re.match(r"line (\d+)", place)
        line = self.source.line_span(int(number[1]) if number else self.source.text.rstrip().count("\n") + 1)
        if cause == "Cannot overwrite a value":
            return error(line, "This key has a value already.", "Remove one, or begin a new `[[worlds]]` here.")
        advice = (advice for sign, advice in _ADVICE.items() if re.search(sign, line.text))
        return error(line, f"This is not valid TOML. {cause}.", next(advice, "Each line is `key = value`."))


def suggestion(word: str, known: Iterable[str], what: str) -> str:
    """The known word that was probably meant, or else all of them."""
    by_lower = {other.lower(): other for other in known}
    if close := get_close_matches(word.lower(), by_lower, n=1, cutoff=0.7):
        return f"Did you mean `{by_lower[close[0]]}`?"
    return f"The {what} are {', '.join(f'`{other}`' for other in by_lower.values())}."
