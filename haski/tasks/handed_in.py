"""One student's programs in a folder, under the names that students really give them."""

from collections.abc import Sequence
from pathlib import Path

from haski.diagnostics import Diagnostic, HaskiError, error, warning
from haski.tasks.file_names import bare, is_program

_MOST_LISTED = 10


def find_programs(folder: Path, names: Sequence[str]) -> tuple[list[Path], list[Diagnostic]]:
    """A file for each of the names, and a warning wherever another could have been meant."""
    # A link could lead to a hidden world, which an error would then quote.
    real_files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    everything = sorted(path.relative_to(folder) for path in real_files)
    files = [path for path in everything if not any(part.startswith((".", "__MACOSX")) for part in path.parts)]
    programs = [path for path in files if is_program(path.name)]
    found, warnings = [], []
    for name in names:
        fitting = [path for path in files if bare(path.name) == bare(name)]
        if not fitting and len(names) == len(programs) == 1:
            fitting = programs
        if not fitting:
            there = f"I found {_listed(files)}." if files else "There are no files at all."
            raise HaskiError(error(None, f"I can't find `{name}`, which this task asks for.", there))
        best, *others = sorted(
            fitting, key=lambda path: (path.name != name, path not in programs, len(path.parts), len(path.name))
        )
        if others:
            warnings.append(warning(None, f"I took {_listed([best])} for `{name}`, and not {_listed(others)}."))
        found.append(folder / best)
    return found, warnings


def _listed(paths: Sequence[Path]) -> str:
    names = ", ".join(f"`{path.as_posix()}`" for path in paths[:_MOST_LISTED])
    return f"{names} and more" if len(paths) > _MOST_LISTED else names
