"""click's decorators, with help that is marked for translation. A command's module is imported when it is used."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from haski.messages import Plural, Text

Declaration = Callable[[Callable[..., Any]], Any]


def command(name: str, *paragraphs: Text, examples: Sequence[str], **settings: Any) -> Declaration:
    """The first paragraph is also the command's line in its group's help. For a group, give `cls=click.Group`."""
    heading = Plural("Example:", "Examples:", count=len(examples))
    unwrapped = "\n  ".join([f"\b\n{heading}", *examples])
    return click.command(name, help="\n\n".join([*map(str, paragraphs), unwrapped]), **settings)


def option(*names: str, help: Text | None = None, **settings: Any) -> Declaration:
    return click.option(*names, help=help and str(help), **settings)
