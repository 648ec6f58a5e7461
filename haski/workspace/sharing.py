"""A world and its programs as a code for a link: the format's number, a dot, and JSON, compressed and in base64."""

import base64
import re
import zlib
from typing import Annotated

import msgspec

from haski.files import MAP, PROGRAM
from haski.messages import HaskiError, Text, error

FORMAT = 1
LONGEST_CODE = 32_000  # characters. Mail programs and chats cut longer links
MOST_PROGRAMS = 50
_MOST_UNPACKED = MAP.most_bytes + PROGRAM.most_bytes
_CODE = re.compile(r"([0-9]{1,9})\.([A-Za-z0-9_-]*)")


class Shared(msgspec.Struct):
    map: str
    programs: Annotated[list[str], msgspec.Meta(min_length=1, max_length=MOST_PROGRAMS)]


def code_of(shared: Shared) -> str:
    """Raises rather than make a code that `shared_in` would refuse."""
    data = msgspec.json.encode(shared)
    code = f"{FORMAT}.{base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip('=')}"
    if len(code) > LONGEST_CODE or len(data) > _MOST_UNPACKED or not _fits(shared):
        advice = Text("Save the world and the programs as files, and send those.")
        raise HaskiError(error("too-large", None, Text("This is too much for a link."), advice))
    return code


def shared_in(code: str) -> Shared:
    """What follows the code, such as the full stop of the sentence that it stood in, is passed over."""
    found = _CODE.match(code)
    if found and int(found[1]) > FORMAT:
        problem = Text("This link comes from a later Haski than this one.")
        raise HaskiError(error("bad-link", None, problem, Text("Ask for the world and the programs as files.")))
    if not found or int(found[1]) < FORMAT or found.end() > LONGEST_CODE:
        raise _damaged()
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(base64.urlsafe_b64decode(f"{found[2]}=="), _MOST_UNPACKED + 1)
        shared = msgspec.json.decode(data, type=Shared)
    except (ValueError, zlib.error, RecursionError):
        raise _damaged() from None
    if not (unpacker.eof and _fits(shared)):
        raise _damaged()
    return shared


def _fits(shared: Shared) -> bool:
    texts = [(shared.map, MAP), *((program, PROGRAM) for program in shared.programs)]
    right = all(len(text.encode()) <= kind.most_bytes and "\0" not in text for text, kind in texts)
    return right and len(shared.programs) <= MOST_PROGRAMS


def _damaged() -> HaskiError:
    problem = Text("This link is damaged. Perhaps it was not copied to its end.")
    return HaskiError(error("bad-link", None, problem, Text("Ask for the link again, and copy all of it.")))
