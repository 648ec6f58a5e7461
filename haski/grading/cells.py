"""A CSV file in which single cells can be replaced while every other byte stays, which `csv` cannot do."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import webencodings


class Cell(NamedTuple):
    text: str  # without its quotation marks and outer spaces
    start: int
    end: int


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[Cell]

    def text(self, column: int) -> str:
        return self.cells[column].text if column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell.text]


class CsvFile:
    def __init__(self, data: bytes) -> None:
        """Raises UnicodeError for UTF-16 that is cut short."""
        codec = webencodings.decode(data, "utf-8")[1].codec_info.name
        # Bytes of a legacy encoding pass through unread, and so come out as they went in.
        self._encoding = (codec, "surrogateescape" if codec == "utf-8" else "surrogatepass")
        self.text = data.decode(*self._encoding)
        self.is_legacy = bool(re.search("[\udc80-\udcff]", self.text))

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

    def changed(self, separator: str, column: int, values: Mapping[int, str]) -> bytes:
        """With new values, by the numbers of their rows, in one column."""
        pieces, done = [], 0
        for row in self.rows(separator):
            if value := values.get(row.number):
                missing = max(0, column + 1 - len(row.cells))  # a spreadsheet may leave out a row's empty end
                start, end = (row.cells[-1].end,) * 2 if missing else row.cells[column][1:]
                is_quoted = separator in value or self.text[start:end].lstrip().startswith('"')
                pieces += [self.text[done:start], separator * missing, f'"{value}"' if is_quoted else value]
                done = end
        return "".join([*pieces, self.text[done:]]).encode(*self._encoding)
