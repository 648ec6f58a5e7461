"""`--adjust FILE`: the teacher's own scores and comments, as a spreadsheet saves them, and as a run remembers them."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import msgspec

from haski.files import read_bytes
from haski.grading.inputs.cells import SHEET, CsvFile, Grid, Row, has_legacy_bytes, number_in
from haski.grading.inputs.headings import spellings
from haski.grading.inputs.names import words_of
from haski.messages import MOST_MESSAGES, Diagnostic, HaskiError, Text, error, printable
from haski.tasks.keys import listed
from haski.tasks.task import Outline, plain_number
from haski.tasks.verdict import in_hundredths

TOTAL = ""  # where a task's name would stand
REMEMBERED = ".haski-adjustments.json"  # in the folder of results
FORMAT = 1  # of that file
LONGEST_COMMENT = 10_000

_HEADINGS = {
    "student": ("student", "name", "student name", "full name"),  # not for readers
    "task": ("task",),
    "score": ("score", "points", "mark"),
    "comment": ("comment", "comments"),
    "program": ("program",),
    "id": ("id",),
    "class": ("class",),
}
_KEEPS_IT_TEXT = re.compile(r"""(^|(?<=;))'(?=[\s"]*[-=+@＝＋－＠])""")


class Adjustment(NamedTuple):
    score: float | None  # None only comments
    comment: str
    program: str  # the checksum of what the teacher had before them


class AdjustmentRow(msgspec.Struct, frozen=True, omit_defaults=True):
    """One adjustment, before it is known whose it is."""

    row: int
    student: str
    task: str
    score: int | float | None  # so that a whole one stays whole
    comment: str
    program: str = ""  # as the sheet has it
    first_seen: str = ""  # the checksum of the program in the first run that had this line
    id: str = ""
    class_name: str = ""
    lasting: str = ""  # whose it was found to be, in a live class


class Lines(msgspec.Struct):
    """Also what a run stores for the next."""

    file: str
    tasks: dict[str, float]  # that were graded, with their points
    lines: list[AdjustmentRow]
    students: list[str] = []  # all who were graded, by their names or by what lasts longer
    format: int = FORMAT


def read_adjustments(path: Path, tasks: Sequence[Outline]) -> Lines:
    file = CsvFile(path)
    known = {name: (*english, *spellings(name)) for name, english in _HEADINGS.items()}
    grid = file.grid(lambda row, _: len(row.filled) > 1 and bool(row.columns(*known["student"], *known["id"])))
    columns = {name: grid.headings.columns(*headings) for name, headings in known.items()} if grid else {}
    if not grid or not (columns["score"] or columns["comment"]):
        file.refuse(Text("I can't find the headings `student`, `task`, `score` and `comment`."))
    if twice := [name for name, found in columns.items() if len(found) > 1]:
        file.refuse(Text("This sheet has more than one column `{heading}`.", heading=twice[0]))
    # Under a misspelt heading, a task's score would pass for the total, or be overlooked.
    strange = [grid.headings.text(at) for at in grid.headings.filled if [at] not in columns.values()]
    if strange and not all(columns[name] for name in ("task", "score", "comment")):
        file.refuse(
            Text("I don't know the heading `{heading}`.", heading=strange[0]),
            Text("The headings are `student`, `task`, `score` and `comment`."),
        )
    lines, problems = [], list[Diagnostic]()
    for row in grid.rows:
        cells = {name: _KEEPS_IT_TEXT.sub("", row.text(found[0])) if found else "" for name, found in columns.items()}
        try:
            _check_shape(grid, row, cells)
            if cells["score"] or cells["comment"]:
                lines.append(_line(row.number, cells, tasks))
        except _WrongRowError as wrong:
            problems.append(wrong_row(str(path), row.number, *wrong.args))
    if problems:
        raise HaskiError(*problems[:MOST_MESSAGES])
    return Lines(str(path), {task.name: task.points for task in tasks}, lines)


def wrong_row(file: str, row: int, problem: Text, advice: Text | None = None) -> Diagnostic:
    return error("bad-adjustment", file, Text("Row {row}: {problem}", row=row, problem=problem), advice)


