"""Where tasks are found: in the course that comes with Haski, or in a teacher's folder."""

import os
import tomllib
from pathlib import Path

from haski.diagnostics import HaskiError, error
from haski.files import FilePath
from haski.tasks.toml_file import suggestion

COURSE = Path(__file__).parent.parent / "course"
TASK_FILE = "task.toml"
_MOST_LISTED = 5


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
    _refuse_near_miss(path)
    course = {folder.name: folder for folder in course_folders()}
    if name.lower() in course:
        return course[name.lower()]
    if os.path.isdir(path):
        inside = ", ".join(f"`{file.parent}`" for file in sorted(path.glob(f"*/{TASK_FILE}"))[:_MOST_LISTED])
        hint = f"There are tasks within it: {inside}." if inside else "`haski task new DIR` writes an example."
        raise HaskiError(error(name, f"This folder is not a task: it has no `{TASK_FILE}`.", hint))
    # Numbers are only a hint, since they change whenever the course gains a task.
    meant = {str(number): known for number, known in enumerate(course, 1)}.get(name, path.stem.lower())
    by_name = f"Did you mean `{meant}`?" if meant in course else None
    if path.suffix.lower() == ".zip":
        by_name = "Unpack the zip, and name the task's folder."
    if os.path.isfile(path):
        hint = by_name or "The task comes first: its folder, or its name in `haski task list`."
        raise HaskiError(error(name, "This file is not a task.", hint))
    hint = by_name or suggestion(name, course, "tasks of the course")
    raise HaskiError(error(None, f"There is no task `{name}`, neither as a folder nor in the course.", hint))


def _refuse_near_miss(path: Path) -> None:
    """A teacher's own `gold` that is misnamed or misplaced must not quietly give way to the course's."""
    name = str(path)
    for file in path.glob("*.*") if os.path.isdir(path) else ():
        if file.name.lower() in (TASK_FILE, f"{TASK_FILE}.txt"):
            hint = "Rename it. Windows shows the whole name only with View > File name extensions."
            raise HaskiError(error(str(file), f"This file must be called `{TASK_FILE}`.", hint))
    if os.path.isfile(path / path.name / TASK_FILE):  # as unpacking on Windows leaves it
        raise HaskiError(error(name, "The task is one folder further in.", f"Name it as `{path / path.name}`."))
    if os.path.isfile(TASK_FILE) and Path.cwd().name == name and Path.cwd().parent != COURSE.resolve():
        raise HaskiError(error(None, f"You are within the folder of `{name}`.", "From here, name the task as `.`."))
