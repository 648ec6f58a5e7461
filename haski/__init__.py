"""Learn programming by steering robots.

What `__all__` lists is the whole public API. Every module below this package is internal.
"""

from haski.api import map_text, parse_map, parse_program, read_map, read_program, run, write_map
from haski.diagnostics import Diagnostic, HaskiError
from haski.engine.result import Result, RobotResult
from haski.language.program import Program
from haski.world.model import Robot, World

__all__ = [
    "Diagnostic",
    "HaskiError",
    "Program",
    "Result",
    "Robot",
    "RobotResult",
    "World",
    "map_text",
    "parse_map",
    "parse_program",
    "read_map",
    "read_program",
    "run",
    "write_map",
]
