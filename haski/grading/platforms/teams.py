"""Microsoft Teams, after other tools that read it: `Submitted files/Student/Assignment/Version 2/file`.

The fixed names are translated, and there are no IDs.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from haski.grading.inputs.sheet import Person
from haski.grading.inputs.uploads import Upload
from haski.grading.platforms.platform import Claim, Owner, Platform, matches
from haski.tasks.file_names import Parts, folded

_VERSION = re.compile(
    r"(versi[oó]n|versione|versão|versie|wersja|verze|версия|バージョン|版本) ?(?P<number>[0-9]{1,6})", re.I
)
_SUBMITTED, _WORKING = "submitted files", "working files"  # not for readers


def _claims(uploads: Sequence[Upload], _: Sequence[Person]) -> Iterator[Claim]:
    versions = [match for match in matches(_VERSION, uploads) if len(match.around) >= 2]
    latest: dict[Parts, int] = defaultdict(int)  # by an assignment's folder
    for match in versions:
        latest[match.around] = max(latest[match.around], int(match.found["number"]))
    # In plain folders, `9b/Student/Version 1` is as deep. But there each "assignment" comes only once.
    takers = Counter((folder[:-2], folder[-1]) for folder in latest)
    doubtful = {top for (top, _), count in takers.items() if count == 1 and _SUBMITTED not in map(folded, top[-1:])}
    tops = {top for top, _ in takers} - doubtful
    assignments = Counter(top for top, _ in takers)
    numbers = {match.upload: int(match.found["number"]) for match in versions}
    for top in sorted(tops):
        for upload in uploads:
            around, (student, *within) = upload.parts[: len(top)], upload.parts[len(top) :] or ("",)
            if around == top and (within or (student and upload.is_folder)):
                folder = upload.parts[: len(top) + 2]
                behind = numbers[upload] - latest[folder] if upload in numbers and folder in latest else 0
                is_only_one = folder in latest and assignments[top] == 1  # else its name may tell the task
                parts = tuple(within[is_only_one:]) or (upload.name,)
                work = replace(upload, parts=parts, version=behind, may_be_other_work=assignments[top] > 1)
                yield Claim(upload, top, Owner(student, None, student), work)
            elif top and around[:-1] == top[:-1] and _WORKING in map(folded, around[-1:]):  # never handed in
                yield Claim(upload, top)


TEAMS = Platform("Teams", _claims)
