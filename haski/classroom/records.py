"""What a class's file holds. Whoever calls a function that writes puts `with db:` around it, which commits."""

import json
import secrets
from collections.abc import Container, Mapping, Sequence
from hashlib import sha256
from time import time
from typing import Any, NamedTuple

import msgspec

from haski.classroom import codes, limits
from haski.classroom.database import Database
from haski.files import PROGRAM
from haski.tasks.work_zip import OWN_FOLDER, PLAYGROUND


class Settings(msgspec.Struct, frozen=True):
    id: str = msgspec.field(default_factory=lambda: secrets.token_hex(8))  # tells classes apart, and is no secret
    code: str = msgspec.field(default_factory=lambda: codes.new_code(codes.CLASS_CODE))
    joining: bool = True  # whether new students may join
    paused: bool = False
    closed: frozenset[str] = frozenset()  # tasks
    tasks: tuple[str, ...] = ()  # where to look for the teacher's folder or zip. Nowhere means the course
    port: int = 0  # if one was asked for
    offered: tuple[str, ...] = ()  # the names of those tasks, in the last lesson
    digests: Mapping[str, str] = {}  # by each task that it has ever had, of what last decided the scores


class Student(NamedTuple):
    id: int
    name: str
    code: str  # personal
    joined: float
    revision: int  # rises with each save
    hand: float | None  # since when it is raised
    hand_task: str | None


class File(NamedTuple):
    path: str  # within the work folder, with `/`
    revision: int  # the student's, when this was saved
    saved: float
    content: bytes


class Check(NamedTuple):
    id: int
    student: int
    task: str
    time: float
    score: float | None  # by the server's own judging, hidden worlds included. None until that is done
    passed: bool | None
    mistake: bytes | None  # equal for those that fail in the same way
    key: str | None  # the page's name for it
    texts: tuple[str, ...]  # in the order of the task's `files`


class Note(NamedTuple):
    id: int
    student: int
    task: str | None
    text: str
    sent: float
    read: float | None


def settings(db: Database) -> Settings:
    row = db.execute("SELECT json FROM settings").fetchone()
    return msgspec.json.decode(row[0], type=Settings) if row else Settings()


def set_settings(db: Database, new: Settings) -> None:
    db.execute("REPLACE INTO settings (rowid, json) VALUES (1, ?)", [msgspec.json.encode(new).decode()])


def students(db: Database) -> list[Student]:
    return [*map(Student._make, db.execute("SELECT * FROM students ORDER BY id"))]


def student(db: Database, id: int) -> Student | None:
    return _student(db, "id = ?", id) if 0 < id < 2**63 else None


def student_with_code(db: Database, typed: str) -> Student | None:
    return _student(db, "code = ?", codes.as_stored(typed))


def student_with_token(db: Database, token: str) -> Student | None:
    return _student(db, "id = (SELECT student FROM devices WHERE token_hash = ?)", _hashed(token))


def add_student(db: Database, name: str) -> Student:
    values = name, _unused_code(db), time()
    added = db.execute("INSERT INTO students (name, code, joined) VALUES (?, ?, ?)", values)
    return Student(added.lastrowid or 0, *values, 0, None, None)


def rename(db: Database, student: int, name: str) -> None:
    db.execute("UPDATE students SET name = ? WHERE id = ?", [name, student])


def remove(db: Database, student: int) -> None:
    """With all that is theirs."""
    db.execute("DELETE FROM students WHERE id = ?", [student])


def renew_code(db: Database, student: int) -> str:
    """Whoever got in with the old one is signed out."""
    db.execute("UPDATE students SET code = ? WHERE id = ?", [code := _unused_code(db), student])
    db.execute("DELETE FROM devices WHERE student = ?", [student])
    return code


def sign_in(db: Database, student: int) -> str:
    """A new device's token."""
    token = secrets.token_urlsafe(24)
    db.execute("INSERT INTO devices VALUES (?, ?)", [_hashed(token), student])
    oldest = "SELECT rowid FROM devices WHERE student = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
    db.execute(f"DELETE FROM devices WHERE rowid IN ({oldest})", [student, limits.MOST_DEVICES])
    return token


def raise_hand(db: Database, student: int, task: str | None) -> None:
    """One that is up already keeps its place in the queue."""
    db.execute("UPDATE students SET hand = coalesce(hand, ?), hand_task = ? WHERE id = ?", [time(), task, student])


def lower_hand(db: Database, student: int) -> None:
    db.execute("UPDATE students SET hand = NULL, hand_task = NULL WHERE id = ?", [student])


def files(db: Database, student: int, after: int = 0) -> list[File]:
    """Those that were saved after that revision."""
    query = "SELECT path, revision, saved, content FROM files WHERE student = ? AND revision > ? ORDER BY path"
    return [*map(File._make, db.execute(query, [student, after]))]


def file(db: Database, student: int, path: str) -> File | None:
    query = "SELECT path, revision, saved, content FROM files WHERE student = ? AND path = ?"
    return next(map(File._make, db.execute(query, [student, path])), None)


def paths(db: Database, student: int) -> set[str]:
    return {path for (path,) in db.execute("SELECT path FROM files WHERE student = ?", [student])}


def earlier_files(db: Database, student: int, path: str) -> list[File]:
    """As it was at the end of each minute in which it changed. So a mark can go by what was there when it was due."""
    query = "SELECT path, revision, saved, content FROM earlier_files WHERE student = ? AND path = ?"
    return [*map(File._make, db.execute(query, [student, path]))]


