"""Reading a maze in any format, which is recognised from the content."""

import os
import re
from contextlib import suppress
from dataclasses import replace

from haski.files import FilePath, read_bytes
from haski.mazes.formats import reeborg, rooms
from haski.mazes.formats.file import MAZE, Fit, MazeFile
from haski.mazes.formats.table import FORMATS, first_line, listed
from haski.mazes.maze import Format, Maze
from haski.messages import Diagnostic, HaskiError, Text, error, lines, one_of


def maze_file(path: FilePath, format: str | None = None, open: int | None = None) -> MazeFile:
    known = next((name for name in FORMATS if name == format), None)
    if format != known:
        problem = Text("`format` must be {names}.", names=one_of(f"`{name}`" for name in FORMATS))
        raise HaskiError(error("bad-option", None, problem))
    if open not in (None, 0, 1):
        raise HaskiError(error("bad-option", None, Text("`open` must be 0 or 1.")))
    return MazeFile(os.fspath(path), read_bytes(path, MAZE), known, open)


def read_maze(file: MazeFile) -> Maze:
    """The maze in a file. It may lack a start or a goal; what is odd about it is in its world's `warnings`."""
    MAZE.check_size(file.name, len(file.data))
    mazes, failures = _readings(file)
    if not mazes:
        raise failures[0] if failures else _fits_none(file)
    if file.open is not None:
        mazes = [maze for maze in mazes if FORMATS[maze.format].has_open_digit] or mazes
    if len(mazes) > 1:
        raise _fits_several(file, [maze.format for maze in mazes])
    maze = mazes[0]
    if file.open and not FORMATS[maze.format].has_open_digit:
        problem = Text("`--open 1` is for a matrix or a picture, but this file's format is `{name}`.", name=maze.format)
        raise HaskiError(error("bad-option", file.name, problem))
    return replace(maze, world=replace(maze.world, name=file.name))


def painted_rooms(file: MazeFile) -> str | None:
    """The answer to UVa problem 784, or None if the file is in another format."""
    is_rooms = rooms.fit(file) == Fit.SURELY or file.source.text.strip() == "0"
    return rooms.painted(file.source) if is_rooms and file.format in (None, "rooms") and not file.open else None


def advice_to_convert(path: FilePath) -> Diagnostic | None:
    """What to tell whoever gave this file as a map, if it is a maze in another format."""
    if not os.path.isfile(path):  # a pipe cannot be read twice
        return None
    with suppress(HaskiError):
        file = maze_file(path)
        if list(_candidates(file)) == ["map"]:
            return None
        mazes, failures = _readings(file)
        # A line or two of a broken map may read as a tiny matrix.
        others = [maze for maze in mazes if maze.format != "map" and len(maze.world.fields) > 3]
        if others or (failures and not file.is_text):
            problem = Text("This looks like a maze or a world in another format, not like a map.")
            advice = Text("`haski maze convert --help` shows how to make a map of it.")
            return error("not-a-map", file.name, problem, advice)
    return None


def _readings(file: MazeFile) -> tuple[list[Maze], list[HaskiError]]:
    mazes, failures = [], []
    for name, start in _candidates(file).items():
        try:
            mazes.append(FORMATS[name].read(file, start))
        except HaskiError as failure:
            failures.append(failure if file.format else _with_guess(failure, name))
    return mazes, failures


def _candidates(file: MazeFile) -> dict[Format, int]:
    """The formats that fit best, and where each would start."""
    if file.format:
        first = first_line(file, ["posts", "micromouse"] if file.format in ("posts", "micromouse") else [file.format])
        is_binary = file.format in ("picture", "maz")
        is_possible = first or is_binary or (file.source.text.strip() and not FORMATS[file.format].first_line)
        return {file.format: first.start() if first else 0} if is_possible else {}
    fits = {name: format.fit(file) for name, format in FORMATS.items()}
    starts = dict.fromkeys(FORMATS, 0)
    if Fit.SURELY not in fits.values() and not reeborg.is_json(file) and (first := first_line(file, list(FORMATS))):
        name = next(name for name in FORMATS if name == first.lastgroup)
        fits[name], starts[name] = Fit.YES, first.start()
    best = max(Fit.PERHAPS, *fits.values())
    return {name: starts[name] for name in FORMATS if fits[name] == best}


def _with_guess(failure: HaskiError, name: Format) -> HaskiError:
    """A mistake is baffling to whoever meant another format."""
    first, *others = failure.diagnostics
    if first.code != "maze-format" or name == "picture":
        return failure
    guess = Text("I took this for the format `{name}`. `--from` chooses another, and `--help` lists them.", name=name)
    return HaskiError(replace(first, advice=lines(first.advice, guess)), *others)


def _fits_several(file: MazeFile, names: list[Format]) -> HaskiError:
    problem = Text("This file fits more than one format, so I can't tell which maze it is.")
    choose = Text("Choose with {options}:", options=one_of(f"`--from {name}`" for name in names))
    return HaskiError(error("which-format", file.name, problem, lines(choose, listed(names))))


def _fits_none(file: MazeFile) -> HaskiError:
    advice = lines(
        Text("I can read these formats:"), listed(list(FORMATS)), Text("`haski maze new` makes a maze to try.")
    )
    if file.format:
        problem = Text("This does not look like the format `{name}`.", name=file.format)
        return HaskiError(error("not-a-maze", file.name, problem, advice))
    if not file.is_text:
        problem = Text("This does not look like a maze, and it is not plain text.")
        return HaskiError(error("not-text", file.name, problem, advice))
    if not (content := re.search(r"\S.*", file.source.text)):
        problem = Text("This file is empty, but I need a maze.")
        return HaskiError(error("not-a-maze", file.source.span(0, 0), problem, advice))
    problem = Text("This does not look like a maze.")
    return HaskiError(error("not-a-maze", file.source.span(*content.span()), problem, advice))
