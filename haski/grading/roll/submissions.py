"""Whose file is whose: in a platform's download, in plain folders, and in the zips that Take it along makes."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from haski.files import MB
from haski.grading.inputs.sheet import Sheet
from haski.grading.inputs.uploads import Upload, shared_start
from haski.grading.platforms import PLATFORMS
from haski.grading.platforms.platform import Claim, Owner, Platform
from haski.messages import HaskiError, printable
from haski.tasks.file_names import Parts, bare, folded, is_backup, is_program, may_be_work, without_copy_number
from haski.tasks.versions import is_version
from haski.tasks.work_zip import MANIFEST, OWN_FOLDER, read_manifest

_MANIFEST = tuple(MANIFEST.split("/"))


@dataclass(eq=False)
class Submission:
    """All that one student or group handed in."""

    name: str
    id: str | None  # the platform's
    origin: str  # the name of their folder or file in the download
    platform: Platform | None = None
    class_name: str = ""  # if there are several
    team: str = ""  # equal for those of a class who have handed in together
    is_file: bool = False  # a loose one, and not a folder
    uploads: list[Upload] = field(default_factory=list)  # with paths from there on
    lasting: str = ""  # in a live class: who they are, whatever they are called

    @property
    def authors(self) -> tuple[str, str]:
        """Equal for those who have handed in together."""
        return self.class_name, self.team or self.origin

    @property
    def label(self) -> str:
        label = f"{self.name} ({self.id})" if self.id and self.id != self.name else self.name
        return f"{self.class_name}/{label}" if self.class_name else label


class Sorted(NamedTuple):
    submissions: list[Submission]
    strays: list[Upload]  # files that are nobody's work, such as a spreadsheet


def by_student(uploads: Sequence[Upload], wanted: Collection[str], is_zip: bool, sheets: Sequence[Sheet]) -> Sorted:
    """`wanted` are the names of the tasks, and of the files that they ask for."""
    uploads = sorted(uploads, key=lambda upload: upload.parts)
    claims = list(_claims(uploads, sheets))
    claimed = {claim.upload for _, claim in claims}
    classes = _class_names({claim.around for _, claim in claims})
    students: dict[tuple[object, ...], Submission] = {}

    def add(key: tuple[object, ...], student: Submission, upload: Upload | None) -> None:
        student = students.setdefault((student.class_name, *key), student)
        if upload and not upload.is_folder:
            student.uploads.append(upload)

    for platform, (_, around, owner, work) in claims:
        if owner:
            add((platform.name, owner.name, owner.id), _of_platform(owner, platform, classes[around]), work)
    unclaimed = _shown(upload for upload in uploads if upload not in claimed)
    strays = [upload for upload in unclaimed if _is_stray(upload)]
    others = [upload for upload in unclaimed if not _is_stray(upload)]
    if claims:
        plain = list(_beside(others, classes))
    else:
        plain = [("", upload) for upload in _unwrapped(others, {bare(name) for name in wanted}, is_zip)]
    for number, (class_name, upload) in enumerate(plain):
        first, *rest = upload.parts
        if rest or upload.is_folder or (upload.problem and (class_name, first) in students):
            inner = replace(upload, parts=tuple(rest) or (first,))
            add((first,), Submission(printable(first), None, first, None, class_name), inner)
        elif _is_stray(upload):
            strays.append(upload)
        else:  # by number, since a zip can hold two files of one name
            name = printable(without_copy_number(first))
            add((number,), Submission(name, None, first, None, class_name, is_file=True), upload)
    return Sorted(list(students.values()), strays)


def place(student: Submission) -> tuple[object, ...]:
    """In a list of the class."""
    number = student.id or ""
    name = unicodedata.normalize("NFD", folded(student.name))
    return student.class_name, name, len(number), number, student.origin


def holds_a_class(uploads: Sequence[Upload]) -> bool:
    """Whether what seems to be one student's files is a platform's download, or the work folders of several."""
    with suppress(HaskiError):
        owners = {claim.owner[:2] for _, claim in _claims(uploads, []) if claim.owner}
        return len(owners) > 1 or len(set(work_folders(uploads).values()) - {""}) > 1
    return True


def work_folders(uploads: Sequence[Upload]) -> dict[Parts, str]:
    """The folders that hold all of a student's work in the course, each with the name that was typed for it."""
    found = {}
    for upload in uploads:
        if upload.parts[-2:] == _MANIFEST:
            found[upload.parts[:-2]] = ""
            with suppress(HaskiError):  # the programs are plain files in any case
                found[upload.parts[:-2]] = read_manifest(upload.name, upload.content(MB)).student
    return found


