"""The files that task.toml names."""

import os
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from haski.diagnostics import HaskiError, Where, error

_MOST_SEARCHED = 1000  # files, for a hint


def named_file(folder: Path, name: str, place: Where) -> Path:
    """`place` is the line that names it."""
    path = folder / name.replace("\\", "/")
    if os.path.isfile(path):
        return path
    if any(sign in name for sign in "\b\t\n\f\r"):  # what TOML makes of the backslash in "worlds\first.map"
        raise HaskiError(error(place, "I can't find this file.", "Write `/` between folders, on Windows too."))
    if os.path.isdir(path):
        raise HaskiError(error(place, f"`{name}` is a folder.", f"Name a file in it, or for maps `{path.name}/*.map`."))
    others = {other.relative_to(folder).as_posix(): other for other in islice(folder.rglob("*.*"), _MOST_SEARCHED)}
    same = sorted(key for key, other in others.items() if other.name.lower().removesuffix(".txt") == path.name.lower())
    meant = same or get_close_matches(name, others, n=1, cutoff=0.8)
    hint = f"Did you mean `{meant[0]}`?" if meant else None
    raise HaskiError(error(place, f"I can't find `{name}` in the task's folder.", hint))
