"""The one SQLite file of a class. It holds plain values only, so opening somebody else's runs nothing."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from haski.messages import HaskiError, Text, error

FILE = "class.sqlite"
APPLICATION = int.from_bytes(b"Hski")  # by which a file is known to be ours

Database = sqlite3.Connection

# Each takes a file to the next version, the first from nothing. One that has been released never changes.
# Times are seconds since 1970, by the server's clock. No student's id is given twice, since adjustments name it.
_MIGRATIONS = [
    """
    CREATE TABLE settings (json TEXT NOT NULL);
    CREATE TABLE students (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        code TEXT NOT NULL UNIQUE,
        joined REAL NOT NULL,
        revision INTEGER NOT NULL DEFAULT 0,
        hand REAL,
        hand_task TEXT
    );
    CREATE TABLE devices (
        token_hash BLOB NOT NULL UNIQUE,
        student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE
    );
    CREATE INDEX devices_of_student ON devices (student);
    CREATE TABLE files (
        student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
        path TEXT NOT NULL,
        revision INTEGER NOT NULL,
        saved REAL NOT NULL,
        writers TEXT NOT NULL DEFAULT '',
        content BLOB NOT NULL,
        PRIMARY KEY (student, path)
    );
    CREATE TABLE earlier_files (
        student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
        path TEXT NOT NULL,
        revision INTEGER NOT NULL,
        saved REAL NOT NULL,
        content BLOB NOT NULL
    );
    CREATE INDEX earlier_files_of_student ON earlier_files (student);
    CREATE TABLE checks (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
        task TEXT NOT NULL,
        time REAL NOT NULL,
        score REAL,
        passed INTEGER,
        mistake BLOB,
        key TEXT,
        texts TEXT NOT NULL
    );
    CREATE INDEX checks_of_student ON checks (student, task);
    CREATE TABLE notes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
        task TEXT,
        text TEXT NOT NULL,
        sent REAL NOT NULL,
        read REAL
    );
    CREATE INDEX notes_to_student ON notes (student);
    """,
]
VERSION = len(_MIGRATIONS)


def is_class(folder: Path) -> bool:
    return os.path.isfile(folder / FILE)


def open_database(folder: Path) -> Database:
    """For the one server of this class. `with db:` commits, and what is committed survives a kill."""
    with explained(path := folder / FILE), ExitStack() as on_failure:
        on_failure.callback((db := sqlite3.connect(path, check_same_thread=False)).close)
        version = _version(db, path)
        for setting in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
            db.execute(f"PRAGMA {setting}")
        _migrate(db, version)
        on_failure.pop_all()
    return db


def close_database(db: Database) -> None:
    """It is then one plain file, which can be read where nothing can be written."""
    with closing(db), suppress(sqlite3.Error):
        db.executescript("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE")


def read_database(folder: Path) -> Database:
    """A copy in memory, of one moment."""
    with explained(path := folder / FILE), closing(sqlite3.connect(path)) as original:
        version = _version(original, path)
        original.backup(copy := sqlite3.connect(":memory:"))
        _migrate(copy, version)
    return copy


def _migrate(db: Database, version: int) -> None:
    for number, script in enumerate(_MIGRATIONS[version:], version + 1):
        marks = f"PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {number}"
        db.executescript(f"BEGIN; {script}; {marks}; COMMIT")


def _version(db: Database, path: Path) -> int:
    (application,), (version,), (tables,) = (
        db.execute(query).fetchone()
        for query in ("PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_master")
    )
    if application != APPLICATION and (application or version or tables):
        raise _unreadable(path)
    if version > VERSION:
        problem = Text("This class was saved by a later version of Haski.")
        raise HaskiError(error("bad-class", str(path), problem, Text("Update Haski. I have changed nothing.")))
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise _unreadable(path)
    return int(version)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """SQLite's failures, in the teacher's words."""
    try:
        yield
    except sqlite3.DatabaseError as failure:
        kind = getattr(failure, "sqlite_errorcode", 0) & 0xFF
        if kind in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise _unreadable(path) from None
        if not isinstance(failure, sqlite3.OperationalError) or kind == sqlite3.SQLITE_ERROR:
            raise
        problem = Text("I can't use the class's file: {reason}.", reason=str(failure))
        if kind == sqlite3.SQLITE_FULL:
            problem = Text("The disk is full, so I can't save the class's work.")
        advice = Text("Make sure that its disk has room, and that you may write into its folder.")
        raise HaskiError(error("cannot-save", str(path), problem, advice)) from None


def _unreadable(path: Path) -> HaskiError:
    problem = Text("This file is not a class of Haski's, or it is damaged.")
    return HaskiError(error("bad-class", str(path), problem, Text("Put back a copy of it, or choose another folder.")))
