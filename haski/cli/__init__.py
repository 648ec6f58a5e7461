"""The `haski` command. Each subcommand is the `command` of its own module, imported only when it is used."""

import errno
import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import click

from haski.cli.output import EXIT_INVALID, show_json, show_messages
from haski.diagnostics import HaskiError, error
from haski.files import PROGRAM_ENDINGS

COMMANDS = ["run", "edit", "lint", "course", "check", "task", "grade", "maze"]
_TASK_COMMANDS = ("list", "new", "start", "verify", "export")
EXIT_FAULT, EXIT_CLOSED_PIPE = 70, 141


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            is_file = cmd_name.lower().endswith((".map", *PROGRAM_ENDINGS))
            if meant := "run MAP PROGRAM" if is_file else cmd_name in _TASK_COMMANDS and f"task {cmd_name}":
                raise HaskiError(error(None, f"There is no command `{cmd_name}`.", f"Did you mean `haski {meant}`?"))
            return None
        command: click.Command = import_module(f"haski.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except OSError as failure:  # click would exit with 1, which here is a verdict
            if failure.errno != errno.EPIPE and (os.name, failure.errno) != ("nt", errno.EINVAL):
                raise
            _drop_output()
            return EXIT_CLOSED_PIPE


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
    gc.set_threshold(50_000)  # by default, looking for garbage takes a third of the time on a large file
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may not know every letter of a name
    try:
        sys.exit(haski.main(prog_name="haski", standalone_mode=False))
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.exceptions.NoArgsIsHelpError as mistake:
        mistake.show()
    except click.UsageError as mistake:
        usage = mistake.ctx.command_path if mistake.ctx else "haski"
        _refuse(HaskiError(error(None, mistake.format_message(), f"`{usage} --help` shows how to use it.")))
    except HaskiError as problem:
        _refuse(problem)
    except Exception as fault:  # such as a full disk under standard output, or a bug of ours
        _apologise(fault)
        sys.exit(EXIT_FAULT)
    sys.exit(EXIT_INVALID)


def _drop_output() -> None:
    """Or Python would try again, as it exits, to write what could not be written."""
    with suppress(OSError):
        sys.stdout.close()


def _apologise(fault: Exception) -> None:
    from traceback import extract_tb

    _drop_output()
    place = extract_tb(fault.__traceback__)[-1]
    hint = f"Your files are not to blame. If you report this, mention {Path(place.filename).name}:{place.lineno}."
    show_messages([error(None, f"Haski could not go on: {type(fault).__name__}: {fault}", hint)])


def _refuse(problem: HaskiError) -> None:
    if "--json" in sys.argv:
        show_json({"format": 1, "outcome": "invalid", "diagnostics": [note.to_json() for note in problem.diagnostics]})
    else:
        show_messages(problem.diagnostics)
