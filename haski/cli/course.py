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
    examples=["haski course", "haski course E:/robots", "haski course --tasks week3.zip"],
)
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path, readable=False))
@declaring.option(
    "--tasks",
    metavar="DIR|ZIP",
    type=click.Path(path_type=Path, readable=False),
    help=Text("Show a teacher's tasks: one task or a course, as a folder or a zip."),
)
def command(folder: Path | None, tasks: Path | None) -> None:
    from haski.tasks.course import COURSE_FILE
    from haski.tasks.opening import open_tasks
    from haski.tasks.task_folders import is_task, is_zip
    from haski.window import opening
    from haski.window.disk import DISK
    from haski.workspace.course.lessons import teachers_tasks
    from haski.workspace.course.work_folder import refuse_file

    if folder and (is_zip(folder) or DISK.exists(folder / COURSE_FILE)) and not tasks:
        problem = Text("This looks like a teacher's tasks, but I need a folder for your programs.")
        advice = Text("To work on those tasks, use `haski course --tasks {folder}`.", folder=str(folder))
        raise HaskiError(error("bad-option", str(folder), problem, advice))
    if folder:
        refuse_file(DISK, folder)
    if folder and is_task(folder) and not tasks:
        problem = Text("This is a task, but I need a folder for your programs.")
        advice = Text("To work on that task, use `haski course --tasks {folder}`.", folder=str(folder))
        raise HaskiError(error("bad-option", str(folder), problem, advice))
    task_list = teachers_tasks(tasks, open_tasks) if tasks else None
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
