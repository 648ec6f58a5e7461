"""What every subcommand prints, and how it exits: results go to stdout and messages to stderr."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import click

from haski.cli.declaring import option
from haski.messages import Diagnostic, Text, render

EXIT_OK, EXIT_FAILED, EXIT_INVALID = 0, 1, 2


def json_option(command: Callable[..., Any]) -> Any:
    return option("--json", "as_json", is_flag=True, help=Text("Print the result as one JSON object."))(command)


def show_json(result: Mapping[str, object]) -> None:
    click.echo(json.dumps(result))


def show_messages(diagnostics: Iterable[Diagnostic]) -> None:
    colour = not os.environ.get("NO_COLOR")  # click itself drops colour where stderr is not a terminal
    for note in diagnostics:
        click.echo(render(note, colour) + "\n", err=True)
