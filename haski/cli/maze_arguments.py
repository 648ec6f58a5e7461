"""What the `haski maze` commands share: sizes, places, files in and out, and showing a film."""

import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, get_args

import click

from haski.cli.options import STANDARD
from haski.cli.output import show_messages
from haski.diagnostics import HaskiError, Source, error
from haski.files import decode, read_source, save
from haski.mazes.formats.reading import MAZE, read_maze
from haski.mazes.formats.writing import WritableFormat, Written
from haski.mazes.maze import Maze
from haski.world.model import MOST_FIELDS_EACH_WAY, World

if TYPE_CHECKING:
    from haski.mazes.films import Film

_PAIR = re.compile(r"[ (\[]*([0-9]{1,9})(?: *[,;x×*] *| +)([0-9]{1,9})[ )\]]*", re.IGNORECASE)

format_option = click.option(
    "--format",
    type=click.Choice(get_args(WritableFormat), case_sensitive=False),
    default="map",
    help="What to write: a Haski map (the default), the text of maze.c, or a matrix of 0 and 1.",
)
output_option = click.option("-o", "--output", metavar="FILE", help="Write to this file, not to standard output.")


def film_options(subject: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    watch = click.option("--watch", is_flag=True, help=f"Show {subject} in a window, step by step.")
    picture = click.option("--picture", metavar="FILE", help=f"Draw the result (.png) or all of {subject} (.gif).")
    return lambda function: watch(picture(function))


def size_from(text: str) -> tuple[int, int]:
    if not (pair := _PAIR.fullmatch(text)):
        raise HaskiError(error(None, f"I can't read `--size {text}`.", "Give the width and the height, like `20x15`."))
    width, height = map(int, pair.groups())
    if not (min(width, height) >= 1 and max(width, height) <= MOST_FIELDS_EACH_WAY):
        raise HaskiError(error(None, f"A maze may have 1 to {MOST_FIELDS_EACH_WAY} fields each way, not `{text}`."))
    return width, height


def field_from(text: str, role: Literal["start", "goal"], world: World, solid: frozenset[int] = frozenset()) -> int:
    hint = f"Give a row from 0 to {world.height - 1} and a column from 0 to {world.width - 1}, like `--{role} 0,0`."
    if not (pair := _PAIR.fullmatch(text)):
        raise HaskiError(error(None, f"I can't read `--{role} {text}`.", hint))
    row, column = map(int, pair.groups())
    if row >= world.height or column >= world.width:
        raise HaskiError(error(world.name, f"The {role} {row},{column} is outside the maze.", hint))
    if world.field_at(row, column) in solid:
        hint = "Choose an open cell. The row comes first, and rows and columns count from 0."
        raise HaskiError(error(world.name, f"The {role} {row},{column} is inside a wall.", hint))
    return world.field_at(row, column)


def source_from(path: str) -> Source:
    if path != STANDARD:
        return read_source(path, MAZE)
    if sys.stdin and sys.stdin.isatty():
        keys = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
        click.echo(f"Type or paste a maze, and end it with {keys}.", err=True)
    return decode("<stdin>", sys.stdin.buffer.read(MAZE.most_bytes + 1) if sys.stdin else b"", MAZE)


def maze_from(source: Source) -> Maze:
    maze = read_maze(source)
    show_messages(maze.world.warnings)
    return maze


def deliver(written: Written, output: str | None) -> None:
    if output is None or output == STANDARD:
        click.echo(written.text.encode(), nl=False)  # as bytes, so that it equals the file on every system
    else:
        save(output, written.text)
    show_messages(written.warnings)


def show_film(film_of: Callable[[], "Film"], watch: bool, picture: str | None) -> None:
    if picture is not None:
        from haski.drawing.maze_pictures import save_film

        save_film(picture, film_of())
    if watch:
        from haski.window.opening import has_display

        if has_display():
            from haski.window.maze import watch_film

            watch_film(film_of())
        else:
            click.echo("There is no display for a window, so I run headless.", err=True)
