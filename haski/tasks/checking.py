"""Judging the programs that a command line or a script names: files, a folder, or nothing but the task."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from haski.files import PROGRAM, FilePath, read_source
from haski.messages import Diagnostic, HaskiError, Source, Text, error
from haski.tasks.file_names import Parts, bare, is_backup, is_program
from haski.tasks.finding import FileChoice, files_text, find_programs
from haski.tasks.judging import judge, rejected, wrong_count
from haski.tasks.keys import listed
from haski.tasks.task import Task
from haski.tasks.verdict import Verdict


def check_files(task: Task, given: Sequence[FilePath]) -> Verdict:
    """With nothing given, the programs are in the current folder. Only a missing one raises."""
    paths, notes = programs_meant(task, given)
    verdict = _judged(task, paths)
    return replace(verdict, diagnostics=(*notes, *verdict.diagnostics))


def programs_meant(task: Task, given: Sequence[FilePath]) -> tuple[list[str], list[Diagnostic]]:
    """In the order of the robots, with a warning wherever another file could have been meant."""
    paths = [os.fspath(path) for path in given]
    if not paths:
        return _here(task)
    if len(paths) == 1 and os.path.isdir(paths[0]):
        return _handed_in(task, Path(paths[0]))
    if problems := wrong_count(task, len(paths)):
        raise HaskiError(*problems)
    if len(paths) == 1 < len(task.files) and Path(paths[0]).name in task.files:  # it would steer every robot
        advice = Text("Name all of them, or none: {files}.", files=listed(task.files))
        raise HaskiError(error("program-count", paths[0], Text("This is only one of the task's programs."), advice))
    by_name = {bare(Path(path).name): path for path in paths}
    if len(paths) == len(by_name) and sorted(by_name) == sorted(map(bare, task.files)):  # `*.rob` comes in any order
        return [by_name[bare(name)] for name in task.files], []
    return paths, []


def _judged(task: Task, paths: Sequence[str]) -> Verdict:
    """A file that is too large or is not text is an invalid program; only a missing one raises."""
    sources: list[Source] = []
    problems: list[Diagnostic] = []
    for path in paths:
        try:
            sources.append(read_source(path, PROGRAM))
        except HaskiError as problem:
            if not os.path.isfile(path):
                raise
            problems += problem.diagnostics
    return rejected(task, problems) if problems else judge(task, sources)


def _here(task: Task) -> tuple[list[str], list[Diagnostic]]:
    """The current folder may hold anything, so neither its folders nor programs of other names count."""
    files = [path.parts for path in Path().glob("*") if is_program(path.name) or path.name in task.files]
    choices = _choices(task, Path(), files, by_name_only=True)
    if not any(choice.file for choice in choices.values()):
        advice = Text("Name your program, or the folder that it is in. To begin one, see `haski task start --help`.")
        raise HaskiError(error("missing-file", task.files[0], PROGRAM.missing, advice))
    return _taken(Path(), choices)


def _handed_in(task: Task, folder: Path) -> tuple[list[str], list[Diagnostic]]:
    # A link could lead to a hidden world, which an error would then quote.
    real_files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    files = sorted(parts for path in real_files if not is_backup(parts := path.relative_to(folder).parts))
    choices = _choices(task, folder, files)
    for name, choice in choices.items():
        if not choice.file and (missing := choice.note(name)):
            there = Text("I found {files}.", files=files_text(files)) if files else Text("There are no files at all.")
            raise HaskiError(replace(missing, advice=missing.advice or there))
    return _taken(folder, choices)


def _choices(task: Task, folder: Path, files: Iterable[Parts], by_name_only: bool = False) -> dict[str, FileChoice]:
    def read(file: Parts) -> str | None:
        with suppress(HaskiError):
            return read_source(folder.joinpath(*file), PROGRAM).text
        return None

    return find_programs(files, [task], read, by_name_only=by_name_only)[task.name]


def _taken(folder: Path, choices: dict[str, FileChoice]) -> tuple[list[str], list[Diagnostic]]:
    paths = [str(folder.joinpath(*choice.file or [name])) for name, choice in choices.items()]
    return paths, [note for name, choice in choices.items() if choice.file and (note := choice.note(name))]
