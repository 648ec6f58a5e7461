"""click's decorators, with help that is marked for translation. A command's module is imported when it is used."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from haski.cli.language import OPTION
from haski.messages import Plural, Text
from haski.messages.languages import ENGLISH, language, languages

Declaration = Callable[[Callable[..., Any]], Any]


def command(name: str, *paragraphs: Text, examples: Sequence[str], **settings: Any) -> Declaration:
    """The first paragraph is also the command's line in its group's help. For a group, give `cls=click.Group`.

    Each command takes `--language`, which has been obeyed by the time that it is declared.
    """
    heading = Plural("Example:", "Examples:", count=len(examples))
    unwrapped = "\n  ".join([f"\b\n{heading}", *examples])
    help = "\n\n".join([*map(str, paragraphs), unwrapped])
    speaks = Text("The language to speak.")

    def declare(function: Callable[..., Any]) -> click.Command:
        command: click.Command = click.command(name, help=help, **settings)(function)
        offered = "|".join(languages())
        command.params.append(click.Option([OPTION], metavar=offered, expose_value=False, help=str(speaks)))
        if language() != ENGLISH:
            from haski.cli.click_words import translate_placeholders

            command.short_help = str(paragraphs[0])  # or click cuts it to the line that the English fits into
            translate_placeholders(command)
        return command

    return declare


def option(*names: str, help: Text | None = None, **settings: Any) -> Declaration:
    return click.option(*names, help=help and str(help), **settings)
