"""The way in: from a task's folder to a task with all its worlds and goals."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from haski.files import KB, PROGRAM, FileKind, FilePath, read_source
from haski.language.loading import load_program
from haski.messages import HaskiError, Plural, Source, Text, error
from haski.tasks.course import find_task
from haski.tasks.loading.ends import Solver
from haski.tasks.loading.settings import TaskSettings, named_file, read_settings
from haski.tasks.loading.starts import Start, StartFinder
from haski.tasks.slices import Sliced, finished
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
from haski.tasks.wording import ORIGINAL, Wording, group_label, language_of, title_in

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
    solution = _solution(folder, settings, needed=not all(start.goals for start in starts))
    accepted = [_named(folder, settings, "accept", names) for names in settings.programs.accept]
    counts = [("files", len(outline.files)), ("solution", len(solution) or 1)]
    _check_robots(settings, starts, counts + [("accept", len(sources)) for sources in accepted])
    solutions, entries = [[*map(load_program, sources)] for sources in (solution, *accepted)], []
    names = zip(_names(settings, for_readers=True), _names(settings, for_readers=False), strict=True)
    for (name, script_name), entry, (starts, exhaustive) in zip(names, settings.entries, found, strict=True):
        solver, cases = Solver(outline.with_room_for(entry.rules), solutions), []
        for world, origin, goals in starts:
            cases.append(Case(world, (yield from solver.ending(world, origin, goals)), entry.rules))
        keys = vars(replace(entry.keys, name=name))
        keys = {**keys, "label": group_label(name, outline.wordings)}
        entries.append(
            Entry(**keys, script_name=script_name, rules=entry.rules, exhaustive=exhaustive, cases=tuple(cases))
        )
    warnings = (*dict.fromkeys(finder.warnings), *finder.unused())
    return Task(**vars(outline), entries=tuple(entries), solution=solution, accepted=tuple(accepted), warnings=warnings)


def _outline(folder: Path, settings: TaskSettings) -> Outline:
    keys, name = settings.keys, folder.resolve().name
    files = keys.files or (f"{name}.rob",)
    wordings = _wordings(folder, settings, settings.title or name, len(files))
    return Outline(**vars(replace(keys, files=files)), name=name, folder=folder, wordings=wordings)


def _wordings(folder: Path, settings: TaskSettings, title: str, programs: int) -> dict[str, Wording]:
    """What a translation lacks is as in the original."""
    place = settings.section.place("starter")
    named = [named_file(folder, name, place) for name in settings.programs.starter]
    texts = _in_all_languages(folder / STATEMENT_FILE, _STATEMENT, "")
    starters = [_in_all_languages(path, PROGRAM, EMPTY_STARTER) for path in named or [folder / STARTER_FILE]]
    return {
        language: Wording(
            (language and title_in(texts.get(language, ""))) or title,
            texts.get(language, texts[ORIGINAL]),
            tuple(starter.get(language, starter[ORIGINAL]) for starter in starters) * (programs // len(starters)),
        )
        for language in sorted(set(texts).union(*starters))
    }


def _in_all_languages(path: Path, kind: FileKind, otherwise: str) -> dict[str, str]:
    """The texts of a file and of its translations. An empty translation is yet to be written."""
    original = [path] if os.path.isfile(path) else _usual(path.parent, path.name)
    found = {ORIGINAL: read_source(original[0], kind).text if original else otherwise}
    for name in sorted((file.name for file in path.parent.glob("*.*")), key=len, reverse=True):  # `.txt` loses
        if (language := language_of(name, path.name)) and (text := read_source(path.parent / name, kind).text).strip():
            found[language] = text
    return found


def _solution(folder: Path, settings: TaskSettings, needed: bool) -> tuple[Source, ...]:
    named = _named(folder, settings, "solution", settings.programs.solution)
    solution = named or tuple(read_source(path, PROGRAM) for path in _usual(folder, SOLUTION_FILE))
    if needed and not solution:
        advice = Text("The goal of a world is wherever the solution ends, unless its map `X.map` has an `X.goal.map`.")
        problem = Text("I can't find the task's solution.")
        raise HaskiError(error("missing-file", str(folder / SOLUTION_FILE), problem, advice))
    return solution


def _named(folder: Path, settings: TaskSettings, key: str, names: str | Sequence[str]) -> tuple[Source, ...]:
    place = settings.section.place(key)
    return tuple(
        read_source(named_file(folder, name, place), PROGRAM) for name in ([names] if isinstance(names, str) else names)
    )


def _usual(folder: Path, name: str) -> list[Path]:
    """The file of that name, if there is one, even in other capitals or with the `.txt` that Notepad adds."""
    fitting = (path for path in folder.glob("*.*") if path.name.lower() in (name, f"{name}.txt"))
    return sorted(fitting, key=lambda path: (path.name != name, path.name))[:1]


def _check_robots(settings: TaskSettings, starts: Sequence[Start], counts: Sequence[tuple[str, int]]) -> None:
    for key, programs in counts:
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


def _names(settings: TaskSettings, for_readers: bool) -> Iterator[str]:
    """Hidden and shown entries are numbered apart, so that a students' copy has no gap in its names."""
    taken: set[str] = set()
    for keys, _, worlds, _, _ in settings.entries:
        name = plain = keys.name or ("hidden worlds" if keys.hidden else worlds.family or worlds.map)
        if for_readers and (not keys.name or worlds.exported):
            name = plain = _without_pattern(name)
        number = 1
        while name in taken:
            number += 1
            name = f"{plain} {number}"
        taken.add(name)
        yield name


def _without_pattern(name: str) -> str:
    """`worlds/small-*.map` is `small`, and `worlds/*.map` is `worlds`. An earlier export has its pattern as `name`."""
    if not re.search(r"[*?\[].*(\.map( \d+)?)$|[/\\].*\*$|^\*$", name, re.I):
        return name
    words = (part.strip(" -_.") for part in reversed(re.split(r"[/\\]", re.split(r"[*?\[]", name)[0])))
    return next((word for word in words if len(word) > 1), "worlds")
