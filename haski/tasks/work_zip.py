"""All of a student's work as one zip, to carry to another computer or to hand in.

It holds the files as they lie in the work folder. What Haski keeps there for itself is in `.haski/`.
"""

import io
import re
import zlib
from typing import Annotated, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec

from haski.files import MB, FileKind
from haski.messages import HaskiError, Text, error, printable
from haski.tasks.file_names import folded

OWN_FOLDER, PLAYGROUND = ".haski", "playground"
MANIFEST = f"{OWN_FOLDER}/work.json"
FORMAT = 1
LONGEST_STUDENT, MOST_FILES, MOST_UNPACKED = 80, 1000, 32 * MB
WORK_ZIP = FileKind(Text("a zip of work"), Text("I can't find this zip."), 8 * MB)

_LONGEST_NAME = 200  # bytes. Windows allows 260 characters for the whole path
# What Windows forbids, drops from the end of a name, or takes for a device.
UNPORTABLE_SIGNS = re.compile(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]')
_UNPORTABLE_NAME = re.compile(r"^$|[. ]$|^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.I)
_AGAIN = Text("Make a new one with Take it along, where the work is.")


class Manifest(msgspec.Struct):
    format: int
    student: Annotated[str, msgspec.Meta(max_length=LONGEST_STUDENT)] = ""
    # By file, digests of what it held whenever it went into a zip. They tell a later version from another one.
    carried: dict[str, list[str]] = {}


class Work(NamedTuple):
    manifest: Manifest
    files: dict[str, bytes]  # by their paths in the work folder, written with `/`


class _Format(msgspec.Struct):
    format: int


def is_portable(path: str) -> bool:
    """Whether it names the same file within a folder on every system."""
    if any(UNPORTABLE_SIGNS.search(part) or _UNPORTABLE_NAME.search(part) for part in path.split("/")):
        return False
    return len(path.encode()) <= _LONGEST_NAME


def read_manifest(name: str, data: bytes) -> Manifest:
    try:
        if msgspec.json.decode(data, type=_Format).format > FORMAT:
            problem = Text("This work comes from a later Haski than this one.")
            raise HaskiError(error("bad-zip", name, problem, Text("Update Haski, and open it again.")))
        manifest = msgspec.json.decode(data, type=Manifest)
    except (ValueError, RecursionError):
        raise _damaged(name) from None
    manifest.student = printable(manifest.student).strip()
    return manifest


def packed(work: Work) -> bytes:
    """Raises rather than make a zip that `unpacked` would refuse."""
    # The manifest comes last, so that it is missed where damage hides the end of the list of files.
    files = {**work.files, MANIFEST: msgspec.json.encode(work.manifest)}
    _check_amount(None, [*map(len, files.values())])
    with ZipFile(data := io.BytesIO(), "w") as archive:
        for path, content in files.items():
            member = ZipInfo(path)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    WORK_ZIP.check_size("", data.tell())
    return data.getvalue()


def unpacked(name: str, data: bytes) -> Work:
    """All of it or an error. Every path in it is portable, and so stays within the folder that it is put into."""
    WORK_ZIP.check_size(name, len(data))
    if not data.startswith(b"PK"):
        raise _foreign(name)
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            members = _members(name, archive)
            files = {path: member_content(archive, member) for path, member in members.items()}
    except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError, OverflowError):
        raise _damaged(name) from None
    return Work(read_manifest(name, files.pop(MANIFEST)), files)


def _members(name: str, archive: ZipFile) -> dict[str, ZipInfo]:
    """Safari unpacks what it downloads, and packing that again puts a folder around it."""
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    _check_amount(name, [member.file_size for member in members])
    tops = [m.filename.removesuffix(MANIFEST) for m in members if f"/{m.filename}".endswith(f"/{MANIFEST}")]
    if len(tops) != 1:
        raise _foreign(name)
    found: dict[str, ZipInfo] = {}
    taken: set[str] = set()
    for member in members:
        path = member.filename.removeprefix(tops[0])
        if not is_portable(member.filename) or folded(path) in taken:
            problem = Text("This zip holds a file with a name that I can't use: `{file}`.", file=printable(path[:80]))
            raise HaskiError(error("bad-zip", name, problem, _AGAIN))
        if member.filename.startswith(tops[0]) and not path.startswith("__MACOSX/"):
            found[path] = member
            taken.add(folded(path))
    return found


def member_content(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack without a bound
        raise BadZipFile
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _check_amount(name: str | None, sizes: list[int]) -> None:
    if len(sizes) > MOST_FILES or sum(sizes) > MOST_UNPACKED:
        problem = Text(
            "This is too much: a zip of work may hold up to {files:,} files, of {size} MB in all.",
            files=MOST_FILES,
            size=MOST_UNPACKED // MB,
        )
        raise HaskiError(error("too-large", name, problem))


def _damaged(name: str) -> HaskiError:
    problem = Text("This zip is damaged. Perhaps it was not copied to its end.")
    return HaskiError(error("bad-zip", name, problem, _AGAIN))


def _foreign(name: str) -> HaskiError:
    advice = Text("If it holds tasks from your teacher, open it in Haski's window.")
    return HaskiError(error("bad-zip", name, Text("This is not a zip that Take it along has made."), advice))
