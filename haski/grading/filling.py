"""Writing the totals into the teacher's sheet, and saying which rows and students were left out."""

import html
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple

from haski.grading.decisions.adjustments import TOTAL
from haski.grading.decisions.scales import Scale
from haski.grading.inputs.cells import has_legacy_bytes, number_in
from haski.grading.inputs.names import are_alike
from haski.grading.inputs.sheet import Person, Sheet
from haski.grading.marks import GradedClass, Student
from haski.grading.reports.tables import as_text
from haski.messages import Plural, Text, printable, verbatim
from haski.tasks.file_names import folded
from haski.tasks.keys import listed
from haski.tasks.task import plain_number
from haski.tasks.verdict import rounded

NO_ROW = Text("Not filled in, since no single row fits their name and ID")
NO_MARK = Text("Left as it was, since I gave no mark")
NO_SUBMISSION = Text("Left as it was, since I found no submission")
EXEMPT = Text("Left as it was, since they are exempt")
LOCKED = Text("Left as it was, since the mark is locked")
DRAFT = Text("Left as it was, since it is a draft. To mark it, adjust its total")
KEPT = Text("An earlier mark was kept")
REPLACED = Text("An earlier mark was replaced")


class Filled(NamedTuple):
    name: str  # of the copy
    content: bytes
    summary: Text
    leftovers: dict[Text, list[Text]]  # students and rows, by what the teacher should know about them
    warnings: list[Text]
    absent: list[str]  # the names in the rows that have no submission


def check_scale(sheet: Sheet, scale: Scale | None) -> None:
    """Moodle would take points for the labels of its scale, or skip them."""
    if not sheet.labels:
        return
    labels = listed(filter(None, sheet.labels))
    if not scale:
        advice = Text("Say with `--scale` at how many per cent each of these begins: {labels}.", labels=labels)
        sheet.grid.file.refuse(Text("This assignment is graded on a scale, but I give points."), advice)
    for label in scale.steps:
        if _in_scale(sheet, label) is None:
            problem = Text("This assignment's scale has no label `{label}`.", label=label)
            sheet.grid.file.refuse(problem, Text("Its labels are {labels}.", labels=labels))


def fill(sheet: Sheet, name: str, graded: GradedClass, claimed: Collection[Person], keeps_marks: bool) -> Filled:
    """`claimed` are the rows that could be somebody's."""
    owners = {person: student for student in graded.students for person in student.rows}
    found = {owners[person] for person in sheet.people if person in owners}
    classes = {student.who.class_name for student in found} or {student.who.class_name for student in graded.students}
    teams = {student.who.authors for student in found}  # a group's rows may all have gone to members of it
    leftovers: dict[Text, list[Text]] = defaultdict(list)
    for student in graded.students:
        if (
            not student.rows
            and student.who.class_name in classes
            and (student.who.team or student.who.authors not in teams)
        ):
            leftovers[NO_ROW].append(verbatim(student.label))
    values: dict[int, dict[int, str]] = defaultdict(dict)
    points, absent, count, has_comments = graded.points, [], 0, False
    for person in sheet.people:
        if not (owner := owners.get(person)):
            if person not in claimed:
                leftovers[NO_SUBMISSION].append(Text("row {row}: {name}", row=person.row.number, name=_name(person)))
                absent += [] if person.is_exempt else [_name(person)]
            continue
        label = owner.label if len(owner.rows) == 1 else _name(person)
        if (comment := _comment(owner, graded)) and not person.is_locked:
            has_comments = True
            if sheet.comment_column is not None:
                values[person.row.number][sheet.comment_column] = _with_comment(sheet, person, comment)
        if why_not := _why_not(person, owner):
            leftovers[why_not].append(verbatim(label))
            continue
        mark = _mark(sheet, owner, points)
        if person.mark and not _is_same(person.mark, mark):
            told = Text("{student}: {old} (mine is {new})", student=label, old=printable(person.mark), new=mark)
            leftovers[KEPT if keeps_marks else REPLACED].append(told)
        if not (keeps_marks and person.mark):
            values[person.row.number][sheet.column] = mark
            count += 1
    warnings = list(sheet.warnings)
    if not found:
        warnings.append(Text("No row fits any student. Is this the sheet of the same assignment?"))
    if any(has_legacy_bytes(person.name) and person not in claimed for person in sheet.people) and leftovers.get(
        NO_ROW
    ):
        warnings.append(Text("I can't read some letters of its names. Save it again, and choose the type CSV UTF-8."))
    if has_comments and sheet.comment_column is None and sheet.platform == "Moodle":
        warnings.append(
            Text("It has no column for your comments. Tick the feedback type for comments, and download it again.")
        )
    content = sheet.grid.file.changed(sheet.grid.separator, values)
    return Filled(name, content, _summary(sheet, count, graded.has_scale), dict(leftovers), warnings, absent)


