"""Where tasks are found: in the course that comes with Haski, or in a teacher's folder."""

import os
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from haski.files import FilePath
from haski.language.vocabulary import COMMANDS, WORDS
from haski.messages import Diagnostic, HaskiError, Text, error
from haski.tasks.keys import did_you_mean, listed
from haski.tasks.rules import RECURSION
from haski.tasks.task import TASK_FILE, Outline

if TYPE_CHECKING:
    from haski.tasks.course_file import CourseFile

COURSE = Path(__file__).parent.parent / "course"
COURSE_FILE = "course.toml"
DEFINITIONS = "definitions"  # what the course teaches besides recursion and the words of the language
_MOST_LISTED = 5


def bundled_course() -> "CourseFile":
    return _described(COURSE)


def course_names() -> list[str]:
    """The course's tasks, in the order of teaching."""
    return bundled_course().names


def course_folders() -> list[Path]:
    return [COURSE / name for name in course_names()]


def taught_words(task: Outline) -> frozenset[str]:
    """What the course has taught up to and with this task. A teacher's task may need everything."""
    names, teaches = course_names(), bundled_course().teaches
    if task.folder.parent != COURSE or task.name not in names:
        return frozenset([*WORDS, DEFINITIONS, RECURSION])
    return frozenset(word for name in names[: names.index(task.name) + 1] for word in teaches.get(name, ()))


def within_taught(diagnostic: Diagnostic, taught: Collection[str]) -> Diagnostic:
    """The usual advice, or a plainer one where that would name a word that is yet to be taught."""
    command = COMMANDS.get(diagnostic.span.text) if diagnostic.span else None
    if diagnostic.code == "crash" and command and command.needs not in taught:
        advice = Text("Here every miss is a crash. Go back a tick, and look at where the robot stands.")
        return replace(diagnostic, advice=advice)
    if diagnostic.code == "endless-recursion" and "IfThen" not in taught:
        return replace(diagnostic, advice=Text("A word that uses itself never gets done. Use other words for it."))
    if diagnostic.code == "unknown-name" and diagnostic.span:
        from haski.language.repair.wording import how_to_define  # a right program needs none of that package

        for wanted in ("command", "condition"):
            if diagnostic.advice == how_to_define(diagnostic.span.text, wanted):
                return replace(diagnostic, advice=how_to_define(diagnostic.span.text, wanted, taught))
    return diagnostic


@cache
def _described(course: Path) -> "CourseFile":
    from haski.tasks.course_file import read_course_file  # the loading package, which reads TOML, imports this module

    return read_course_file(course / COURSE_FILE)


def find_task(task: FilePath) -> Path:
    """The folder of a task, given that folder, its task.toml, or the name of a course task."""
    name, path = os.fspath(task), Path(task)
    if os.path.isfile(path / TASK_FILE):
        return path
    if path.name.lower() == TASK_FILE and os.path.isfile(path):
        return path.parent
    _refuse_near_miss(path)
    course = course_names()
    if name.lower() in course:
        return COURSE / name.lower()
    if os.path.isdir(path):
        inside = [file.parent for file in sorted(path.glob(f"*/{TASK_FILE}"))[:_MOST_LISTED]]
        within = Text("There are tasks within it: {tasks}.", tasks=listed(inside))
        problem = Text("This folder is not a task: it has no `task.toml`.")
        raise _no_task(name, problem, within if inside else Text("`haski task new DIR` writes an example."))
    # Numbers are only a hint, since they change whenever the course gains a task.
    meant = {str(number): known for number, known in enumerate(course, 1)}.get(name, path.stem.lower())
    advice = did_you_mean(meant, course) if meant in course else None
    if os.path.isfile(path):
        advice = advice or Text("The task comes first: its folder, or its name in `haski task list`.")
        raise _no_task(name, Text("This file is not a task."), advice)
    advice = advice or did_you_mean(name, course) or Text("The tasks of the course are {tasks}.", tasks=listed(course))
    raise _no_task(None, Text("There is no task `{name}`, neither as a folder nor in the course.", name=name), advice)


def _refuse_near_miss(path: Path) -> None:
    """A teacher's own `gold` that is misnamed or misplaced must not quietly give way to the course's."""
    name = str(path)
    for file in path.glob("*.*") if os.path.isdir(path) else ():
        if file.name.lower() in (TASK_FILE, f"{TASK_FILE}.txt"):
            advice = Text("Rename it. Windows shows the whole name only with View > File name extensions.")
            raise _no_task(str(file), Text("This file must be called `task.toml`."), advice)
    if os.path.isfile(path / path.name / TASK_FILE):  # as unpacking on Windows leaves it
        advice = Text("Name it as `{path}`.", path=str(path / path.name))
        raise _no_task(name, Text("The task is one folder further in."), advice)
    if os.path.isfile(TASK_FILE) and Path.cwd().name == name and Path.cwd().parent != COURSE.resolve():
        problem = Text("You are within the folder of `{name}`.", name=name)
        raise _no_task(None, problem, Text("From here, name the task as `.`."))


def _no_task(where: str | None, problem: Text, advice: Text) -> HaskiError:
    return HaskiError(error("not-a-task", where, problem, advice))
