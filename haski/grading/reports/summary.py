"""The few lines that the teacher reads in the terminal."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from haski.grading.folder.replacing import FEEDBACK
from haski.grading.inputs.names import from_disk
from haski.grading.marks import GradedClass
from haski.grading.results import FEEDBACK_ZIP, GRADES, REPORT, RESULTS, Grading
from haski.grading.shared_mistakes import shared_mistakes
from haski.messages import Plural, Text, all_of, printable, sentences

MOST_STUDENTS, MOST_NAMES, MOST_MISTAKES = 10, 5, 3


def summary(grading: Grading, output: Path) -> str:
    graded = grading.graded
    mistakes = [
        Plural(
            "{count:,} student in `{task}`: {mistake}",
            "{count:,} students in `{task}`: {mistake}",
            count=len(group.students),
            task=group.task.name,
            mistake=group.headline,
        )
        for group in shared_mistakes(graded)[:MOST_MISTAKES]
    ]
    sections: dict[Text, Sequence[object]] = {
        Text("The commonest mistakes:"): mistakes,
        Text("For your eye:"): list(_for_the_eye(grading)),
        Text("I wrote:"): list(_written(grading, output)),
    }
    lines = [str(_counts(graded)), str(_recognised(graded))]
    for heading, items in sections.items():
        if items:
            lines += ["", str(heading), *(f"  {printable(str(item))}" for item in items)]
    return "\n".join(lines)


def _counts(graded: GradedClass) -> Text:
    unmarked = sum(student.total is None for student in graded.students)
    late = [student for student in graded.students if student.lateness]
    return sentences(
        Plural(
            "Graded {count:,} student, {full:,} with full marks.",
            "Graded {count:,} students, {full:,} with full marks.",
            count=len(graded.students),
            full=graded.full_marks,
        ),
        None
        if graded.mean is None
        else Text("The mean is {mean} of {points}.", mean=graded.mean, points=graded.points),
        Plural("{count:,} has no mark.", "{count:,} have no mark.", count=unmarked) if unmarked else None,
        Plural("{count:,} was late.", "{count:,} were late.", count=len(late)) if late else None,
    )


def _recognised(graded: GradedClass) -> Text:
    classes = graded.class_names
    if graded.platforms:
        read_as = Text("I read this as a download from {platforms}.", platforms=all_of(graded.platforms))
    elif any(student.who.lasting for student in graded.students):
        read_as = Text("I read this as a live class, and took each student's best program for each task.")
    else:
        read_as = Text("I read this as plain folders and files.")
    return sentences(
        read_as,
        Plural(
            "The class is {names}.", "The classes are {names}.", count=len(classes), names=printable(", ".join(classes))
        )
        if classes
        else None,
    )


def _for_the_eye(grading: Grading) -> Iterator[object]:
    """Students without a mark come first, and then those whose work has changed under an adjustment."""
    eyed = [student for student in grading.graded.students if student.needs_eye]
    eyed.sort(
        key=lambda student: (student.total is not None, all(note.code != "changed-since" for note in student.notes))
    )
    for student in eyed[:MOST_STUDENTS]:
        yield f"{student.label}: {sentences(*(note.text for note in student.notes if note.needs_eye))}"
    if (more := len(eyed) - MOST_STUDENTS) > 0:
        yield Plural(
            "And {count:,} more student, marked in the report.",
            "And {count:,} more students, marked in the report.",
            count=more,
        )
    yield from grading.graded.notes
    for filled in grading.filled:
        yield from (f"{filled.name}: {warning}" for warning in filled.warnings)
        yield from (f"{filled.name}: {what}: {_some(whose)}." for what, whose in filled.leftovers.items())
    if grading.strangers:
        yield Text("Not from this run, and left alone: {files}.", files=_some(grading.strangers))


def _some(names: Sequence[object]) -> object:
    first, more = "; ".join(map(str, names[:MOST_NAMES])), len(names) - MOST_NAMES
    return Text("{names}; and {more:,} more", names=first, more=more) if more > 0 else first


def _written(grading: Grading, output: Path) -> Iterator[object]:
    files = {
        REPORT: Text("open this first"),
        GRADES: Text("the marks"),
        RESULTS: Text("the same, for scripts"),
        FEEDBACK: Text("a page for each student"),
    }
    if grading.feedback_zip_for:
        files[FEEDBACK_ZIP] = Text("those pages, to upload to {platforms}", platforms=all_of(grading.feedback_zip_for))
    files |= {filled.name: filled.summary for filled in grading.filled}
    folder = Path(from_disk(str(output)))
    width = max(len(str(folder / name)) for name in files)
    return (f"{folder / name!s:{width}}  {what}" for name, what in files.items())
