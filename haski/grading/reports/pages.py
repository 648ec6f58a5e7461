"""The teacher's report and a student's page. Each is one file that needs no network."""

from collections import Counter
from collections.abc import Iterator, Sequence

from markupsafe import Markup

from haski.grading.filling import Filled
from haski.grading.marks import GradedClass, Student
from haski.grading.reports.rendering import SharedMarkup, rendered
from haski.grading.shared_mistakes import shared_mistakes
from haski.grading.similarity.students import similar_students

BARS = 10  # in the chart of totals
MOST_LISTED = 100  # shared mistakes, and groups of similar programs


def feedback_page(graded: GradedClass, student: Student) -> bytes:
    """The template is given nothing of any other student, no hidden world and no edit that would mend a program."""
    results = {
        task.name: student.results[task.name].for_student(task) for task in graded.tasks if task.name in student.results
    }
    return rendered(
        "feedback.html",
        name=student.who.name,
        notes=student.own_notes,
        mark={
            fact: getattr(student, fact) for fact in ("scores", "adjustments", "subtotal", "lateness", "total", "grade")
        },
        points=graded.points,
        tasks=graded.tasks,
        results=results,
        share=Markup,
    )


def report_page(graded: GradedClass, pages: Sequence[str], filled: Sequence[Filled]) -> bytes:
    totals = [student.total for student in graded.students if student.total is not None]
    heights = Counter(int(BARS * total / graded.points) if graded.points else BARS for total in totals)
    mistakes, similar = shared_mistakes(graded), similar_students(graded)
    parts = SharedMarkup()
    return rendered(
        "report.html",
        graded=graded,
        pages=pages,
        sheets=filled,
        absent=[name for sheet in filled for name in sheet.absent],
        bars=[heights[bar] for bar in range(BARS + 1)],
        numbers={student: number for number, student in enumerate(graded.students, 1)},
        mistakes=mistakes[:MOST_LISTED],
        unlisted_mistakes=len(mistakes[MOST_LISTED:]),
        similar=similar[:MOST_LISTED],
        unlisted_similar=len(similar[MOST_LISTED:]),
        similar_by_student=_places([group.students for group in similar[:MOST_LISTED]]),
        nearly_right={each for each in graded.students if any(result.one_edit for result in each.results.values())},
        adjustments=list(_adjustments(graded)),
        parts=parts,
        share=parts.shared,
    )


def _places(groups: Sequence[Sequence[Student]]) -> dict[Student, list[int]]:
    """For each student, the numbers of the groups that they are in."""
    places: dict[Student, list[int]] = {}
    for number, students in enumerate(groups, 1):
        for student in students:
            places.setdefault(student, []).append(number)
    return places


def _adjustments(graded: GradedClass) -> Iterator[dict[str, str]]:
    """Those that are in the marks, as rows of the file that the report saves."""
    for student in graded.students:
        for task, adjustment in student.adjustments.items():
            yield {
                "student": student.key,
                "task": task,
                "score": "" if adjustment.score is None else str(adjustment.score),
                "comment": adjustment.comment,
                "program": adjustment.program,
            }
