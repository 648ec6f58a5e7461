"""One student's programs in a folder, under the names that students really give them."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from haski.diagnostics import Diagnostic, HaskiError, error, warning

_PROGRAM_ENDING = re.compile(r"(\.(rob|hs|txt))+$", re.I)
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")
_MOST_LISTED = 10


def find_programs(folder: Path, names: Sequence[str]) -> tuple[list[Path], list[Diagnostic]]:
    """A file for each of the names, and a warning wherever another could have been meant."""
    # A link could lead to a hidden world, which an error would then quote.
    real_files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    everything = sorted(path.relative_to(folder) for path in real_files)
    files = [path for path in everything if not any(part.startswith((".", "__MACOSX")) for part in path.parts)]
    programs = [path for path in files if _PROGRAM_ENDING.search(path.name)]
    found, warnings = [], []
    for name in names:
        fitting = [path for path in files if _bare(path.name) == _bare(name)]
        if not fitting and len(names) == len(programs) == 1:
            fitting = programs
        if not fitting:
            there = f"I found {_listed(files)}." if files else "There are no files at all."
            raise HaskiError(error(None, f"I can't find `{name}`, which this task asks for.", there))
        best, *others = sorted(fitting, key=lambda path: (path.name != name, len(path.parts), len(path.name)))
        if others:
            warnings.append(warning(None, f"I took {_listed([best])} for `{name}`, and not {_listed(others)}."))
        found.append(folder / best)
    return found, warnings


def _bare(name: str) -> str:
    """`Gold.ROB`, `gold.rob.txt`, `gold (1).rob` and `gold.hs` are all `gold`."""
    return _COPY_NUMBER.sub("", _PROGRAM_ENDING.sub("", unicodedata.normalize("NFC", name))).casefold()


def _listed(paths: Sequence[Path]) -> str:
    return ", ".join(f"`{path.as_posix()}`" for path in paths[:_MOST_LISTED]) + " and more" * (
        len(paths) > _MOST_LISTED
    )
