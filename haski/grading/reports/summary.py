"""The few lines that the teacher reads in the terminal."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from haski.diagnostics import counted, printable
from haski.grading.folder import FEEDBACK
from haski.grading.results import FEEDBACK_ZIP, GRADES, REPORT, RESULTS, Grading

MOST_STUDENTS, MOST_NAMES, MOST_MISTAKES = 10, 5, 3


def summary(grading: Grading, output: Path) -> str:
    graded = grading.graded
    mean = "" if graded.mean is None else f" The mean is {graded.mean} of {graded.points}."
    lines = [f"Graded {counted(len(graded.students), 'student')}, {graded.full_marks:,} with full marks.{mean}"]
    mistakes = [
        f"{counted(len(group.students), 'student')} in `{group.task.name}`: {group.mistake.headline}"
        for group in graded.mistakes[:MOST_MISTAKES]
    ]
    sections = {
        "The commonest mistakes:": mistakes,
        "For your eye:": list(_for_the_eye(grading)),
        "I wrote:": list(_written(grading, output)),
    }
    for heading, items in sections.items():
        if items:
            lines += ["", heading, *(f"  {printable(item)}" for item in items)]
    return "\n".join(lines)


def _for_the_eye(grading: Grading) -> Iterator[str]:
    """Students without a mark come first."""
    eyed = [student for student in grading.graded.students if student.needs_eye]
    for student in sorted(eyed, key=lambda student: student.total is not None)[:MOST_STUDENTS]:
        yield f"{student.label}: " + " ".join(note.text for note in student.notes if note.needs_eye)
    if len(eyed) > MOST_STUDENTS:
        yield f"And {counted(len(eyed) - MOST_STUDENTS, 'more student')}, marked in the report."
    yield from grading.graded.notes
    for what, whose in grading.filled.leftovers.items() if grading.filled else ():
        yield f"{grading.sheet_name}: {what}: {_some(whose)}."
    if grading.strangers:
        yield f"Not from this run, and left alone: {_some(grading.strangers)}."


def _some(names: Sequence[str]) -> str:
    return "; ".join(names[:MOST_NAMES]) + (f"; and {len(names) - MOST_NAMES:,} more" * (len(names) > MOST_NAMES))


def _written(grading: Grading, output: Path) -> Iterator[str]:
    files = {
        REPORT: "open this first",
        GRADES: "the marks",
        RESULTS: "the same, for scripts",
        FEEDBACK: "a page for each student",
    }
    if grading.has_feedback_zip:
        files[FEEDBACK_ZIP] = "those pages, to upload to Moodle"
    if grading.sheet_name and grading.filled:
        files[grading.sheet_name] = grading.filled.summary
    width = max(len(str(output / name)) for name in files)
    return (f"{output / name!s:{width}}  {what}" for name, what in files.items())
