"""The tasks of a class, whole: with their solutions and hidden worlds."""

from typing import NamedTuple

from haski.tasks.course import COURSE
from haski.tasks.course_file import CourseFile
from haski.tasks.loading import load_task
from haski.tasks.opening import open_tasks
from haski.tasks.task import Task


class ClassTasks(NamedTuple):
    course: CourseFile  # its title and chapters
    by_name: dict[str, Task]  # in the course's order


def load_tasks(source: str | None) -> ClassTasks:
    contents = open_tasks(source or COURSE)
    return ClassTasks(contents.course, {task.name: task for task in map(load_task, contents.folders)})
