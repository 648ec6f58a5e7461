"""`haski lint`"""

from collections.abc import Iterator, Sequence
from itertools import islice

import click

from haski.api import read_program
from haski.cli.inputs import is_map
from haski.cli.options import FileName
from haski.cli.output import EXIT_INVALID, EXIT_OK, json_option, show_json, show_messages
from haski.diagnostics import MOST_MESSAGES, Diagnostic, HaskiError, counted, warning
from haski.files import MAP, read_source
from haski.mazes.paint import unreachable_items
from haski.world.reading import read_entries, read_plan


@click.command("lint")
@click.argument("paths", type=FileName(), metavar="FILE...", nargs=-1, required=True)
@json_option
def command(paths: Sequence[str], as_json: bool) -> int:
    """Check maps and programs without running them.

    A file whose name ends in .map is a map, and any other is a program.

    \b
    Example:
      haski lint maps/corridor.map programs/fetch.rob
    """
    found = [note for path in dict.fromkeys(paths) for note in _lint(path)]
    errors = sum(note.severity == "error" for note in found)
    if as_json:
        show_json({"format": 1, "diagnostics": [note.to_json() for note in found]})
    else:
        show_messages(found)
        verdict = f"{counted(errors, 'error')}, {counted(len(found) - errors, 'warning')}" if found else "all is well"
        click.echo(f"Checked {counted(len(set(paths)), 'file')}: {verdict}.")
    return EXIT_INVALID if errors else EXIT_OK


def _lint(path: str) -> Sequence[Diagnostic]:
    try:
        return list(islice(_map_warnings(path), MOST_MESSAGES)) if is_map(path) else read_program(path).warnings
    except HaskiError as problem:
        return problem.diagnostics


def _map_warnings(path: str) -> Iterator[Diagnostic]:
    source = read_source(path, MAP)
    plan = read_plan(source)
    world = plan.world(plan.largest())
    yield from world.warnings
    if not world.robots:
        yield warning(path, "This map has no robot, so nothing can run on it.", "Add one, such as `R(0,0,1)`.")
    elif walled_off := set(unreachable_items(world)):
        hint = "Take away a wall, or move the items." + " I counted every `?` wall as present." * plan.varies
        for entry in read_entries(source):
            if entry.kind == "items" and entry.highest[0] in walled_off:
                yield warning(entry.span, f"No robot can reach the items on field {entry.highest[0]}.", hint)
