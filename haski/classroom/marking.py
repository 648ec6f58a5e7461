"""A class's folder as `haski grade` reads it: all programs that the server has of each student, and since when."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from datetime import datetime
from functools import cache
from pathlib import Path

from haski.classroom import records
from haski.classroom.database import FILE, Database, explained, read_database
from haski.classroom.records import File, Settings
from haski.classroom.tasks import digest, remembered_source
from haski.files import PROGRAM, decode
from haski.grading.best_work import KeptClass, Programs
from haski.grading.folder.writing import holds_results
from haski.grading.inputs.times import on_this_clock
from haski.grading.matching import Attempt
from haski.grading.roll.submissions import Submission
from haski.messages import Diagnostic, HaskiError, Text, error, warning
from haski.tasks.course import course_folders
from haski.tasks.file_names import is_backup
from haski.tasks.finding import files_text
from haski.tasks.opening import open_tasks
from haski.tasks.task import Outline, Task
from haski.web.inside.storage import WORK, BrowserStorage
from haski.workspace.course.history import MOST_VERSIONS, decoded_record
from haski.workspace.course.lessons import course_tasks
from haski.workspace.course.work_folder import WorkFolder, history_name


def task_meant(classes: Sequence[Path], name: str) -> str:
    """A task of the classes' own goes before any other of that name. `./gold` is the folder."""
    if Path(name).name != name:
        return name
    try:
        offers = [*map(_task_folders, classes)]
    except HaskiError:
        if os.path.lexists(name):  # their tasks are gone, and this is where they are now
            return name
        raise
    return str(_same_for_all(offers, name.casefold()) or name)


def tasks_to_mark(classes: Sequence[Path]) -> list[Path]:
    """All of a teacher's own. Of the course, which lasts many weeks, those that somebody has begun."""
    offers, wanted = [*map(_task_folders, classes)], set[str]()
    for folder, offer in zip(classes, offers, strict=True):
        if [*offer.values()] == course_folders():
            works = read_kept_class(folder, [*_course().values()]).values()
            wanted |= {name for work in works for name, each in work.items() if each.is_begun(_course()[name])}
        else:
            wanted |= offer.keys()
    if not wanted:
        raise HaskiError(error("bad-download", None, Text("Nobody has begun a task yet.")))
    names = dict.fromkeys(name for offer in offers for name in offer if name in wanted)
    return [path for name in names if (path := _same_for_all(offers, name))]


def warnings_about(folder: Path, tasks: Collection[Task]) -> Iterator[Diagnostic]:
    """A task that only has the name of the one that was set, and a student's zip that was put into the folder."""
    had = _settings(folder).digests
    for task in tasks:
        if task.name in had and had[task.name] != digest(task):
            problem = Text(
                "`{path}` differs from the `{task}` that this class had.", path=str(task.folder), task=task.name
            )
            advice = Text("If you have changed it on purpose, all is well. If not, give the right folder as `--task`.")
            yield warning("task-changed", str(folder), problem, advice)
    others = [
        (path.name,)
        for path in sorted(folder.iterdir())
        if not (path.name.startswith(FILE) or is_backup((path.name,)) or holds_results(path))
        and not any(task.folder.resolve().is_relative_to(path.resolve()) for task in tasks)
    ]
    if others:
        problem = Text(
            "I left out {files}: only work that has reached the class's server counts.", files=files_text(others)
        )
        advice = Text("A student can open their zip in the class's page. Or give them a mark with `--adjust`.")
        yield warning("not-in-class", str(folder), problem, advice)


def read_kept_class(folder: Path, tasks: Sequence[Outline]) -> KeptClass:
    """As it is at one moment, though its server may be running."""
    with closing(read_database(folder)) as db, explained(folder / FILE):
        class_id, kept = records.settings(db).id, KeptClass()
        for student in records.students(db):
            files = {file.path: file for file in records.files(db, student.id)}
            paths = program_paths(files, tasks)
            programs = {task.name: _programs(db, student.id, task, paths[task.name], files) for task in tasks}
            who = Submission(student.name, None, f"#{student.id}", lasting=f"{class_id}/{student.id}")
            kept[who] = {name: found for name, found in programs.items() if found.times}
    if not kept:
        raise HaskiError(error("bad-download", str(folder), Text("Nobody has joined this class yet.")))
    return kept


