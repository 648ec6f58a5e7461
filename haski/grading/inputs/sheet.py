"""A sheet that takes marks: whose row is whose, which column is for the marks, and what it may hold."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from haski.grading.inputs.cells import Grid, Row, decimal_mark_in, number_in
from haski.grading.inputs.names import words_of
from haski.messages import Text, printable
from haski.tasks.keys import listed

MOST_COLUMNS_LISTED = 20

_NAME = (
    "Full name",
    "Vollständiger Name",
    "Nom complet",
    "Nombre completo",
    "Student Name",
    "Student",
    "Name",
)  # not for readers
_FIRST_NAME = ("First Name", "FirstName", "Vorname", "Prénom", "Nombre")  # not for readers
_LAST_NAME = ("Last Name", "LastName", "Surname", "Nachname", "Nom", "Apellidos")  # not for readers
_THOUSAND_OR_ONE = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


@dataclass(frozen=True, eq=False)
class Person:
    """One student's row."""

    row: Row
    id: str
    name: str  # empty if the sheet has no names
    mark: str  # that stands there already
    other_names: tuple[str, ...] = ()  # whatever else may name them, such as a username
    groups: tuple[str, ...] = ()  # whatever may name the group that they handed in with
    is_exempt: bool = False
    is_locked: bool = False
    is_draft: bool = False
    time: datetime | None = None  # of their submission
    late_by: timedelta | None = None
    due: datetime | None = None  # if they have a date of their own


@dataclass(frozen=True, eq=False)
class Sheet:
    grid: Grid
    people: Sequence[Person]
    column: int  # for the marks
    maximum: Fraction | None
    decimal_mark: str
    labels: Sequence[str] = ()  # of a scale, if the column takes those and no points
    comment_column: int | None = None  # which holds HTML
    warnings: Sequence[Text] = ()
    platform: str = ""  # its name, or nothing for a list of the teacher's own

    @property
    def heading(self) -> str:
        return printable(self.grid.headings.text(self.column))


class ColumnWish(NamedTuple):
    """What tells the column for the marks."""

    heading: str | None  # as the teacher has named it
    titles: Collection[str] = ()  # that the assignment is likely to have


def column_for_marks(grid: Grid, wish: ColumnWish, assignments: Mapping[int, str], ids: Collection[int | None]) -> int:
    """`assignments` are the columns that take marks, with their titles, and `ids` those that say whose row it is."""

    def titled(*titles: str) -> list[int]:
        return [column for column, title in assignments.items() if words_of(title) in map(words_of, titles)]

    if wish.heading is None:
        columns = titled(*wish.titles) or list(assignments)
        problem = Text("I can't tell which column the marks belong in.")
    elif columns := titled(wish.heading) or grid.headings.columns(wish.heading):
        problem = Text("This sheet has more than one column `{heading}`.", heading=wish.heading)
    else:
        problem = Text("This sheet has no column `{heading}`.", heading=wish.heading)
    if len(columns) != 1:
        headings = [grid.headings.text(column) for column in columns or assignments or grid.headings.filled]
        shown = listed([*headings[:MOST_COLUMNS_LISTED], *["…"] * (len(headings) > MOST_COLUMNS_LISTED)])
        grid.file.refuse(problem, Text("Name one with `--grade-column`: {headings}.", headings=shown))
    if columns[0] in (*ids, *name_columns(grid.headings)):
        heading = grid.headings.text(columns[0])
        grid.file.refuse(Text("`{heading}` says whose row is whose, so the marks can't go there.", heading=heading))
    return columns[0]


def maximum_in(grid: Grid, column: int, stated: str, may_group_digits: bool = True) -> Fraction | None:
    if stated and (number_in(stated) is None or (may_group_digits and _THOUSAND_OR_ONE.fullmatch(stated))):
        grid.file.refuse(
            Text(
                "The maximum of `{heading}` is `{stated}`, which I can't read as one number.",
                heading=grid.headings.text(column),
                stated=stated,
            ),
            Text("Write it like `1000` or `12.50`, or choose another column with `--grade-column`."),
        )
    return number_in(stated) or None


def decimal_mark(grid: Grid, stated: str, columns: Collection[int]) -> str:
    """That of the stated maximum, or else of the marks in these columns."""
    samples = (stated, *(row.text(column) for column in columns for row in grid.rows))
    return next(filter(None, map(decimal_mark_in, samples)), "," if grid.separator == ";" else ".")


def name_columns(headings: Row) -> list[int]:
    """One with the whole name, or two with its halves, wherever they stand."""
    halves = [*headings.columns(*_FIRST_NAME)[:1], *headings.columns(*_LAST_NAME)[:1]]
    return halves if len(halves) == 2 else [*headings.columns(*_NAME)[:1], *halves][:2]


def name_in(row: Row, columns: Sequence[int]) -> str:
    return " ".join(filter(None, map(row.text, columns)))


def number_as_id(text: str) -> str:
    """A spreadsheet may have made `7.0` or `007` of it. Empty if it is no number."""
    found = re.fullmatch(r"0*([0-9]{1,18})([.,]0+)?", text)
    return found[1] if found else ""