def _claims(uploads: Sequence[Upload], sheets: Sequence[Sheet]) -> Iterator[tuple[Platform, Claim]]:
    for platform in PLATFORMS:
        people = [person for sheet in sheets if sheet.platform == platform.name for person in sheet.people]
        claims = [claim for claim in platform.claims(uploads, people) if not is_backup(claim.around)]
        yield from ((platform, claim) for claim in claims)
        claimed = {claim.upload for claim in claims}
        uploads = [upload for upload in uploads if upload not in claimed]


def _of_platform(owner: Owner, platform: Platform, class_name: str) -> Submission:
    return Submission(
        printable(owner.name), owner.id and printable(owner.id), owner.origin, platform, class_name, owner.team
    )


def _class_names(folders: Collection[Parts]) -> dict[Parts, str]:
    """Several downloads that were unpacked side by side are classes."""
    shared = len(shared_start(folders))
    return {folder: printable("/".join(folder[shared:])) for folder in folders}


def _shown(uploads: Iterable[Upload]) -> list[Upload]:
    """A hidden folder or an editor's backup beside the students is no student."""
    return [upload for upload in uploads if not is_backup(upload.parts[:1])]


def _is_stray(upload: Upload) -> bool:
    return len(upload.parts) == 1 and not upload.is_folder and not may_be_work(upload.name)


def _beside(uploads: Sequence[Upload], classes: dict[Parts, str]) -> Iterator[tuple[str, Upload]]:
    """What the teacher has added to a platform's download, with its class, and without the folders around that."""
    around = {folder[:depth] for folder in classes for depth in range(len(folder) + 1)}
    for upload in uploads:
        if upload.parts not in around:
            depth = max(depth for depth in range(len(upload.parts)) if upload.parts[:depth] in around)
            if not is_backup(upload.parts[depth : depth + 1]):
                yield classes.get(upload.parts[:depth], ""), replace(upload, parts=upload.parts[depth:])


def _unwrapped(uploads: list[Upload], wanted: Collection[str], is_zip: bool) -> list[Upload]:
    """Without the folders around all the students, which zipping or unzipping adds."""
    levels = [uploads]
    while len({upload.parts[0] for upload in levels[-1]}) == 1:
        inside = [replace(upload, parts=upload.parts[1:]) for upload in levels[-1] if len(upload.parts) > 1]
        if any(upload.parts[0] == OWN_FOLDER for upload in inside):
            break
        if _is_one_students(inside, wanted):
            # Then the inner folders are the student's own, but for the one that a zip is likely to have around it.
            return levels[: 1 + is_zip][-1]
        levels.append(_shown(inside))
    return levels[-1]


def _is_one_students(inside: Sequence[Upload], wanted: Collection[str]) -> bool:
    inside = [upload for upload in inside if not is_backup(upload.parts)]
    if folders := {upload.parts[0] for upload in inside if upload.is_folder or len(upload.parts) > 1}:
        return all(map(is_version, folders)) or (len(folders) > 1 and all(bare(folder) in wanted for folder in folders))
    named = [upload for upload in inside if bare(upload.name) in wanted]
    others = [upload for upload in inside if is_program(upload.name) and bare(upload.name) not in wanted]
    return len(inside) <= 1 or len(named) >= max(1, len(others))
