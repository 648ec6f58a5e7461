"""The way in: from a task's folder to a task with all its worlds and goals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from haski.files import KB, PROGRAM, FileKind, FilePath, read_source
from haski.language.loading import load_program
from haski.language.program import Program
from haski.messages import HaskiError, Plural, Source, Text, error
from haski.tasks.course import find_task
from haski.tasks.judging import ENTRY_BUDGET, why_unfinished
from haski.tasks.loading.settings import Settings, named_file, read_settings
from haski.tasks.loading.starts import Start, StartFinder
from haski.tasks.slices import Sliced, finished, running
from haski.tasks.task import (
    EMPTY_STARTER,
    SOLUTION_FILE,
    STARTER_FILE,
    STATEMENT_FILE,
    TASK_FILE,
    Case,
    Entry,
    Outline,
    Task,
)
from haski.world.writing import map_line

_STATEMENT = FileKind(Text("a statement"), Text("I can't find this statement."), 256 * KB)


def read_outline(task: FilePath) -> Outline:
    """Title, statement, hints, starters and rules: quick, since no world is made. See `load_task` for `task`."""
    folder = find_task(task)
    return _outline(folder, read_settings(folder / TASK_FILE))


def load_task(task: FilePath) -> Task:
    """`task` is a folder, its task.toml, or the name of a course task.

    All worlds and goals are made here, once, so any mistake in the task raises a `HaskiError` now and not in judging.
    """
    return finished(loading_task(task))


def loading_task(task: FilePath) -> Sliced[Task]:
    folder = find_task(task)
    settings = read_settings(folder / TASK_FILE)
    outline, finder, found = _outline(folder, settings), StartFinder(folder, settings), []
    for entry in settings.entries:
        found.append((yield from finder.finding(entry)))
    starts = [start for starts, _ in found for start in starts]
    solution = _solution(folder, settings, needed=not all(start.goal for start in starts))
    _check_robots(settings, starts, {"files": len(outline.files), "solution": len(solution) or 1})
    programs, entries = [load_program(source) for source in solution], []
    for name, entry, (starts, exhaustive) in zip(_names(settings), settings.entries, found, strict=True):
        cases = yield from _solving(outline, starts, programs)
        entries.append(Entry(**vars(replace(entry.keys, name=name)), exhaustive=exhaustive, cases=cases))
    warnings = (*dict.fromkeys(finder.warnings), *finder.unused())
    return Task(**vars(outline), entries=tuple(entries), solution=solution, warnings=warnings)


def _outline(folder: Path, settings: Settings) -> Outline:
    keys, name = settings.keys, folder.resolve().name
    files = keys.files or (f"{name}.rob",)
    starters = tuple(source.text for source in _programs(folder, settings, "starter", STARTER_FILE)) or (EMPTY_STARTER,)
    return Outline(
        **vars(replace(keys, title=keys.title or name, files=files)),
        name=name,
        folder=folder,
        starters=starters * (len(files) // len(starters)),
        text="".join(read_source(path, _STATEMENT).text for path in _usual(folder, STATEMENT_FILE)),
    )


def _solution(folder: Path, settings: Settings, needed: bool) -> tuple[Source, ...]:
    solution = _programs(folder, settings, "solution", SOLUTION_FILE)
    if needed and not solution:
        advice = Text("The goal of a world is wherever the solution ends, unless its map `X.map` has an `X.goal.map`.")
        problem = Text("I can't find the task's solution.")
        raise HaskiError(error("missing-file", str(folder / SOLUTION_FILE), problem, advice))
    return solution


def _programs(folder: Path, settings: Settings, key: str, usual: str) -> tuple[Source, ...]:
    """Those that the key names, or else the one of the usual name if it is there."""
    named = [named_file(folder, name, settings.section.place(key)) for name in getattr(settings.programs, key)]
    return tuple(read_source(path, PROGRAM) for path in named or _usual(folder, usual))


def _usual(folder: Path, name: str) -> list[Path]:
    """The file of that name, if there is one, even in other capitals or with the `.txt` that Notepad adds."""
    fitting = (path for path in folder.glob("*.*") if path.name.lower() in (name, f"{name}.txt"))
    return sorted(fitting, key=lambda path: (path.name != name, path.name))[:1]


def _check_robots(settings: Settings, starts: Sequence[Start], programs_by_key: dict[str, int]) -> None:
    for key, programs in programs_by_key.items():
        for world, origin, _ in starts:
            if programs not in (1, len(world.robots)):
                problem = Plural(
                    "`{key}` names {programs} programs, but `{origin}` has {count:,} robot.",
                    "`{key}` names {programs} programs, but `{origin}` has {count:,} robots.",
                    count=len(world.robots),
                    key=key,
                    programs=programs,
                    origin=origin,
                )
                advice = Text("Name one for all robots, or one for each.")
                raise HaskiError(error("program-count", settings.section.place(key), problem, advice))


def _names(settings: Settings) -> Iterator[str]:
    """Hidden and shown entries are numbered apart, so that a students' copy has no gap in its names."""
    taken: set[str] = set()
    for keys, worlds, _, _ in settings.entries:
        name = plain = keys.name or ("hidden worlds" if keys.hidden else worlds.family or worlds.map)
        number = 1
        while name in taken:
            number += 1
            name = f"{plain} {number}"
        taken.add(name)
        yield name


def _solving(task: Outline, starts: Sequence[Start], solution: Sequence[Program]) -> Sliced[tuple[Case, ...]]:
    cases, work = [], 0
    for world, origin, goal in starts:
        if not goal:
            run = yield from running(task.run(world, solution))
            work, file = work + run.work, solution[0].source.name
            if run.outcome != "finished":
                problem = Text("The task's solution does not finish on a world of `{origin}`.", origin=origin)
                advice = Text("To watch it there, save this as a map: {map}", map=map_line(world))
                raise HaskiError(error("bad-solution", file, problem, advice), *why_unfinished(run))
            if work > ENTRY_BUDGET * run.work_allowed:
                problem = Text(
                    "The task's solution needs more work for the worlds of `{origin}` than an entry allows.",
                    origin=origin,
                )
                raise HaskiError(error("bad-solution", file, problem, Text("Lower `count`, or raise `max_ticks`.")))
            goal = run.world
        cases.append(Case(world, goal))
    return tuple(cases)
