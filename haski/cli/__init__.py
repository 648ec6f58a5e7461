"""The `haski` command. Each subcommand is the `command` of its own module, imported only when it is used."""

import io
import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from haski.cli.output import EXIT_INVALID, show_json, show_messages
from haski.diagnostics import HaskiError, error

COMMANDS = ["run", "edit", "lint", "course", "check", "task", "grade", "maze"]
EXIT_INTERRUPTED = 130


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"haski.cli.{cmd_name}").command
        return command


@click.command(cls=LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="haski", message="haski %(version)s")
@click.pass_context
def haski(ctx: click.Context) -> None:
    """Learn programming by steering robots. Without a command, the course opens in a window.

    \b
    Example:
      haski run maps/corridor.map programs/fetch.rob
    """
    if not ctx.invoked_subcommand:
        from haski.cli import course

        course.open_or_help(ctx)


def main() -> NoReturn:
    """Run a subcommand. It returns its exit code, or None for 0, and raises HaskiError for bad input."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may not know every letter of a name
    try:
        sys.exit(haski.main(prog_name="haski", standalone_mode=False))
    except click.Abort:
        sys.exit(EXIT_INTERRUPTED)
    except click.exceptions.NoArgsIsHelpError as mistake:
        mistake.show()
    except click.UsageError as mistake:
        usage = mistake.ctx.command_path if mistake.ctx else "haski"
        _refuse(HaskiError(error(None, mistake.format_message(), f"`{usage} --help` shows how to use it.")))
    except HaskiError as problem:
        _refuse(problem)
    sys.exit(EXIT_INVALID)


def _refuse(problem: HaskiError) -> None:
    if "--json" in sys.argv:
        show_json({"format": 1, "outcome": "invalid", "diagnostics": [note.to_json() for note in problem.diagnostics]})
    else:
        show_messages(problem.diagnostics)
