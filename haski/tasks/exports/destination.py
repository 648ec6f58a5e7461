"""Where an export goes. Each carries digests of what was written, so that an update replaces that and nothing else."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from haski.files import MB, FileKind, read_bytes, save
from haski.messages import HaskiError, Text, error, printable, system_reason
from haski.tasks.exports.copies import zipped
from haski.tasks.exports.folders import Files, add_files, is_taken, make_folder
from haski.tasks.file_names import is_backup
from haski.tasks.task_zip import zip_files

Purpose = Literal["students", "gradescope", "print", "answers"]
Form = Literal["folder", "zip", "page"]

RECORD_FILE = ".haski-export.json"
FORMAT = 1
_EXPORT = FileKind(Text("an export"), Text("I can't find this export."), 256 * MB)
_PAGE_RECORD = re.compile(rb"<!-- (\{[^\n]*\}) -->\n\Z")
_OTHER_NAME = Text("Choose another name, or delete it yourself if you no longer need it.")


class _Record(msgspec.Struct):
    format: int
    purpose: str
    digests: dict[str, str]  # by path


class Destination(NamedTuple):
    path: Path
    form: Form
    purpose: Purpose
    update: bool

    def check(self) -> None:
        """Refuses at once what `write` would refuse only after all the work."""
        self._earlier()

    def write(self, files: Files) -> None:
        """A page is one file, with the empty name."""
        encoded = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
        digests = {name: _digest(data) for name, data in encoded.items()}
        record, earlier = msgspec.json.encode(_Record(FORMAT, self.purpose, digests)), self._earlier()
        if self.form == "folder":
            self._write_folder(encoded, digests, record, earlier)
            return
        make_folder(self.path.parent)
        is_zip = self.form == "zip"
        save(self.path, zipped({**encoded, RECORD_FILE: record}) if is_zip else encoded[""] + b"<!-- %s -->\n" % record)

    def _write_folder(
        self, files: Files, digests: Mapping[str, str], record: bytes, earlier: Mapping[str, str]
    ) -> None:
        for name in files:
            if name not in earlier and os.path.lexists(path := self.path / name):
                raise _refusal(path, Text("This is not part of the earlier export, so I won't replace it."))
        for name in (name for name in earlier if earlier[name] != digests.get(name)):
            _remove(self.path, name)
        make_folder(self.path)
        save(self.path / RECORD_FILE, record)  # first, so that an update mends an export that was cut short
        add_files(self.path, files)

    def _earlier(self) -> dict[str, str]:
        """The digests of those of its files that are still there. Raises unless they may all be replaced."""
        if not is_taken(self.path, as_folder=self.form == "folder"):
            return {}
        record, found = self._read()
        if not self.update:
            advice = Text("To replace this earlier export, add `--update`.") if record else Text("Choose another name.")
            raise _refusal(self.path, Text("This exists already, and I won't overwrite it."), advice)
        if not record:
            raise _refusal(self.path, Text("I don't recognise this as an earlier export, so I won't replace it."))
        if record.purpose != self.purpose:
            problem = Text("This is another kind of export, which may be for other eyes, so I won't replace it.")
            raise _refusal(self.path, problem)
        for name, digest in found.items():
            if record.digests.get(name) != digest:
                problem = Text("`{file}` was changed or added after the export, and I won't lose that.", file=name)
                changed = Text("This file was changed after the export, and I won't lose that.")
                raise _refusal(self.path, problem if name else changed)
        return found

    def _read(self) -> tuple[_Record | None, dict[str, str]]:
        """Its record, and the digests of what an update would replace."""
        files: dict[str, bytes] = {}
        try:
            if self.form == "zip":
                files = zip_files(str(self.path), read_bytes(self.path, _EXPORT))
                data = files.pop(RECORD_FILE, b"")
            elif self.form == "page":
                found = _PAGE_RECORD.search(page := read_bytes(self.path, _EXPORT))
                data, files = (found[1], {"": page[: found.start()]}) if found else (b"", {})
            else:
                data = read_bytes(self.path / RECORD_FILE, _EXPORT)
            record = msgspec.json.decode(data, type=_Record)
        except (HaskiError, ValueError, RecursionError):
            return None, {}
        if self.form == "folder":  # by what is there, so that no name in the record can lead elsewhere
            there = {path.relative_to(self.path).as_posix(): path for path in self.path.rglob("*") if path.is_file()}
            files = {name: read_bytes(path, _EXPORT) for name, path in there.items() if name in record.digests}
        digests = {name: _digest(data) for name, data in files.items() if not is_backup(tuple(name.split("/")))}
        return record if record.format == FORMAT else None, digests


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def _remove(folder: Path, name: str) -> None:
    """With the folders that it leaves empty."""
    try:
        (folder / name).unlink()
    except OSError as failure:
        problem = Text("I can't remove this file: {why}.", why=system_reason(failure))
        raise HaskiError(error("cannot-save", str(folder / name), problem)) from None
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _refusal(path: Path, problem: Text, advice: Text = _OTHER_NAME) -> HaskiError:
    return HaskiError(error("would-overwrite", printable(str(path)), problem, advice))
