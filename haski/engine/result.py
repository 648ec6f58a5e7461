"""How a run ended."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Literal, assert_never

from haski.messages import Diagnostic, Plural, Text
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


def summary(result: Result) -> Text:
    """The outcome in one sentence; the result's diagnostics say why."""
    ticks = result.ticks
    match result.outcome:
        case "finished":
            if count := sum(robot.misses for robot in result.robots):
                return Plural(
                    "Finished after {count:,} tick, with {misses}.",
                    "Finished after {count:,} ticks, with {misses}.",
                    count=ticks,
                    misses=Plural("{count:,} miss", "{count:,} misses", count=count),
                )
            return Plural("Finished after {count:,} tick.", "Finished after {count:,} ticks.", count=ticks)
        case "endless":
            return Plural(
                "Endless: this run can never finish. I proved it after {count:,} tick.",
                "Endless: this run can never finish. I proved it after {count:,} ticks.",
                count=ticks,
            )
        case "crashed":
            return Text("Crashed in tick {tick:,}.", tick=ticks)
        case "limit":
            return Plural(
                "Stopped at a limit after {count:,} tick.", "Stopped at a limit after {count:,} ticks.", count=ticks
            )
    assert_never(result.outcome)
