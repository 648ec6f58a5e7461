"""The teacher's Moodle worksheet or Canvas gradebook: where its students, its marks and its maximum are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice, pairwise, takewhile
from pathlib import Path
from typing import NoReturn

from haski.diagnostics import HaskiError, error
from haski.files import MB, FileKind, read_bytes
from haski.grading.cells import CsvFile, Row
from haski.messages import Text
from haski.tasks.file_names import words
from haski.tasks.task import Outline

SHEET = FileKind(Text("a sheet"), Text("I can't find this sheet."), 20 * MB)
MOST_TITLE_ROWS = 30
MOST_COLUMNS_LISTED = 20

_PARTICIPANT = re.compile(r"\D+([0-9]{1,18})")  # Moodle's identifier, in any language
_PLAIN_ID = re.compile(r"([0-9]{1,18})([.,]0+)?")
_ASSIGNMENT = re.compile(r"(.*) \([0-9]+\)", re.S)  # the heading of one in Canvas
_NUMBER = re.compile(r"(?P<whole>[0-9]{1,9}|[0-9]{1,3}([.,'\s][0-9]{3}){1,2})((?P<mark>[.,])(?P<part>[0-9]{1,9}))?")
_THOUSAND_OR_ONE = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_AS_DOWNLOADED = "I need Moodle's grading worksheet or Canvas's gradebook, as the CSV file that they hand out."


@dataclass(frozen=True)
class Sheet:
    path: Path
    file: CsvFile
    separator: str
    students: Sequence[Row]
    id_column: int
    column: int  # for the marks
    heading: str
    maximum: Fraction | None
    decimal_mark: str

    def id_in(self, row: Row) -> int | None:
        text = row.text(self.id_column)
        found = _PLAIN_ID.fullmatch(text) or _PARTICIPANT.fullmatch(text)
        return int(found[1]) if found else None


def number_in(text: str) -> Fraction | None:
    found = _NUMBER.fullmatch(text)
    return Fraction(re.sub(r"\D", "", found["whole"]) + "." + (found["part"] or "0")) if found else None


def read_sheet(path: Path, heading: str | None, tasks: Sequence[Outline]) -> Sheet:
    """`heading` names the column for the marks, if the teacher has chosen it."""
    data = read_bytes(path, SHEET)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        _refuse(path, "This is a spreadsheet's own file, and not a CSV file.", _AS_DOWNLOADED)
    try:
        file = CsvFile(data)
    except UnicodeError:
        _refuse(path, "This file is cut short.", "Download it again.")
    headers = [(place, separator) for separator in ",;\t|" if (place := _header(file, separator))]
    if not headers:
        _refuse(path, "I can't find the column `Identifier` or `ID`, which says whose row is whose.", _AS_DOWNLOADED)
    (header, id_column), separator = max(headers, key=lambda pair: len(pair[0][0].filled))
    below = [row for row in file.rows(separator) if row.number > header.number]
    students = [row for row in below if re.search(r"\d", row.text(id_column))]
    points_row = _points_row(header, below, id_column)
    maxima = _constant_columns(header, students)
    column = _named(path, header, heading) if heading is not None else _guessed(path, header, tasks, maxima, points_row)
    if column == id_column:
        _refuse(path, f"`{header.text(column)}` says whose row is whose, so the marks can't go there.")
    if _says(header.text(column + 1), "Scale"):
        _refuse(path, "This assignment is graded on a scale, but I give points.", "Set its grade's type to Point.")
    stated = _stated_maximum(header, students, column, maxima, points_row)
    if stated and (number_in(stated) is None or _THOUSAND_OR_ONE.fullmatch(stated)):
        message = f"The maximum of `{header.text(column)}` is `{stated}`, which I can't read as one number."
        _refuse(path, message, "Write it like `1000` or `12.50`, or choose another column with `--grade-column`.")
    samples = chain([stated], (row.text(at) for at in (column, *_assignments(header)) for row in students))
    marks = (found["mark"] for text in samples if (found := _NUMBER.fullmatch(text)) and found["mark"])
    mark = next(marks, "," if separator == ";" else ".")
    maximum = number_in(stated) or None
    return Sheet(path, file, separator, students, id_column, column, header.text(column), maximum, mark)


def _header(file: CsvFile, separator: str) -> tuple[Row, int] | None:
    """The row of headings, and the column of IDs."""
    rows = list(islice(file.rows(separator), MOST_TITLE_ROWS))
    for name in ("Identifier", "ID"):
        for row in rows:
            if len(row.filled) > 1 and (columns := _columns(row, name)):
                return row, columns[0]
    for row, below in pairwise(rows):  # translated: Moodle's first column, above the first participant
        first = row.filled[0]
        if len(row.filled) > 2 and not re.search(r"\d", row.text(first)) and _PARTICIPANT.fullmatch(below.text(first)):
            return row, first
    return None


def _points_row(header: Row, below: Sequence[Row], id_column: int) -> Row | None:
    """Canvas's row of maxima: so labelled, or else the one with numbers above the first student."""
    labelled = (row for row in below if any(cell.text.casefold() == "points possible" for cell in row.cells))
    above, assignments = takewhile(lambda row: not row.text(id_column), below), _assignments(header)
    numbered = (row for row in above if any(number_in(row.text(column)) for column in assignments))
    return next(chain(labelled, numbered), None)


