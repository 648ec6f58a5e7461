"""A task or a course as one zip, whether `export` made it or a teacher packed the folder."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from haski.files import MB, FileKind
from haski.messages import HaskiError, Text, error, printable
from haski.tasks.file_names import folded, is_backup
from haski.tasks.task import TASK_FILE
from haski.tasks.work_zip import MANIFEST, is_portable, member_content

MOST_FILES, MOST_UNPACKED = 50_000, 128 * MB
ANY_ZIP = FileKind(Text("a zip"), Text("I can't find this zip."), 64 * MB)

_LOCKED, _NAMED_IN_UTF8 = 0x1, 0x800  # a member's flags
_AGAIN = Text("Copy or download it again.")


def holds_work(data: bytes) -> bool:
    """Whether Take it along has made it."""
    with suppress(HaskiError), _opened("", data) as archive:
        return any(f"/{name}".endswith(f"/{MANIFEST}") for name in archive.namelist())
    return False


def task_files(name: str, data: bytes) -> dict[str, bytes]:
    """All of them or an error. Every path is portable, and so stays within the folder that it is put into."""
    files = {path: data for path, data in zip_files(name, data).items() if not is_backup(tuple(path.split("/")))}
    if "run_autograder" in files:
        advice = Text("Open the task's folder, or what `haski task export` writes with `--for students`.")
        raise _bad(name, Text("This zip is an autograder for Gradescope."), advice)
    if holds_work(data):
        raise _bad(name, Text("This zip holds a student's work, and no task."))
    if not any(PurePosixPath(path).name == TASK_FILE for path in files):
        advice = Text("Haski opens the zips that `haski task export` and Take it along make.")
        raise _bad(name, Text("There is no task in this zip."), advice)
    return files


def zip_files(name: str, data: bytes) -> dict[str, bytes]:
    ANY_ZIP.check_size(name, len(data))
    if not data.startswith(b"PK"):
        raise _bad(name, Text("This file is not a zip, although its name says so."), _AGAIN)
    with _opened(name, data) as archive:
        return {path: member_content(archive, member) for path, member in _members(name, archive).items()}


@contextmanager
def _opened(name: str, data: bytes) -> Iterator[ZipFile]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError, OverflowError):
        raise _bad(name, Text("This zip is damaged. Perhaps it was not copied to its end."), _AGAIN) from None


def _members(name: str, archive: ZipFile) -> dict[str, ZipInfo]:
    members = archive.infolist()
    if len(members) > MOST_FILES or sum(member.file_size for member in members) > MOST_UNPACKED:
        problem = Text(
            "This is too much: a zip of tasks may hold up to {files:,} files, of {size} MB in all.",
            files=MOST_FILES,
            size=MOST_UNPACKED // MB,
        )
        raise HaskiError(error("too-large", name, problem, Text("Use a folder, or fewer tasks or worlds in one zip.")))
    found: dict[str, ZipInfo] = {}
    taken: set[str] = set()
    for member in members:
        if (path := _path_of(member)).endswith("/"):
            continue
        if not is_portable(path) or folded(path) in taken:
            problem = Text("This zip holds a file with a name that I can't use: `{file}`.", file=printable(path[:80]))
            raise _bad(name, problem, Text("Names must stay within the zip, and be allowed on Windows too."))
        if member.flag_bits & _LOCKED:
            raise _bad(name, Text("This zip is locked with a password."), Text("Unpack it, and open that folder."))
        found[path] = member
        taken.add(folded(path))
    return found


def _path_of(member: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and Windows PowerShell backslashes."""
    path = member.filename
    if not member.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return path.replace("\\", "/").removeprefix("./") or "/"


def _bad(name: str, problem: Text, advice: Text | None = None) -> HaskiError:
    return HaskiError(error("bad-zip", name, problem, advice))
