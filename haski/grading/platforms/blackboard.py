"""Blackboard Learn, after other tools that read it. Its Ultra view is not confirmed."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import webencodings

from haski.grading.inputs.cells import Grid, Row
from haski.grading.inputs.online_text import LARGEST_PAGE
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
from haski.grading.inputs.uploads import Upload, shared_start
from haski.grading.platforms.platform import Claim, Owner, Platform, SheetFormat, by_id, matches
from haski.messages import Text

# `Assignment_username_attempt_2025-03-01-10-00-00_file`, and for each attempt a receipt, with `.txt` for `_file`.
_FILE = re.compile(r"(?P<who>.+?_.+?)_(?P<word>[^\W\d_]+)_(?P<time>[0-9]{4}(-[0-9]{2}){5})(\.txt|_(?P<file>.+))", re.S)
_NAME_IN_RECEIPT = re.compile(r"[^:\n]*: *(?P<name>.*?)( \((?P<username>[^()\n]+)\))?\s*$", re.M)
_TYPED_IN_RECEIPT = re.compile(r"^Submission Field:(.*?)^Comments:", re.M | re.S)  # not for readers
# `Title [Total Pts: 100 Score] |2715291`. A column that Blackboard works out has words before its number.
_HEADING = re.compile(r"(?P<title>.*?)( \[[^\[\]:]*: (?P<maximum>[^\s\]]*) ?(?P<kind>[^\]]*)\])? ?\|[0-9]+", re.S)
_NOT_POINTS = re.compile(r"percentage|letter|text|complete", re.I)
_NO_MARK = re.compile(r"(needs (grading|marking)|in progress)$|-$", re.I)  # not for readers


def _claims(uploads: Sequence[Upload], people: Sequence[Person]) -> Iterator[Claim]:
    files = list(matches(_FILE, uploads))
    # Where `attempt` is translated, a receipt beside a file shows that the name is not a student's own idea.
    stems = {found[0][: found.end("time")] for _, _, found, _ in files if found["file"]}
    words = {"attempt", *(found["word"] for _, _, found, _ in files if found[0].removesuffix(".txt") in stems)}
    files = [match for match in files if match.found["word"] in words]
    receipts = {
        upload: webencodings.decode(upload.content(LARGEST_PAGE), "utf-8")[0]
        for upload, _, found, _ in files
        if not found["file"]
    }
    told = {
        match.found["who"]: named
        for match in files
        if (named := _NAME_IN_RECEIPT.match(receipts.get(match.upload, "")))
    }
    title = "_".join(shared_start(tuple(match.found["who"].split("_")[:-1]) for match in files))
    usernames = {person.id for person in people}
    for upload, around, found, within in files:
        who, time, named = found["who"], found["time"], told.get(found["who"])
        username = _username(who, title, named["username"] if named else None, usernames)
        owner = Owner((named and named["name"]) or username, username, who)
        work = replace(upload, version=int(time.replace("-", "")), time=time_in(time))
        if found["file"]:
            yield Claim(upload, around, owner, replace(work, parts=(time, found["file"], *within)))
        elif (typed := _TYPED_IN_RECEIPT.search(receipts[upload])) and "=" in typed[1]:
            yield Claim(
                upload,
                around,
                owner,
                replace(work, parts=(f"{time}.txt",), read=_holding(typed[1]), is_online_text=True),
            )
        else:
            yield Claim(upload, around, owner)


def _holding(page: str) -> Callable[[int], bytes]:
    return lambda most: page.encode()[:most]


def _username(who: str, title: str, in_receipt: str | None, in_sheet: set[str]) -> str:
    """Both the assignment's title and a username may hold `_`. `title` is what all files begin with."""
    endings = [who[gap.end() :] for gap in re.finditer("_", who)]
    after_title = who.removeprefix(f"{title}_") if title else endings[-1]
    longer = [ending for ending in endings if ending in in_sheet and len(ending) >= len(after_title)]
    return in_receipt if in_receipt and in_receipt in endings else next(iter(longer), after_title)


def _is_headings(row: Row, _: Row) -> bool:
    return len(row.filled) > 1 and any(_HEADING.fullmatch(cell.text) for cell in row.cells)


def _read(grid: Grid, wish: ColumnWish) -> Sheet:
    headings = grid.headings
    # Translated, the first three are still the last name, the first name and the username.
    ids = (headings.columns("Username", "Benutzername") or headings.filled[:3])[-1]
    names = name_columns(headings) or ([] if headings.columns("Username") else headings.filled[:2])
    numbered = {column: found for column in headings.filled if (found := _HEADING.fullmatch(headings.text(column)))}
    assignments = {at: found["title"] for at, found in numbered.items() if (found["maximum"] or "0")[0].isdigit()}
    column = column_for_marks(grid, wish, assignments, [ids])
    stated, kind = (numbered[column][part] or "" if column in numbered else "" for part in ("maximum", "kind"))
    if _NOT_POINTS.match(kind):
        problem = Text("`{heading}` does not take points.", heading=headings.text(column))
        grid.file.refuse(
            problem, Text("In Blackboard, set the column's primary display to Score, and download it again.")
        )
    people = [
        Person(
            row,
            row.text(ids),
            name_in(row, names),
            "" if _NO_MARK.match(row.text(column)) else row.text(column),
            other_names=(row.text(ids),),
            is_exempt=row.text(column).casefold() == "exempt",
        )
        for row in grid.rows
        if row.text(ids)
    ]
    return Sheet(
        grid, people, column, maximum_in(grid, column, stated), decimal_mark(grid, stated, [column, *assignments])
    )


BLACKBOARD = Platform("Blackboard", _claims, SheetFormat(_is_headings, _read, by_id))
