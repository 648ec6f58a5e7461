"""The tasks of a site: only what a students' copy holds, and so no solution and no hidden world."""

import json
import pickle
from dataclasses import fields, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from haski.files import FilePath
from haski.tasks.course import COURSE, COURSE_FILE, course_folders
from haski.tasks.exports.copies import students_files
from haski.tasks.exports.folders import Files
from haski.tasks.loading import load_task, read_outline
from haski.tasks.opening import open_tasks
from haski.tasks.task import TASK_FILE, Outline, Task
from haski.web.building.packs import packed
from haski.web.building.wording import translated_into
from haski.web.inside.lessons import LOADED_FILE, TEACHERS_TASKS

_COURSE_INSIDE = "/haski/haski/course"  # beside the code


class TeachersTasks(NamedTuple):
    origin: Path  # the folder of them all, or that of the only one
    copies: dict[Path, Files]  # by each task's folder
    course_file: str  # empty for a single task


def teachers_copies(path: FilePath) -> TeachersTasks:
    contents = open_tasks(path)
    copies = {folder: students_files(load_task(folder)) for folder in contents.folders}
    return TeachersTasks(contents.origin, copies, "" if contents.is_one_task else contents.course.text)


class TasksPack(NamedTuple):
    shared: bytes
    statements: dict[str, str]  # the translated ones, which go into their languages' packs


def course_pack() -> TasksPack:
    files = _course_outlines()
    for folder in course_folders():
        files |= _built(f"{_COURSE_INSIDE}/{folder.name}", students_files(load_task(folder)))
    return _parted(files)


def teachers_pack(tasks: TeachersTasks) -> TasksPack:
    """The course's outlines go in too, so that each program has the same name as in the window."""
    files = _course_outlines()
    if tasks.course_file:
        files[(TEACHERS_TASKS / tasks.origin.name / COURSE_FILE).as_posix()] = tasks.course_file.encode()
    for folder, copy in tasks.copies.items():
        files |= _built((TEACHERS_TASKS / folder.relative_to(tasks.origin.parent)).as_posix(), copy)
    return _parted(files)


def _parted(files: dict[str, bytes]) -> TasksPack:
    statements = {path: data.decode() for path, data in files.items() if translated_into(path)}
    return TasksPack(packed({path: data for path, data in files.items() if path not in statements}), statements)


def _course_outlines() -> dict[str, bytes]:
    files = {f"{_COURSE_INSIDE}/{COURSE_FILE}": (COURSE / COURSE_FILE).read_bytes()}
    for outline in map(read_outline, course_folders()):
        bare = f'files = {json.dumps(outline.files)}\n[[worlds]]\nmap = "none.map"\n'
        files[f"{_COURSE_INSIDE}/{outline.name}/{TASK_FILE}"] = bare.encode()
    return files


def _built(place: str, copy: Files) -> dict[str, bytes]:
    """Its worlds are read back from the copy, so the site can hold nothing that the copy does not."""
    files = {name: data.encode() if isinstance(data, str) else data for name, data in copy.items()}
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        task = replace(load_task(folder), warnings=())  # those are for the teacher, and name this folder
    beyond = {field.name for field in fields(Task)} - {field.name for field in fields(Outline)}
    loaded = pickle.dumps({name: getattr(task, name) for name in sorted(beyond)}, protocol=5)
    outline = {name: data for name, data in files.items() if isinstance(copy[name], str) and not name.endswith(".map")}
    return {f"{place}/{name}": data for name, data in (outline | {LOADED_FILE: loaded}).items()}
