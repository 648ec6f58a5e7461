"""The files in a folder or a zip. Nothing is unpacked to disk, and nothing is read until it is asked for."""

import io
import os
import re
import stat
import struct
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from haski.diagnostics import HaskiError, error, printable
from haski.files import MB

# For the zips of one student, all together:
MOST_ZIPPED_BYTES = 20 * MB
MOST_ZIPPED_FILES = 1000
DEEPEST_ZIP = 2
LONGEST_ZIPPED_PATH = 1000

_LITTER = re.compile(r"__MACOSX|\.(DS_Store|git\w*|idea|vscode|_.*|~lock\..*)|~\$.*|Thumbs\.db|desktop\.ini", re.I)
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, OverflowError, ValueError, struct.error, zlib.error)
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800  # among a zip member's flags
_UNICODE_PATH = 0x7075  # among its extra fields


class Unreadable(Exception):
    """Its text goes on from the name of a file: "is damaged"."""


@dataclass(frozen=True)
class Upload:
    """A file, or a folder, since even an empty one may be a student."""

    parts: tuple[str, ...]
    read: Callable[[int], bytes] | None = None  # up to that many bytes; raises Unreadable
    problem: str = ""  # why there is no looking into it

    @property
    def is_folder(self) -> bool:
        return not self.read and not self.problem

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def is_zip(self) -> bool:
        return bool(self.read) and self.name.lower().endswith(".zip")

    def __str__(self) -> str:
        return f"`{printable('/'.join(self.parts))}`"


@contextmanager
def opened(download: Path, skipped: Collection[Path]) -> Iterator[list[Upload]]:
    """All that the teacher's folder or zip holds, but for the `skipped` paths."""
    name = str(download)
    try:
        if stat.S_ISDIR(download.stat().st_mode):
            archive, uploads = None, list(_in_folder(download.resolve(), {path.resolve() for path in skipped}))
        else:
            archive = ZipFile(download)
            uploads = list(_in_zip(archive))
    except FileNotFoundError:
        raise HaskiError(error(name, "I can't find this folder or zip.")) from None
    except PermissionError as failure:
        raise HaskiError(error(name, f"I can't read this: {failure.strerror}.")) from None
    except _DAMAGE:
        hint = "If it should be a zip, download it again. To try a single program, use `haski check`."
        raise HaskiError(error(name, "This is neither a folder nor a whole zip file.", hint)) from None
    try:
        yield uploads
    finally:
        if archive:
            archive.close()


def unzipped(uploads: Sequence[Upload]) -> list[Upload]:
    """One student's files, with each zip replaced by the files in it, or marked with its problem."""
    found = []
    bytes_left, files_left = MOST_ZIPPED_BYTES, MOST_ZIPPED_FILES
    waiting = [(upload, 0) for upload in uploads]
    for upload, depth in waiting:
        if not (upload.read and upload.is_zip):
            found.append(upload)
            continue
        try:
            if depth == DEEPEST_ZIP:
                raise Unreadable(f"is a zip within {DEEPEST_ZIP} others, which is too deep")
            allowed, bytes_left = bytes_left, 0  # a zip that fails to be read may have cost all of it
            data = upload.read(allowed + 1)
            if len(data) > allowed:
                raise Unreadable(f"is past the limit of {MOST_ZIPPED_BYTES // MB} MB for one student's zips")
            bytes_left = allowed - len(data)
            archive = ZipFile(io.BytesIO(data))
            if len(archive.infolist()) > files_left:
                raise Unreadable(f"is past the limit of {MOST_ZIPPED_FILES:,} files in one student's zips")
            if any(len(name) > LONGEST_ZIPPED_PATH for name in archive.namelist()):
                raise Unreadable(f"holds a path of more than {LONGEST_ZIPPED_PATH:,} characters")
            files_left -= len(archive.infolist())
            waiting += [(replace(inner, parts=upload.parts + inner.parts), depth + 1) for inner in _in_zip(archive)]
        except Unreadable as problem:
            found.append(Upload(upload.parts, problem=str(problem)))
        except _DAMAGE:
            found.append(Upload(upload.parts, problem="is damaged, or is not a zip"))
    return found


def _in_folder(top: Path, skipped: Collection[Path]) -> Iterator[Upload]:
    waiting: list[tuple[str, ...]] = [()]
    for parts in waiting:
        try:
            entries = list(os.scandir(top.joinpath(*parts)))
        except OSError as failure:
            if not parts:
                raise
            yield Upload(parts, problem=f"can't be read ({failure.strerror})")
            continue
        for entry in entries:
            path, inner = Path(entry.path), (*parts, entry.name)
            if _LITTER.fullmatch(entry.name) or path in skipped:
                continue
            if entry.is_dir(follow_symlinks=False):
                waiting.append(inner)
                yield Upload(inner)
            elif entry.is_file(follow_symlinks=False):
                yield Upload(inner, partial(_read_file, path))
            else:  # a link could lead to the solution or to someone else's work, and a pipe never ends
                yield Upload(inner, problem="is a link or a device, which I don't follow")


def _read_file(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as failure:
        raise Unreadable(f"can't be read ({failure.strerror})") from None


def _in_zip(archive: ZipFile) -> Iterator[Upload]:
    members = [(member, _name_of(member)) for member in archive.infolist()]
    # PowerShell separates with backslashes. In other zips, one may be half of a Japanese character.
    separator = "/" if any("/" in name for _, name in members) else "\\"
    for member, name in members:
        parts = tuple(part for part in name.split(separator) if part not in ("", ".", ".."))
        if parts and not any(map(_LITTER.fullmatch, parts)):
            yield Upload(parts, None if name.endswith(separator) else partial(_read_member, archive, member))


def _name_of(member: ZipInfo) -> str:
    """A name in an unknown code page stays as `zipfile` reads it, where different names remain different."""
    if member.flag_bits & _NAMED_IN_UTF8:
        return member.orig_filename
    name, extra = member.orig_filename.encode("cp437"), member.extra
    while len(extra) >= 4:  # WinRAR and WinZip add the name in UTF-8, after a version and a checksum
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH and extra[5:9] == struct.pack("<L", zlib.crc32(name)):
            name = extra[9 : 4 + size] or name
        extra = extra[4 + size :]
    with suppress(UnicodeDecodeError):
        return name.decode()  # macOS writes UTF-8 without saying so
    return member.orig_filename


def _read_member(archive: ZipFile, member: ZipInfo, most: int) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable("is locked with a password")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # `zipfile` unpacks the others without any bound
        raise Unreadable("is packed by a method that I don't read")
    try:
        with archive.open(member) as file:
            return file.read(most)
    except _DAMAGE:
        raise Unreadable("is damaged") from None
