"""Schoology, after other tools that read it: `Last, First - SCHOOLID/Revision 2 - On time/file`, or `- Late`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from haski.grading.inputs.sheet import Person
from haski.grading.inputs.uploads import Upload
from haski.grading.platforms.platform import Claim, Owner, Platform, matches

_REVISION = re.compile(r"revision (?P<number>[0-9]{1,6}) - (on time|(?P<late>late))", re.I)  # not for readers
_STUDENT = re.compile(r"(?P<name>.*?)( - ?(?P<id>\S*))?", re.S)


def _claims(uploads: Sequence[Upload], _: Sequence[Person]) -> Iterator[Claim]:
    revisions = {match.upload: match for match in matches(_REVISION, uploads) if match.around}
    students = {match.around for match in revisions.values()}
    for upload in uploads:
        depth = next((depth for depth in range(len(upload.parts)) if upload.parts[: depth + 1] in students), None)
        if depth is not None and (student := _STUDENT.fullmatch(upload.parts[depth])):
            work = replace(upload, parts=upload.parts[depth + 1 :] or (upload.name,))
            if revision := revisions.get(upload):
                work = replace(work, version=int(revision.found["number"]), is_late=bool(revision.found["late"]))
            yield Claim(upload, upload.parts[:depth], Owner(student["name"], student["id"] or None, student[0]), work)


SCHOOLOGY = Platform("Schoology", _claims)
