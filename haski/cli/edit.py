"""`haski edit`"""

from collections.abc import Sequence

import click

from haski.cli import declaring
from haski.files import PROGRAM_ENDINGS
from haski.messages import HaskiError, Text, error


@declaring.command(
    "edit",
    Text("Draw a world and write its programs, in the window."),
    Text("A file that does not exist yet is created at the first save. Without files, the playground opens."),
    examples=["haski edit", "haski edit garden.map", "haski edit maps/corridor.map programs/fetch.rob"],
)
@click.argument("map_path", metavar="[MAP]", required=False)
@click.argument("program_paths", metavar="[PROGRAM]...", nargs=-1)
def command(map_path: str | None, program_paths: Sequence[str]) -> None:
    from haski.window import opening

    if map_path and map_path.lower().endswith(PROGRAM_ENDINGS):
        advice = Text("Name the map first, as in `haski edit garden.map walk.rob`. It need not exist yet.")
        raise HaskiError(
            error("bad-option", map_path, Text("This is the name of a program, but I need a map here."), advice)
        )
    if not opening.has_display():
        advice = Text("Maps and programs are plain text, so any editor will do. `haski run` works without a display.")
        raise HaskiError(error("no-display", None, Text("There is no display for a window."), advice))
    if map_path is None:
        opening.open_course(playground=True)
    else:
        opening.open_files(map_path, program_paths)
