"""`haski edit`"""

from collections.abc import Sequence

import click

from haski.diagnostics import HaskiError, error
from haski.files import PROGRAM_ENDINGS


@click.command("edit")
@click.argument("map_path", metavar="MAP")
@click.argument("program_paths", metavar="[PROGRAM]...", nargs=-1)
def command(map_path: str, program_paths: Sequence[str]) -> None:
    """Draw a world and write its programs, in the window.

    A file that does not exist yet is created at the first save.

    \b
    Examples:
      haski edit garden.map
      haski edit maps/corridor.map programs/fetch.rob
    """
    from haski.window import opening

    if map_path.lower().endswith(PROGRAM_ENDINGS):
        hint = "Name the map first, as in `haski edit garden.map walk.rob`. It need not exist yet."
        raise HaskiError(error(map_path, "This is the name of a program, but I need a map here.", hint))
    if not opening.has_display():
        hint = "Maps and programs are plain text, so any editor will do. `haski run` works without a display."
        raise HaskiError(error(None, "There is no display for a window.", hint))
    opening.open_files(map_path, program_paths)