def remembered(folder: Path, is_needed: bool) -> Lines | None:
    path = folder / REMEMBERED
    with suppress(msgspec.MsgspecError, ValueError, RecursionError):
        if path.exists() and (lines := msgspec.convert(json.loads(read_bytes(path, SHEET)), Lines)).format == FORMAT:
            return lines
    if is_needed and path.exists():
        problem = Text("I can't read the adjustments of the last run. They are damaged, or from a later Haski.")
        advice = Text("Give their sheet again with `--adjust`, or drop them with `--no-adjust`.")
        raise HaskiError(error("bad-adjustment", str(path), problem, advice))
    return None


def to_remember(lines: Lines) -> bytes:
    return json.dumps(msgspec.to_builtins(lines)).encode()  # which, unlike msgspec, writes any name of a file


class _WrongRowError(Exception):
    """With a problem, and perhaps advice."""


def _check_shape(grid: Grid, row: Row, cells: dict[str, str]) -> None:
    """Signs that cells have run into each other, or come apart."""
    if any(map(has_legacy_bytes, cells.values())):
        raise _WrongRowError(
            Text("I can't read some of its letters."), Text("Save the sheet again, and choose the type CSV UTF-8.")
        )
    written = [grid.file.written(cell) for cell in row.cells]
    if any(cell.startswith('"') and not re.fullmatch(r'"(?>(?:[^"]|"")*)"', cell) for cell in written):
        raise _WrongRowError(Text("A quotation mark is not closed."))
    is_split_number = (
        grid.separator == "," and cells["score"].isdecimal() and re.fullmatch(r"[0-9]{1,2}", cells["comment"])
    )
    if row.filled[-1] > grid.headings.filled[-1] or (is_split_number and not any('"' in cell for cell in written)):
        advice = Text("Put quotation marks around a cell that holds `{separator}`.", separator=grid.separator)
        raise _WrongRowError(Text("A cell seems to have come apart."), advice)


def _line(row: int, cells: dict[str, str], tasks: Sequence[Outline]) -> AdjustmentRow:
    if not (cells["student"] or cells["id"]):
        raise _WrongRowError(Text("It names no student."))
    if len(cells["comment"]) > LONGEST_COMMENT:
        raise _WrongRowError(Text("A comment may have up to {most:,} characters.", most=LONGEST_COMMENT))
    task = _task(cells["task"], tasks)
    points = sum(Fraction(str(each.points)) for each in tasks if task in (TOTAL, each.name))
    comment = "\n".join(map(printable, cells["comment"].splitlines()))
    score = _score(cells["score"], points) if cells["score"] else None
    return AdjustmentRow(
        row, cells["student"], task, score, comment, cells["program"], id=cells["id"], class_name=cells["class"]
    )


def _task(text: str, tasks: Sequence[Outline]) -> str:
    def fitting() -> Iterator[list[Outline]]:
        yield [task for task in tasks if task.name == text]
        yield [task for task in tasks if words_of(text) in map(words_of, (task.name, *task.titles, *task.files))]

    if found := next(filter(None, fitting()), None) if text else None:
        if len(found) == 1:
            return found[0].name
    elif words_of(text) in ([], *map(words_of, spellings("total"))):
        return TOTAL
    advice = Text("Write one of {tasks}, or nothing for the total.", tasks=listed(task.name for task in tasks))
    raise _WrongRowError(Text("I can't tell which task `{task}` is.", task=text), advice)


def _score(text: str, points: Fraction | int) -> float:
    most = plain_number(points)
    number = number_in(re.sub(r"^(?=[.,])|\s*%$", lambda found: "" if found[0] else "0", text))
    if number is None or (points >= 1000 and re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text)):
        advice = Text("Write the new score itself, as a number from 0 to {most}.", most=most)
        raise _WrongRowError(Text("I can't read `{score}` as a score.", score=text), advice)
    score = number * points / 100 if text.endswith("%") else number
    if score > points:
        raise _WrongRowError(
            Text("The score `{score}` is more than the {most} that are possible.", score=text, most=most)
        )
    return in_hundredths(score)
