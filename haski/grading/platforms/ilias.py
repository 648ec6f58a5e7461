"""ILIAS, after its source in components/ILIAS/Exercise/: `Assignment/Submissions/Last_First_login_ID/file`.

The fixed names are translated, and all are in ASCII. Teams add a level, where each file is with the member who sent it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from haski.grading.inputs.sheet import Person
from haski.grading.inputs.uploads import Upload
from haski.grading.platforms.platform import Claim, Match, Owner, Platform, matches
from haski.tasks.file_names import Parts, folded

_STUDENT = re.compile(r"(?P<name>[^_]+_.+)_[^_]+_(?P<id>[0-9]+)", re.S)
_SUBMISSIONS = ("submissions", "abgaben")
_TEAM = re.compile(r"(team|.?quipe|equipo|gruppo) ?_?[0-9]+", re.I)
_LATE = re.compile(r"(?=[^-]*(\blate\b|versp|retard|tard[ií]|ritardo))[^-]* - (?P<file>.+)", re.I | re.S)


def _claims(uploads: Sequence[Upload], _: Sequence[Person]) -> Iterator[Claim]:
    found = [match for match in matches(_STUDENT, uploads) if match.within or match.upload.is_folder]
    tops: dict[Parts, list[Match]] = defaultdict(list)
    for match in found:
        tops[match.around[:-1] if _team(match) else match.around].append(match)
    for top, files in tops.items():
        owners = {match.found[0]: _owner(match) for match in files}
        is_named = any(folded(name) in _SUBMISSIONS for name in top[-1:])
        if is_named or len({owner.name for owner in owners.values()}) > 1:
            inside = (upload.parts[len(top) :] for upload in uploads if upload.parts[: len(top)] == top)
            folders = {parts[0] for parts in inside if len(parts) > 1}
            # Most folders are such, and no ID comes twice, as the year in `Last_First_9b_2025` would.
            if 2 * len(owners) > len(folders) and len({owner.id for owner in owners.values()}) == len(owners):
                yield from _of_one_assignment(top, files)


def _of_one_assignment(top: Parts, files: Sequence[Match]) -> Iterator[Claim]:
    members: dict[Parts, set[Owner]] = defaultdict(set)
    for match in files:
        members[match.around].add(_owner(match))
    for match in files:
        is_team = bool(_team(match))
        name, *inner = match.within or (match.upload.name,)
        late = _LATE.fullmatch(name)
        parts = (*[match.found[0]] * is_team, late["file"] if late else name, *inner)
        work = replace(match.upload, parts=parts, version=bool(late), is_late=bool(late))
        for owner in sorted(members[match.around]) if is_team else [_owner(match)]:
            yield Claim(match.upload, top, owner, work)


def _owner(match: Match) -> Owner:
    return Owner(match.found["name"].replace("_", " "), match.found["id"], match.found[0], _team(match))


def _team(match: Match) -> str:
    return match.around[-1] if match.around and _TEAM.fullmatch(match.around[-1]) else ""


ILIAS = Platform("ILIAS", _claims, feedback_folder="feedback/{origin}")
