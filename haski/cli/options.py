"""Numbers and file names on the command line, checked before any work and in plain words."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click
from click.types import IntParamType, StringParamType

from haski.files import refuse_overwriting, saving
from haski.messages import HaskiError, Text, error
from haski.messages.languages import catalogue

STANDARD = "-"  # as a file's name: standard input or output


class WholeNumber(IntParamType):
    """It may be written as our messages write it: `1,000,000`."""

    def __init__(self, most: int | None = None, least: int = 0) -> None:
        self.most, self.least = most, least

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> int:
        signs, text = re.escape(",_" + catalogue().number(",")), str(value).strip()
        if re.fullmatch(rf"[0-9]{{1,3}}(?:[{signs}][0-9]{{3}}){{1,30}}|[0-9]{{1,100}}", text):
            number = int(re.sub("[^0-9]", "", text))
            if self.least <= number and (self.most is None or number <= self.most):
                return number
        name, least, most = _name(param), self.least, self.most
        problem = Text(
            "{name} needs a whole number from {least} up, not `{value}`.", name=name, least=least, value=value
        )
        if most is not None:
            problem = Text(
                "{name} needs a whole number from {least} to {most:,}, not `{value}`.",
                name=name,
                least=least,
                most=most,
                value=value,
            )
        raise HaskiError(error("bad-option", None, problem))


class FileName(StringParamType):
    """For where `-` cannot stand for standard input or output."""

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if value == STANDARD:
            problem = Text("{name} needs the name of a file, not `-`.", name=_name(param))
        elif not value:
            problem = Text("{name} needs the name of a file, but is empty.", name=_name(param))
        else:
            return value
        raise HaskiError(error("bad-option", None, problem))


def _name(param: click.Parameter | None) -> str:
    assert param
    return f"`{param.opts[-1]}`" if isinstance(param, click.Option) else param.human_readable_name.strip(".")


def check_outputs(
    inputs: Sequence[str], *outputs: str | None, picture: str | None = None, never: tuple[str, ...] = ()
) -> None:
    """Refuse at once what could not be saved, so that nobody waits for it and no other file is written."""
    names = [name for name in (*outputs, picture) if name is not None and name != STANDARD]
    refuse_overwriting(inputs, names, never)
    if picture is not None:
        from haski.drawing.pictures import check_picture_name

        check_picture_name(picture)
    for name in names:
        if not _is_pipe(name):
            with suppress(_RehearsalError), saving(name):
                raise _RehearsalError


def _is_pipe(name: str) -> bool:
    """Whoever reads a pipe would take the rehearsal for the whole file."""
    with suppress(OSError):
        return Path(name).is_fifo()
    return False


class _RehearsalError(Exception):
    """Breaks off a save, which then leaves no trace."""
