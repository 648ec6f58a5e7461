"""Learn programming by steering robots.

What `__all__` lists is the whole public API. Every module below this package is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from haski.api import check, map_text, parse_map, parse_program, read_map, read_maze, read_program, run, write_map
    from haski.engine.result import Result, RobotResult
    from haski.language.program import Program
    from haski.messages import Diagnostic, HaskiError
    from haski.tasks.verdict import Verdict
    from haski.world.model import Robot, World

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
    "read_maze",
    "read_program",
    "run",
    "write_map",
]
_TYPES = {
    "Diagnostic": "messages",
    "HaskiError": "messages",
    "Program": "language.program",
    "Result": "engine.result",
    "Robot": "world.model",
    "RobotResult": "engine.result",
    "Verdict": "tasks.verdict",
    "World": "world.model",
}


def __getattr__(name: str) -> object:
    """Nothing is imported before its first use, so that each command loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'haski' has no attribute {name!r}")
    return getattr(import_module(f"haski.{_TYPES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__
