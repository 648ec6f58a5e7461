"""The one result that the terminal, the window and every report are made from. It can be pickled."""

from dataclasses import dataclass, field
from fractions import Fraction

from haski.diagnostics import Diagnostic, counted
from haski.engine.result import Outcome
from haski.tasks.task import plain_number
from haski.world.model import World
from haski.world.writing import map_line


@dataclass(frozen=True)
class Failure:
    """The smallest world of an entry on which a program goes wrong."""

    start: World
    goal: World
    left: World  # as the run left it
    outcome: Outcome
    ticks: int
    differences: tuple[str, ...]  # from the goal, if the run finished
    diagnostics: tuple[Diagnostic, ...]  # why it did not finish

    @property
    def message(self) -> str:
        return " ".join([*self.differences, *(note.message for note in self.diagnostics)])

    def to_json(self) -> dict[str, object]:
        return {"outcome": self.outcome, "message": self.message, "map": map_line(self.start)}


@dataclass(frozen=True)
class EntryVerdict:
    name: str
    weight: float
    partial: bool
    hidden: bool
    worlds: int
    exhaustive: bool
    worlds_tried: int = 0  # judging stops early where the rest cannot change the score, or would cost too much
    worlds_passed: int = 0
    teachers_failure: Failure | None = field(default=None, repr=False)  # even if hidden: never show it to a student

    @property
    def passed(self) -> bool:
        return self.worlds_passed == self.worlds

    @property
    def failure(self) -> Failure | None:
        """None if the entry is passed, hidden, or was not tried."""
        return None if self.hidden else self.teachers_failure

    @property
    def share(self) -> Fraction:
        """How much of its weight it earns."""
        return Fraction(self.worlds_passed, self.worlds) if self.partial else Fraction(self.passed)

    @property
    def summary(self) -> str:
        """How it went, in a few words that are safe to show to a student."""
        if not self.worlds_tried:
            return "not tried"
        if self.hidden:
            return "passed" if self.passed else "failed"
        worlds = counted(self.worlds, "world")
        worlds = (f"all {worlds}" if self.worlds > 1 else "its world") if self.exhaustive else f"a sample of {worlds}"
        if self.passed:
            return f"passed on {worlds}"
        if not self.partial or self.worlds == 1:
            return "failed"
        untried = self.worlds - self.worlds_tried
        rest = f"; the runs took so long that the last {untried:,} were not tried" if untried else ""
        return f"passed on {self.worlds_passed:,} of {worlds.removeprefix('all ')}{rest}"

    def to_json(self) -> dict[str, object]:
        facts = {key: getattr(self, key) for key in ("name", "passed", "weight", "worlds", "exhaustive")}
        return facts | {"failure": self.failure and self.failure.to_json()}


@dataclass(frozen=True)
class Verdict:
    task: str  # its name
    points: float
    diagnostics: tuple[Diagnostic, ...]  # about the programs. After an error, no world was tried
    entries: tuple[EntryVerdict, ...]

    @property
    def passed(self) -> bool:
        return all(entry.passed for entry in self.entries)

    @property
    def score(self) -> float:
        """To two decimal places. Where no entry has any weight, it is all or nothing."""
        if self.passed:
            return self.points
        return in_hundredths(sum((self.worth(entry) * entry.share for entry in self.entries), Fraction()))

    @property
    def failure(self) -> Failure | None:
        """The smallest failing world that a student may see."""
        failures = [entry.failure for entry in self.entries if entry.failure]
        return min(failures, key=lambda failure: len(failure.start.fields), default=None)

    def worth(self, entry: EntryVerdict) -> Fraction:
        """The points that this entry can earn."""
        all_weight = sum(Fraction(other.weight) for other in self.entries)
        return Fraction(self.points) * Fraction(entry.weight) / (all_weight or 1)

    def to_json(self) -> dict[str, object]:
        """Safe to show to a student."""
        return {
            "format": 1,
            "task": self.task,
            "passed": self.passed,
            "score": self.score,
            "points": self.points,
            "diagnostics": [note.to_json() for note in self.diagnostics],
            "entries": [entry.to_json() for entry in self.entries],
        }


def rounded(points: Fraction) -> Fraction:
    """To hundredths, with a half going up as at school, where `round` would take it to the even side."""
    return Fraction((200 * points + 1) // 2, 100)


def in_hundredths(points: Fraction) -> float:
    return plain_number(rounded(points))
