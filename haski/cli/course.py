"""`haski course`"""

from pathlib import Path

import click

from haski.cli import declaring
from haski.messages import HaskiError, Text, error

NO_DISPLAY = Text("There is no display, so I can't open the course in a window.")
WITHOUT_A_WINDOW = Text(
    "`haski task list` shows the tasks, `haski task start` begins one, and `haski check` checks it."
)


@declaring.command(
    "course",
    Text("Work through the course, in the window. `haski` alone does the same."),
    Text(
        "Your programs are plain files in DIR. Without DIR, that is the folder last chosen in the window, or else "
        "`haski-work` in your home folder. Copy the folder, and your progress moves with it."
    ),
    examples=["haski course", "haski course E:/robots", "haski course --tasks week-3"],
)
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path, readable=False))
@declaring.option(
    "--tasks",
    metavar="DIR",
    type=click.Path(path_type=Path, readable=False),
    help=Text("Show a teacher's tasks: one task's folder, or a folder of them."),
)
def command(folder: Path | None, tasks: Path | None) -> None:
    from haski.tasks.task_folders import is_task
    from haski.window import opening
    from haski.window.disk import DISK
    from haski.workspace.course.lessons import teachers_tasks
    from haski.workspace.course.work_folder import refuse_file

    if folder:
        refuse_file(DISK, folder)
    if folder and is_task(folder) and not tasks:
        problem = Text("This is a task, but I need a folder for your programs.")
        advice = Text("To work on that task, use `haski course --tasks {folder}`.", folder=str(folder))
        raise HaskiError(error("bad-option", str(folder), problem, advice))
    task_list = teachers_tasks(tasks) if tasks else None
    if not opening.has_display():
        raise HaskiError(error("no-display", None, NO_DISPLAY, WITHOUT_A_WINDOW))
    opening.open_course(folder, task_list)


def open_or_help(ctx: click.Context) -> None:
    """What `haski` alone does."""
    from haski.window.opening import has_display

    if has_display():
        ctx.invoke(command)
    else:
        click.echo(f"{ctx.get_help()}\n\n{NO_DISPLAY}\n{WITHOUT_A_WINDOW}")
