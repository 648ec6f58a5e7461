"""Whose file is whose: in plain folders, and in the downloads of Moodle and Canvas."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from haski.diagnostics import printable
from haski.grading.uploads import Upload
from haski.tasks.file_names import bare, folded, is_program, may_be_work, stem

Layout = Literal["folder", "file", "moodle", "canvas"]

# As Moodle's mod/assign/classes/downloader.php names them. Before version 4.1, a folder's name ended in `_`.
_MOODLE = re.compile(r"(?P<folder>(?P<name>.*?)(_(?P<id>[0-9]+))?_assignsubmission_[a-z]+_?)(?P<file>.*)", re.S)
# As Canvas's lib/content_zipper.rb names them. Under anonymous grading, `anon` stands for the name.
_CANVAS = re.compile(
    r"((?P<early>LATE_)?anon_(?P<code>[^\W_]{5})|(?P<name>[^ ]*?)(?P<late>_LATE|_late)?_(?P<id>[0-9]+))"
    r"_([0-9]+_(?P<file>.+)|(?P<typed>(text|link)\.html))"
)


@dataclass
class Submission:
    """All that one student handed in."""

    name: str
    id: str | None  # the platform's
    layout: Layout
    origin: str  # the name of their folder or file in the download
    late: bool = False
    uploads: list[Upload] = field(default_factory=list)  # with paths from there on


class Sorted(NamedTuple):
    submissions: list[Submission]  # by name
    strays: list[Upload]  # files that are nobody's work, such as a spreadsheet


def by_student(uploads: Sequence[Upload], wanted: Collection[str], is_zip: bool) -> Sorted:
    """`wanted` are the names of the tasks, and of the files that they ask for."""
    students: dict[tuple[object, ...], Submission] = {}

    def add(key: tuple[object, ...], student: Submission, upload: Upload, parts: Sequence[str]) -> None:
        student = students.setdefault((student.layout, *key), student)
        if not upload.is_folder:
            student.uploads.append(replace(upload, parts=tuple(filter(None, parts)) or (upload.name,)))

    uploads = sorted(uploads, key=lambda upload: upload.parts)
    others, wrappers = [], set[tuple[str, ...]]()
    for upload in uploads:
        for depth, part in enumerate(upload.parts):
            if found := _MOODLE.fullmatch(part):
                student = Submission(printable(found["name"]), found["id"], "moodle", found["folder"])
                add((found["name"], found["id"]), student, upload, [found["file"], *upload.parts[depth + 1 :]])
                wrappers.add(upload.parts[:depth])
                break
        else:
            others.append(upload)
    strays = [upload for upload in others if _is_stray(upload)]
    others = [upload for upload in others if not _is_stray(upload)]
    others = _beside(others, wrappers) if students else _unwrapped(others, {bare(name) for name in wanted}, is_zip)
    is_canvas = _is_canvas(others)
    for number, upload in enumerate(others):
        first, *rest = upload.parts
        if is_canvas and (found := _CANVAS.fullmatch(first)):
            name, is_late = found["name"] or f"anon {found['code'] or ''}".strip(), found["late"] or found["early"]
            student = Submission(printable(name), found["id"], "canvas", first, bool(is_late))
            add((name, found["id"]), student, upload, [found["file"] or found["typed"], *rest])
        elif rest or upload.is_folder or (upload.problem and ("folder", first) in students):
            add((first,), Submission(printable(first), None, "folder", first), upload, rest)
        elif _is_stray(upload):
            strays.append(upload)
        else:  # by number, since a zip can hold two files of one name
            add((number,), Submission(printable(stem(first)), None, "file", first), upload, [first])
    return Sorted(sorted(students.values(), key=_place), strays)


def holds_a_class(uploads: Sequence[Upload]) -> bool:
    """Whether what seems to be one student's files is a platform's download, with the work of several."""
    parts = {part for upload in uploads for part in upload.parts}
    in_moodle = {(found["name"], found["id"]) for part in parts if (found := _MOODLE.fullmatch(part))}
    in_canvas = [found for part in parts if (found := _CANVAS.fullmatch(part)) and found["id"]]
    return len(in_moodle) > 1 or all(len({found[key] for found in in_canvas}) > 1 for key in ("name", "id"))


def _is_stray(upload: Upload) -> bool:
    is_loose = len(upload.parts) == 1 and not upload.is_folder
    return is_loose and not may_be_work(upload.name) and not _CANVAS.fullmatch(upload.name)


def _is_canvas(uploads: Sequence[Upload]) -> bool:
    """Most names look like Canvas's, and no ID has two owners, as the year in `name_2025_09_gold.rob` would."""
    names = {upload.parts[0] for upload in uploads}
    matches = [found for name in names if (found := _CANVAS.fullmatch(name))]
    owners = {(found["id"], found["name"]) for found in matches if found["id"]}
    return 2 * len(matches) >= len(names) and len(owners) == len(dict(owners))


def _beside(uploads: Sequence[Upload], wrappers: Collection[tuple[str, ...]]) -> list[Upload]:
    """What the teacher has added to a Moodle download, without the folders around that download."""
    around = {wrapper[:depth] for wrapper in wrappers for depth in range(len(wrapper) + 1)}
    return [
        replace(upload, parts=upload.parts[max(n for n in range(len(upload.parts)) if upload.parts[:n] in around) :])
        for upload in uploads
        if upload.parts not in around
    ]


def _unwrapped(uploads: list[Upload], wanted: Collection[str], is_zip: bool) -> list[Upload]:
    """Without the folders around all the students, which zipping or unzipping adds."""
    levels = [uploads]
    while len({upload.parts[0] for upload in levels[-1]}) == 1:
        inside = [replace(upload, parts=upload.parts[1:]) for upload in levels[-1] if len(upload.parts) > 1]
        if _is_one_students(inside, wanted):
            # Then the inner folders are the student's own, but for the one that a zip is likely to have around it.
            return levels[: 1 + is_zip][-1]
        levels.append(inside)
    return levels[-1]


def _is_one_students(inside: Sequence[Upload], wanted: Collection[str]) -> bool:
    if folders := {upload.parts[0] for upload in inside if upload.is_folder or len(upload.parts) > 1}:
        return len(folders) > 1 and all(bare(folder) in wanted for folder in folders)
    if any(_CANVAS.fullmatch(upload.name) for upload in inside):
        return False
    named = [upload for upload in inside if bare(upload.name) in wanted]
    others = [upload for upload in inside if is_program(upload.name) and bare(upload.name) not in wanted]
    return len(inside) <= 1 or len(named) >= max(1, len(others))


def _place(student: Submission) -> tuple[str, int, str, str]:
    number = student.id or ""
    return unicodedata.normalize("NFD", folded(student.name)), len(number), number, student.origin
