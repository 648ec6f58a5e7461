"""The marks for a spreadsheet and for a script."""

import csv
import io
import json
import re

from haski.grading.marks import GradedClass, Student

# Also after `;`, where a spreadsheet that is set for decimal commas begins a new cell.
_BEFORE_A_FORMULA = re.compile(r"""(^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])""")


def grades_csv(graded: GradedClass) -> bytes:
    """With a byte-order mark, without which Excel misreads every accent."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["student", "id", *(_as_text(task.name) for task in graded.tasks), "total", "notes"])
    for student in graded.students:
        scores = [result.score if (result := student.results.get(task.name)) else None for task in graded.tasks]
        notes = " ".join(note.text for note in student.notes)
        table.writerow([_as_text(student.who.name), student.who.id, *scores, student.total, _as_text(notes)])
    return text.getvalue().encode("utf-8-sig", "replace")


def _as_text(cell: str) -> str:
    return _BEFORE_A_FORMULA.sub("'", cell)


def results_json(graded: GradedClass) -> bytes:
    """A student to a line."""
    lines = ",\n".join(json.dumps(_record(graded, student)) for student in graded.students)
    return f'{{"format": 1, "students": [\n{lines}\n]}}\n'.encode()


def _record(graded: GradedClass, student: Student) -> dict[str, object]:
    results = {task.name: student.results.get(task.name) for task in graded.tasks}
    return {
        "student": student.who.name,
        "id": student.who.id,
        "total": student.total,
        "notes": [note.text for note in student.notes],
        "tasks": {name: json.loads(result.json) if result else None for name, result in results.items()},
    }
