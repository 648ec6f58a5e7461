"""The site's tasks. Their worlds were read by the build, since thousands of maps would keep a tablet busy for long."""

import pickle
from pathlib import Path

from haski.tasks.slices import Sliced
from haski.tasks.task import Task
from haski.workspace.course.lessons import Lesson, TaskList, course_tasks, teachers_tasks

TEACHERS_TASKS = Path("/tasks")  # in Pyodide's own files. If it exists, it holds the one folder that `--tasks` named
LOADED_FILE = "loaded.pickle"  # in a task's folder, in place of its maps: what a task has beyond its outline


class _BuiltLesson(Lesson):
    def _loading(self) -> Sliced[None]:
        built = self.folder / LOADED_FILE
        if self.outline and built.exists():
            self.task = Task(**vars(self.outline), **pickle.loads(built.read_bytes()))
        else:  # outside a browser
            yield from super()._loading()


def site_tasks() -> TaskList:
    tasks = next(map(teachers_tasks, TEACHERS_TASKS.glob("*")), None) or course_tasks()
    return tasks._replace(lessons=[_BuiltLesson(lesson.folder) for lesson in tasks.lessons])
