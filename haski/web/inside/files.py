"""Files that come into the browser: from the device, or in a link. None replaces a file that is there."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import PurePath

from haski.files import MAP, PROGRAM, PROGRAM_ENDINGS, decode
from haski.messages import HaskiError, Text, error, printable
from haski.tasks.work_zip import PLAYGROUND, UNPORTABLE_SIGNS, is_portable
from haski.web.inside.storage import HOME, WORK, BrowserStorage
from haski.workspace.sharing import Shared
from haski.workspace.storage import unused_name

OWN_FILES = WORK / PLAYGROUND
_UPLOADS = HOME / "Uploads"  # not kept
_LONGEST_STEM = 30


def uploaded(storage: BrowserStorage, name: str, data: bytes) -> PurePath:
    """Where the file now is. A map or a program is copied to the playground's, so that it is saved like them."""
    given = PurePath(UNPORTABLE_SIGNS.sub("", printable(name)).lstrip("."))
    if given.suffix.lower() == ".zip":
        earlier = dict.fromkeys(map(str, storage.files_in(_UPLOADS)))
        storage.receive({**earlier, str(_UPLOADS / given): data.decode("latin-1")})
        return _UPLOADS / given
    if given.suffix.lower() == ".txt":  # which Notepad and some downloads add
        given = PurePath(given.stem if _is_known(PurePath(given.stem)) else f"{given.stem}.rob")
    if not _is_known(given):
        problem = Text("I can open a map (`.map`), a program (`.rob`), or a zip of work.")
        raise HaskiError(error("not-text", given.name, problem))
    decode(given.name, data, MAP if given.suffix.lower() == ".map" else PROGRAM)
    short = given.stem[:_LONGEST_STEM] + given.suffix.lower()
    return _added(storage, OWN_FILES / (short if is_portable(short) else f"file{given.suffix.lower()}"), data)


def shared_files(storage: BrowserStorage, shared: Shared) -> list[PurePath]:
    """The map, then the programs. Once the reader has changed them, the same link gives a fresh copy."""
    texts = [shared.map, *shared.programs]
    stem = f"shared-{sha256(repr(texts).encode()).hexdigest()[:4]}"
    programs = [f"{stem}-robot{robot}" for robot in range(1, len(texts))] if len(shared.programs) > 1 else [stem]
    names = [f"{stem}.map", *(f"{program}.rob" for program in programs)]
    return [_added(storage, OWN_FILES / name, text.encode()) for name, text in zip(names, texts, strict=True)]


def are_a_project(storage: BrowserStorage, paths: Sequence[PurePath]) -> bool:
    """A map and then programs, of which some are here. Others may be new, and not written yet."""
    endings = [path.suffix for path in paths]
    fit = len(paths) > 1 and endings[0] == ".map" and set(endings[1:]) <= set(PROGRAM_ENDINGS)
    return fit and any(map(storage.exists, paths))


def _added(storage: BrowserStorage, path: PurePath, data: bytes) -> PurePath:
    """Under that name or a numbered one, unless such a file holds the same already."""
    files = storage.files_in(path.parent)
    alike = (other for other in files if other.suffix == path.suffix and other.stem.startswith(path.stem))
    if same := next((other for other in alike if files[other] == data), None):
        return same
    storage.write(path := unused_name(storage, path), data)
    return path


def _is_known(name: PurePath) -> bool:
    return name.suffix.lower() in (".map", *PROGRAM_ENDINGS)