def program_paths(stored: Collection[str], tasks: Collection[Outline]) -> dict[str, list[str]]:
    """By task, where its programs are among a student's files. A teacher's copy of a task finds them too."""
    storage = BrowserStorage()
    storage.receive({str(WORK / path): "" for path in stored})
    folder, found = WorkFolder(storage, WORK, _course().values()), {}
    for task in tasks:
        likely = [folder.names(task), [f"{task.name}/{name}" for name in task.files]]
        likely += [list(task.files)] * (task.name in _course())
        found[task.name] = next((paths for paths in likely if any(path in stored for path in paths)), likely[0])
    return found


def saved_programs(db: Database, student: int, task: Outline) -> tuple[tuple[str, ...], float] | None:
    """The texts as they are now, and when they last changed."""
    paths = program_paths(records.paths(db, student), [task])[task.name]
    files = {path: file for path in paths if (file := records.file(db, student, path))}
    if not files:
        return None
    attempt = _attempt(task, paths, files)
    return attempt.texts or task.starters, max(file.saved for file in files.values())


def _settings(folder: Path) -> Settings:
    with closing(read_database(folder)) as db, explained(folder / FILE):
        return records.settings(db)


def _task_folders(folder: Path) -> dict[str, Path]:
    """By their names, in small letters."""
    source = remembered_source(folder, _settings(folder))
    return {path.name.casefold(): path for path in (open_tasks(source).folders if source else course_folders())}


def _same_for_all(offers: Sequence[Mapping[str, Path]], name: str) -> Path | None:
    found = {offer[name] for offer in offers if name in offer}
    if len(found) > 1:
        problem = Text("These classes have different tasks that are called `{name}`.", name=name)
        raise HaskiError(error("bad-option", None, problem, Text("Grade them one after the other.")))
    return next(iter(found), None)


def _programs(db: Database, student: int, task: Outline, paths: list[str], files: Mapping[str, File]) -> Programs:
    saves = [
        file for path in paths if path in files for file in [*records.earlier_files(db, student, path), files[path]]
    ]
    saved = [*_saved(task, paths, saves)]
    checked = [(check.time, Attempt(task.name, check.texts)) for check in records.checks(db, student, task.name)]
    checked = [(time, attempt) for time, attempt in checked if len(attempt.texts) == len(task.files)]
    last = saved[-1] if saved and saved[-1][1].texts else (0, Attempt(task.name, task.starters))
    kept = [*_history(task, files.get(history_name(paths[0])), *last)]
    times: dict[Attempt, datetime] = {}
    for time, attempt in sorted([*saved, *checked, *kept], key=lambda pair: pair[0]):
        times.setdefault(attempt, _on_the_clock(time))
    meant = dict.fromkeys(attempt for _, attempt in [*kept, *checked])
    return Programs(times, [(_on_the_clock(time), attempt) for time, attempt in saved], [*meant])


def _saved(task: Outline, paths: list[str], saves: list[File]) -> Iterator[tuple[float, Attempt]]:
    """The program after each save. Files that came together are one save."""
    files: dict[str, File] = {}
    saves.sort(key=lambda file: file.revision)
    for file, after in zip(saves, [*saves[1:], None], strict=False):
        files[file.path] = file
        if not after or after.revision != file.revision:
            yield file.saved, _attempt(task, paths, files)


def _attempt(task: Outline, paths: list[str], files: Mapping[str, File]) -> Attempt:
    """A file that was never changed is its starter."""
    try:
        texts = [
            decode(name, files[path].content, PROGRAM).text if path in files else starter
            for path, name, starter in zip(paths, task.files, task.starters, strict=True)
        ]
    except HaskiError as refusal:
        return Attempt(task.name, (), tuple(refusal.diagnostics))
    return Attempt(task.name, tuple(texts))


def _history(task: Outline, file: File | None, saved: float, last: Attempt) -> Iterator[tuple[float, Attempt]]:
    """It has what passed without a press of Check, and another device's copy.

    That may be of one file alone. With the others of the `last` program, it is no older than they are.
    """
    if file and (record := decoded_record(file.content)):
        for texts in filter(None, [*(version.texts for version in record.versions[-MOST_VERSIONS:]), record.passed]):
            whole = tuple(texts.get(name, text) for name, text in zip(task.files, last.texts, strict=True))
            if records.are_programs(whole):
                time = file.saved if texts.keys() >= set(task.files) else max(file.saved, saved)
                yield time, Attempt(task.name, whole)


def _on_the_clock(seconds: float) -> datetime:
    return on_this_clock(datetime.fromtimestamp(seconds))


@cache
def _course() -> dict[str, Outline]:
    return {task.name: task for task in course_tasks().outlines}
