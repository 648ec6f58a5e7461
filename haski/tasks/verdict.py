"""The one result that the terminal, the window and every report are made from. It can be pickled."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from haski.engine.result import Outcome
from haski.language.program import Program
from haski.messages import Diagnostic, Edit, Plural, Span, Text, all_of, joined, sentences
from haski.tasks.goals import End
from haski.tasks.rules import Rules
from haski.tasks.task import Case, plain_number
from haski.tasks.visits import Visited
from haski.world.model import World
from haski.world.writing import map_line

_HEADLINES = {
    "crashed": Text("The robot crashes."),
    "endless": Text("The program never ends."),
    "limit": Text("The program takes too long."),
}


class Cause(NamedTuple):
    """Where a run goes wrong, and what happened there."""

    code: str  # its kind
    span: Span
    tick: int
    robot: int  # counted from 0
    text: Text
    fields: tuple[int, ...] = ()  # that the text names
    at_end: bool = False  # it is about what follows the span

    def to_json(self) -> dict[str, object]:
        place = {"file": self.span.source.name, **self.span.to_json()}
        return place | {"tick": self.tick, "code": self.code, "message": str(self.text)}


class Tried(NamedTuple):
    """How the programs did on one world."""

    case: Case
    passed: bool
    outcome: Outcome | None
    ticks: int
    work: int


class Mend(NamedTuple):
    """One small edit after which a program passes all worlds that are not hidden. It is for teachers alone."""

    kind: str  # equal for students who made the same mistake, whatever their names and layout
    title: Text
    span: Span
    edits: tuple[Edit, ...]
    before: str  # the lines that it changes
    after: str


@dataclass(frozen=True)
class Failure:
    """The smallest world of an entry on which a program goes wrong."""

    start: World
    ends: tuple[End, ...]  # the nearest first
    rules: Rules = field(compare=False, repr=False)
    left: World  # as the run left it
    outcome: Outcome
    ticks: int
    reasons: tuple[Diagnostic, ...]  # how it differs from the goal, or why it did not finish
    fields: tuple[int, ...] = ()  # that the reasons name
    visited: Visited = field(default=(), repr=False)
    # `haski.advice` finds these. The first is None where the task has `why = false`.
    cause: Cause | None = None
    teachers_cause: Cause | None = field(default=None, repr=False)

    @property
    def goal(self) -> World:
        return self.ends[0].world

    @property
    def case(self) -> Case:
        return Case(self.start, self.ends, self.rules)

    @property
    def headline(self) -> Text:
        return _HEADLINES.get(self.outcome) or self.reasons[0].problem

    @property
    def text(self) -> Text:
        return sentences(*(reason.problem for reason in self.reasons))

    def to_json(self) -> dict[str, object]:
        cause = self.cause and self.cause.to_json()
        return {"outcome": self.outcome, "message": str(self.text), "map": map_line(self.start), "cause": cause}


@dataclass(frozen=True)
class EntryVerdict:
    name: str
    script_name: str
    label: Text
    weight: float
    partial: bool
    hidden: bool
    worlds: int
    exhaustive: bool
    worlds_tried: int = 0  # judging stops early where the rest cannot change the score, or would cost too much
    worlds_passed: int = 0
    broken: tuple[Diagnostic, ...] = ()  # its own rules. Then it counts as not tried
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
    def summary(self) -> Text:
        """How it went, in a few words that are safe to show to a student."""
        worlds, passed, untried = self.worlds, self.worlds_passed, self.worlds - self.worlds_tried
        if self.broken:
            return Text("a rule is broken")
        if not self.worlds_tried:
            return Text("not tried")
        if self.passed and self.hidden:
            return Text("passed")
        if self.passed and self.exhaustive:
            return Plural("passed on its world", "passed on all {count:,} worlds", count=worlds)
        if self.passed:
            return Plural(
                "passed on a sample of {count:,} world", "passed on a sample of {count:,} worlds", count=worlds
            )
        if self.hidden or not self.partial or worlds == 1:
            return Text("failed")
        share = Text("passed on {passed:,} of {worlds:,} worlds", passed=passed, worlds=worlds)
        if not self.exhaustive:
            share = Text("passed on {passed:,} of a sample of {worlds:,} worlds", passed=passed, worlds=worlds)
        cut_short = Plural(
            "{share}; the runs took so long that the last one was not tried",
            "{share}; the runs took so long that the last {count:,} were not tried",
            count=untried,
            share=share,
        )
        return cut_short if untried else share

    def to_json(self) -> dict[str, object]:
        facts = {key: getattr(self, key) for key in ("passed", "weight", "worlds", "exhaustive")}
        return {"name": self.script_name} | facts | {"failure": self.failure and self.failure.to_json()}


@dataclass(frozen=True)
class Verdict:
    task: str  # its name
    points: float
    diagnostics: tuple[Diagnostic, ...]  # about the programs. After an error, no world was tried
    entries: tuple[EntryVerdict, ...]
    programs: tuple[Program, ...] = field(default=(), compare=False, repr=False)  # those that were tried
    words: int | None = None  # of all programs together, if they are valid
    par: int = 0
    lacks_hidden_worlds: bool = False  # it was judged on a students' copy, so no points may be promised
    mend: Mend | None = field(default=None, repr=False)  # `haski.advice` finds it. Never show it to a student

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
    def score_text(self) -> Text:
        """A label. Only a whole number of points can be singular."""
        return Plural(
            "{score} of {points} point",
            "{score} of {points} points",
            count=self.points if isinstance(self.points, int) else 2,
            score=self.score,
            points=self.points,
        )

    @property
    def has_all_points(self) -> bool:
        """An entry of weight 0 may have failed even so."""
        counting = [entry.passed for entry in self.entries if entry.weight]
        return all(counting) if counting else self.passed

    @property
    def conclusion(self) -> Text:
        if self.lacks_hidden_worlds:
            passed = Text("Passed on the worlds that are here. Your points depend on your teacher's hidden worlds too.")
            return passed if self.passed else Text("Not passed yet.")
        if self.passed:
            return Text("Passed: {points}.", points=self.score_text)
        if not self.has_all_points:
            return Text("Not passed yet: {points}.", points=self.score_text)
        failed = [joined("", ["`", entry.label, "`"]) for entry in self.entries if not entry.passed]
        return Plural(
            "You have {points}. Only {parts} is left to do, which earns no points.",
            "You have {points}. Only {parts} are left to do, which earn no points.",
            count=len(failed),
            points=self.score_text,
            parts=all_of(failed),
        )

    @property
    def remark(self) -> Text | None:
        """What is left to do for those who have all the points."""
        return self.challenge or (self.conclusion if self.has_all_points and not self.passed else None)

    @property
    def objection(self) -> Diagnostic | None:
        """The first message that costs points: an error, or else a rule of one entry."""
        errors = (note for note in self.diagnostics if note.severity == "error")
        return next(chain(errors, *(entry.broken for entry in self.entries)), None)

    @property
    def challenge(self) -> Text | None:
        """For those who have passed a task with a `par`."""
        if not (self.passed and self.par and self.words):
            return None
        used = Plural("You used {count:,} word.", "You used {count:,} words.", count=self.words)
        if self.words > self.par:
            return sentences(used, Text("Can you do it in {par:,}? It earns no more points.", par=self.par))
        beaten = Text("That beats the par of {par:,}!", par=self.par)
        return sentences(used, Text("That is par!") if self.words == self.par else beaten)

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
            "words": self.words,
            "diagnostics": [note.to_json() for note in self.diagnostics],
            "entries": [entry.to_json() for entry in self.entries],
        }


def rounded(points: Fraction) -> Fraction:
    """To hundredths, with a half going up as at school, where `round` would take it to the even side."""
    return Fraction((200 * points + 1) // 2, 100)


def in_hundredths(points: Fraction) -> float:
    return plain_number(rounded(points))
