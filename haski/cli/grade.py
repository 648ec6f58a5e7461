"""`haski grade`"""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from haski.cli import declaring
from haski.cli.declaring import option
from haski.cli.options import FileName, WholeNumber
from haski.cli.output import EXIT_OK, show_messages
from haski.cli.progress import progress_bar
from haski.messages import HaskiError, Text, error, warning

if TYPE_CHECKING:
    from haski.grading.best_work import KeptClass
    from haski.tasks.task import Task

MOST_JOBS = 256


@declaring.command(
    "grade",
    Text("Grade a whole class."),
    Text("You get the marks, a page of feedback for each student, and a report on the mistakes that they share."),
    Text(
        "SUBMISSIONS is the zip from your school's platform, or a folder with a folder or a file for each student. "
        "Give one for each class. "
        "TASK is a task's folder, a course's folder or zip, or a name from `haski task list`."
    ),
    Text("The folder of `haski class` is graded in the same way, and knows its tasks."),
    examples=[
        "haski grade examples/class/handed-in --task gold --task maze -o marks",
        "haski grade download.zip --task maze -o marks --fill worksheet.csv",
        "haski grade 9b -o marks",
        "haski grade 9a 9b --task maze -o marks --adjust adjustments.csv",
    ],
)
@click.argument("submissions", type=FileName(), nargs=-1, required=True)
@option("--task", "task_names", metavar="TASK", multiple=True, help=Text("Once for a task or a course."))
@option("-o", "--output", type=FileName(), metavar="DIR", required=True, help=Text("The folder for the results."))
@option(
    "--fill",
    type=FileName(),
    metavar="SHEET.csv",
    multiple=True,
    help=Text("Fill in a copy of your platform's sheet. Give it once for each."),
)
@option("--grade-column", metavar="NAME", help=Text("The column of that sheet for the marks."))
@option("--keep-marks", is_flag=True, help=Text("Leave the marks that already stand in that sheet."))
@option(
    "--adjust",
    type=FileName(),
    metavar="FILE",
    help=Text("Your own scores and comments: a sheet with student, task, score and comment."),
)
@option("--no-adjust", is_flag=True, help=Text("Drop the adjustments that the folder remembers."))
@option("--due", metavar="TIME", help=Text("When the work was due, such as `2026-03-01T18:00`."))
@option("--late", metavar="RATE", help=Text("What late work loses, such as `10%/day`."))
@option("--scale", metavar="STEPS", help=Text("Labels for per cent, such as `A=90,B=80,C=65,F=0`."))
@option("--jobs", metavar="N", type=WholeNumber(MOST_JOBS, least=1), help=Text("Cores to use. All by default."))
def command(
    submissions: Sequence[str],
    task_names: Sequence[str],
    output: str,
    fill: Sequence[str],
    grade_column: str | None,
    keep_marks: bool,
    adjust: str | None,
    no_adjust: bool,
    due: str | None,
    late: str | None,
    scale: str | None,
    jobs: int | None,
) -> int:
    from haski.classroom.database import FILE, is_class
    from haski.grading.decisions.adjustments import Lines, read_adjustments
    from haski.grading.decisions.lateness import read_deadline
    from haski.grading.decisions.scales import read_scale
    from haski.grading.inputs.names import from_disk
    from haski.grading.inputs.sheet import ColumnWish
    from haski.grading.platforms import read_sheet
    from haski.grading.reports.summary import summary
    from haski.grading.results import Request, grade

    for name, is_given in (("--grade-column", grade_column is not None), ("--keep-marks", keep_marks)):
        if is_given and not fill:
            problem = Text("`{option}` is about a sheet.", option=name)
            raise HaskiError(error("bad-option", None, problem, Text("Give the sheet with `--fill`.")))
    _check_submissions(submissions)
    if adjust and no_adjust:
        raise HaskiError(error("bad-option", None, Text("Give either `--adjust` or `--no-adjust`.")))
    deadline, labels = (
        read_deadline(due and from_disk(due), late),
        None if scale is None else read_scale(from_disk(scale)),
    )
    downloads = [path.parent if path.name == FILE else path for path in map(Path, submissions)]
    if classes := [*filter(is_class, downloads)]:
        tasks, live = _read_live(classes, task_names)
    elif task_names:
        tasks, live = _load_tasks(task_names), {}
    else:
        problem = Text("Which tasks shall I grade? Only the folder of `haski class` knows its own.")
        raise HaskiError(error("bad-option", None, problem, Text("Give `--task` before each task.")))
    wish = ColumnWish(
        grade_column and from_disk(grade_column), [tasks[0].name, *tasks[0].titles] if len(tasks) == 1 else []
    )
    sheets = [read_sheet(Path(name), wish) for name in dict.fromkeys(fill)]
    adjustments = read_adjustments(Path(adjust), tasks) if adjust else Lines("", {}, []) if no_adjust else None
    request = Request(downloads, tasks, Path(output), sheets, keep_marks, adjustments, deadline, labels, jobs, live)
    with progress_bar(Text("Grading")) as progress:
        grading = grade(request, progress)
    click.echo(summary(grading, Path(output)))
    return EXIT_OK


