"""How a run ended."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Literal

from haski.diagnostics import Diagnostic, counted
from haski.world.model import World

Outcome = Literal["finished", "endless", "crashed", "limit"]


@dataclass(frozen=True)
class RobotResult:
    field: int
    facing: int
    carrying: int
    steps: int  # its commands, misses included
    misses: int


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    ticks: int
    robots: tuple[RobotResult, ...]
    world: World  # as the run left it
    diagnostics: tuple[Diagnostic, ...]  # the files' warnings, then the errors that explain the outcome

    @property
    def items(self) -> Mapping[int, int]:
        return self.world.items

    def to_json(self) -> dict[str, object]:
        return {
            "format": 1,
            "outcome": self.outcome,
            "ticks": self.ticks,
            "robots": [asdict(robot) for robot in self.robots],
            "items": {str(field): count for field, count in sorted(self.items.items())},
            "diagnostics": [note.to_json() for note in self.diagnostics],
        }


def in_words(result: Result) -> str:
    """The outcome in one sentence; the result's diagnostics say why."""
    ticks = counted(result.ticks, "tick")
    misses = sum(robot.misses for robot in result.robots)
    return {
        "finished": f"Finished after {ticks}" + (f", with {counted(misses, 'miss')}." if misses else "."),
        "endless": f"Endless: this run can never finish. I proved it after {ticks}.",
        "crashed": f"Crashed in tick {result.ticks:,}.",
        "limit": f"Stopped at a limit after {ticks}.",
    }[result.outcome]
