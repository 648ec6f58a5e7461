"""Folders in the user's cache, each named after a digest of all that it is made of."""

import os
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import mkdtemp

from platformdirs import user_cache_path

from haski.messages import HaskiError, Text, error, system_reason

KEPT_DAYS = 14  # after its last use, a folder gives way to a later one of its kind


def digest(parts: Iterable[str | bytes]) -> str:
    whole = sha256()
    for part in parts:
        whole.update(sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()[:16]


def cached(kind: str, made_of: Iterable[str | bytes], make: Callable[[Path], None]) -> Path:
    """`make` fills a draft, which gets its name only when it is whole. Of two builds at once, the first one's stays."""
    cache = user_cache_path("haski", appauthor=False) / "web"
    folder = cache / f"{kind}-{digest(made_of)}"
    if os.path.isdir(folder):
        with suppress(OSError):
            os.utime(folder)
        return folder
    try:
        cache.mkdir(parents=True, exist_ok=True)
        draft = Path(mkdtemp(prefix=f"{kind}-draft-", dir=cache))
        try:
            make(draft)
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    except OSError as failure:
        if not os.path.isdir(folder):
            problem = Text("I can't build the site in this folder: {reason}.", reason=system_reason(failure))
            raise HaskiError(error("cannot-save", str(cache), problem)) from None
    _remove_unused(cache.glob(f"{kind}-*"))
    return folder


def _remove_unused(folders: Iterable[Path]) -> None:
    for folder in list(folders):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > KEPT_DAYS * 24 * 60 * 60:
                shutil.rmtree(folder.rename(folder.with_name(f"{folder.name}-old")))  # never half there, under its name
