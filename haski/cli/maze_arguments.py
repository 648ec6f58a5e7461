"""What the `haski maze` commands share: sizes, places, files in and out, and showing a film."""

import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, get_args

import click

from haski.cli.declaring import Declaration, option
from haski.cli.options import STANDARD, WholeNumber
from haski.cli.output import show_messages
from haski.files import save
from haski.mazes.formats.file import MAZE, MazeFile
from haski.mazes.formats.reading import maze_file, read_maze
from haski.mazes.formats.table import FORMATS, listed
from haski.mazes.formats.writing import WritableFormat, Written
from haski.mazes.maze import Format, Maze
from haski.messages import HaskiError, Text, error, lines, verbatim
from haski.world.model import MOST_FIELDS_EACH_WAY, World

if TYPE_CHECKING:
    from haski.mazes.films.film import Film

_PAIR = re.compile(r"[ (\[]*([0-9]{1,9})(?: *[,;x×*] *| +)([0-9]{1,9})[ )\]]*", re.IGNORECASE)

format_option = option(
    "--format",
    type=click.Choice(get_args(WritableFormat), case_sensitive=False),
    default="map",
    help=Text("What to write: a Haski map (the default), the text of maze.c, or a matrix of 0 and 1."),
)
output_option = option("-o", "--output", metavar="FILE", help=Text("Write to this file, not to standard output."))
FORMATS_HELP = lines(verbatim("\b"), Text("The formats that a FILE may have:"), listed(list(FORMATS)))  # not rewrapped


def reading_options(function: Callable[..., object]) -> Any:
    from_option = option(
        "--from",
        "from_format",
        type=click.Choice(list(FORMATS), case_sensitive=False),
        metavar="FORMAT",
        help=Text("The format of the FILE, if I can't tell it or take it for another."),
    )
    open_option = option(
        "--open",
        "open_digit",
        type=WholeNumber(1),
        metavar="0|1",
        help=Text("Which cells of a matrix are open; 0 by default. In a picture, 0 is white and 1 is black."),
    )
    return from_option(open_option(function))


def film_options(watch: Text, picture: Text) -> Declaration:
    """With the help for each."""
    watch_option = option("--watch", is_flag=True, help=watch)
    return lambda function: watch_option(option("--picture", metavar="FILE", help=picture)(function))


def size_from(text: str) -> tuple[int, int]:
    if not (pair := _PAIR.fullmatch(text)):
        raise _unreadable("--size", text, Text("Give the width and the height, like `20x15`."))
    width, height = map(int, pair.groups())
    if not (min(width, height) >= 1 and max(width, height) <= MOST_FIELDS_EACH_WAY):
        problem = Text(
            "A maze may have 1 to {most} fields each way, not `{size}`.", most=MOST_FIELDS_EACH_WAY, size=text
        )
        raise HaskiError(error("bad-option", None, problem))
    return width, height


def field_from(text: str, role: Literal["start", "goal"], world: World) -> int:
    advice = Text(
        "Give a row from 0 to {row} and a column from 0 to {column}, like `--{option} 0,0`.",
        row=world.height - 1,
        column=world.width - 1,
        option=role,
    )
    if not (pair := _PAIR.fullmatch(text)):
        raise _unreadable(f"--{role}", text, advice)
    row, column = map(int, pair.groups())
    place = f"{row},{column}"
    if row >= world.height or column >= world.width:
        start = Text("The start {place} is outside the maze.", place=place)
        goal = Text("The goal {place} is outside the maze.", place=place)
        raise HaskiError(error("bad-option", world.name, start if role == "start" else goal, advice))
    return world.field_at(row, column)


def _unreadable(name: str, text: str, advice: Text) -> HaskiError:
    return HaskiError(
        error("bad-option", None, Text("I can't read `{option} {text}`.", option=name, text=text), advice)
    )


def file_from(path: str, format: Format | None, open_digit: int | None) -> MazeFile:
    if path != STANDARD:
        return maze_file(path, format, open_digit)
    if sys.stdin and sys.stdin.isatty():
        windows = Text("Type or paste a maze, and end it with Ctrl+Z and Enter.")
        click.echo(
            windows if sys.platform == "win32" else Text("Type or paste a maze, and end it with Ctrl+D."), err=True
        )
    return MazeFile("<stdin>", sys.stdin.buffer.read(MAZE.most_bytes + 1) if sys.stdin else b"", format, open_digit)


def maze_from(file: MazeFile) -> Maze:
    maze = read_maze(file)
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
            click.echo(Text("There is no display for a window, so I run headless."), err=True)
