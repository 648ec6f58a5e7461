"""`haski grade`"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from haski.cli.options import WholeNumber
from haski.cli.output import EXIT_OK, show_messages
from haski.diagnostics import HaskiError, error

if TYPE_CHECKING:
    from haski.grading.results import Progress

MOST_JOBS = 256


@click.command("grade")
@click.argument("submissions")
@click.option("--task", "task_names", metavar="TASK", multiple=True, required=True, help="Give it once for each task.")
@click.option("-o", "--output", metavar="DIR", required=True, help="The folder for the results.")
@click.option("--jobs", metavar="N", type=WholeNumber(MOST_JOBS, least=1), help="Cores to use. All by default.")
@click.option("--fill", metavar="SHEET.csv", help="Fill in a copy of Moodle's worksheet or Canvas's gradebook.")
@click.option("--grade-column", metavar="NAME", help="The column of that sheet for the marks.")
def command(
    submissions: str,
    task_names: Sequence[str],
    output: str,
    jobs: int | None,
    fill: str | None,
    grade_column: str | None,
) -> int:
    """Grade a whole class.

    You get the marks, a page of feedback for each student, and a report on the mistakes that they share.

    SUBMISSIONS is the zip from Moodle or Canvas, or a folder with a folder or a file for each student. TASK is a task's
    folder, or a name from `haski task list`.

    \b
    Examples:
      haski grade examples/class/handed-in --task gold --task maze -o marks
      haski grade download.zip --task maze -o marks --fill worksheet.csv
    """
    from haski.grading.reports.summary import summary
    from haski.grading.results import grade
    from haski.grading.sheets import read_sheet
    from haski.tasks.loading import load_task
    from haski.tasks.verifying import verify

    if grade_column is not None and fill is None:
        raise HaskiError(error(None, "`--grade-column` names a column of a sheet.", "Give the sheet with `--fill`."))
    tasks = [load_task(name) for name in task_names]
    for number, task in enumerate(tasks):
        if task.name in (other.name for other in tasks[:number]):
            raise HaskiError(
                error(None, f"Two tasks are called `{task.name}`.", "Leave one out, or rename its folder.")
            )
        # A task that is not fit to be set would give wrong marks, which look like the students' fault.
        unfit = [replace(note, severity="warning") for note in verify(task) if note.severity == "error"]
        show_messages([*task.warnings, *unfit])
    sheet = None if fill is None else read_sheet(Path(fill), grade_column, tasks)
    with _progress_bar() as progress:
        grading = grade(Path(submissions), tasks, Path(output), sheet, jobs, progress)
    click.echo(summary(grading, Path(output)))
    return EXIT_OK


@contextmanager
def _progress_bar() -> Iterator["Progress"]:
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        line = bar.add_task("Reading", total=None)
        yield lambda doing, done, total: bar.update(line, description=doing, completed=done, total=total)
