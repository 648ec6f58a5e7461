"""`haski course`"""

from pathlib import Path

import click

from haski.diagnostics import HaskiError, error

NO_DISPLAY = "There is no display, so I can't open the course in a window."
WITHOUT_A_WINDOW = "`haski task list` shows the tasks, `haski task start` begins one, and `haski check` checks it."


@click.command("course")
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--tasks",
    metavar="DIR",
    type=click.Path(path_type=Path, readable=False),
    help="Show a teacher's tasks: one task's folder, or a folder of them.",
)
def command(folder: Path | None, tasks: Path | None) -> None:
    """Work through the course, in the window. `haski` alone does the same.

    Your programs are plain files in DIR. Without DIR, that is the folder last chosen in the window, or else
    `haski-work` in your home folder. Copy the folder, and your progress moves with it.

    \b
    Examples:
      haski course
      haski course E:/robots
      haski course --tasks week-3
    """
    from haski.window import opening
    from haski.window.course.desk import usable_folder
    from haski.window.course.lessons import is_task, teachers_shelf

    if folder and is_task(usable_folder(folder)) and not tasks:
        hint = f"To work on that task, use `haski course --tasks {folder}`."
        raise HaskiError(error(str(folder), "This is a task, but I need a folder for your programs.", hint))
    shelf = teachers_shelf(tasks) if tasks else None
    if not opening.has_display():
        raise HaskiError(error(None, NO_DISPLAY, WITHOUT_A_WINDOW))
    from haski.window.course.screen import open_course

    open_course(folder, shelf)


def open_or_help(ctx: click.Context) -> None:
    """What `haski` alone does."""
    from haski.window.opening import has_display

    if has_display():
        ctx.invoke(command)
    else:
        click.echo(f"{ctx.get_help()}\n\n{NO_DISPLAY}\n{WITHOUT_A_WINDOW}")
