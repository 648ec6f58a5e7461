"""Mazes of `#` for a wall and a space or a dot for an open cell, from `A` or `S` to `B`, `E` or `G`."""

import re
from itertools import islice, pairwise

from haski.mazes.formats.file import Fit, MazeFile
from haski.mazes.formats.grid import OPEN, WALL, Grid, check_open, check_row
from haski.mazes.formats.lines import GOALS, STARTS, Line, check_size, lines_from, malformed, second_start
from haski.mazes.maze import Maze
from haski.messages import Source, Text, warning

_WALLS, _PATH = "#█", "*o+·"
_SIGNS = f"{_WALLS} .{_PATH}{STARTS}{GOALS}"
# The maze's size, above it, which would else pass for a matrix with comments below.
SIZE_LINE = rf"[1-9][0-9]{{0,2}}(?:[ ,;x]++[0-9]{{1,3}})?\s*?\n(?:[ \t]*+(?=[^\n]*[{_WALLS}])[{_SIGNS}]++\n){{2}}"

_SEPARATORS = " ,;\t"
_WALL = re.compile(f"[{_WALLS}]")
_STRAY = re.compile(f"[^{_SIGNS}]")
_WORD = re.compile(r"[^\W\d_]{3}")
_CLEAN_ROW = re.compile(f"[{_SIGNS}{_SEPARATORS}]+")
_PASSAGE = re.compile(f"[{_WALLS}][ .][{_WALLS}]")


def fit(file: MazeFile) -> Fit:
    """In other formats `#` starts a comment, so a box or a sketch of them is not enough."""
    text = file.source.text
    lines = filter(_CLEAN_ROW.fullmatch, file.source.lines if _WALL.search(text) else [])
    drawing = "\n".join(line.strip() for line in lines if not _WORD.search(line))
    if not (rows := list(filter(_WALL.search, drawing.split("\n")))):
        return Fit.NO
    is_marked = re.search(f"[{STARTS}]", drawing) and re.search(f"[{GOALS}]", drawing)
    is_most = 2 * len("".join(drawing.split())) > len("".join(text.split()))
    has_frame = len(rows) > 2 and len(rows[0]) == len(rows[-1]) and not all(row.startswith("# ") for row in rows)
    if is_marked or (is_most and has_frame and _PASSAGE.search(drawing)):
        return Fit.YES
    return Fit.PERHAPS if "\n" in drawing.strip() and (is_most or _PASSAGE.search(drawing)) else Fit.NO


def read(source: Source) -> Maze:
    lines = _rows(source)
    step = 2 if _has_separators(lines) else 1
    rows = [line.text[::step] for line in lines]
    width = max(len(row.rstrip()) for row in rows)
    check_size(lines[0].span(), width, len(rows))
    is_dotted = any("." in row for row in rows) and not any(" " in row.rstrip() for row in rows)
    short = []  # editors strip the spaces at the end of a line
    for line, row in zip(lines, rows, strict=True):
        if stray := _STRAY.search(row.rstrip()):
            wanted = Text("`#`, a space, `.`, a start (`A` or `S`) or a goal (`B`, `E` or `G`)")
            raise line.unexpected(stray.start() * step, wanted)
        if is_dotted:
            check_row(line, len(row.rstrip()), len(rows[0].rstrip()))
        elif len(row) < width:
            short.append(line)
    cells = "".join(row.rstrip().ljust(width) for row in rows)
    grid = Grid("".join(WALL if cell in _WALLS else OPEN for cell in cells), width)
    check_open(lines[0].span(), grid)
    starts, goals = ([mark.start() for mark in re.finditer(f"[{marks}]", cells)] for marks in (STARTS, GOALS))
    if len(starts) > 1:
        raise second_start(lines[starts[1] // width].span(starts[1] % width * step, 1))
    problem = Text("This row is shorter than the longest. I took what it lacks for open cells.")
    notes = [warning("maze-doubt", line.span(), problem) for line in short[:1]]
    return grid.maze("hash", starts, goals).warning_of(*notes)


def _rows(source: Source) -> list[Line]:
    """Without a title, notes below, and the indentation that all share. A row with a slip in it is still a row."""
    texts = source.lines
    if not (drawn := [number for number, text in enumerate(texts) if _WALL.search(text) and not _WORD.search(text)]):
        raise malformed(source.name, Text("This maze has no row with a `#`."))
    check_size(source.line_span(drawn[0] + 1), 0, len(drawn))
    first, last = drawn[0], drawn[-1]
    while first and _continues(texts[first - 1], texts[first]):
        first -= 1
    while last + 1 < len(texts) and _continues(texts[last + 1], texts[last]):
        last += 1
    lines = list(islice(lines_from(source, source.line_starts[first]), last + 1 - first))
    if not any(line.text for line in lines[1::2]):
        lines = lines[::2]  # pasting has doubled the line ends
    for above, line in pairwise(lines):
        if not line.text.strip() and len(line.text) < len(above.text.rstrip()):
            advice = Text("Remove it, or fill it with dots if it is a row of open cells. A file holds one maze.")
            raise malformed(line.span(), Text("This line in the middle of the maze is empty."), advice)
    indent = min(line.indent for line in lines if line.text.strip())
    return [Line(source, line.start + indent, line.text[indent:]) for line in lines]


def _continues(line: str, row: str) -> bool:
    """Whether a line beside the first or last row is one more."""
    text = line.rstrip()
    if _WORD.search(text):
        return text[-1] in _WALLS and len(text) == len(row.rstrip())
    return bool(_CLEAN_ROW.fullmatch(text)) or (".." in text and len(text) == len(row.rstrip()))


def _has_separators(lines: list[Line]) -> bool:
    """As in `# . #`, where every second character of every row is the same."""
    between = {char for line in lines for char in line.text.rstrip()[1::2]}
    return len(between) == 1 and between <= set(_SEPARATORS)
