"""The marks for a spreadsheet and for a script."""

import csv
import io
import json
import re

from haski.grading.inputs.headings import HEADINGS
from haski.grading.marks import GradedClass, Student
from haski.messages import printable
from haski.messages.languages import for_scripts

# Also after `;`, where a spreadsheet that is set for decimal commas begins a new cell.
_BEFORE_A_FORMULA = re.compile(r"""(^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])""")


def grades_csv(graded: GradedClass) -> bytes:
    """With a byte-order mark, without which Excel misreads every accent."""
    text = io.StringIO()
    table = csv.writer(text)
    has_classes = bool(graded.class_names)
    tasks = [task.name for task in graded.tasks]
    headings = ["student", "id", *["class"] * has_classes], ["total", *["grade"] * graded.has_scale, "notes"]
    with for_scripts():
        left, right = ([str(HEADINGS[heading]) for heading in part] for part in headings)
    table.writerow([*left, *map(as_text, tasks), *right])
    for student in graded.students:
        who, notes = student.who, " ".join(printable(str(note.text)) for note in student.notes)
        person = [who.name, who.id or "", *[who.class_name] * has_classes]
        after = [*[student.grade or ""] * graded.has_scale, notes]
        table.writerow([*map(as_text, person), *map(student.scores.get, tasks), student.total, *map(as_text, after)])
    return text.getvalue().encode("utf-8-sig", "replace")


def as_text(cell: str) -> str:
    """So that no spreadsheet takes it for a formula."""
    return _BEFORE_A_FORMULA.sub("'", cell)


def results_json(graded: GradedClass) -> bytes:
    """A student to a line."""
    with for_scripts():
        lines = ",\n".join(json.dumps(_record(graded, student)) for student in graded.students)
    return f'{{"format": 1, "students": [\n{lines}\n]}}\n'.encode()


def _record(graded: GradedClass, student: Student) -> dict[str, object]:
    results = {task.name: student.results.get(task.name) for task in graded.tasks}
    return {
        "student": student.who.name,
        "id": student.who.id,
        "class": student.who.class_name or None,
        "total": student.total,
        "grade": student.grade,
        "scores": {task: student.scores.get(task) for task in results},
        "notes": [printable(str(note.text)) for note in student.notes],
        "codes": [note.code for note in student.notes],
        "tasks": {name: json.loads(result.json) if result else None for name, result in results.items()},
    }
