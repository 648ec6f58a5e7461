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

from haski.cli import declaring
from haski.cli.language import choose_language
from haski.cli.output import EXIT_INVALID, EXIT_OK, show_json, show_messages
from haski.files import PROGRAM_ENDINGS
from haski.messages import HaskiError, Text, error, verbatim

COMMANDS = ["run", "edit", "lint", "format", "course", "web", "class", "check", "task", "grade", "maze", "lsp"]
_MODULES = {"class": "classroom"}  # where a command's name is a word of Python's
_TASK_COMMANDS = ("list", "new", "start", "verify", "export")
EXIT_FAULT, EXIT_CLOSED_PIPE = 70, 141


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            is_file = cmd_name.lower().endswith((".map", *PROGRAM_ENDINGS))
            if meant := "run MAP PROGRAM" if is_file else cmd_name in _TASK_COMMANDS and f"task {cmd_name}":
                problem = Text("There is no command `{name}`.", name=cmd_name)
                advice = Text("Did you mean {names}?", names=f"`haski {meant}`")
                raise HaskiError(error("bad-option", None, problem, advice))
            return None
        command: click.Command = import_module(f"haski.cli.{_MODULES.get(cmd_name, cmd_name)}").command
        return command


def root_command() -> click.Command:
    """Declared late, once the language is known."""

    @declaring.command(
        "haski",
        Text("Learn programming by steering robots. Without a command, the course opens in a window."),
        examples=["haski run maps/corridor.map programs/fetch.rob"],
        cls=LazyGroup,
        invoke_without_command=True,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    @click.version_option(
        package_name="haski", message="haski %(version)s", help=str(Text("Show the version and exit."))
    )
    @click.pass_context
    def haski(ctx: click.Context) -> None:
        if not ctx.invoked_subcommand:
            from haski.cli import course

            course.open_or_help(ctx)

    command: click.Command = haski
    return command


def main() -> NoReturn:
    """Run a subcommand. It returns its exit code, or None for 0, and raises HaskiError for bad input."""
    gc.set_threshold(50_000)  # by default, looking for garbage takes a third of the time on a large file
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may not know every letter of a name
    try:
        code = _run()
        if sys.stdout:
            sys.stdout.flush()
    except Exception as fault:
        code = _give_up(fault)
    sys.exit(code)


def _run() -> int | None:
    try:
        choose_language(sys.argv[1:])
        code: int | None = root_command().main(prog_name="haski", standalone_mode=False)
        return code
    except SystemExit as stop:  # on a closed pipe click exits with 1, which here is a verdict
        return EXIT_CLOSED_PIPE if stop.code else EXIT_OK
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.exceptions.NoArgsIsHelpError as mistake:
        mistake.show()
    except click.UsageError as mistake:
        usage = mistake.ctx.command_path if mistake.ctx else "haski"
        advice = Text("`{command} --help` shows how to use it.", command=usage)
        _refuse(HaskiError(error("bad-option", None, verbatim(mistake.format_message()), advice)))
    except HaskiError as problem:
        _refuse(problem)
    return EXIT_INVALID


def _refuse(problem: HaskiError) -> None:
    if "--json" in sys.argv:
        show_json({"format": 1, "outcome": "invalid", "diagnostics": [note.to_json() for note in problem.diagnostics]})
    else:
        show_messages(problem.diagnostics)


def _give_up(fault: Exception) -> int:
    """End after a closed pipe, a full disk under standard output, or a bug of ours."""
    from traceback import extract_tb

    number = fault.errno if isinstance(fault, OSError) else None
    is_closed_pipe = number == errno.EPIPE or (os.name, number) == ("nt", errno.EINVAL)
    if not is_closed_pipe:
        place = extract_tb(fault.__traceback__)[-1]
        problem = Text("Haski could not go on: {fault}", fault=f"{type(fault).__name__}: {fault}")
        advice = Text(
            "Your files are not to blame. If you report this, mention {place}.",
            place=f"{Path(place.filename).name}:{place.lineno}",
        )
        with suppress(OSError):
            show_messages([error("fault", None, problem, advice)])
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError):
            stream.close()  # or Python would try again, as it exits, to write what could not be written
    return EXIT_CLOSED_PIPE if is_closed_pipe else EXIT_FAULT
