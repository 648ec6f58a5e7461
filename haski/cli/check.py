"""`haski check`"""

from collections.abc import Sequence

import click

from haski.cli.output import EXIT_FAILED, EXIT_OK, json_option, show_json, show_messages
from haski.cli.verdict_text import verdict_text
from haski.files import PROGRAM, read_source
from haski.tasks.judging import judge
from haski.tasks.loading import load_task


@click.command("check")
@click.argument("task_name", metavar="TASK")
@click.argument("program_paths", metavar="[PROGRAM]...", nargs=-1)
@json_option
def command(task_name: str, program_paths: Sequence[str], as_json: bool) -> int:
    """Try a program on all the worlds of a task, and show the smallest one where it goes wrong.

    \b
    Example:
      haski check gold my-gold.rob
    """
    task = load_task(task_name)
    verdict = judge(task, [read_source(path, PROGRAM) for path in program_paths or task.files])
    if as_json:
        show_json(verdict.to_json())
    else:
        show_messages(verdict.diagnostics)
        click.echo(verdict_text(task, verdict))
    return EXIT_OK if verdict.passed else EXIT_FAILED
