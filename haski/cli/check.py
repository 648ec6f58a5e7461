"""`haski check`"""

from collections.abc import Sequence
from functools import partial

import click

from haski.cli import declaring
from haski.cli.declaring import option
from haski.cli.output import EXIT_FAILED, EXIT_OK, json_option, show_json, show_messages
from haski.cli.verdict_text import entry_text, overview_text, verdict_text
from haski.files import PROGRAM_ENDINGS, refuse_overwriting, save
from haski.messages import HaskiError, Text
from haski.messages.languages import for_scripts
from haski.tasks.checking import check_files, programs_meant
from haski.tasks.judging import rejected
from haski.tasks.loading import load_task
from haski.tasks.opening import task_meant
from haski.tasks.task import Task
from haski.tasks.verdict import Verdict

_WORK_ENDINGS = (*PROGRAM_ENDINGS, ".map", ".toml", ".md")


@declaring.command(
    "check",
    Text("Try a program on all the worlds of a task."),
    Text("If it goes wrong, I show the smallest world where it does, and if I can the line. The exit code is then 1."),
    Text(
        "TASK is a task's folder, or a name from `haski task list`. Without PROGRAM, I take the files that the task "
        "asks for from the current folder. PROGRAM may also be a folder to look for them in."
    ),
    examples=["haski check gold", "haski check gold my-gold.rob --watch"],
)
@click.argument("task_name", metavar="TASK")
@click.argument("given", metavar="[PROGRAM]...", nargs=-1)
@json_option
@option("--junit", metavar="FILE", help=Text("Also write the result as JUnit XML."))
@option("--gradescope", metavar="FILE", help=Text("Also write the result as Gradescope's results.json."))
@option("--watch", is_flag=True, help=Text("Open the failing world in the debugger, with its goal."))
def command(
    task_name: str, given: Sequence[str], as_json: bool, junit: str | None, gradescope: str | None, watch: bool
) -> int:
    refuse_overwriting(given, [path for path in (junit, gradescope) if path is not None], never=_WORK_ENDINGS)
    folder, notes = task_meant(task_name, given)
    show_messages(notes)
    task = load_task(folder)
    try:
        verdict = check_files(task, given)
    except HaskiError as problem:  # a platform that reads the reports should tell the student what is missing
        _save_reports(task, rejected(task, problem.diagnostics), junit, gradescope)
        raise
    if task.why and verdict.failure:
        from haski.advice.causes import explain

        verdict = explain(task, verdict)
    _save_reports(task, verdict, junit, gradescope)
    if as_json:
        show_json(verdict.to_json())
    else:
        show_messages(verdict.diagnostics)
        click.echo(verdict_text(task, verdict))
    if watch:
        _watch(task, verdict, programs_meant(task, given)[0])
    elif verdict.failure and not as_json:
        click.echo(Text("Add --watch to step through the run that goes wrong."))
    return EXIT_OK if verdict.passed else EXIT_FAILED


def _watch(task: Task, verdict: Verdict, paths: Sequence[str]) -> None:
    """Where no failing world may be shown, another world of the task is."""
    from haski.window import opening

    case = verdict.failure or task.example
    if not case:
        click.echo(Text("All worlds of this task are hidden, so there is none to watch."), err=True)
    elif not opening.has_display():
        click.echo(Text("There is no display for a window, so there is nothing to watch."), err=True)
    else:
        opening.open_world(
            case.start,
            paths,
            goal=task.goal(case),
            strict=case.rules.strict,
            max_ticks=case.rules.max_ticks,
        )


def _save_reports(task: Task, verdict: Verdict, junit: str | None, gradescope: str | None) -> None:
    if junit is None and gradescope is None:
        return
    from haski.tasks.exports.results import gradescope_json, junit_xml

    for path, report in ((junit, junit_xml), (gradescope, gradescope_json)):
        if path is not None:
            with for_scripts():
                content = report(verdict, overview_text(task, verdict), partial(entry_text, task))
            save(path, content)
