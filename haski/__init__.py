"""Learn programming by steering robots.

What `__all__` lists is the whole public API. Every module below this package is internal.
"""

from typing import TYPE_CHECKING

from haski.api import check, map_text, parse_map, parse_program, read_map, read_program, run, write_map
from haski.diagnostics import Diagnostic, HaskiError
from haski.engine.result import Result, RobotResult
from haski.language.program import Program
from haski.world.model import Robot, World

if TYPE_CHECKING:
    from haski.tasks.verdict import Verdict

__all__ = [
    "Diagnostic",
    "HaskiError",
    "Program",
    "Result",
    "Robot",
    "RobotResult",
    "Verdict",
    "World",
    "check",
    "map_text",
    "parse_map",
    "parse_program",
    "read_map",
    "read_program",
    "run",
    "write_map",
]


def __getattr__(name: str) -> type:
    """Tasks are imported on first use, so that a plain run starts sooner."""
    if name != "Verdict":
        raise AttributeError(f"module 'haski' has no attribute {name!r}")
    from haski.tasks.verdict import Verdict

    return Verdict
