"""The words that click itself says, in the reader's language. It comes with no translations."""

import re
from collections.abc import Iterable

import click
from click import core, decorators, exceptions, formatting, parser, types

from haski.messages import Text, TextAs

# Each value is left open here, and click fills it in.
_NO_OPTION = Text("There is no option `{name}`.", name="{name}")
_EXTRA = Text("This is more than the command takes: `{arguments}`.", arguments="{args}")
_NOT_A_CHOICE = Text("`{value}` is none of {choices}.", value="{value}", choices="{choices}")
_MEANT = Text("Did you mean {names}?", names="{possibility}")
_ONE_MEANT = Text("Did you mean one of {names}?", names="{possibilities}")
_WORDS = {  # not for readers: the keys are click's
    "Usage:": TextAs("heading in --help", "Usage:"),
    "Options": TextAs("heading in --help", "Options"),
    "Commands": TextAs("heading in --help", "Commands"),
    "Positional arguments": TextAs("heading in --help", "Arguments"),
    "required": TextAs("of an option in --help", "required"),
    "Show this message and exit.": Text("Show this help, and do nothing else."),
    "Missing command.": Text("A command is missing."),
    "Missing argument": TextAs("the argument's name follows", "Missing argument"),
    "Missing option": TextAs("the option's name follows", "Missing option"),
    "Choose from:\n\t{choices}": Text("Choose from: {choices}", choices="{choices}"),
    "Invalid value for {param_hint}: {message}": Text(
        "The value of {name} is wrong: {why}", name="{param_hint}", why="{message}"
    ),
    "No such command {name!r}.": Text("There is no command `{name}`.", name="{name}"),
    "No such option {name!r}.": _NO_OPTION,
    "No such option: {name}": _NO_OPTION,
    "Option {name!r} does not take a value.": Text("`{name}` takes no value.", name="{name}"),
    "Option {name!r} requires an argument.": Text("`{name}` needs a value.", name="{name}"),
    "Got unexpected extra argument ({args})": _EXTRA,
    "Got unexpected extra arguments ({args})": _EXTRA,
    "{value!r} is not one of {choices}.": _NOT_A_CHOICE,
    "Did you mean {possibility}?": _MEANT,
    "(Did you mean one of: {possibilities}?)": _ONE_MEANT,
    "(Possible options: {possibilities})": _ONE_MEANT,
}
_PLACEHOLDERS = {
    word.template: word
    for word in (
        TextAs("placeholder in --help", "OPTIONS"),
        TextAs("placeholder in --help", "COMMAND"),
        TextAs("placeholder in --help", "ARGS"),
        TextAs("placeholder in --help", "MAP"),
        TextAs("placeholder in --help", "ROW"),
        TextAs("placeholder in --help", "COL"),
        TextAs("placeholder in --help", "PROGRAM"),
        TextAs("placeholder in --help", "TASK"),
        TextAs("placeholder in --help", "COURSE"),
        TextAs("placeholder in --help", "SUBMISSIONS"),
        TextAs("placeholder in --help", "FILE"),
        TextAs("placeholder in --help", "DIR"),
        TextAs("placeholder in --help", "FOLDER"),
        TextAs("placeholder in --help", "PATH"),
        TextAs("placeholder in --help", "NAME"),
        TextAs("placeholder in --help", "SHEET"),
        TextAs("placeholder in --help", "TIME"),
        TextAs("placeholder in --help", "RATE"),
        TextAs("placeholder in --help", "STEPS"),
        TextAs("placeholder in --help", "ADDRESS"),
        TextAs("placeholder in --help", "FORMAT"),
        TextAs("placeholder in --help", "WxH"),
    )
}


def translate_click() -> None:
    """Its modules have each taken gettext's functions under these names."""
    for module in (core, decorators, exceptions, formatting, parser, types):
        vars(module).update(_=_worded, ngettext=lambda one, other, count: _worded(one if count == 1 else other))


def translate_placeholders(command: click.Command) -> None:
    """Such as FILE: in its usage, and wherever its help names them."""
    _replace_in(command, ("help", "short_help", "options_metavar", "subcommand_metavar"))
    for parameter in command.params:
        if isinstance(parameter, click.Argument) and not parameter.metavar:
            parameter.metavar = parameter.make_metavar(click.Context(command))
        _replace_in(parameter, ("metavar", "help"))


def _worded(english: str) -> str:
    return str(_WORDS.get(english, english))


def _replace_in(owner: object, names: Iterable[str]) -> None:
    for name in names:
        if text := getattr(owner, name, None):
            setattr(
                owner,
                name,
                re.sub(r"\b[A-Z]+(?:x[A-Z])?\b", lambda word: str(_PLACEHOLDERS.get(word[0], word[0])), text),
            )
