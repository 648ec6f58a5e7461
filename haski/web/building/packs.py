"""Many files as one, which `page/src/worker/packs.js` unpacks far sooner than Python could a zip.

A pack is gzipped. Its first line is a JSON list of paths and sizes, and the files' bytes follow in that order.
"""

import gzip
import json
from collections.abc import Mapping


def packed(files: Mapping[str, bytes]) -> bytes:
    heading = json.dumps([[path, len(data)] for path, data in files.items()], separators=(",", ":"))
    return gzipped(b"".join([heading.encode(), b"\n", *files.values()]))


def gzipped(data: bytes) -> bytes:
    """By us, since a school's web space may compress nothing."""
    return gzip.compress(data, compresslevel=7, mtime=0)
