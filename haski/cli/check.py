"""`haski check`"""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from haski.cli.output import EXIT_FAILED, EXIT_OK, json_option, show_json, show_messages
from haski.cli.verdict_text import entry_text, overview_text, verdict_text
from haski.diagnostics import Diagnostic, HaskiError, error
from haski.files import PROGRAM_ENDINGS, refuse_overwriting, save
from haski.tasks.differences import differences
from haski.tasks.file_names import bare
from haski.tasks.handed_in import find_programs, programs_here
from haski.tasks.judging import judge_files, rejected, wrong_count
from haski.tasks.loading import load_task
from haski.tasks.rules import goal_to_show
from haski.tasks.task import Task
from haski.tasks.verdict import Verdict

_WORK_ENDINGS = (*PROGRAM_ENDINGS, ".map", ".toml", ".md")


@click.command("check")
@click.argument("task_name", metavar="TASK")
@click.argument("given", metavar="[PROGRAM]...", nargs=-1)
@json_option
@click.option("--junit", metavar="FILE", help="Also write the result as JUnit XML.")
@click.option("--gradescope", metavar="FILE", help="Also write the result as Gradescope's results.json.")
@click.option("--watch", is_flag=True, help="Open the failing world in the debugger, with its goal.")
def command(
    task_name: str, given: Sequence[str], as_json: bool, junit: str | None, gradescope: str | None, watch: bool
) -> int:
    """Try a program on all the worlds of a task.

    If it goes wrong, I show the smallest world where it does. The exit code is then 1.

    TASK is a task's folder, or a name from `haski task list`. Without PROGRAM, I take the files that the task asks
    for from the current folder. PROGRAM may also be a folder to look for them in.

    \b
    Examples:
      haski check gold
      haski check gold my-gold.rob --watch
    """
    refuse_overwriting(given, [path for path in (junit, gradescope) if path is not None], never=_WORK_ENDINGS)
    task = load_task(task_name)
    try:
        paths, notes = _programs(task, given)
        verdict = judge_files(task, paths)
    except HaskiError as problem:  # a platform that reads the reports should tell the student what is missing
        _save_reports(task, rejected(task, problem.diagnostics), junit, gradescope)
        raise
    verdict = replace(verdict, diagnostics=(*notes, *verdict.diagnostics))
    _save_reports(task, verdict, junit, gradescope)
    if as_json:
        show_json(verdict.to_json())
    else:
        show_messages(verdict.diagnostics)
        click.echo(verdict_text(task, verdict))
    if watch:
        _watch(task, verdict, paths)
    elif verdict.failure and not as_json:
        click.echo("Add --watch to step through the run that goes wrong.")
    return EXIT_OK if verdict.passed else EXIT_FAILED


def _programs(task: Task, given: Sequence[str]) -> tuple[Sequence[str], list[Diagnostic]]:
    if len(given) == 1 and os.path.isdir(given[0]):
        found, notes = find_programs(Path(given[0]), task.files)
        return [*map(str, found)], notes
    if not given:
        found, notes = programs_here(task.files)
        if not any(map(os.path.exists, found)):
            hint = "Name your program, or the folder that it is in. To begin one, see `haski task start --help`."
            raise HaskiError(error(task.files[0], "I can't find this program.", hint))
        return [*map(str, found)], notes
    if problems := wrong_count(task, len(given)):
        raise HaskiError(*problems)
    if len(given) == 1 < len(task.files) and Path(given[0]).name in task.files:  # it would steer every robot
        hint = f"Name all of them, or none: {', '.join(f'`{name}`' for name in task.files)}."
        raise HaskiError(error(given[0], "This is only one of the task's programs.", hint))
    by_name = {bare(Path(path).name): path for path in given}
    if len(given) == len(by_name) and sorted(by_name) == sorted(map(bare, task.files)):  # `*.rob` comes in any order
        return [by_name[bare(name)] for name in task.files], []
    return given, []


def _watch(task: Task, verdict: Verdict, paths: Sequence[str]) -> None:
    """Where no failing world may be shown, another world of the task is."""
    from haski.window import opening

    case = verdict.failure or task.example
    if not case:
        click.echo("All worlds of this task are hidden, so there is none to watch.", err=True)
    elif not opening.has_display():
        click.echo("There is no display for a window, so there is nothing to watch.", err=True)
    else:
        goal, shortfall = goal_to_show(task, case.goal), partial(differences, goal=case.goal, compare=task.compare)
        opening.open_world(
            case.start,
            paths,
            goal=goal,
            shortfall=shortfall,
            items_count="items" in task.compare,
            strict=task.strict,
            max_ticks=task.max_ticks,
        )


def _save_reports(task: Task, verdict: Verdict, junit: str | None, gradescope: str | None) -> None:
    if junit is None and gradescope is None:
        return
    from haski.tasks.reports import gradescope_json, junit_xml

    for path, report in ((junit, junit_xml), (gradescope, gradescope_json)):
        if path is not None:
            save(path, report(verdict, overview_text(task, verdict), partial(entry_text, task)))
