"""A task as data. All of it can be pickled, and so handed to another process."""

# ruff: noqa: RUF009  (`key` makes a field)

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple, Protocol

from haski.engine.run import MOST_TICKS
from haski.language.program import Program
from haski.messages import Diagnostic, Source, Text
from haski.tasks.goals import End, Goal
from haski.tasks.keys import (
    Amount,
    Count,
    SomeText,
    ValueMistake,
    a_count,
    a_switch,
    among,
    an_amount,
    key,
    some_files,
    some_text,
)
from haski.tasks.rules import Rules
from haski.tasks.visits import TaskRun
from haski.tasks.wording import Wording, translation_among
from haski.world.looks import GOAL_LOOKS, ITEM_LOOKS, GoalLook, ItemLook, Looks
from haski.world.model import World

TASK_FILE, STATEMENT_FILE, SOLUTION_FILE, STARTER_FILE = "task.toml", "task.md", "solution.rob", "starter.rob"
VISITED_ENDING = ".visited"  # in place of a goal file's `.map`
VISITED_FORMAT = 1  # of such a file, and of any that does not say
EMPTY_STARTER = "main = do_nothing\n"

_PLAIN_NAME = re.compile(r'[^\x00-\x1f\\/:*?"<>|]*[^\x00-\x20\\/:*?"<>|.]')  # on every system


def _files_mistakes(keys: "TaskKeys") -> Iterator[ValueMistake]:
    for name in keys.files:
        if not _PLAIN_NAME.fullmatch(name):
            problem = Text("`{name}` is not a plain file name.", name=name)
            yield ValueMistake(problem, Text("Leave out folders and special signs."))
    if len({name.casefold() for name in keys.files}) < len(keys.files):
        yield ValueMistake(Text("`files` names a file twice."), Text("A single file is given to all the robots."))


@dataclass(frozen=True, kw_only=True)
class TaskKeys(Rules):
    """What task.toml says above its first `[[worlds]]`, and every export keeps. Its title is a `Wording`'s."""

    points: Amount = key(10, an_amount)
    files: tuple[SomeText, ...] = key((), some_files, mistakes=_files_mistakes)  # the names of what students hand in
    par: Count = key(0, a_count)  # words. A challenge for those who have passed
    why: bool = key(True, a_switch)  # whether students are shown where their programs go wrong
    item_look: ItemLook = key(Looks().item, among(ITEM_LOOKS), any_case=True)
    goal_look: GoalLook = key(Looks().goal, among(GOAL_LOOKS), any_case=True)
    lacks_hidden_worlds: bool = key(False, a_switch)  # written into a students' copy, whose score is then no mark

    @property
    def rules(self) -> Rules:
        return Rules(**{found.name: getattr(self, found.name) for found in fields(Rules)})

    @property
    def looks(self) -> Looks:
        return Looks(self.item_look, self.goal_look)


@dataclass(frozen=True, kw_only=True)
class EntryKeys:
    """What a `[[worlds]]` says beside where its worlds come from, and every export keeps."""

    name: SomeText = key("", some_text)  # that of a hidden entry tells nothing about its worlds
    weight: Amount = key(1, an_amount)
    partial: bool = key(False, a_switch)
    hidden: bool = key(False, a_switch)


class Case(NamedTuple):
    """One world of a task."""

    start: World
    ends: tuple[End, ...]
    rules: Rules  # of its entry

    @property
    def goal(self) -> World:
        return self.ends[0].world

    def run(self, programs: Sequence[Program], most_ticks: int = MOST_TICKS) -> TaskRun:
        return self.rules.run(self.start, programs, most_ticks)

    def is_passed(self, run: TaskRun) -> bool:
        return run.outcome == "finished" and Goal.of(self.ends, self.rules.compare).is_reached(run.world, run.visited)


class HasGoal(Protocol):
    @property
    def ends(self) -> tuple[End, ...]: ...

    @property
    def rules(self) -> Rules: ...


@dataclass(frozen=True, kw_only=True)
class Entry(EntryKeys):
    """One `[[worlds]]` of a task."""

    script_name: str  # in JSON and JUnit, where an entry without a name of its own goes by its pattern
    label: Text  # its name for readers
    rules: Rules  # how its worlds are run and compared, and what it alone asks of the text
    exhaustive: bool  # whether these are all the worlds that its maps or its family allow
    cases: tuple[Case, ...]  # from small to large


@dataclass(frozen=True, kw_only=True)
class Outline(TaskKeys):
    """What a task asks for, without its worlds."""

    name: str
    folder: Path
    wordings: Mapping[str, Wording]  # by language. One is the `ORIGINAL`

    @property
    def wording(self) -> Wording:
        """In the language that is spoken just now, as are the properties below."""
        return self.wordings[translation_among(self.wordings)]

    @property
    def title(self) -> str:
        return self.wording.title

    @property
    def starters(self) -> tuple[str, ...]:
        return self.wording.starters

    @property
    def text(self) -> str:
        return self.wording.text

    @property
    def statement(self) -> str:
        return self.wording.statement

    @property
    def statement_below_title(self) -> str:
        """For wherever the title stands above it anyway."""
        return self.wording.statement_below_title

    @property
    def hints(self) -> tuple[str, ...]:
        """Each section `## Hint` without its heading, from the gentlest on."""
        return self.wording.hints

    @property
    def titles(self) -> list[str]:
        """In all its languages."""
        return [wording.title for wording in self.wordings.values()]

    def starters_for(self, file: str) -> set[str]:
        """In all its languages."""
        return {wording.starters[self.files.index(file)] for wording in self.wordings.values()}

    def goal(self, case: HasGoal) -> Goal:
        return Goal.of(case.ends, case.rules.compare, self.looks)


@dataclass(frozen=True, kw_only=True)
class Task(Outline):
    entries: tuple[Entry, ...]
    solution: tuple[Source, ...]  # empty in a students' copy
    accepted: tuple[tuple[Source, ...], ...]  # further solutions
    warnings: tuple[Diagnostic, ...]  # about its maps, hidden ones too, and so for the teacher alone

    @property
    def example(self) -> Case | None:
        """A world to show and to try things on: of middling size, since the smallest are often special."""
        shown = next((entry.cases for entry in self.entries if not entry.hidden), None)
        return shown[(len(shown) - 1) // 2] if shown else None


def goal_ending(number: int) -> str:
    """What follows `X` in the name of a goal file of `X.map`. They count from 1."""
    return ".goal.map" if number == 1 else f".goal-{number}.map"


def plain_number(number: float | Fraction) -> float:
    """So that whole points and weights are written as `10`, and not as `10.0`."""
    return int(number) if number == int(number) else float(number)
