"""A CSV file in which single cells can be replaced while every other byte stays, which `csv` cannot do."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple, NoReturn

import webencodings

from haski.files import MB, FileKind, read_bytes
from haski.grading.inputs.names import words_of
from haski.messages import HaskiError, Text, error

SHEET = FileKind(Text("a sheet"), Text("I can't find this sheet."), 20 * MB)
MOST_TITLE_ROWS = 30

_NUMBER = re.compile(r"(?P<whole>[0-9]{1,9}|[0-9]{1,3}([.,'\s][0-9]{3}){1,2})((?P<mark>[.,])(?P<part>[0-9]{1,17}))?")


class Cell(NamedTuple):
    text: str  # without its quotation marks and outer spaces
    start: int
    end: int


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[Cell]

    def text(self, column: int | None) -> str:
        return self.cells[column].text if column is not None and 0 <= column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell.text]

    def columns(self, *headings: str) -> list[int]:
        """Those with one of these headings, in whatever case and punctuation."""
        wanted = [words_of(heading) for heading in headings]
        return [column for column in self.filled if words_of(self.text(column)) in wanted]

    def column(self, *headings: str) -> int | None:
        return next(iter(self.columns(*headings)), None)


IsHeadings = Callable[[Row, Row], bool]  # whether a row, with that one below it, holds the headings


class CsvFile:
    def __init__(self, path: Path) -> None:
        self.path, data = path, read_bytes(path, SHEET)
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            self.refuse(Text("This is a spreadsheet's own file, and not a CSV file."), Text("Save it as CSV (UTF-8)."))
        codec = webencodings.decode(data, "utf-8")[1].codec_info.name
        # Bytes of a legacy encoding pass through unread, and so come out as they went in.
        self._encoding = (codec, "surrogateescape" if codec == "utf-8" else "surrogatepass")
        try:
            self.text = data.decode(*self._encoding)
        except UnicodeError:
            self.refuse(Text("This file is cut short."), Text("Download it again."))
        self.is_legacy = has_legacy_bytes(self.text)

    def refuse(self, problem: Text, advice: Text | None = None) -> NoReturn:
        raise HaskiError(error("bad-sheet", str(self.path), problem, advice))

    def grid(self, is_headings: IsHeadings) -> "Grid | None":
        """With the separator that gives such headings, and the most of them."""
        found: list[tuple[Row, str]] = []
        for separator in ",;\t|":
            rows = list(islice(self.rows(separator), MOST_TITLE_ROWS))
            pairs = zip_longest(rows, rows[1:], fillvalue=Row(0, []))
            found += islice(((row, separator) for row, below in pairs if is_headings(row, below)), 1)
        if not found:
            return None
        headings, separator = max(found, key=lambda pair: len(pair[0].filled))
        return Grid(self, separator, headings, [row for row in self.rows(separator) if row.number > headings.number])

    def rows(self, separator: str) -> Iterator[Row]:
        """Those that are not empty."""
        cell = re.compile(rf'(?: *"((?>(?:[^"]++|"")*))")?([^{separator}\r\n]*)({re.escape(separator)}|\r\n?|\n|\Z)')
        row = Row(1, [])
        for found in cell.finditer(self.text, int(self.text.startswith("\ufeff"))):
            quoted, plain, after = found.groups("")
            row.cells.append(Cell((quoted.replace('""', '"') + plain).strip(), found.start(), found.start(3)))
            if after != separator:
                if row.filled:
                    yield row
                row = Row(row.number + 1, [])

    def written(self, cell: Cell) -> str:
        return self.text[cell.start : cell.end].strip()

    def changed(self, separator: str, values: Mapping[int, Mapping[int, str]]) -> bytes:
        """With new values, by the numbers of their rows and then by their columns."""
        pieces, done = [], 0
        for row in self.rows(separator):
            last = len(row.cells) - 1  # a spreadsheet may leave out a row's empty end
            for column, value in sorted(values.get(row.number, {}).items()):
                cell = row.cells[column] if column < len(row.cells) else Cell("", row.cells[-1].end, row.cells[-1].end)
                if self.written(cell).startswith('"') or re.search(rf'["\r\n{separator}]', value):
                    value = '"' + value.replace('"', '""') + '"'
                pieces += [self.text[done : cell.start], separator * (column - last), value]
                done, last = cell.end, max(last, column)
        return "".join([*pieces, self.text[done:]]).encode(*self._encoding)


class Grid(NamedTuple):
    """A file whose separator and headings are known."""

    file: CsvFile
    separator: str
    headings: Row
    rows: Sequence[Row]  # below the headings


def has_legacy_bytes(text: str) -> bool:
    return bool(re.search("[\udc80-\udcff]", text))


def number_in(text: str) -> Fraction | None:
    """With a decimal point or comma. `1.000` is one."""
    found = _NUMBER.fullmatch(text)
    return Fraction(re.sub(r"\D", "", found["whole"]) + "." + (found["part"] or "0")) if found else None


def decimal_mark_in(text: str) -> str | None:
    found = _NUMBER.fullmatch(text)
    return found["mark"] if found else None
