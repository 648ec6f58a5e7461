"""Users' files: reading them within a limit, and saving them so that nothing is ever half written."""

import errno
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

import webencodings

from haski.diagnostics import HaskiError, Source, error

KB = 1024
MB = 1024 * KB
UNDECODED = "\ufffd"  # stands in a source for each byte that is not UTF-8

FilePath = str | os.PathLike[str]

_SIGNATURES = {
    b"PK\x03\x04": "a Word document or a zip file",
    b"\xd0\xcf\x11\xe0": "a Word document",
    b"{\\rtf": "a rich text (RTF) document",
    b"%PDF": "a PDF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
}
_SAVE_AS_TEXT = "Save it as plain text (UTF-8). In TextEdit, choose Format > Make Plain Text first."


class FileKind(NamedTuple):
    """What a file should hold, in the user's word for it, and how large it may be."""

    noun: str
    most_bytes: int

    def check_size(self, name: str, size: int) -> None:
        if size > self.most_bytes:
            limit = f"{self.most_bytes // MB} MB" if self.most_bytes >= MB else f"{self.most_bytes // KB} KB"
            raise HaskiError(error(name, f"This file is too large: a {self.noun} may be up to {limit}."))


MAP = FileKind("map", 2 * MB)
PROGRAM = FileKind("program", 256 * KB)
PROGRAM_ENDINGS = (".rob", ".hs")


def read_source(path: FilePath, kind: FileKind) -> Source:
    return decode(os.fspath(path), read_bytes(path, kind), kind)


def read_bytes(path: FilePath, kind: FileKind) -> bytes:
    """The file's bytes, of which no more than the limit allows are ever read."""
    name = os.fspath(path)
    try:
        with Path(path).open("rb") as file:
            data = file.read(kind.most_bytes + 1)
    except OSError as failure:
        if os.path.isdir(path):
            raise HaskiError(error(name, f"This is a folder, but I need a {kind.noun} file.")) from None
        if isinstance(failure, FileNotFoundError):
            raise HaskiError(error(name, f"I can't find this {kind.noun}.", _similar_file(Path(path)))) from None
        raise HaskiError(error(name, f"I can't read this file: {failure.strerror}.")) from None
    kind.check_size(name, len(data))
    return data


def decode(name: str, data: bytes, kind: FileKind) -> Source:
    """The text of a file's bytes, or an error if they are too many or are not text."""
    kind.check_size(name, len(data))
    text, _ = webencodings.decode(data, "utf-8")
    found = next((what for signature, what in _SIGNATURES.items() if data.startswith(signature)), None)
    if found or "\0" in text:
        message = f"This is {found or 'a binary file'}, but a {kind.noun} must be plain text."
        raise HaskiError(error(name, message, _SAVE_AS_TEXT))
    return Source(name, text)


def _similar_file(path: Path) -> str:
    """A hint for a file that is missing; often Windows has hidden the `.txt` that Notepad added."""
    from difflib import get_close_matches

    wanted = path.name.casefold()
    with suppress(OSError):
        names = {other.name.casefold(): other for other in sorted(path.parent.iterdir())}
        # The ending alone makes short names look alike, so what stands before it must be close too.
        stems = get_close_matches(wanted.partition(".")[0], {name.partition(".")[0] for name in names}, cutoff=0.7)
        close = get_close_matches(wanted, [name for name in names if name.partition(".")[0] in stems], cutoff=0.8)
        longer = [name for name in names if name.startswith(f"{wanted}.")]
        if found := close or longer:
            return f"Did you mean {' or '.join(f'`{names[name]}`' for name in found[: 1 if close else 3])}?"
    return "Check its name, and the folder that you are in."


def refuse_overwriting(inputs: Sequence[FilePath], outputs: Sequence[FilePath], never: tuple[str, ...] = ()) -> None:
    """A command's outputs may replace old files, but neither its own inputs nor each other.

    Nor may they have the endings in `never`: whoever takes an option for a switch would lose the file that follows it.
    """
    for number, output in enumerate(outputs):
        if ending := next((end for end in never if os.fspath(output).lower().removesuffix(".txt").endswith(end)), ""):
            message = f"I won't write a result to a `{ending}` file, in case it holds your work."
            raise HaskiError(error(os.fspath(output), message, "Give the option a file name of its own."))
        for others, verb in ((inputs, "reads"), (outputs[:number], "already writes")):
            if any(_same_file(output, other) for other in others):
                message = f"I won't write over a file that this command {verb}."
                raise HaskiError(error(os.fspath(output), message, "Choose another name."))


def _same_file(path: FilePath, other: FilePath) -> bool:
    try:
        return Path(path).samefile(other) and os.path.isfile(path)
    except OSError:  # one of them does not exist yet
        return os.path.realpath(path) == os.path.realpath(other)


@contextmanager
def saving(path: FilePath) -> Iterator[BinaryIO]:
    """A file to write to, which replaces `path` only once it is whole."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # a device or a pipe cannot be replaced
            with Path(path).open("wb") as file:
                yield file
            return
        target = Path(os.path.realpath(path))
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "It is read-only")
        draft = target.with_name(f".haski-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # a new file has no mode to keep, and a USB stick no modes at all
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except BrokenPipeError:
        raise
    except OSError as failure:
        cause = "Its folder does not exist" if failure.errno == errno.ENOENT else failure.strerror or failure
        raise HaskiError(error(os.fspath(path), f"I can't save this file. {cause}.")) from None


def save(path: FilePath, content: str | bytes) -> None:
    with saving(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)
