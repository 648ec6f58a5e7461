"""Users' files: reading them within a limit, and saving them so that nothing is ever half written."""

import errno
import os
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

import webencodings

from haski.messages import HaskiError, Source, Text, error, one_of, system_reason

KB = 1024
MB = 1024 * KB
UNDECODED = "\ufffd"  # stands in a source for each byte that is not UTF-8

FilePath = str | os.PathLike[str]

_SIGNATURES = {
    b"PK\x03\x04": Text("a Word document or a zip file"),
    b"\xd0\xcf\x11\xe0": Text("a Word document"),
    b"{\\rtf": Text("a rich text (RTF) document"),
    b"%PDF": Text("a PDF document"),
    b"\x89PNG": Text("a picture"),
    b"\xff\xd8\xff": Text("a picture"),
    b"GIF8": Text("a picture"),
}
_SAVE_AS_TEXT = Text("Save it as plain text (UTF-8). In TextEdit, choose Format > Make Plain Text first.")


class FileKind(NamedTuple):
    """What a file should hold, in the user's words, and how large it may be."""

    name: Text  # with its article. It is always the subject of its clause, so no language has to bend it
    missing: Text
    most_bytes: int

    def check_size(self, name: str, size: int) -> None:
        if size > self.most_bytes:
            limit = f"{self.most_bytes // MB} MB" if self.most_bytes >= MB else f"{self.most_bytes // KB} KB"
            problem = Text("This file is too large: {kind} may be up to {limit}.", kind=self.name, limit=limit)
            raise HaskiError(error("too-large", name, problem))


MAP = FileKind(Text("a map"), Text("I can't find this map."), 2 * MB)
PROGRAM = FileKind(Text("a program"), Text("I can't find this program."), 256 * KB)
PROGRAM_ENDINGS = (".rob", ".hs")


def has_ending(name: str, *endings: str) -> bool:
    return name.lower().removesuffix(".txt").endswith(endings)  # Notepad adds `.txt`, and Windows hides it


def is_map(path: str) -> bool:
    return has_ending(path, ".map")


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
            problem = Text("This is a folder, but {kind} must be a file.", kind=kind.name)
            raise HaskiError(error("not-a-file", name, problem)) from None
        if isinstance(failure, FileNotFoundError):
            raise HaskiError(error("missing-file", name, kind.missing, _similar_file(Path(path)))) from None
        problem = Text("I can't read this file: {reason}.", reason=system_reason(failure))
        raise HaskiError(error("cannot-read", name, problem)) from None
    kind.check_size(name, len(data))
    return data


def decode(name: str, data: bytes, kind: FileKind) -> Source:
    """The text of a file's bytes, or an error if they are too many or are not text."""
    kind.check_size(name, len(data))
    text, _ = webencodings.decode(data, "utf-8")
    found = next((what for signature, what in _SIGNATURES.items() if data.startswith(signature)), None)
    if found or "\0" in text:
        found = found or Text("a binary file")
        problem = Text("This is {found}, but {kind} must be plain text.", found=found, kind=kind.name)
        raise HaskiError(error("not-text", name, problem, _SAVE_AS_TEXT))
    return Source(name, text)


def _similar_file(path: Path) -> Text:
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
            meant = one_of(f"`{names[name]}`" for name in found[: 1 if close else 3])
            return Text("Did you mean {names}?", names=meant)
    return Text("Check its name, and the folder that you are in.")


def refuse_overwriting(inputs: Sequence[FilePath], outputs: Sequence[FilePath], never: tuple[str, ...] = ()) -> None:
    """A command's outputs may replace old files, but neither its own inputs nor each other.

    Nor may they have the endings in `never`: whoever takes an option for a switch would lose the file that follows it.
    """
    for number, output in enumerate(outputs):
        if ending := next((end for end in never if has_ending(os.fspath(output), end)), ""):
            problem = Text("I won't write a result to a `{ending}` file, in case it holds your work.", ending=ending)
            advice = Text("Give the option a file name of its own.")
            raise HaskiError(error("would-overwrite", os.fspath(output), problem, advice))
        for others, problem in (
            (inputs, Text("I won't write over a file that this command reads.")),
            (outputs[:number], Text("I won't write over a file that this command already writes.")),
        ):
            if any(_same_file(output, other) for other in others):
                raise HaskiError(error("would-overwrite", os.fspath(output), problem, Text("Choose another name.")))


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
            raise HaskiError(error("cannot-save", os.fspath(path), Text("I can't save this file. It is read-only.")))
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
        problem = Text("I can't save this file. {reason}.", reason=system_reason(failure))
        if failure.errno == errno.ENOENT:
            problem = Text("I can't save this file. Its folder does not exist.")
        raise HaskiError(error("cannot-save", os.fspath(path), problem)) from None


def save(path: FilePath, content: str | bytes) -> None:
    with saving(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def rewrite(path: FilePath, kind: FileKind, change: Callable[[Source], str]) -> bool:
    """Give a user's file the text that `change` makes of it, and say whether that is another.

    The file keeps its encoding, its byte-order mark, its line ends, and the bytes of comments in a legacy encoding.
    """
    name, data = os.fspath(path), read_bytes(path, kind)
    source = decode(name, data, kind)
    text = change(source)
    if text == source.text:
        return False
    changed = _saved_like(data, text)
    if changed is None:
        problem = Text("I won't change this file, since I can't read some of its characters and might lose them.")
        raise HaskiError(error("cannot-save", name, problem, _SAVE_AS_TEXT))
    kind.check_size(name, len(changed))
    with saving(path) as file:
        file.write(changed)
        if read_bytes(path, kind) != data:
            problem = Text("This file was changed while I worked on it, so I have left it as it is.")
            raise HaskiError(error("cannot-save", name, problem, Text("Try again.")))
    return True


def _saved_like(data: bytes, text: str) -> bytes | None:
    """The text in the form of these bytes, or None if it has no place for those of them that are no characters."""
    old, encoding = webencodings.decode(data, "utf-8")
    codec = encoding.codec_info.name
    mark = "\ufeff".encode(codec)
    ends = re.findall(r"\r\n?|\n", old) or ["\n"]
    if len(ends) != text.count("\n"):
        ends = [max(dict.fromkeys(ends), key=ends.count)] * text.count("\n")
    text = _woven(text.split("\n"), ends)
    if UNDECODED in old:
        # Each run of such characters stands for one run of bytes, and no change puts those in another order.
        exact = data.decode("utf-8", "surrogateescape") if codec == "utf-8" else ""
        runs, pieces = re.findall("[\udc80-\udcff\ufffd]+", exact), re.split(f"{UNDECODED}+", text)
        if len(pieces) != len(runs) + 1:
            return None
        text = _woven(pieces, runs)
    return mark * data.startswith(mark) + text.encode(codec, "surrogateescape")


def _woven(pieces: list[str], between: list[str]) -> str:
    return "".join(map(str.__add__, pieces, [*between, ""]))
