"""`haski task`"""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from haski.cli import declaring
from haski.cli.declaring import option
from haski.cli.output import EXIT_INVALID, EXIT_OK, show_messages
from haski.cli.verdict_text import GOAL, case_text, heading_text
from haski.messages import HaskiError, Plural, Text, printable, sentences, warnings_or_raise
from haski.tasks.course import course_folders
from haski.tasks.exports.folders import add_files, refuse_if_taken, start_files
from haski.tasks.exports.new_task import example_files
from haski.tasks.loading import load_task, read_outline
from haski.tasks.task import Entry, Task
from haski.tasks.verifying import samples, verify

_EXPORTED = {
    "students": Text("It holds neither the solution nor hidden worlds."),
    "gradescope": Text("Upload it under Configure Autograder. It holds the hidden worlds, so keep it from students."),
}


@declaring.command("list", Text("List the tasks of the course, in order."), examples=["haski task list"])
def list_tasks() -> None:
    outlines = [read_outline(folder) for folder in course_folders()]
    width = max((len(outline.name) for outline in outlines), default=0)
    for number, outline in enumerate(outlines, 1):
        click.echo(f"{number:>2}  {outline.name:{width}}  {outline.title}")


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
    Text("Put a task's statement, a world and the starter in a folder."),
    Text("DIR is by default the current one. Files that are there already stay as they are."),
    examples=["haski task start gold"],
)
@click.argument("task_name", metavar="TASK")
@click.argument("folder", metavar="[DIR]", type=Path, default=".")
def start_task(task_name: str, folder: Path) -> None:
    task = load_task(task_name)
    files = start_files(task)
    added = add_files(folder, files)
    for name in files:
        path = printable(str(folder / name))
        kept = Text("Kept {path}, which was there already", path=path)
        click.echo(Text("Wrote {path}", path=path) if name in added else kept)
    programs = [folder / name for name in task.files]
    edit: list[list[str | Path]] = [["edit", folder / f"{task.name}.map", *programs]] if task.example else []
    _suggest(Text("Read the statement. Then write your program, and check it:"), *edit, ["check", task_name, *programs])


@declaring.command(
    "export",
    Text("Write a copy for students, or an autograder for Gradescope."),
    Text(
        "The students' copy has neither the solution nor hidden worlds. It is a folder, or a zip if PATH ends in .zip. "
        "The autograder is always a zip."
    ),
    examples=[
        "haski task export sweep --for students -o handout/sweep",
        "haski task export sweep --for gradescope -o autograder.zip",
    ],
)
@click.argument("task_name", metavar="TASK")
@option("--for", "audience", type=click.Choice(["students", "gradescope"]), required=True)
@option("-o", "--output", "path", metavar="PATH", type=Path, required=True, help=Text("A new folder or zip file."))
def export_task(task_name: str, audience: str, path: Path) -> None:
    from haski.tasks.exports.copies import gradescope_files, students_files, zipped

    as_folder = audience == "students" and path.suffix.lower() != ".zip"
    refuse_if_taken(path, as_folder=as_folder)
    task = load_task(task_name)
    show_messages(warnings_or_raise(verify(task)))
    if as_folder:
        add_files(path, students_files(task))
    elif audience == "students":
        inside = {f"{task.name}/{name}": content for name, content in students_files(task).items()}
        add_files(path.parent, {path.name: zipped(inside)})
    else:
        add_files(path.parent, {path.name: zipped(gradescope_files(task))})
    click.echo(sentences(Text("Wrote {path}.", path=printable(str(path))), _EXPORTED[audience]))


@declaring.command(
    "verify",
    Text("Check that tasks are fit to be set."),
    Text(
        "Sample worlds are shown beside their goals. Look at them: a slip in the solution would otherwise become the "
        "answer key."
    ),
    examples=["haski task verify gold --picture gold.png"],
)
@click.argument("task_names", metavar="TASK...", nargs=-1, required=True)
@option("--picture", metavar="FILE", help=Text("Draw the sample worlds beside their goals (.png)."))
def verify_tasks(task_names: Sequence[str], picture: str | None) -> int:
    if picture is not None:
        from haski.drawing.pictures import check_picture_name

        check_picture_name(picture, [".png"])
    tasks, fit = [], 0
    for name in task_names:
        try:
            task = load_task(name)
        except HaskiError as problem:
            show_messages(problem.diagnostics)
            continue
        tasks.append(task)
        _show_samples(task)
        notes = verify(task)
        if all(note.severity != "error" for note in notes):
            from haski.advice.holes import holes

            notes += holes(task)
        show_messages(notes)
        if all(note.severity != "error" for note in notes):
            fit += 1
            click.echo(
                Text("`{task}` is fit to be set, if the goals above are what you mean.", task=printable(task.name))
            )
            click.echo()
    if len(task_names) > 1:
        click.echo(Text("Fit to be set: {fit} of {tasks} tasks.", fit=fit, tasks=len(task_names)))
    if picture is not None and tasks:
        _save_samples(picture, tasks)
    return EXIT_OK if fit == len(task_names) else EXIT_INVALID


@declaring.command(
    "task",
    Text("List the course, and make, start, verify and hand out tasks."),
    examples=["haski task new my-task", "haski task verify my-task"],
    cls=click.Group,
    commands=[list_tasks, new_task, start_task, export_task, verify_tasks],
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
        click.echo(f"{printable(entry.name)}: {'; '.join(map(str, _facts(entry)))}\n")
        for case in samples(entry):
            click.echo(case_text(task, case) + "\n")


def _facts(entry: Entry) -> list[Text]:
    every = Plural("{count:,} world, all there are", "{count:,} worlds, all there are", count=len(entry.cases))
    some = Plural("a sample of {count:,} world", "a sample of {count:,} worlds", count=len(entry.cases))
    facts = [every if entry.exhaustive else some, Text("weight {weight}", weight=entry.weight)]
    return facts + [Text("partial")] * entry.partial + [Text("hidden")] * entry.hidden


def _save_samples(path: str, tasks: Sequence[Task]) -> None:
    from haski.drawing.pictures import Frame, save_side_by_side
    from haski.world.scene import Scene

    rows = [
        [
            Frame(Scene(case.start, looks=task.looks), printable(f"{task.name}: {entry.name}")),
            Frame(Scene(case.goal, looks=task.looks, to_visit=case.ends[0].visited), str(GOAL)),
        ]
        for task in tasks
        for entry in task.entries
        for case in samples(entry)
    ]
    save_side_by_side(path, rows)
