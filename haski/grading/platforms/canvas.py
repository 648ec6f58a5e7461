"""Canvas, after its source: lib/content_zipper.rb, gradebook_exporter.rb and gradebook_importer.rb."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, takewhile
from typing import NamedTuple

from haski.grading.inputs.cells import Grid, Row, number_in
from haski.grading.inputs.names import are_alike
from haski.grading.inputs.sheet import (
    ColumnWish,
    Person,
    Sheet,
    column_for_marks,
    decimal_mark,
    maximum_in,
    name_columns,
    name_in,
    number_as_id,
)
from haski.grading.inputs.uploads import Upload, shared_start
from haski.grading.platforms.platform import Claim, Match, Owner, Platform, SheetFormat, by_id, matches
from haski.tasks.file_names import Parts, may_be_work

# `name_USER_ATTACHMENT_file`, or `name_USER_text.html`. Under anonymous grading, `anon_CODE` stands for name and user.
_AFTER_USER = r"_((?P<attachment>[0-9]{1,18})_(?P<file>.+)|(?P<typed>(text|link)\.html))"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<code>[^\W_]{{5}}){_AFTER_USER}", re.S)
_AFTER_NAME = re.compile(rf"(?P<late>_LATE|_late)?_(?P<id>[0-9]{{1,18}}){_AFTER_USER}", re.S)
_FILE = re.compile(
    rf"(LATE_)?anon_[^\W_]{{5}}{_AFTER_USER}|[^ ]*_[0-9]{{1,18}}_([0-9]{{1,18}}_.+|(text|link)\.html)", re.S
)
_ASSIGNMENT = re.compile(r"(.*) \([0-9]+\)", re.S)
_EXEMPT = ("EX", "N/A")  # a student who is excused, or was not set the assignment


class _Reading(NamedTuple):
    """One way to read a file's name. Names and files may have numbers of their own, so there can be several."""

    name: str
    id: str | None
    attachment: str
    file: str
    is_late: bool


def _claims(uploads: Sequence[Upload], people: Sequence[Person]) -> Iterator[Claim]:
    folders: dict[Parts, list[Match]] = defaultdict(list)
    for match in matches(_FILE, uploads):
        folders[match.around].append(match)
    names = {person.id: person.name for person in people}
    entries: dict[Parts, set[str]] = defaultdict(set)
    for upload in uploads if folders else ():
        for depth, part in enumerate(upload.parts):
            if may_be_work(part):
                entries[upload.parts[:depth]].add(part)
    top = shared_start(upload.parts for upload in uploads if len(upload.parts) > 1 and not upload.is_folder)
    for around, found in folders.items():
        readings = _settled({match.found[0]: _readings(match.found[0]) for match in found}, names)
        owners = {(reading.id, reading.name) for reading in readings.values() if reading.id}
        # Most names look like Canvas's, and no ID has two owners, as the year in `name_2025_09_gold.rob` would.
        is_canvas = 2 * len(readings) >= len(entries[around]) and len(owners) == len(dict(owners))
        if is_canvas and (len({name for _, name in owners}) > 1 or around == top[: len(around)]):
            for upload, _, name, within in found:
                reading = readings[name[0]]
                is_page = not reading.attachment and reading.file == "text.html"
                work = replace(upload, parts=(reading.file, *within), is_late=reading.is_late, is_online_text=is_page)
                yield Claim(upload, around, Owner(reading.name, reading.id, name[0]), work)


def _readings(name: str) -> list[_Reading]:
    def reading(found: re.Match[str], who: str, number: str | None) -> _Reading:
        return _Reading(who, number, found["attachment"] or "", found["file"] or found["typed"], bool(found["late"]))

    if found := _ANONYMOUS.fullmatch(name):
        return [reading(found, f"anon {found['code']}", None)]
    places = (place.start() for place in re.finditer("_", name.partition(" ")[0]))
    every = [
        reading(found, name[:place], found["id"]) for place in places if (found := _AFTER_NAME.fullmatch(name, place))
    ]
    return [each for each in every if each.is_late][:1] or [each for each in every if not each.attachment] or every


def _settled(readings: Mapping[str, Sequence[_Reading]], names: Mapping[str, str]) -> dict[str, _Reading]:
    """`team_2_102_901_gold.rob` may be user 2's or user 102's. `names` are those in the gradebook, by ID."""
    sure = [only for only, *others in readings.values() if not others]
    owners = {(reading.name, reading.id) for reading in sure}
    numbers = [int(reading.attachment) for reading in sure if reading.attachment]
    least, most = min(numbers, default=0) // 2, max(numbers, default=0) * 2

    def likelihood(reading: _Reading) -> tuple[int, ...]:
        user, attachment = reading.id or "", int(reading.attachment or 0)
        return (
            (reading.name, reading.id) in owners or are_alike(reading.name, names.get(user, "")),
            not (user.startswith("0") or reading.attachment.startswith("0")),
            least <= attachment <= most,  # Canvas numbers all attachments in the order that they arrive
            not 2000 <= attachment < 2100,  # a year
            attachment,
        )

    return {name: max(ways, key=likelihood) for name, ways in readings.items()}


def _is_headings(row: Row, _: Row) -> bool:
    return bool(row.columns("ID")) and any(_ASSIGNMENT.fullmatch(cell.text) for cell in row.cells)


def _read(grid: Grid, wish: ColumnWish) -> Sheet:
    headings = grid.headings
    ids = headings.columns("ID")[0]
    numbered = {
        column: found[1] for column in headings.filled if (found := _ASSIGNMENT.fullmatch(headings.text(column)))
    }
    labelled = (
        row for row in grid.rows if any(cell.text.casefold() == "points possible" for cell in row.cells)
    )  # not for readers
    above_students = takewhile(lambda row: not row.text(ids), grid.rows)
    with_numbers = (row for row in above_students if any(number_in(row.text(column)) for column in numbered))
    points = next(chain(labelled, with_numbers), Row(0, []))
    # The teacher's own columns and the totals may end in a number too, but have no points.
    assignments = {at: title for at, title in numbered.items() if number_in(points.text(at)) is not None} or numbered
    column = column_for_marks(grid, wish, assignments, [ids])
    names, logins = (
        name_columns(headings) or headings.filled[:1],
        headings.columns("SIS Login ID", "SIS User ID"),
    )  # not for readers
    people = [
        Person(
            row,
            number_as_id(row.text(ids)),
            name_in(row, names),
            row.text(column),
            other_names=tuple(map(row.text, logins)),
            is_exempt=row.text(column).upper() in _EXEMPT,
        )
        for row in grid.rows
        if number_as_id(row.text(ids))
    ]
    stated = points.text(column)
    return Sheet(
        grid, people, column, maximum_in(grid, column, stated), decimal_mark(grid, stated, [column, *assignments])
    )


CANVAS = Platform("Canvas", _claims, SheetFormat(_is_headings, _read, by_id))
