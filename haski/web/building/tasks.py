"""The tasks of a site: only what a students' copy holds, and so no solution and no hidden world."""

import base64
import json
import mimetypes
import pickle
from dataclasses import fields, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from markdown_it import MarkdownIt

from haski.files import FilePath
from haski.tasks.course import COURSE, COURSE_FILE, course_folders
from haski.tasks.exports.copies import students_files
from haski.tasks.exports.folders import Files
from haski.tasks.loading import load_task, read_outline
from haski.tasks.task import TASK_FILE, Outline, Task
from haski.tasks.task_folders import task_folders
from haski.web.building.packs import packed
from haski.web.inside.lessons import LOADED_FILE, TEACHERS_TASKS

_COURSE_INSIDE = "/haski/haski/course"  # beside the code


class TeachersTasks(NamedTuple):
    origin: Path  # the folder of them all, or that of the only one
    copies: dict[Path, Files]  # by each task's folder


def teachers_copies(path: FilePath) -> TeachersTasks:
    origin, folders = task_folders(path)
    return TeachersTasks(origin, {folder: students_files(load_task(folder)) for folder in folders})


def course_pack() -> bytes:
    files = _course_outlines()
    for folder in course_folders():
        files |= _built(f"{_COURSE_INSIDE}/{folder.name}", students_files(load_task(folder)))
    return packed(files)


def teachers_pack(tasks: TeachersTasks) -> bytes:
    """The course's outlines go in too, so that each program has the same name as in the window."""
    files = _course_outlines()
    for folder, copy in tasks.copies.items():
        files |= _built((TEACHERS_TASKS / folder.relative_to(tasks.origin.parent)).as_posix(), copy)
    return packed(files)


def statement_html(markdown: str, copy: Files) -> str:
    """HTML in it stays text. A picture is put into the page if the task has it, and else gives way to its words."""
    parser = MarkdownIt("js-default", {"maxNesting": 20})
    blocks = parser.parse(markdown)
    for token in (token for block in blocks for token in block.children or ()):
        if token.type == "link_open":
            token.attrs |= {"target": "_blank", "rel": "noreferrer"}
        elif token.type == "image" and isinstance(picture := copy.get(link := str(token.attrs["src"])), bytes):
            token.attrs["src"] = f"data:{mimetypes.guess_type(link)[0]};base64,{base64.b64encode(picture).decode()}"
        elif token.type == "image":
            token.type, token.children = "text", None
    html: str = parser.renderer.render(blocks, parser.options, {})
    return html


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