def _check_submissions(names: Sequence[str]) -> None:
    """A word that has slipped off an option would be taken for another class."""
    from haski.tasks.course import COURSE_FILE
    from haski.tasks.task import TASK_FILE

    for name in names:
        if os.path.isfile(Path(name, TASK_FILE)):
            problem, advice = Text("This is a task, and not a class."), Text("Give `--task` before each task.")
        elif os.path.isfile(Path(name, COURSE_FILE)):
            problem, advice = Text("This is a course, and not a class."), Text("Give `--task` before each course.")
        elif len(names) > 1 and (not os.path.lexists(name) or name.lower().endswith(".csv")):
            problem = Text("I took this for a class, but it is no folder or zip.")
            advice = Text(
                "Each task needs its `--task`, a sheet its `--fill`, and a value with spaces quotation marks."
            )
        else:
            continue
        raise HaskiError(error("bad-option", name, problem, advice))


def _read_live(classes: Sequence[Path], names: Sequence[str]) -> tuple[list["Task"], dict[Path, "KeptClass"]]:
    from haski.classroom import marking
    from haski.tasks.keys import listed

    if names:
        tasks = _load_tasks([marking.task_meant(classes, name) for name in names])
    else:
        tasks = _load_tasks([*map(str, marking.tasks_to_mark(classes))])
        click.echo(Text("I grade {tasks}. `--task` chooses others.", tasks=listed(task.name for task in tasks)))
    for folder in classes:
        show_messages(marking.warnings_about(folder, tasks))
    return tasks, {folder: marking.read_kept_class(folder, tasks) for folder in classes}


def _load_tasks(names: Sequence[str]) -> list["Task"]:
    from haski.tasks.loading import load_task
    from haski.tasks.opening import tasks_named
    from haski.tasks.verifying import verify

    tasks: list[Task] = []
    for contents, folders in map(tasks_named, names):
        show_messages(contents.warnings)
        tasks += map(load_task, folders)
    for number, task in enumerate(tasks):
        if task.name in (other.name for other in tasks[:number]):
            problem = Text("Two tasks are called `{name}`.", name=task.name)
            raise HaskiError(error("bad-option", None, problem, Text("Leave one out, or rename its folder.")))
        # A task that is not fit to be set would give wrong marks, which look like the students' fault.
        unfit = [replace(note, severity="warning") for note in verify(task) if note.severity == "error"]
        if task.lacks_hidden_worlds:
            problem = Text("`{task}` is a students' copy, so the marks leave out its hidden worlds.", task=task.name)
            advice = Text("Give your own folder, as in `--task ./{task}`.", task=task.name)
            unfit.append(warning("students-copy", None, problem, advice))
        show_messages([*task.warnings, *unfit])
    return tasks
