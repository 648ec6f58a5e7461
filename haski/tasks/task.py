"""A task as data. All of it can be pickled, and so handed to another process."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Literal, NamedTuple

from haski.diagnostics import Diagnostic, Source
from haski.world.model import World

Part = Literal["items", "field", "facing", "carrying"]  # of a world, that a task can compare with the goal's
RECURSION = "recursion"  # what rules can name besides the words of the language


class Case(NamedTuple):
    start: World
    goal: World


@dataclass(frozen=True)
class Entry:
    """One `[[worlds]]` of a task."""

    name: str  # that of a hidden entry tells nothing about its worlds
    weight: float
    partial: bool
    hidden: bool
    exhaustive: bool  # whether these are all the worlds that its maps or its family allow
    cases: tuple[Case, ...]  # from small to large


@dataclass(frozen=True)
class Outline:
    """What a task asks for, without its worlds."""

    name: str
    folder: Path
    title: str
    points: float
    compare: tuple[Part, ...]
    strict: bool
    max_ticks: int
    forbid: tuple[str, ...]
    require: tuple[str, ...]
    files: tuple[str, ...]  # the names of what students hand in
    starters: tuple[str, ...]  # for each of those files, the text to begin with
    text: str  # all of task.md
    statement: str  # task.md without its `## Hint` section
    hint: str  # that section without its heading, or nothing


@dataclass(frozen=True)
class Task(Outline):
    entries: tuple[Entry, ...]
    solution: tuple[Source, ...]  # empty in a students' copy
    warnings: tuple[Diagnostic, ...]  # about its maps, hidden ones too, and so for the teacher alone

    @property
    def example(self) -> Case | None:
        """A world to show and to try things on: of middling size, since the smallest are often special."""
        shown = next((entry.cases for entry in self.entries if not entry.hidden), None)
        return shown[(len(shown) - 1) // 2] if shown else None


def plain_number(number: float | Fraction) -> float:
    """So that whole points and weights are written as `10`, and not as `10.0`."""
    return int(number) if number == int(number) else float(number)
