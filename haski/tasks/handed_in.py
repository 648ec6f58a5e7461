"""One student's programs in a folder, under the names that students really give them."""

from collections.abc import Sequence
from pathlib import Path

from haski.diagnostics import Diagnostic, HaskiError, error, warning
from haski.files import PROGRAM_ENDINGS
from haski.tasks.file_names import bare, is_program

_MOST_LISTED = 10


def find_programs(folder: Path, names: Sequence[str]) -> tuple[list[Path], list[Diagnostic]]:
    """A file for each of the names, and a warning wherever another could have been meant."""
    # A link could lead to a hidden world, which an error would then quote.
    real_files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    everything = sorted(path.relative_to(folder) for path in real_files)
    files = [path for path in everything if not any(part.startswith((".", "__MACOSX")) for part in path.parts)]
    programs = [path for path in files if is_program(path.name)]
    likeliest = [
        path for path in programs if path.name.lower().removesuffix(".txt").endswith(PROGRAM_ENDINGS)
    ] or programs
    found: list[Path] = []
    warnings: list[Diagnostic] = []
    for name in names:
        fitting = [path for path in files if bare(path.name) == bare(name)]
        if not any(is_program(path.name) for path in fitting) and len(names) == len(likeliest) == 1:
            fitting = likeliest
        if not fitting:
            there = f"I found {_listed(files)}." if files else "There are no files at all."
            raise HaskiError(error(None, f"I can't find `{name}`, which this task asks for.", there))
        found.append(folder / _best(name, fitting, warnings))
    return found, warnings


def programs_here(names: Sequence[str]) -> tuple[list[Path], list[Diagnostic]]:
    """As `find_programs`, but only by name, and only in the current folder itself, which may hold anything."""
    programs = [path for path in sorted(Path().glob("*")) if is_program(path.name) or path.name in names]
    warnings: list[Diagnostic] = []
    found = []
    for name in names:
        fitting = [path for path in programs if bare(path.name) == bare(name)]
        found.append(_best(name, fitting or [Path(name)], warnings))
    return found, warnings


def _best(name: str, fitting: Sequence[Path], warnings: list[Diagnostic]) -> Path:
    best, *others = sorted(
        fitting, key=lambda path: (path.name != name, not is_program(path.name), len(path.parts), len(path.name))
    )
    if others:
        warnings.append(warning(None, f"I took {_listed([best])} for `{name}`, and not {_listed(others)}."))
    return best


def _listed(paths: Sequence[Path]) -> str:
    names = ", ".join(f"`{path.as_posix()}`" for path in paths[:_MOST_LISTED])
    return f"{names} and more" if len(paths) > _MOST_LISTED else names