def save_files(db: Database, student: int, contents: Mapping[str, bytes]) -> int:
    """All under one new revision, which is returned."""
    db.execute("UPDATE students SET revision = revision + 1 WHERE id = ?", [student])
    (revision,) = db.execute("SELECT revision FROM students WHERE id = ?", [student]).fetchone()
    now = time()
    for path, content in contents.items():
        if not path.startswith((f"{OWN_FOLDER}/", f"{PLAYGROUND}/")):
            _keep_earlier(db, student, path, now // 60 * 60)
        values = student, path, revision, now, content
        db.execute("REPLACE INTO files (student, path, revision, saved, content) VALUES (?, ?, ?, ?, ?)", values)
    return int(revision)


def _keep_earlier(db: Database, student: int, path: str, minute: float) -> None:
    kept = db.execute(
        "INSERT INTO earlier_files SELECT student, path, revision, saved, content FROM files "
        "WHERE student = ? AND path = ? AND saved < ? AND length(content) <= ?",
        [student, path, minute, limits.LARGEST_EARLIER],
    )
    if kept.rowcount:
        oldest = "SELECT rowid FROM earlier_files WHERE student = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
        db.execute(f"DELETE FROM earlier_files WHERE rowid IN ({oldest})", [student, limits.MOST_EARLIER])


def size_of_work(db: Database, student: int) -> tuple[int, int]:
    """The number of files, and their bytes."""
    count, size = db.execute(
        "SELECT count(*), total(length(content)) FROM files WHERE student = ?", [student]
    ).fetchone()
    return count, int(size)


def checks(db: Database, student: int, task: str) -> list[Check]:
    """The oldest first."""
    return [
        *map(_check, db.execute("SELECT * FROM checks WHERE student = ? AND task = ? ORDER BY id", [student, task]))
    ]


def unjudged_check(db: Database, student: int, tasks: Container[str], left_out: Container[int]) -> Check | None:
    """The newest."""
    rows = db.execute("SELECT id, task FROM checks WHERE student = ? AND score IS NULL ORDER BY id DESC", [student])
    wanted = [id for id, task in rows if task in tasks and id not in left_out]
    return _check(db.execute("SELECT * FROM checks WHERE id = ?", wanted[:1]).fetchone()) if wanted else None


def checked_tasks(db: Database) -> set[str]:
    return {task for (task,) in db.execute("SELECT DISTINCT task FROM checks")}


def are_programs(texts: Sequence[str]) -> bool:
    """By their size."""
    return all(len(text.encode()) <= PROGRAM.most_bytes for text in texts)


def add_check(db: Database, student: int, task: str, texts: Sequence[str], key: str | None = None) -> None:
    """Past the limit the oldest go, but for those that beat all before them, on which a mark may rest."""
    values = student, task, time(), key, json.dumps(texts, ensure_ascii=False)
    db.execute("INSERT INTO checks (student, task, time, key, texts) VALUES (?, ?, ?, ?, ?)", values)
    query = "SELECT id, score, length(texts) FROM checks WHERE student = ? AND task = ? ORDER BY id"
    *earlier, _ = rows = db.execute(query, [student, task]).fetchall()
    count, size, best = len(rows), sum(row[2] for row in rows), 0
    for id, score, length in earlier:
        if (score or 0) > best:
            best = score
        elif count > limits.MOST_CHECKS or size > limits.MOST_CHECKED:
            db.execute("DELETE FROM checks WHERE id = ?", [id])
            count, size = count - 1, size - length


def has_check(db: Database, student: int, task: str, key: str) -> bool:
    query = "SELECT 1 FROM checks WHERE student = ? AND task = ? AND key = ?"
    return bool(db.execute(query, [student, task, key]).fetchone())


def set_verdict(db: Database, check: int, score: float, passed: bool, mistake: bytes | None) -> None:
    db.execute("UPDATE checks SET score = ?, passed = ?, mistake = ? WHERE id = ?", [score, passed, mistake, check])


def forget_verdicts(db: Database, task: str) -> None:
    db.execute("UPDATE checks SET score = NULL, passed = NULL, mistake = NULL WHERE task = ?", [task])


def notes(db: Database, student: int) -> list[Note]:
    return [*map(Note._make, db.execute("SELECT * FROM notes WHERE student = ? ORDER BY id", [student]))]


def add_note(db: Database, student: int, task: str | None, text: str) -> None:
    db.execute("INSERT INTO notes (student, task, text, sent) VALUES (?, ?, ?, ?)", [student, task, text, time()])


def mark_read(db: Database, student: int, note: int) -> None:
    db.execute("UPDATE notes SET read = coalesce(read, ?) WHERE student = ? AND id = ?", [time(), student, note])


def _student(db: Database, condition: str, value: object) -> Student | None:
    return next(map(Student._make, db.execute(f"SELECT * FROM students WHERE {condition}", [value])), None)


def _check(row: Sequence[Any]) -> Check:
    check = Check._make(row)
    return check._replace(passed=None if check.passed is None else bool(check.passed), texts=(*json.loads(row[-1]),))


def _unused_code(db: Database) -> str:
    while student_with_code(db, code := codes.new_code(codes.PERSONAL_CODE)):
        pass
    return code


def _hashed(token: str) -> bytes:
    return sha256(token.encode(errors="replace")).digest()