def _says(text: str, name: str) -> bool:
    return words(text) == words(name)


def _columns(header: Row, name: str) -> list[int]:
    return [column for column in header.filled if _says(header.text(column), name)]


def _assignments(header: Row) -> dict[int, str]:
    return {column: found[1] for column in header.filled if (found := _ASSIGNMENT.fullmatch(header.text(column)))}


def _constant_columns(header: Row, students: Sequence[Row]) -> list[int]:
    """Those with the same number in every row. Moodle writes its maximum so, straight after the grade."""
    values = {column: {number_in(row.text(column)) for row in students} for column in header.filled}
    return [column for column, numbers in values.items() if len(numbers) == 1 and all(numbers)]


def _named(path: Path, header: Row, name: str) -> int:
    columns = _columns(header, name) or [column for column, title in _assignments(header).items() if _says(title, name)]
    if len(columns) != 1:
        problem = "more than one column" if columns else "no column"
        _refuse(path, f"This sheet has {problem} `{name}`.", _choices(header, columns))
    return columns[0]


def _guessed(path: Path, header: Row, tasks: Sequence[Outline], maxima: list[int], points_row: Row | None) -> int:
    assignments = _assignments(header)
    names = [name for task in tasks for name in (task.name, task.title)] if len(tasks) == 1 else []
    ours = [column for column, title in assignments.items() if any(_says(title, name) for name in names)]
    before_maximum = [] if points_row else [column - 1 for column in maxima[-1:] if column > 0]
    columns = _columns(header, "Grade") or ours or list(assignments) or before_maximum
    if len(columns) != 1:
        _refuse(path, "I can't tell which column the marks belong in.", _choices(header, columns))
    return columns[0]


def _stated_maximum(header: Row, students: Sequence[Row], column: int, maxima: list[int], points: Row | None) -> str:
    if points:
        return points.text(column)
    beside = [column + 1] * (column + 1 in maxima and not _assignments(header))
    return next(
        (row.text(at) for at in _columns(header, "Maximum grade") or beside for row in students if row.text(at)), ""
    )


def _choices(header: Row, columns: Sequence[int]) -> str:
    columns = columns or list(_assignments(header)) or header.filled
    names = ", ".join(f"`{header.text(column)}`" for column in columns[:MOST_COLUMNS_LISTED])
    return f"Name one with `--grade-column`: {names}{' and more' * (len(columns) > MOST_COLUMNS_LISTED)}."


def _refuse(path: Path, message: str, hint: str | None = None) -> NoReturn:
    raise HaskiError(error(str(path), message, hint))
