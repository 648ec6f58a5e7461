"""Writing the totals into the teacher's sheet, and saying which rows and students were left out."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from haski.diagnostics import printable
from haski.grading.cells import Row
from haski.grading.marks import GradedClass, Student
from haski.grading.sheets import Sheet, number_in
from haski.tasks.file_names import words
from haski.tasks.task import plain_number
from haski.tasks.verdict import rounded

_NOT_TO_BE_MARKED = ("EX", "N/A")  # Canvas's words for a student who is excused, or was not set the assignment


class Filled(NamedTuple):
    content: bytes
    summary: str
    leftovers: dict[str, list[str]]  # students and rows, by what the teacher should know about them


def fill(sheet: Sheet, graded: GradedClass) -> Filled:
    leftovers = defaultdict(list)
    claims = list(_claims(sheet, graded.students))
    claimants = Counter(row.number for _, rows in claims for row in rows)
    values = {}
    for student, rows in claims:
        if not rows or any(claimants[row.number] > 1 for row in rows):
            leftovers["Not filled in, since no single row fits their name and ID"].append(student.label)
        elif student.total is None:
            leftovers["Left as it was, since I gave no mark"].append(student.label)
        else:
            mark = _scaled(student.total, graded.points, sheet.maximum)
            for row in rows:
                old = row.text(sheet.column)
                if old.upper() in _NOT_TO_BE_MARKED:
                    leftovers[f"Left as `{old.upper()}`"].append(student.label)
                    continue
                values[row.number] = f"{float(mark):.2f}".replace(".", sheet.decimal_mark)
                if old and number_in(old) != mark:
                    leftovers["An earlier mark was replaced"].append(f"{student.label} had {printable(old)}")
    for row in sheet.students:
        if not claimants[row.number]:
            leftovers["Left as it was, since I found no submission"].append(_label(row))
    scale = f"out of {plain_number(sheet.maximum)}" if sheet.maximum else "unscaled, as the sheet states no maximum"
    summary = f"`{printable(sheet.heading)}` filled in {len(values):,} of {len(sheet.students):,} rows, {scale}"
    return Filled(sheet.file.changed(sheet.separator, sheet.column, values), summary, dict(leftovers))


def _scaled(total: float, points: float, maximum: Fraction | None) -> Fraction:
    mark = Fraction(str(total))
    return rounded(mark * maximum / Fraction(str(points)) if maximum and points else mark)


def _claims(sheet: Sheet, students: Sequence[Student]) -> Iterator[tuple[Student, list[Row]]]:
    """Each student's rows: by the platform's ID, or for a plain folder the only row that bears its name."""
    by_id, by_name = defaultdict(list), defaultdict(list)
    for row in sheet.students:
        by_id[str(sheet.id_in(row))].append(row)
        for name in {_in_any_order(text) for text in _names_in(row, sheet)}:
            by_name[name].append(row)
    letters = {row.number: {_letters(text, sheet) for text in _names_in(row, sheet)} for row in sheet.students}
    all_letters = set().union(*letters.values())
    for student in students:
        who = student.who
        if not who.id:
            rows = by_name.get(_in_any_order(who.name), [])
            yield student, rows if len(rows) == 1 else []
            continue
        rows = by_id.get(who.id.lstrip("0") or "0", [])
        own = _letters(who.name, sheet)
        if who.layout == "moodle" and own and own in all_letters:  # a group's number may be anyone's ID
            rows = [row for row in rows if own in letters[row.number]]
        yield student, rows


def _names_in(row: Row, sheet: Sheet) -> list[str]:
    """Whatever may name the student, Canvas's two columns for last and first name included."""
    texts = [row.text(column) for column in row.filled if column != sheet.column]
    return [*texts, " ".join(texts[:2])]


def _in_any_order(name: str) -> tuple[str, ...]:
    return tuple(sorted(words(name)))


def _letters(name: str, sheet: Sheet) -> str:
    """What a name and the folder named after it have in common. Of a legacy encoding, only ASCII is known."""
    return re.sub(
        r"[\W_]", "", unicodedata.normalize("NFC", name), flags=re.ASCII if sheet.file.is_legacy else 0
    ).lower()


def _label(row: Row) -> str:
    return f"row {row.number}: " + printable(", ".join(row.text(column)[:60] for column in row.filled[:2]))
