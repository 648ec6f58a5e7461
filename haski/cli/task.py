"""`haski task`"""

from collections.abc import Sequence

import click

from haski.cli.output import EXIT_INVALID, EXIT_OK, show_messages
from haski.cli.verdict_text import case_text
from haski.diagnostics import HaskiError, counted, printable
from haski.tasks.course import course_folders
from haski.tasks.loading import load_task, read_outline
from haski.tasks.rules import demands
from haski.tasks.task import Task
from haski.tasks.verifying import samples, verify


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


@command.command("verify")
@click.argument("task_names", metavar="TASK...", nargs=-1, required=True)
@click.option("--picture", metavar="FILE", help="Draw the sample worlds beside their goals (.png).")
def verify_tasks(task_names: Sequence[str], picture: str | None) -> int:
    """Check that tasks are fit to be set, and show sample worlds beside their goals.

    Look at those goals: a slip in the solution would otherwise become the answer key.

    \b
    Example:
      haski task verify gold --picture gold.png
    """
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
