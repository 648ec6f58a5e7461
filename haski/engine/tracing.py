"""A run written down as it happens: one JSON line for each command."""

from functools import cache
from typing import BinaryIO

from haski.engine.run import Run
from haski.engine.runner import Runner
from haski.engine.table import MISS, Transition
from haski.language.program import Command

# Filled in directly, since a trace has millions of lines and holds no text of the user's.
_LINE = b'{"tick": %d, "robot": %d, %b, "field": %d, "facing": %d, "carrying": %d}\n'


def write_trace(run: Run, file: BinaryIO) -> None:
    """Finish the run, and write what its robots do."""

    @cache
    def deed(transition: Transition) -> bytes:
        command = transition.passed[-1].node
        assert isinstance(command, Command)
        missed = "true" if transition.effect == MISS else "false"
        return f'"command": "{command.name}", "line": {command.span.line}, "missed": {missed}'.encode()

    def watch(runner: Runner, transition: Transition) -> None:
        if not transition.pending:
            file.write(
                _LINE % (runner.steps, runner.index, deed(transition), runner.field, runner.facing, runner.carrying)
            )

    run.finish(watch)
