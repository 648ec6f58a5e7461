"""What a platform's module declares."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from haski.grading.inputs.cells import Grid, IsHeadings
from haski.grading.inputs.sheet import ColumnWish, Person, Sheet
from haski.grading.inputs.uploads import Upload
from haski.tasks.file_names import Parts


class Owner(NamedTuple):
    """A student or a group. All files with the same name and ID are theirs."""

    name: str
    id: str | None
    origin: str  # the name of their folder or file in the download
    team: str = ""  # equal for those who have handed in together, where each has an origin of their own


class Claim(NamedTuple):
    """A platform knows this part of the download."""

    upload: Upload
    around: Parts  # the folders around all the platform's students
    owner: Owner | None = None  # None for the platform's own files, such as an index
    work: Upload | None = None  # the upload as the student named it, with what the platform tells of it


class SheetFormat(NamedTuple):
    is_headings: IsHeadings
    read: Callable[[Grid, ColumnWish], Sheet]
    # For the platform's own download: what finds an owner's rows, or none. Without it, rows are found by name.
    row_finder: Callable[[Sheet], Callable[[Owner], Sequence[Person]]] | None = None


class Platform(NamedTuple):
    name: str
    # Given all of a download, and the rows of this platform's sheets. Nothing, unless it is surely from here.
    claims: Callable[[Sequence[Upload], Sequence[Person]], Iterable[Claim]]
    sheet: SheetFormat | None = None
    feedback_folder: str | None = None  # for an `{origin}`, in the zip of feedback that the platform takes


class Match(NamedTuple):
    upload: Upload
    around: Parts
    found: re.Match[str]
    within: Parts


def matches(pattern: re.Pattern[str], uploads: Iterable[Upload]) -> Iterator[Match]:
    """Each upload with such a name in its path, cut at the first."""
    for upload in uploads:
        for depth, part in enumerate(upload.parts):
            if found := pattern.fullmatch(part):
                yield Match(upload, upload.parts[:depth], found, upload.parts[depth + 1 :])
                break


def by_id(sheet: Sheet) -> Callable[[Owner], Sequence[Person]]:
    people: dict[str, list[Person]] = {}
    for person in sheet.people:
        people.setdefault(person.id.casefold().lstrip("0"), []).append(person)
    return lambda owner: people.get(owner.id.casefold().lstrip("0"), []) if owner.id else []
