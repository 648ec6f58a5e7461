"""Moodle, after its source: mod/assign/classes/downloader.php, gradingtable.php and feedback/offline/.

A worksheet's headings are translated, but its columns keep their order: identifier, name and identity (absent under
blind marking), status, [dates], [group], [marker], grade, maximum or scale, [workflow], whether the grade can be
changed, time of the submission, [online text], time of the grade, [comments].
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta

from haski.grading.inputs.cells import Grid, Row, number_in
from haski.grading.inputs.names import Directory, are_alike, words_of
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
from haski.grading.inputs.times import time_in
from haski.grading.inputs.uploads import Upload
from haski.grading.platforms.platform import Claim, Owner, Platform, SheetFormat, by_id, matches
from haski.messages import Text

# The number is a participant's or a group's. Before version 4.1, a folder's name ended in `_`.
_FOLDER = re.compile(
    r"(?P<folder>(?P<name>.*?)(_(?P<id>[0-9]+))?_assignsubmission_(?P<kind>[a-z]+)_?)(?P<file>.*)", re.S
)
_PARTICIPANT = re.compile(r"(?P<word>\D*[^\W\d_]\D*)(?P<id>[0-9]{1,18})")
_STATUS = ("Status", "Statut", "Estado", "Estatus", "Stato")
_GROUP = ("Group", "Gruppe", "Groupe", "Grupo", "Gruppo", "Groep")
_NO = {"no", "nein", "non", "nee", "não", "nie", "ne", "nej", "nei", "ei", "nem", "nu", "hayır", "нет", "否", "いいえ"}
_DRAFT = re.compile(r"(draft|entwurf|brouillon|borrador|bozza|rascunho|kladwerk|草稿|下書き|مسودة) ?[(（]", re.I)
_TIME_OR_NONE = re.compile(r"-|.*[0-9]{4}.*[0-9][:.][0-9]{2}.{0,6}")
_LATE = re.compile(r"- ((?:[0-9]{1,4} [a-z]+ )+)late\b", re.I)
_SECONDS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "min": 60, "sec": 1}


def _claims(uploads: Sequence[Upload], _: Sequence[Person]) -> Iterator[Claim]:
    for upload, around, found, within in matches(_FOLDER, uploads):
        parts = tuple(filter(None, [found["file"], *within])) or (upload.name,)
        is_page = found["kind"] == "onlinetext" and upload.name.lower().endswith(".html")
        owner = Owner(found["name"], found["id"], found["folder"])
        yield Claim(upload, around, owner, replace(upload, parts=parts, is_online_text=is_page))


def _is_headings(row: Row, below: Row) -> bool:
    first = row.filled[0]
    if row.columns("Identifier"):
        return len(row.filled) > 1
    is_above_one = _PARTICIPANT.fullmatch(below.text(first)) and not re.search(r"\d", row.text(first))
    return len(row.filled) > 3 and bool(is_above_one) and first not in name_columns(row)


def _read(grid: Grid, wish: ColumnWish) -> Sheet:
    headings = grid.headings
    ids = (headings.columns("Identifier") or headings.filled)[0]
    rows = [row for row in grid.rows if _id_in(row.text(ids))]
    likely = headings.columns("Grade") or [column for column in headings.filled if _is_grade(rows, column)][-1:]
    column = column_for_marks(grid, wish, {column: headings.text(column) for column in likely}, [ids])
    stated, labels = _maximum_or_scale(headings, rows, column)
    times = _time_columns([at for at in headings.filled if at > column], rows)
    submitted = headings.columns("Last modified (submission)") or times[:-1]  # not for readers
    after_times = [at + 1 for at in times[1:][-1:] if headings.text(at + 1)]
    comments = headings.columns("Feedback comments", "Feedback als Kommentar") or after_times  # not for readers
    title = Text(
        "Moodle needs the headings in the first row. Delete all above row {row} before you upload it.",
        row=headings.number,
    )
    return Sheet(
        grid,
        list(_people(headings, rows, ids, column, next(iter(submitted), None))),
        column,
        maximum_in(grid, column, stated, may_group_digits=False),
        decimal_mark(grid, stated, [column]),
        labels,
        next(iter(comments), None),
        [title] * (headings.number > 1),
    )


def _maximum_or_scale(headings: Row, rows: Sequence[Row], column: int) -> tuple[str, list[str]]:
    if (maximum := headings.column("Maximum grade")) is not None:  # not for readers
        return next((row.text(maximum) for row in rows if row.text(maximum)), ""), []
    stated = _in_every_row(rows, column + 1)
    is_scale = column + 1 in headings.columns("Scale")
    if not is_scale and (number_in(stated) is not None or not stated):
        return stated, []
    if not is_scale and headings.columns("Identifier"):  # in English, a scale would be called so
        return "", []
    return "", [label.strip() for label in re.split("[\r\n,]+", stated)]


def _time_columns(columns: Sequence[int], rows: Sequence[Row]) -> list[int]:
    texts = {column: {row.text(column) for row in rows} - {""} for column in columns}
    return [column for column in columns if texts[column] and all(map(_TIME_OR_NONE.fullmatch, texts[column]))]


def _id_in(text: str) -> str:
    found = _PARTICIPANT.fullmatch(text)
    return number_as_id(found["id"] if found else text)


def _in_every_row(rows: Sequence[Row], column: int) -> str:
    values = {number_in(row.text(column)) or row.text(column) for row in rows}
    return rows[0].text(column) if len(values) == 1 else ""


def _is_grade(rows: Sequence[Row], column: int) -> bool:
    """Whether a maximum or a scale follows it, and it holds nothing but marks."""
    stated = _in_every_row(rows, column + 1)
    labels = [label.strip() for label in stated.splitlines()]
    marks = (row.text(column) for row in rows if row.text(column))
    if len(labels) > 1:
        return all(mark in labels or number_in(mark) is not None for mark in marks)
    return bool(number_in(stated)) and all(number_in(mark) is not None for mark in marks)


def _people(headings: Row, rows: Sequence[Row], ids: int, column: int, submitted: int | None) -> Iterator[Person]:
    before = [at for at in headings.filled if at < column and at != ids]
    status = headings.columns(*_STATUS)
    names = name_columns(headings) or [at for at in before[:1] if at not in status]
    rest = [at for at in before if at not in names]
    dates = _time_columns(rest, rows)
    groups, dues = headings.columns(*_GROUP), headings.columns("Due date")  # not for readers
    locks = headings.columns("Grade can be changed")  # not for readers
    if not headings.columns("Identifier"):  # translated, so they can only be told by their places
        groups = groups or [at for at in rest[-2:] if at not in dates and at > max(status, default=-1)]
        dues, locks = dates[-2:-1] * (len(dates) >= 3), [column + 2, column + 3]
    for row in rows:
        statuses = [row.text(at) for at in status or before if status or at not in dates]
        yield Person(
            row,
            _id_in(row.text(ids)),
            name_in(row, names),
            "" if row.text(column) == "-" else row.text(column),
            other_names=(row.text(ids),),
            groups=tuple(filter(None, map(row.text, groups))),
            is_locked=any(row.text(at).casefold() in _NO for at in locks),
            is_draft=any(map(_DRAFT.match, statuses)),
            time=time_in(row.text(submitted)),
            late_by=next(filter(None, map(_late_by, statuses)), None),
            # A date within the status is that of an extension.
            due=max(filter(None, map(time_in, [*statuses, *map(row.text, dues)])), default=None),
        )


def _late_by(status: str) -> timedelta | None:
    found = _LATE.search(status)
    amounts = re.findall(r"([0-9]+) (year|day|hour|min|sec)", found[1].lower()) if found else []
    return timedelta(seconds=sum(int(amount) * _SECONDS[unit] for amount, unit in amounts)) or None


def _row_finder(sheet: Sheet) -> Callable[[Owner], Sequence[Person]]:
    """A folder's number may be a group's, so it counts only where the name agrees."""
    numbered = by_id(sheet)
    members: dict[str, list[Person]] = {}
    for person in sheet.people:
        for group in set(person.groups):
            members.setdefault(group, []).append(person)
    groups = Directory((group, group) for group in members)

    def rows(owner: Owner) -> Sequence[Person]:
        if own := [person for person in numbered(owner) if _is_folder_of(person, owner.name)]:
            return own
        # `1 2` and `2 1` are two groups, though they would be one person.
        named = [group for group in groups.find(owner.name) if _letters(group) == _letters(owner.name)]
        return members[named[0]] if len(named) == 1 else []

    return rows


def _is_folder_of(person: Person, name: str) -> bool:
    if _letters(name) in map(_letters, person.groups):
        return False
    # Older versions give each member a folder, `Group-Full Name`.
    endings = [name, *(name[dash.end() :] for dash in re.finditer("-", name) if person.groups)]
    blind, *others = (_letters(text).rstrip("0123456789") for text in (*person.other_names, *endings))
    if blind and blind in others:
        return True
    if not person.name:
        return not person.groups
    fewer, more = sorted((set(words_of(name)), set(words_of(person.name))), key=len)  # teachers may see middle names
    return any(are_alike(ending, person.name) for ending in endings) or (len(fewer) > 1 and fewer <= more)


def _letters(name: str) -> str:
    """What a name and the folder that is named after it have in common."""
    return "".join(words_of(name))


MOODLE = Platform("Moodle", _claims, SheetFormat(_is_headings, _read, _row_finder), feedback_folder="{origin}")