def _why_not(person: Person, student: Student) -> Text | None:
    is_set = TOTAL in student.adjustments and student.adjustments[TOTAL].score is not None
    reasons = {
        EXEMPT: person.is_exempt,
        LOCKED: person.is_locked,
        NO_MARK: student.total is None,
        DRAFT: person.is_draft and not is_set,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def _takes_labels(sheet: Sheet, has_scale: bool) -> bool:
    return bool(sheet.labels) or (has_scale and not sheet.platform and not sheet.maximum)


def _mark(sheet: Sheet, student: Student, points: float) -> str:
    if student.grade is not None and _takes_labels(sheet, True):
        return _in_scale(sheet, student.grade) or as_text(student.grade)
    mark = Fraction(str(student.total))
    scaled = rounded(mark * sheet.maximum / Fraction(str(points)) if sheet.maximum and points else mark)
    return f"{float(scaled):.2f}".replace(".", sheet.decimal_mark)


def _in_scale(sheet: Sheet, label: str) -> str | None:
    """As the sheet spells it."""
    alike = [
        own
        for own in sheet.labels
        if _is_same(own, label) or (sheet.grid.file.is_legacy and not own.isascii() and are_alike(own, label))
    ]
    return label if label in sheet.labels else alike[0] if len(alike) == 1 else None


def _is_same(mark: str, other: str) -> bool:
    return folded(mark) == folded(other) or (number_in(mark) is not None and number_in(mark) == number_in(other))


def _comment(student: Student, graded: GradedClass) -> str:
    titles: Mapping[str, str] = {task.name: task.title for task in graded.tasks} if len(graded.tasks) > 1 else {}
    comments = [(task, each.comment) for task, each in student.adjustments.items() if each.comment]
    return "\n".join(f"{titles[task]}: {comment}" if task in titles else comment for task, comment in comments)


def _with_comment(sheet: Sheet, person: Person, comment: str) -> str:
    """After what stands there, since the cell replaces the whole comment."""
    old = person.row.text(sheet.comment_column)
    known = "".join(html.unescape(re.sub(r"<br ?/?>|</?p>", "", old)).split())
    new = [html.escape(line, quote=False) for line in comment.split("\n") if "".join(line.split()) not in known]
    written = re.sub(
        r"^[-=+@]|(?<=;)[-=+@]", lambda sign: f"&#{ord(sign[0])};", "<br>".join(new)
    )  # and so is no formula
    if sheet.grid.file.is_legacy:
        written = written.encode("ascii", "xmlcharrefreplace").decode()
    return "<br>".join(filter(None, [old, written]))


def _name(person: Person) -> str:
    return printable((person.name or next(iter(person.other_names), person.id))[:100])


def _summary(sheet: Sheet, filled: int, has_scale: bool) -> Text:
    count = len(sheet.people)
    if _takes_labels(sheet, has_scale):
        return Plural(
            "`{heading}` filled in {filled:,} of {count:,} row, with the scale's labels",
            "`{heading}` filled in {filled:,} of {count:,} rows, with the scale's labels",
            count=count,
            heading=sheet.heading,
            filled=filled,
        )
    if sheet.maximum:
        return Plural(
            "`{heading}` filled in {filled:,} of {count:,} row, out of {maximum}",
            "`{heading}` filled in {filled:,} of {count:,} rows, out of {maximum}",
            count=count,
            heading=sheet.heading,
            filled=filled,
            maximum=plain_number(sheet.maximum),
        )
    return Plural(
        "`{heading}` filled in {filled:,} of {count:,} row, unscaled, as the sheet states no maximum",
        "`{heading}` filled in {filled:,} of {count:,} rows, unscaled, as the sheet states no maximum",
        count=count,
        heading=sheet.heading,
        filled=filled,
    )
