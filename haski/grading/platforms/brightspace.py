"""Brightspace (D2L), after other tools that read it. Whether a folder's numbers appear in the sheet is not known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from haski.grading.inputs.cells import Grid, Row
from haski.grading.inputs.sheet import (
    ColumnWish,
    Person,
    Sheet,
    column_for_marks,
    decimal_mark,
    maximum_in,
    name_columns,
    name_in,
)
from haski.grading.inputs.times import time_in
from haski.grading.inputs.uploads import Upload
from haski.grading.platforms.platform import Claim, Owner, Platform, SheetFormat, matches

# A folder for each attempt: `101-555 - Name - Sep 20, 2024 1035 PM`. Or no folders, and ` - file` after that.
_ATTEMPT = re.compile(
    r"(?P<who>(?P<id>[0-9]+)-[0-9]+ - (?P<name>.+?)) - "
    r"(?P<time>((?! - ).)*[0-9]{4}((?! - ).)*[0-9]{2}(\s?[AaPp]\.? ?[Mm]\.?)?)( - (?P<file>.+))?"
)
_POINTS = re.compile(r"(?P<title>.*) Points Grade( <(.*?MaxPoints: ?(?P<maximum>[^\s>]*))?.*>)?", re.I | re.S)
_KEYS = ("OrgDefinedId", "Org Defined ID", "Username")  # not for readers


def _claims(uploads: Sequence[Upload], _: Sequence[Person]) -> Iterator[Claim]:
    attempts = list(matches(_ATTEMPT, uploads))
    undated = {found["who"] for _, _, found, _ in attempts if not time_in(found["time"])}
    for upload, around, found, within in attempts:
        time = time_in(found["time"])
        version = (time - datetime.min).total_seconds() if time and found["who"] not in undated else 0
        parts = (found["time"], *filter(None, [found["file"], *within]))
        owner = Owner(found["name"], found["id"], found["who"])
        yield Claim(upload, around, owner, replace(upload, parts=parts, version=version, time=time))
    folders = {match.around for match in attempts}
    for upload in uploads:
        if upload.name == "index.html" and upload.parts[:-1] in folders:
            yield Claim(upload, upload.parts[:-1])


def _is_headings(row: Row, _: Row) -> bool:
    has_points = any(_POINTS.fullmatch(cell.text) for cell in row.cells)
    return bool(row.columns(*_KEYS) and (has_points or row.columns("End-of-Line Indicator")))  # not for readers


def _read(grid: Grid, wish: ColumnWish) -> Sheet:
    headings = grid.headings
    keys, names = headings.columns(*_KEYS), name_columns(headings)
    items = {column: found for column in headings.filled if (found := _POINTS.fullmatch(headings.text(column)))}
    column = column_for_marks(grid, wish, {column: found["title"] for column, found in items.items()}, keys)
    people = []
    for row in grid.rows:
        if ids := [row.text(key).removeprefix("#") for key in keys if row.text(key).removeprefix("#")]:
            name = name_in(row, names)
            # Some sites put the username before the name of a folder.
            people.append(Person(row, ids[0], name, row.text(column), (*ids, *(f"{key} {name}" for key in ids))))
    stated = (items[column]["maximum"] or "") if column in items else ""
    return Sheet(grid, people, column, maximum_in(grid, column, stated), decimal_mark(grid, stated, [column, *items]))


BRIGHTSPACE = Platform("Brightspace", _claims, SheetFormat(_is_headings, _read))
