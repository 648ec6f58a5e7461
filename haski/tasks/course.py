"""Where tasks are found: in the course that comes with Haski, or in a teacher's folder."""

import os
import tomllib
from pathlib import Path

from haski.diagnostics import HaskiError, error
from haski.files import FilePath
from haski.tasks.toml_file import suggestion

COURSE = Path(__file__).parent.parent / "course"
TASK_FILE = "task.toml"


def course_folders() -> list[Path]:
    """The course's tasks, in the order of teaching."""
    order = COURSE / "course.toml"  # the Gradescope export carries no course
    names = tomllib.loads(order.read_text(encoding="utf-8"))["tasks"] if order.exists() else []
    return [COURSE / name for name in names]


def find_task(task: FilePath) -> Path:
    """The folder of a task, given that folder, its task.toml, or the name of a course task."""
    name, path = os.fspath(task), Path(task)
    if os.path.isfile(path / TASK_FILE):
        return path
    if path.name.lower() == TASK_FILE and os.path.isfile(path):
        return path.parent
    course = {folder.name: folder for folder in course_folders()}
    if name.lower() in course:
        return course[name.lower()]
    if os.path.isdir(path):
        hint = f"`haski task new DIR` writes an example. Mind that Notepad may have saved it as `{TASK_FILE}.txt`."
        raise HaskiError(error(name, f"This folder is not a task: it has no `{TASK_FILE}`.", hint))
    # Numbers are only a hint, since they change whenever the course gains a task.
    meant = {str(number): known for number, known in enumerate(course, 1)}.get(name, path.stem.lower())
    by_name = f"Did you mean `{meant}`?" if meant in course else None
    if os.path.isfile(path):
        hint = by_name or "The task comes first: its folder, or its name in `haski task list`."
        raise HaskiError(error(name, "This file is not a task.", hint))
    hint = by_name or suggestion(name, course, "tasks of the course")
    raise HaskiError(error(None, f"There is no task `{name}`, neither as a folder nor in the course.", hint))
