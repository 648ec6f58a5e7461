"""The files in a folder or a zip. Nothing is unpacked to disk, and nothing is read until it is asked for."""

import io
import os
import re
import stat
import struct
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import takewhile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from haski.files import MB
from haski.grading.inputs.names import from_disk
from haski.messages import HaskiError, Text, error, system_reason
from haski.tasks.file_names import Parts

# For the zips of one student, all together:
MOST_ZIPPED_BYTES = 20 * MB
MOST_ZIPPED_FILES = 1000
DEEPEST_ZIP = 2
LONGEST_ZIPPED_PATH = 1000

_LITTER = re.compile(r"__MACOSX|\.(DS_Store|git\w*|idea|vscode|_.*|~lock\..*)|~\$.*|Thumbs\.db|desktop\.ini", re.I)
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, OverflowError, ValueError, struct.error, zlib.error)
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800  # among a zip member's flags
_UNICODE_PATH = 0x7075  # among its extra fields


Problem = Callable[[Text], Text]  # why there is no looking into a file, once it is known what to call that


class UnreadableError(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


@dataclass(frozen=True, eq=False)
class Upload:
    """A file, or a folder, since even an empty one may be a student."""

    parts: Parts
    read: Callable[[int], bytes] | None = None  # up to that many bytes; raises UnreadableError
    problem: Problem | None = None
    # What a platform tells of it:
    version: float = 0  # greater for what the student handed in later
    time: datetime | None = None  # when they did, and never the file's own date
    is_late: bool | None = None
    may_be_other_work: bool = False  # the download holds several assignments
    is_online_text: bool = False  # typed into the platform, which has made a page of it

    @property
    def is_folder(self) -> bool:
        return not self.read and not self.problem

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def is_zip(self) -> bool:
        return bool(self.read) and self.name.lower().endswith(".zip")

    def content(self, most: int) -> bytes:
        """Of a file that only describes the others: nothing, if it can't be read."""
        with suppress(UnreadableError):
            return self.read(most) if self.read else b""
        return b""


def shared_start(paths: Iterable[Parts]) -> Parts:
    return tuple(same[0] for same in takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False)))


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
        raise HaskiError(error("missing-file", name, Text("I can't find this folder or zip."))) from None
    except PermissionError as failure:
        problem = Text("I can't read this: {reason}.", reason=system_reason(failure))
        raise HaskiError(error("cannot-read", name, problem)) from None
    except _DAMAGE:
        problem = Text("This is neither a folder nor a whole zip file.")
        advice = Text("If it should be a zip, download it again. To try a single program, use `haski check`.")
        raise HaskiError(error("bad-download", name, problem, advice)) from None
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
                raise UnreadableError(_too_deep)
            allowed, bytes_left = bytes_left, 0  # a zip that fails to be read may have cost all of it
            data = upload.read(allowed + 1)
            if len(data) > allowed:
                raise UnreadableError(_too_large)
            bytes_left = allowed - len(data)
            archive = ZipFile(io.BytesIO(data))
            if len(archive.infolist()) > files_left:
                raise UnreadableError(_too_many)
            if any(len(name) > LONGEST_ZIPPED_PATH for name in archive.namelist()):
                raise UnreadableError(_too_long)
            files_left -= len(archive.infolist())
            for inner in _in_zip(archive):
                waiting.append((replace(upload, parts=upload.parts + inner.parts, read=inner.read), depth + 1))
        except UnreadableError as failure:
            found.append(replace(upload, read=None, problem=failure.problem))
        except _DAMAGE:
            found.append(replace(upload, read=None, problem=_no_zip))
    return found


def _too_deep(file: Text) -> Text:
    return Text("{file} is a zip within {most} others, which is too deep.", file=file, most=DEEPEST_ZIP)


def _too_large(file: Text) -> Text:
    return Text(
        "{file} is past the limit of {most} MB for one student's zips.", file=file, most=MOST_ZIPPED_BYTES // MB
    )


def _too_many(file: Text) -> Text:
    return Text("{file} is past the limit of {most:,} files in one student's zips.", file=file, most=MOST_ZIPPED_FILES)


def _too_long(file: Text) -> Text:
    return Text("{file} holds a path of more than {most:,} characters.", file=file, most=LONGEST_ZIPPED_PATH)


def _no_zip(file: Text) -> Text:
    return Text("{file} is damaged, or is not a zip.", file=file)


def _link(file: Text) -> Text:
    return Text("{file} is a link or a device, which I don't follow.", file=file)


def _failed(failure: OSError) -> Problem:
    return lambda file: Text("{file} can't be read ({reason}).", file=file, reason=system_reason(failure))


def _in_folder(top: Path, skipped: Collection[Path]) -> Iterator[Upload]:
    waiting: list[tuple[Path, Parts]] = [(top, ())]
    for folder, parts in waiting:
        try:
            entries = list(os.scandir(folder))
        except OSError as failure:
            if not parts:
                raise
            yield Upload(parts, problem=_failed(failure))
            continue
        for entry in entries:
            path, inner = Path(entry.path), (*parts, from_disk(entry.name))
            if _LITTER.fullmatch(entry.name) or path in skipped:
                continue
            if entry.is_dir(follow_symlinks=False):
                waiting.append((path, inner))
                yield Upload(inner)
            elif entry.is_file(follow_symlinks=False):
                yield Upload(inner, partial(_read_file, path))
            else:  # a link could lead to the solution or to someone else's work, and a pipe never ends
                yield Upload(inner, problem=_link)


def _read_file(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as failure:
        raise UnreadableError(_failed(failure)) from None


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
        raise UnreadableError(lambda file: Text("{file} is locked with a password.", file=file))
    if stat.S_ISLNK(member.external_attr >> 16):
        raise UnreadableError(_link)
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # `zipfile` unpacks the others without any bound
        raise UnreadableError(lambda file: Text("{file} is packed by a method that I don't read.", file=file))
    try:
        with archive.open(member) as file:
            return file.read(most)
    except _DAMAGE:
        raise UnreadableError(lambda file: Text("{file} is damaged.", file=file)) from None
