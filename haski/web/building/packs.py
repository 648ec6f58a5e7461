"""Making things small and quick for the browser to read."""

import gzip
import json
from collections.abc import Mapping

_SHORTEST_SHARED = 60  # characters


def packed(files: Mapping[str, bytes]) -> bytes:
    """Many files as one, which `page/src/worker/packs.js` unpacks far sooner than Python could a zip.

    A pack is gzipped. Its first line is a JSON list of paths and sizes, and the files' bytes follow in that order.
    """
    heading = json.dumps([[path, len(data)] for path, data in files.items()], separators=(",", ":"))
    return gzipped(b"".join([heading.encode(), b"\n", *files.values()]))


def gzipped(data: bytes) -> bytes:
    """By us, since a school's web space may compress nothing."""
    return gzip.compress(data, compresslevel=7, mtime=0)


def without_repeats(value: object) -> str:
    """Lines of JSON, of which the last is the value. In them, `{"$": 7}` stands for what line 7 holds, from 0.

    The first views of all pages are much alike, and the page cannot wait to be gunzipped.
    """
    lines: dict[str, int] = {}

    def written(part: object) -> str:
        if isinstance(part, Mapping):
            text = "{" + ",".join(f"{json.dumps(key)}:{written(item)}" for key, item in part.items()) + "}"
        elif isinstance(part, list | tuple):
            text = "[" + ",".join(map(written, part)) + "]"
        else:
            text = json.dumps(part, ensure_ascii=False)
        return text if len(text) < _SHORTEST_SHARED else f'{{"$":{lines.setdefault(text, len(lines))}}}'

    last = written(value)
    return "\n".join([*lines, last])
