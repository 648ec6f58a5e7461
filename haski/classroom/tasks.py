"""The tasks of a class, whole: with their solutions and hidden worlds. A class remembers where they are."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from haski.classroom import records
from haski.classroom.database import Database
from haski.classroom.records import Settings
from haski.messages import Diagnostic, HaskiError, Text, error, warning
from haski.tasks.course import COURSE
from haski.tasks.course_file import CourseFile
from haski.tasks.keys import listed
from haski.tasks.loading import load_task
from haski.tasks.opening import BUNDLED, open_tasks
from haski.tasks.task import Case, Task


class ClassTasks(NamedTuple):
    course: CourseFile  # its title and chapters
    by_name: dict[str, Task]  # in the course's order
    source: str | None = None  # the teacher's folder or zip. None is Haski's course
    warnings: tuple[Diagnostic, ...] = ()  # about what is left out


def load_tasks(source: str | None) -> ClassTasks:
    if source == BUNDLED and not os.path.lexists(source):
        source = None
    contents = open_tasks(source or COURSE)
    by_name = {task.name: task for task in map(load_task, contents.folders)}
    return ClassTasks(contents.course, by_name, source, tuple(contents.warnings))


def copies_warned_of(tasks: Iterable[Task]) -> Iterator[Diagnostic]:
    if copies := [task.name for task in tasks if task.lacks_hidden_worlds]:
        problem = Text("These are students' copies, which lack their hidden worlds: {tasks}.", tasks=listed(copies))
        advice = Text("A wrong program may count as solved, and get full marks. Give your own folder as `--tasks`.")
        yield warning("students-copy", None, problem, advice)


def remembered_source(folder: Path, settings: Settings) -> str | None:
    """Beside the class as they were then, since both may have been moved together; or else where they were."""
    for place in settings.tasks:
        path = Path(os.path.normpath(folder.resolve() / place))
        if os.path.lexists(path) or os.path.isfile(path.parent):  # it may be a task within a zip
            return str(path)
    if settings.tasks:
        problem = Text("The tasks of this class were in `{path}`, which is gone.", path=settings.tasks[-1])
        advice = Text("Name them where they are now, with `--tasks` for a lesson or `--task` for grading.")
        raise HaskiError(error("missing-file", str(folder), problem, advice))
    return None


def places(folder: Path, source: str | None) -> tuple[str, ...]:
    """As the settings keep them."""
    if not source:
        return ()
    path = Path(source).resolve()
    with suppress(ValueError):  # on Windows, no path leads to another drive
        return Path(os.path.relpath(path, folder.resolve())).as_posix(), str(path)
    return (str(path),)


def digest(task: Task) -> str:
    """Of what decides a score, and so not of its wording."""
    worlds = [
        (entry.weight, entry.partial, entry.hidden, entry.rules, [*map(_facts, entry.cases)]) for entry in task.entries
    ]
    return sha256(repr((task.points, task.files, task.rules, worlds)).encode()).hexdigest()[:16]


def _facts(case: Case) -> object:
    worlds = [case.start, *(end.world for end in case.ends)]
    plans = [(each.width, each.height, each.walls, each.items, each.robots) for each in worlds]
    return plans, [end.visited for end in case.ends]


def adopt(db: Database, before: Settings, digests: dict[str, str]) -> Iterator[Text]:
    """Has the checks of changed tasks judged again, and says what has become of the students' work."""
    worked_on = records.checked_tasks(db)
    changed = [name for name in digests if name in worked_on and before.digests.get(name) != digests[name]]
    gone = [name for name in before.offered if name in worked_on and name not in digests]
    for name in changed:
        records.forget_verdicts(db, name)
    if changed:
        yield Text("Changed since the last lesson: {tasks}. All work is kept, and judged again.", tasks=listed(changed))
    if gone:
        yield Text("No longer on offer: {tasks}. That work is kept, and can still be graded.", tasks=listed(gone))
