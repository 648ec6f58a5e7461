"""The files of one run, with the mistakes of all of them reported at once."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from haski.api import read_map, read_program
from haski.files import MB, PROGRAM
from haski.files import is_map as is_map
from haski.language.program import Program
from haski.messages import Diagnostic, HaskiError, Text, error
from haski.world.model import World

MOST_PROGRAM_BYTES = MB  # 300 programs of the largest size would take minutes and gigabytes

T = TypeVar("T")


def read_inputs(map_path: str, program_paths: Sequence[str], seed: int) -> tuple[World, list[Program]]:
    if not is_map(map_path) and (misplaced := next(filter(is_map, program_paths), None)):
        in_order = [misplaced, *(path for path in (map_path, *program_paths) if path != misplaced)]
        advice = Text("Try `haski run {files}`.", files=" ".join(map(_as_typed, in_order)))
        raise HaskiError(error("bad-option", None, Text("The map comes first, and then the programs."), advice))
    different = list(dict.fromkeys(program_paths))
    sizes = [min(path.stat().st_size, PROGRAM.most_bytes) for path in map(Path, different) if os.path.isfile(path)]
    if sum(sizes) > MOST_PROGRAM_BYTES:
        most = MOST_PROGRAM_BYTES // MB
        problem = Text("These programs are too large: those of one run may be up to {most} MB together.", most=most)
        raise HaskiError(error("too-large", None, problem))
    problems: list[Diagnostic] = []

    def attempt(read: Callable[[str], T], path: str) -> T | None:
        try:
            return read(path)
        except HaskiError as problem:
            problems.extend(problem.diagnostics)
            return None

    world = attempt(lambda path: read_map(path, seed=seed), map_path)
    programs = {path: attempt(read_program, path) for path in different}
    if problems or not world:
        raise HaskiError(*problems)
    return world, [program for path in program_paths if (program := programs[path])]


def _as_typed(path: str) -> str:
    """Double quotes are the ones that every shell knows."""
    return f'"{path}"' if re.search(r"[\s'()&;]", path) else path
