"""The way in: from a task's folder to a task with all its worlds and goals."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast

from haski.diagnostics import HaskiError, Source, counted, error
from haski.files import KB, PROGRAM, FileKind, FilePath, read_source
from haski.language.loading import load_program
from haski.language.program import Program
from haski.messages import Text
from haski.tasks.course import TASK_FILE, find_task
from haski.tasks.named_files import named_file
from haski.tasks.runs import ENTRY_BUDGET, finished_run, why_unfinished
from haski.tasks.settings import Settings, listed, read_settings
from haski.tasks.starts import Start, StartFinder
from haski.tasks.task import Case, Entry, Outline, Part, Task, plain_number
from haski.world.writing import map_line

STATEMENT_FILE, SOLUTION_FILE, STARTER_FILE = "task.md", "solution.rob", "starter.rob"
EMPTY_STARTER = "main = do_nothing\n"

_STATEMENT = FileKind(Text("a statement"), Text("I can't find this statement."), 256 * KB)
_HINT = re.compile(r"^##[ \t]*hint\W*?$(.*?)(?=^##?[ \t]|\Z)", re.I | re.M | re.S)


def read_outline(task: FilePath) -> Outline:
    """Title, statement, hint, starters and rules: quick, since no world is made. See `load_task` for `task`."""
    folder = find_task(task)
    return _outline(folder, read_settings(folder / TASK_FILE))


def load_task(task: FilePath) -> Task:
    """`task` is a folder, its task.toml, or the name of a course task.

    All worlds and goals are made here, once, so any mistake in the task raises a `HaskiError` now and not in judging.
    """
    folder = find_task(task)
    settings = read_settings(folder / TASK_FILE)
    outline, finder = _outline(folder, settings), StartFinder(folder, settings)
    found = [finder.starts(entry) for entry in settings.entries]
    starts = [start for starts, _ in found for start in starts]
    solution = _solution(folder, settings, needed=not all(start.goal for start in starts))
    _check_robots(settings, starts, {"files": len(outline.files), "solution": len(solution) or 1})
    programs = [load_program(source) for source in solution]
    entries = tuple(
        Entry(
            name,
            plain_number(keys.weight),
            keys.partial,
            keys.hidden,
            exhaustive,
            tuple(_cases(outline, starts, programs)),
        )
        for name, (keys, _, _), (starts, exhaustive) in zip(_names(settings), settings.entries, found, strict=True)
    )
    warnings = (*dict.fromkeys(finder.warnings), *finder.unused())
    return Task(**vars(outline), entries=entries, solution=solution, warnings=warnings)


def _outline(folder: Path, settings: Settings) -> Outline:
    keys, name = settings.keys, folder.resolve().name
    files = listed(keys.files) or (f"{name}.rob",)
    starters = tuple(source.text for source in _programs(folder, settings, "starter", STARTER_FILE)) or (EMPTY_STARTER,)
    text = "".join(read_source(path, _STATEMENT).text for path in _usual(folder, STATEMENT_FILE))
    hint = _HINT.search(text)
    return Outline(
        name=name,
        folder=folder,
        title=keys.title or name,
        points=plain_number(keys.points),
        compare=cast(tuple[Part, ...], tuple(dict.fromkeys(listed(keys.compare)))),
        strict=keys.strict,
        max_ticks=keys.max_ticks,
        forbid=listed(keys.forbid),
        require=listed(keys.require),
        files=files,
        starters=starters * (len(files) // len(starters)),
        text=text,
        statement=_HINT.sub("", text, count=1).strip(),
        hint=hint[1].strip() if hint else "",
    )


def _solution(folder: Path, settings: Settings, needed: bool) -> tuple[Source, ...]:
    solution = _programs(folder, settings, "solution", SOLUTION_FILE)
    if needed and not solution:
        hint = "The goal of a world is wherever the solution ends, unless its map `X.map` has an `X.goal.map`."
        raise HaskiError(error(str(folder / SOLUTION_FILE), "I can't find the task's solution.", hint))
    return solution


def _programs(folder: Path, settings: Settings, key: str, usual: str) -> tuple[Source, ...]:
    """Those that the key names, or else the one of the usual name if it is there."""
    named = [named_file(folder, name, settings.table.place(key)) for name in listed(getattr(settings.keys, key))]
    return tuple(read_source(path, PROGRAM) for path in named or _usual(folder, usual))


def _usual(folder: Path, name: str) -> list[Path]:
    """The file of that name, if there is one, even in other capitals or with the `.txt` that Notepad adds."""
    fitting = (path for path in folder.glob("*.*") if path.name.lower() in (name, f"{name}.txt"))
    return sorted(fitting, key=lambda path: (path.name != name, path.name))[:1]


def _check_robots(settings: Settings, starts: Sequence[Start], programs_by_key: dict[str, int]) -> None:
    for key, programs in programs_by_key.items():
        for world, origin, _ in starts:
            if programs not in (1, len(world.robots)):
                message = f"`{key}` names {programs} programs, but {origin} has {counted(len(world.robots), 'robot')}."
                raise HaskiError(error(settings.table.place(key), message, "Name one for all robots, or one for each."))


def _names(settings: Settings) -> Iterator[str]:
    """Hidden and shown entries are numbered apart, so that a students' copy has no gap in its names."""
    taken: set[str] = set()
    for keys, _, _ in settings.entries:
        name = plain = keys.name or ("hidden worlds" if keys.hidden else keys.family or keys.map)
        number = 1
        while name in taken:
            number += 1
            name = f"{plain} {number}"
        taken.add(name)
        yield name


def _cases(task: Outline, starts: Sequence[Start], solution: Sequence[Program]) -> Iterator[Case]:
    work = 0
    for world, origin, goal in starts:
        if not goal:
            run = finished_run(task, world, solution)
            work += run.work
            if run.outcome != "finished":
                message = f"The task's solution does not finish on a world of {origin}."
                hint = f"To watch it there, save this as a map: {map_line(world)}"
                raise HaskiError(error(solution[0].source.name, message, hint), *why_unfinished(run))
            if work > ENTRY_BUDGET * run.work_allowed:
                message = f"The task's solution needs more work for the worlds of {origin} than an entry allows."
                raise HaskiError(error(solution[0].source.name, message, "Lower `count`, or raise `max_ticks`."))
            goal = run.world
        yield Case(world, goal)
