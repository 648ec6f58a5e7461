"""`haski task`"""

import re
from collections.abc import Sequence
from pathlib import Path

import click

from haski.cli.output import EXIT_INVALID, EXIT_OK, show_messages
from haski.cli.verdict_text import case_text
from haski.diagnostics import HaskiError, counted, printable, warnings_or_raise
from haski.tasks.course import course_folders
from haski.tasks.folders import add_files, example_files, refuse_if_taken, start_files
from haski.tasks.loading import load_task, read_outline
from haski.tasks.rules import demands
from haski.tasks.task import Task
from haski.tasks.verifying import samples, verify

_EXPORTED = {
    "students": "It holds neither the solution nor hidden worlds.",
    "gradescope": "Upload it under Configure Autograder. It holds the hidden worlds, so keep it from students.",
}


@click.group("task")
def command() -> None:
    """List the course, and make, start, verify and hand out tasks.

    \b
    Example:
      haski task new my-task
      haski task verify my-task
    """


@command.command("list")
def list_tasks() -> None:
    """List the tasks of the course, in order.

    \b
    Example:
      haski task list
    """
    outlines = [read_outline(folder) for folder in course_folders()]
    width = max((len(outline.name) for outline in outlines), default=0)
    for number, outline in enumerate(outlines, 1):
        click.echo(f"{number:>2}  {outline.name:{width}}  {outline.title}")


@command.command("new")
@click.argument("folder", metavar="DIR", type=Path)
def new_task(folder: Path) -> None:
    """Write a working example task, to be changed into your own.

    \b
    Example:
      haski task new sweep
    """
    refuse_if_taken(folder, as_folder=True)
    for name in add_files(folder, example_files()):
        click.echo(f"Wrote {printable(str(folder / name))}")
    click.echo(f"\nChange these files, and look at the result with:\n  haski task verify {_argument(folder)}")


@command.command("start")
@click.argument("task_name", metavar="TASK")
@click.argument("folder", metavar="[DIR]", type=Path, default=".")
def start_task(task_name: str, folder: Path) -> None:
    """Put a task's statement, a world and the starter in a folder.

    DIR is by default the current one. Files that are there already stay as they are.

    \b
    Example:
      haski task start gold
    """
    task = load_task(task_name)
    files = start_files(task)
    added = add_files(folder, files)
    for name in files:
        path = printable(str(folder / name))
        click.echo(f"Wrote {path}" if name in added else f"Kept {path}, which was there already")
    programs = " ".join(_argument(folder / name) for name in task.files)
    click.echo("\nRead the statement. Then write your program, and check it:")
    if task.example:
        click.echo(f"  haski edit {_argument(folder / f'{task.name}.map')} {programs}")
    click.echo(f"  haski check {_argument(task_name)} {programs}")


@command.command("export")
@click.argument("task_name", metavar="TASK")
@click.option("--for", "audience", type=click.Choice(["students", "gradescope"]), required=True)
@click.option("-o", "--output", "path", metavar="PATH", type=Path, required=True, help="A new folder or zip file.")
def export_task(task_name: str, audience: str, path: Path) -> None:
    """Write a copy for students, or an autograder for Gradescope.

    The students' copy has neither the solution nor hidden worlds. It is a folder, or a zip if PATH ends in .zip.
    The autograder is always a zip.

    \b
    Examples:
      haski task export sweep --for students -o handout/sweep
      haski task export sweep --for gradescope -o autograder.zip
    """
    from haski.tasks.exporting import gradescope_files, students_files, zipped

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
    click.echo(f"Wrote {printable(str(path))}. {_EXPORTED[audience]}")


@command.command("verify")
@click.argument("task_names", metavar="TASK...", nargs=-1, required=True)
@click.option("--picture", metavar="FILE", help="Draw the sample worlds beside their goals (.png).")
def verify_tasks(task_names: Sequence[str], picture: str | None) -> int:
    """Check that tasks are fit to be set.

    Sample worlds are shown beside their goals. Look at them: a slip in the solution would otherwise become
    the answer key.

    \b
    Example:
      haski task verify gold --picture gold.png
    """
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
        show_messages(notes)
        if all(note.severity != "error" for note in notes):
            fit += 1
            click.echo(f"`{printable(task.name)}` is fit to be set, if the goals above are what you mean.\n")
    if len(task_names) > 1:
        click.echo(f"Fit to be set: {fit} of {len(task_names)} tasks.")
    if picture is not None and tasks:
        _save_samples(picture, tasks)
    return EXIT_OK if fit == len(task_names) else EXIT_INVALID


def _argument(path: str | Path) -> str:
    """As it is typed into a terminal. Of all quotation marks, only double ones work in every shell."""
    text = printable(str(path))
    return text if re.fullmatch(r"[\w./\\:-]+", text) else f'"{text}"'


def _show_samples(task: Task) -> None:
    click.echo("\n".join([printable(task.title), *demands(task), ""]))
    for entry in task.entries:
        worlds = counted(len(entry.cases), "world")
        facts = [f"{worlds}, all there are" if entry.exhaustive else f"a sample of {worlds}", f"weight {entry.weight}"]
        facts += ["partial"] * entry.partial + ["hidden"] * entry.hidden
        click.echo(f"{printable(entry.name)}: {'; '.join(facts)}\n")
        for case in samples(entry):
            click.echo(case_text(task, case) + "\n")


def _save_samples(path: str, tasks: Sequence[Task]) -> None:
    from haski.drawing.pictures import Frame, save_side_by_side
    from haski.drawing.scene import Scene

    rows = [
        [Frame(Scene(start), printable(f"{task.name}: {entry.name}")), Frame(Scene(goal), "Goal")]
        for task in tasks
        for entry in task.entries
        for start, goal in samples(entry)
    ]
    save_side_by_side(path, rows)
