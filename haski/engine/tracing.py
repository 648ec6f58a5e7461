"""A run written down as it happens: one JSON line for each command."""

from functools import cache
from typing import BinaryIO

from haski.engine.run import Run
from haski.engine.runner import Runner
from haski.engine.table import MISS, Thought
from haski.language.program import Command

# Filled in directly, since a trace has millions of lines and holds no text of the user's.
_LINE = b'{"tick": %d, "robot": %d, %b, "field": %d, "facing": %d, "carrying": %d}\n'


def write_trace(run: Run, file: BinaryIO) -> None:
    """Finish the run, and write what its robots do."""

    @cache
    def deed(thought: Thought) -> bytes:
        command = thought.passed[-1].node
        assert isinstance(command, Command)
        missed = "true" if thought.effect == MISS else "false"
        return f'"command": "{command.name}", "line": {command.span.line}, "missed": {missed}'.encode()

    def watch(runner: Runner, thought: Thought) -> None:
        if not thought.pending:
            file.write(
                _LINE % (runner.steps, runner.index, deed(thought), runner.field, runner.facing, runner.carrying)
            )

    run.finish(watch)
