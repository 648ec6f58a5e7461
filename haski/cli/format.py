"""`haski format`"""

from collections.abc import Sequence

import click

from haski.cli import declaring
from haski.cli.options import FileName
from haski.cli.output import EXIT_FAILED, EXIT_INVALID, EXIT_OK, show_messages
from haski.files import PROGRAM, is_map, read_source, rewrite
from haski.language.formatting import formatted
from haski.messages import HaskiError, Plural, Text, error, printable


@declaring.command(
    "format",
    Text("Lay programs out as the course does."),
    Text(
        "Only spaces and line breaks change. A file that does not parse is left alone, and the exit code is then 2. "
        "With --check, it is 1 if a file would change."
    ),
    examples=["haski format mine.rob", "haski format --check programs/first.rob"],
)
@click.argument("paths", type=FileName(), metavar="FILE...", nargs=-1, required=True)
@declaring.option("--check", is_flag=True, help=Text("Change no file, and only say which would change."))
def command(paths: Sequence[str], check: bool) -> int:
    untidy = tidy = refused = 0
    for path in dict.fromkeys(paths):
        try:
            changes = _format(path, check)
        except HaskiError as problem:
            show_messages(problem.diagnostics)
            refused += 1
            continue
        untidy, tidy, name = untidy + changes, tidy + (not changes), printable(path)
        if changes:
            click.echo(Text("I would tidy up {file}.", file=name) if check else Text("Tidied up {file}.", file=name))
    if tidy:
        click.echo(Plural("{count:,} file was tidy already.", "{count:,} files were tidy already.", count=tidy))
    if refused:
        click.echo(Plural("I left {count:,} file as it is.", "I left {count:,} files as they are.", count=refused))
    return EXIT_INVALID if refused else EXIT_FAILED if check and untidy else EXIT_OK


def _format(path: str, check: bool) -> bool:
    """Says whether the file is untidy, or was."""
    if is_map(path):
        raise HaskiError(error("bad-option", path, Text("This is a map, and I lay out only programs.")))
    if not check:
        return rewrite(path, PROGRAM, formatted)
    source = read_source(path, PROGRAM)
    return formatted(source) != source.text
