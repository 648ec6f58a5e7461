"""A task for students, or for Gradescope. Both are written anew from the loaded task, and never copied from its folder,
so no solution, comment or stray file can slip in. Each world becomes a map with a goal file, which no later version of
a family can change.
"""

import io
import re
import stat
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import requires
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from haski.files import MB, FileKind, read_bytes
from haski.messages import HaskiError, Text, error, languages
from haski.messages.languages import ENGLISH, speaking
from haski.tasks.course import COURSE, COURSE_FILE
from haski.tasks.course_file import CourseFile
from haski.tasks.demands import group_demands
from haski.tasks.exports.folders import Files
from haski.tasks.keys import toml_lines
from haski.tasks.task import (
    STARTER_FILE,
    STATEMENT_FILE,
    TASK_FILE,
    VISITED_ENDING,
    VISITED_FORMAT,
    Case,
    Entry,
    Task,
    goal_ending,
)
from haski.tasks.wording import ORIGINAL, file_in, translation_among
from haski.world.model import World
from haski.world.writing import map_text

_PICTURE = FileKind(Text("a picture"), Text("I can't find this picture."), 20 * MB)
_PICTURE_LINK = re.compile(r"!\[[^\]\n]*\]\(([\w-][\w./-]*\.(?:png|gif|jpe?g|svg))[ )]", re.I)
_NEEDED_TO_CHECK = ("click", "lark", "msgspec", "webencodings")  # of Haski's dependencies
_SCRIPTS = ("setup.sh", "run_autograder")
# Written even at their defaults. Later keys are not, so that an older Haski opens every copy that does without them.
_SPELT_OUT = ("title", "points", "compare", "strict", "max_ticks", "forbid", "require", "files", "starter")


def students_files(task: Task) -> Files:
    shown = [entry for entry in task.entries if not entry.hidden]
    if not shown:
        problem = Text("All worlds of this task are hidden, so a students' copy would have none.")
        advice = Text("Add a `[[worlds]]`; its `weight` may be 0.")
        raise HaskiError(error("all-hidden", str(task.folder / TASK_FILE), problem, advice))
    return {**pictures(task), **_task_files(told_of_hidden(task), shown)}


def course_files(course: CourseFile, tasks: Sequence[Task]) -> Files:
    """For students."""
    copies = (within(task.name, students_files(task)) for task in tasks)
    return {COURSE_FILE: course.text} | {name: content for copy in copies for name, content in copy.items()}


def within(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def told_of_hidden(task: Task) -> Task:
    """For wherever its hidden worlds are left out."""
    return replace(task, lacks_hidden_worlds=task.lacks_hidden_worlds or any(entry.hidden for entry in task.entries))


def pictures(task: Task) -> Files:
    """Those that its statements show."""
    texts = "\n".join(wording.text for wording in task.wordings.values())
    links = (link for link in _PICTURE_LINK.findall(texts) if ".." not in link and (task.folder / link).is_file())
    return {link: read_bytes(task.folder / link, _PICTURE) for link in links}


def gradescope_files(task: Task) -> Files:
    here = Path(__file__).parent
    package = COURSE.parent
    code = [path for path in sorted(package.rglob("*")) if path.suffix in (".py", ".lark", ".po")]
    code.append(COURSE / COURSE_FILE)  # so that a program for one of the course's tasks is known as such
    needed = [line for line in requires("haski") or () if line.startswith(_NEEDED_TO_CHECK)]
    scripts = {name: (here / "gradescope" / name).read_text(encoding="utf-8") for name in _SCRIPTS}
    return {
        **{name: script.replace("@LANGUAGE@", languages.language()) for name, script in scripts.items()},
        "requirements.txt": "".join(f"{line}\n" for line in needed),
        **within("task", _task_files(task, task.entries)),
        **{f"haski/{path.relative_to(package).as_posix()}": path.read_bytes() for path in code},
    }


def zipped(files: Files) -> bytes:
    archive = io.BytesIO()
    with ZipFile(archive, "w") as zip_file:
        for name, content in files.items():
            member = ZipInfo(name)
            member.create_system = 3  # Unix, even on Windows, or unpacking would ignore the mode
            member.external_attr = (stat.S_IFREG | (0o755 if name in _SCRIPTS else 0o644)) << 16
            zip_file.writestr(member, content, ZIP_DEFLATED)
    return archive.getvalue()


def _task_files(task: Task, entries: Sequence[Entry]) -> Files:
    """task.toml comes last, so that a copy that was cut short is no task."""
    several, original = any(len(set(each.starters)) > 1 for each in task.wordings.values()), task.wordings[ORIGINAL]
    starters = [f"starters/{name}" for name in task.files] if several else [STARTER_FILE]
    files = {}
    for language, wording in task.wordings.items():
        if language == ORIGINAL or wording.text != original.text:
            files[file_in(language, STATEMENT_FILE)] = _statement(task, language, entries)
        files |= {file_in(language, name): text for name, text in zip(starters, wording.starters, strict=False)}
    lines = [*toml_lines(task, _SPELT_OUT, title=original.title, starter=starters)]
    for number, entry in enumerate(entries, 1):
        for index, case in enumerate(entry.cases, 1):
            stem = f"worlds/{number}/{index:0{len(str(len(entry.cases)))}}"
            files[f"{stem}.map"] = map_text(case.start)
            for place, end in enumerate(case.ends, 1):
                goal = stem + goal_ending(place)
                files[goal] = map_text(_bare_goal(case, end.world))
                if end.visited:
                    rows = [("format", VISITED_FORMAT), *map(sorted, end.visited)]
                    text = "".join(" ".join(map(str, row)) + "\n" for row in rows)
                    files[goal.removesuffix(".map") + VISITED_ENDING] = text
        maps, exported = f"worlds/{number}/*.map", "all" if entry.exhaustive else "sample"
        lines += [
            "",
            "[[worlds]]",
            *toml_lines(entry, ("name", "map", "weight"), name=entry.script_name, map=maps, exported=exported),
        ]
        lines += toml_lines(entry.rules, inherited=task.of_runs)
    return files | {TASK_FILE: "".join(f"{line}\n" for line in lines)}


def _statement(task: Task, language: str, entries: Sequence[Entry]) -> str:
    """The rules of hidden groups that are left out can only be told here."""
    text = task.wordings[language].text
    if not (told := group_demands(task, [entry for entry in task.entries if entry not in entries])):
        return text
    # The original is taken to be in the teacher's language, unless it has been translated into that.
    with speaking(language or (ENGLISH if translation_among(task.wordings) else languages.language())):
        heading = Text("Rules for the hidden worlds")
        return f"{text.rstrip()}\n\n## {heading}\n\n" + "".join(f"- {line}\n" for line in told)


def _bare_goal(case: Case, goal: World) -> World:
    """What is not compared stays as at the start, since it would only tell which way the solution went."""
    start, compare = case.start, case.rules.compare
    parts = [part for part in compare if part not in ("items", "visited")]
    robots = tuple(
        replace(robot, **{part: getattr(wanted, part) for part in parts})
        for robot, wanted in zip(start.robots, goal.robots, strict=True)
    )
    return World(start.width, start.height, items=(goal if "items" in compare else start).items, robots=robots)
