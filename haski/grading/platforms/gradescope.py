"""Gradescope's export, of which only excerpts were seen: `submission_N/file`, beside a list of who sent each."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import msgspec

from haski.files import MB
from haski.grading.inputs.sheet import Person
from haski.grading.inputs.times import on_this_clock
from haski.grading.inputs.uploads import Upload
from haski.grading.platforms.platform import Claim, Owner, Platform
from haski.messages import HaskiError, Text, error

LIST = "submission_metadata.yml"
LARGEST_LIST = 50 * MB

_FOLDER = re.compile(r"submission_(?P<number>[0-9]{1,18})")


class _Submitter(msgspec.Struct, rename=lambda key: f":{key}"):
    name: str = ""
    sid: str = ""
    email: str = ""


class _Submission(msgspec.Struct, rename=lambda key: f":{key}"):
    submitters: list[_Submitter] = []
    created_at: str = ""


def _claims(uploads: Sequence[Upload], _: Sequence[Person]) -> Iterator[Claim]:
    lists = {upload.parts[:-1]: upload for upload in uploads if upload.name == LIST}
    # One that lies within a submission is a student's, and could claim the work of others.
    for around, listing in lists.items():
        if any(map(_FOLDER.fullmatch, around)):
            continue
        inside = [
            upload for upload in uploads if upload.parts[: len(around)] == around and len(upload.parts) > len(around)
        ]
        files = [(upload, found) for upload in inside if (found := _FOLDER.fullmatch(upload.parts[len(around)]))]
        if files:
            yield Claim(listing, around)
            submissions = _read(listing)
            for upload, found in files:
                submission = submissions.get(found[0], _Submission())
                parts, time = upload.parts[len(around) :], _time(submission.created_at)
                work = replace(upload, parts=parts, version=int(found["number"]), time=time)
                for each in submission.submitters or [_Submitter(found[0])]:
                    number = each.sid if each.sid not in ("", "~", "null") else each.email
                    yield Claim(upload, around, Owner(each.name or found[0], number or None, found[0]), work)


def _read(listing: Upload) -> dict[str, _Submission]:
    import yaml

    data = listing.content(LARGEST_LIST + 1)
    with suppress(yaml.YAMLError, msgspec.ValidationError, RecursionError):
        if len(data) <= LARGEST_LIST:
            # This loader makes nothing but texts, lists and dictionaries.
            return msgspec.convert(
                yaml.load(data, getattr(yaml, "CBaseLoader", yaml.BaseLoader)), dict[str, _Submission]
            )
    problem = Text(
        "I can't read this list of who handed in what. It is damaged, or larger than {most} MB.",
        most=LARGEST_LIST // MB,
    )
    raise HaskiError(error("bad-download", LIST, problem, Text("Export the submissions again.")))


def _time(text: str) -> datetime | None:
    """As in `2025-03-01 10:00:00.123456000 Z`."""
    with suppress(ValueError, OverflowError, OSError):
        return on_this_clock(datetime.fromisoformat(re.sub(r" (?=[Z+-])", "", text)))
    return None


GRADESCOPE = Platform("Gradescope", _claims)
