"""Taking in the files that a student's device sends, so that no device's edit is lost.

A device numbers its changes, and says which revision each was made from. So a change that comes again, or late, is
known by its number, and one that was made without knowing of another device's is known by its revision.
"""

from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

import msgspec

from haski.classroom import limits, records
from haski.classroom.database import Database
from haski.tasks.slices import finished
from haski.tasks.task import Outline
from haski.tasks.work_zip import FORMAT, MANIFEST, Manifest, Work, is_portable
from haski.web.inside.storage import WORK, BrowserStorage
from haski.workspace.course.lessons import course_tasks
from haski.workspace.course.merging import merging
from haski.workspace.course.work_folder import WorkFolder

_MERGED = ""  # in the place of a device


class Change(NamedTuple):
    content: bytes
    base: int  # the file's revision that the device knew, or 0
    number: int


class _Stored(NamedTuple):
    content: bytes | None = None
    revision: int = 0
    writers: Mapping[str, int] = {}  # by device, the number of its last change. The last one has made this content


def take_in(
    db: Database, student: int, device: str, changes: Mapping[str, Change], tasks: Collection[Outline]
) -> list[str]:
    """Returns the paths that were refused, for their name or for lack of room. They hold up no other."""
    count, size = records.size_of_work(db, student)
    refused: list[str] = []
    before: dict[str, _Stored] = {}
    others: dict[str, bytes] = {}  # what other devices have written there meanwhile
    for path, change in changes.items():
        stored = _stored(db, student, path)
        if change.number <= stored.writers.get(device, -1):
            continue
        unknown = stored.revision > change.base and [*stored.writers][-1:] != [device]
        other = stored.content if unknown and stored.content != change.content else None
        replaced = None if other else stored.content
        more_files, more_bytes = replaced is None, len(change.content) - len(replaced or b"")
        full = (more_files and count >= limits.MOST_FILES) or size + more_bytes > max(size, limits.MOST_WORK)
        if full or not is_portable(path):
            refused.append(path)
            continue
        count, size, before[path] = count + more_files, size + more_bytes, stored
        if other:
            others[path] = other

    contents = {path: changes[path].content for path in before}
    merged = _keeping_both(db, student, contents, others, tasks) if others else {}
    before |= {path: _stored(db, student, path) for path in merged.keys() - before.keys()}
    if new := {path: data for path, data in (contents | merged).items() if data != before[path].content}:
        records.save_files(db, student, new)
    for path, stored in before.items():
        latest = ({device: changes[path].number} if path in contents else {}) | ({_MERGED: 0} if path in merged else {})
        writers = [*(pair for pair in stored.writers.items() if pair[0] not in latest), *latest.items()]
        kept = msgspec.json.encode(dict(writers[-limits.MOST_DEVICES :])).decode()
        db.execute("UPDATE files SET writers = ? WHERE student = ? AND path = ?", [kept, student, path])
    return refused


def _keeping_both(
    db: Database, student: int, contents: Mapping[str, bytes], others: dict[str, bytes], tasks: Collection[Outline]
) -> dict[str, bytes]:
    """The files that change if the others come in as a zip would. So the text that is being typed stays in place."""
    files = {file.path: file.content for file in records.files(db, student)} | {**contents}
    storage = BrowserStorage()
    storage.receive({path: data.decode("latin-1") for path, data in _in_work_folder(files).items()})
    finished(merging(WorkFolder(storage, WORK, _course()), [*tasks], Work(Manifest(FORMAT), others)))
    after = {path.relative_to(WORK).as_posix(): data for path, data in storage.files_in(WORK).items()}
    return {path: data for path, data in after.items() if path != MANIFEST and data != files.get(path)}


def _in_work_folder(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Without the manifest, which knows only of zips."""
    return {str(WORK / path): data for path, data in files.items() if path != MANIFEST}


def _stored(db: Database, student: int, path: str) -> _Stored:
    query = "SELECT content, revision, writers FROM files WHERE student = ? AND path = ?"
    row = db.execute(query, [student, path]).fetchone()
    return _Stored(row[0], row[1], msgspec.json.decode(row[2] or "{}")) if row else _Stored()


@cache
def _course() -> list[Outline]:
    return course_tasks().outlines
