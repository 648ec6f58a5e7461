"""`haski task`"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import click

from haski.cli import declaring, task_export
from haski.cli.declaring import option
from haski.cli.output import EXIT_INVALID, EXIT_OK, show_messages
from haski.cli.verdict_text import GOAL, case_text, heading_text
from haski.messages import Diagnostic, HaskiError, Plural, Text, printable, warning
from haski.messages.languages import language, languages, speaking
from haski.tasks.course import COURSE
from haski.tasks.exports.example import example_files
from haski.tasks.exports.folders import add_files, refuse_if_taken, start_files
from haski.tasks.file_names import folded
from haski.tasks.keys import listed
from haski.tasks.loading import load_task, read_outline
from haski.tasks.opening import lasting_path, tasks_named
from haski.tasks.started import remember_start
from haski.tasks.task import Entry, Task
from haski.tasks.verifying import samples, verify


@declaring.command(
    "list",
    Text("List the tasks of a course in order, with their chapters."),
    Text("COURSE is a folder of tasks, or a zip. By default it is the course that comes with Haski."),
    examples=["haski task list", "haski task list week3.zip"],
)
@click.argument("name", metavar="[COURSE]", required=False)
def list_tasks(name: str | None) -> None:
    contents, folders = tasks_named(str(COURSE) if name is None else name)
    show_messages(contents.warnings if name else ())
    outlines = [read_outline(folder) for folder in folders]
    names, titles = ([printable(getattr(outline, part)) for outline in outlines] for part in ("name", "title"))
    chapters = [printable(chapter.title) for chapter in contents.course.worded().chapters for _ in chapter.tasks]
    name_width, title_width = max(map(len, names)), max(map(len, titles))
    # The chapter is a column and no heading, since scripts take each line for a task.
    for number, (task, title, chapter) in enumerate(zip(names, titles, chapters, strict=True), 1):
        click.echo(f"{number:>2}  {task:{name_width}}  {title:{title_width}}  {chapter}".rstrip())


@declaring.command(
    "new", Text("Write a working example task, to be changed into your own."), examples=["haski task new sweep"]
)
@click.argument("folder", metavar="DIR", type=Path)
def new_task(folder: Path) -> None:
    refuse_if_taken(folder, as_folder=True)
    for name in add_files(folder, example_files()):
        click.echo(Text("Wrote {path}", path=printable(str(folder / name))))
    _suggest(Text("Change these files, and look at the result with:"), ["task", "verify", folder])


@declaring.command(
    "start",
    Text("Put a task's statement, a world and the starter in a folder, or those of a whole course."),
    Text("DIR is by default the current one. Files that are there already stay as they are."),
    examples=["haski task start gold", "haski task start week3.zip", "haski task start week3.zip/sweep"],
)
@click.argument("name", metavar="TASK|COURSE")
@click.argument("folder", metavar="[DIR]", type=Path, default=".")
def start_tasks(name: str, folder: Path) -> None:
    contents, folders = tasks_named(name)
    tasks = [load_task(task) for task in folders]
    uses = Counter(folded(file) for task in tasks for file in task.files)
    homes = [folder / task.name if any(uses[folded(file)] > 1 for file in task.files) else folder for task in tasks]
    for task, home in zip(tasks, homes, strict=True):
        _start(task, home)
        remember_start(home, task.name, None if task.folder.parent == COURSE else lasting_path(name, task.folder))
    task, home = tasks[0], homes[0]
    programs = [home / file for file in task.files]
    edit: list[list[str | Path]] = [["edit", home / f"{task.name}.map", *programs]] if task.example else []
    check: list[str | Path] = ["check", name if contents.is_one_task else task.name, *programs]
    _suggest(Text("Read the statement. Then write your program, and check it:"), *edit, check)


def _start(task: Task, folder: Path) -> None:
    files, statement = start_files(task), f"{task.name}.md"
    added = add_files(folder, files)
    for name in files:
        path = printable(str(folder / name))
        kept = Text("Kept {path}, which was there already", path=path)
        click.echo(Text("Wrote {path}", path=path) if name in added else kept)
    with suppress(OSError):
        if (folder / statement).read_text(encoding="utf-8", errors="replace") not in _statements(task, statement):
            problem = Text("This differs from the task's statement. It may be an older one, or another task's.")
            advice = Text("Delete it and its map, and start the task again. Or start it in another folder.")
            show_messages([warning("other-statement", str(folder / statement), problem, advice)])


def _statements(task: Task, name: str) -> Iterator[str]:
    """It may have been started in another language."""
    for each in (language(), *languages()):
        with speaking(each):
            text = start_files(task)[name]
        yield text.replace("\r", "")


@declaring.command(
    "verify",
    Text("Check that tasks are fit to be set."),
    Text(
        "Sample worlds are shown beside their goals. Look at them: a slip in the solution would otherwise become the "
        "answer key."
    ),
    examples=["haski task verify gold --picture gold.png", "haski task verify week3"],
)
@click.argument("task_names", metavar="TASK|COURSE...", nargs=-1, required=True)
@option("--picture", metavar="FILE", help=Text("Draw the sample worlds beside their goals (.png)."))
def verify_tasks(task_names: Sequence[str], picture: str | None) -> int:
    if picture is not None:
        from haski.drawing.pictures import check_picture_name

        check_picture_name(picture, [".png"])
    folders: list[Path] = []
    unfit: list[str] = []
    for name in task_names:
        try:
            contents, found = tasks_named(name)
        except HaskiError as problem:
            show_messages(problem.diagnostics)
            unfit.append(name)
        else:
            show_messages(contents.warnings)
            folders += found
    total, tasks, doubtful = len(folders) + len(unfit), [], []
    for number, folder in enumerate(folders, len(unfit) + 1):
        name = printable(folder.resolve().name)
        if total > 1:
            click.echo(Text("Task {number} of {all}: `{task}`", number=number, all=total, task=name))
        try:
            tasks.append(load_task(folder))
            _show_samples(tasks[-1])
            notes = _findings(tasks[-1])
        except HaskiError as problem:
            notes = [*problem.diagnostics]
        show_messages(notes)
        if any(note.severity == "error" for note in notes):
            unfit.append(name)
            continue
        doubtful += [name] * bool(notes)
        click.echo(Text("`{task}` is fit to be set, if the goals above are what you mean.", task=name))
        click.echo()
    if total > 1:
        _sum_up(total, unfit, doubtful)
    if picture is not None and tasks:
        _save_samples(picture, tasks)
    return EXIT_INVALID if unfit else EXIT_OK


def _findings(task: Task) -> list[Diagnostic]:
    from haski.advice.holes import holes

    notes = verify(task)
    return notes if any(note.severity == "error" for note in notes) else [*notes, *holes(task)]


def _sum_up(total: int, unfit: Sequence[str], doubtful: Sequence[str]) -> None:
    """The messages of a whole course have long scrolled by."""
    if unfit:
        click.echo(Text("With errors: {tasks}.", tasks=listed(unfit)))
    if doubtful:
        click.echo(Text("With warnings: {tasks}.", tasks=listed(doubtful)))
    click.echo(Text("Fit to be set: {fit} of {tasks} tasks.", fit=total - len(unfit), tasks=total))


@declaring.command(
    "task",
    Text("List the course, and make, start, verify and hand out tasks."),
    examples=["haski task new my-task", "haski task verify my-task"],
    cls=click.Group,
    commands=[list_tasks, new_task, start_tasks, task_export.command, verify_tasks],
)
def command() -> None:
    pass


def _suggest(advice: Text, *commands: Sequence[str | Path]) -> None:
    click.echo(f"\n{advice}")
    for words in commands:
        click.echo(f"  haski {' '.join(map(_argument, words))}")


def _argument(path: str | Path) -> str:
    """As it is typed into a terminal. Of all quotation marks, only double ones work in every shell."""
    text = printable(str(path))
    return text if re.fullmatch(r"[\w./\\:-]+", text) else f'"{text}"'


def _show_samples(task: Task) -> None:
    click.echo(heading_text(task) + "\n")
    for entry in task.entries:
        click.echo(f"{printable(str(entry.label))}: {'; '.join(map(str, _facts(entry)))}\n")
        for case in samples(entry):
            click.echo(case_text(task, case) + "\n")


def _facts(entry: Entry) -> list[Text]:
    every = Plural("{count:,} world, all there are", "{count:,} worlds, all there are", count=len(entry.cases))
    some = Plural("a sample of {count:,} world", "a sample of {count:,} worlds", count=len(entry.cases))
    facts = [every if entry.exhaustive else some, Text("weight {weight}", weight=entry.weight)]
    return facts + [Text("partial")] * entry.partial + [Text("hidden")] * entry.hidden


def _save_samples(path: str, tasks: Sequence[Task]) -> None:
    from haski.drawing.pictures import GifFrame, save_side_by_side
    from haski.world.scene import Scene

    rows = [
        [
            GifFrame(Scene(case.start, looks=task.looks), printable(f"{task.name}: {entry.label}")),
            GifFrame(Scene(case.goal, looks=task.looks, to_visit=case.ends[0].visited), str(GOAL)),
        ]
        for task in tasks
        for entry in task.entries
        for case in samples(entry)
    ]
    save_side_by_side(path, rows)
