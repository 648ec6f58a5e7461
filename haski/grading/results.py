"""One grading from start to end: what it reads, which files it writes, and under what names."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from haski.diagnostics import HaskiError, error, printable
from haski.grading.filling import Filled, fill
from haski.grading.folder import FEEDBACK, ResultFolder, holds_results
from haski.grading.layouts import Submission
from haski.grading.marks import GradedClass, read_class, with_marks
from haski.grading.reports.pages import feedback_page, report_page
from haski.grading.reports.tables import grades_csv, results_json
from haski.grading.sheets import Sheet
from haski.grading.workers import judge_all
from haski.tasks.file_names import folded
from haski.tasks.task import Task

GRADES, RESULTS, REPORT, FEEDBACK_ZIP = "grades.csv", "results.json", "report.html", "feedback.zip"
LONGEST_NAME = 100  # bytes, well within what any system allows for a path

_NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|]|^[.~ -]|[. ]$')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(?=\.|$)", re.I)  # on Windows

Progress = Callable[[str, int, int], None]  # what is being done, how many are done, and of how many


class Grading(NamedTuple):
    graded: GradedClass
    has_feedback_zip: bool
    sheet_name: str | None
    filled: Filled | None
    strangers: list[str]  # among the feedback pages, and not from this run


def grade(
    download: Path, tasks: Sequence[Task], output: Path, sheet: Sheet | None, jobs: int | None, progress: Progress
) -> Grading:
    _refuse_mixing(download, output)
    inputs = [download, *(task.folder for task in tasks), *([sheet.path] if sheet else [])]
    earlier = [path for path in _earlier_results(download) if path.resolve() != output.resolve()]
    roll = read_class(download, tasks, skipped=[output, *inputs, *earlier])
    roll.notes.extend(f"I left out `{printable(path.name)}`, which holds the results of a grading." for path in earlier)
    pages = list(_page_names(who for who, _ in roll.students))
    is_moodle = any(who.layout == "moodle" for who, _ in roll.students)
    sheet_name = _sheet_name(sheet.path, output) if sheet else None
    names = [GRADES, RESULTS, REPORT, *pages, *filter(None, [FEEDBACK_ZIP * is_moodle, sheet_name])]
    folder = ResultFolder(output, names, inputs)

    attempts, judged = roll.attempts, {}
    progress("Judging", 0, len(attempts))
    with closing(judge_all(tasks, attempts, jobs)) as results:
        for attempt, result in results:
            judged[attempt] = result
            progress("Judging", len(judged), len(attempts))
    graded = with_marks(roll, tasks, judged)
    filled = fill(sheet, graded) if sheet else None

    with folder.draft() as draft:
        for done, (student, page) in enumerate(zip(graded.students, pages, strict=True), 1):
            (draft / page).write_bytes(feedback_page(graded, student))
            progress("Writing", done, len(pages))
        if is_moodle:
            _zip_for_moodle(draft, graded, pages)
        if sheet_name and filled:
            (draft / sheet_name).write_bytes(filled.content)
        (draft / GRADES).write_bytes(grades_csv(graded))
        (draft / RESULTS).write_bytes(results_json(graded))
        (draft / REPORT).write_bytes(report_page(graded, pages, filled))
    return Grading(graded, is_moodle, sheet_name, filled, folder.strangers)


def _refuse_mixing(download: Path, output: Path) -> None:
    """Results may go into the folder of submissions, but only where they can't be taken for a student, or hide one."""
    source, target = download.resolve(), output.resolve()
    is_taken = False
    with suppress(OSError):
        is_taken = any(target.iterdir()) and not holds_results(target)
    if source == target or source.is_relative_to(target / FEEDBACK) or (target.is_relative_to(source) and is_taken):
        hint = "Choose a folder of their own, such as `-o marks`."
        raise HaskiError(error(str(output), "I won't write the results among the students' work.", hint))


def _earlier_results(download: Path) -> list[Path]:
    with suppress(OSError):
        return [path for path in sorted(download.iterdir()) if holds_results(path)]
    return []


def _sheet_name(sheet: Path, output: Path) -> str:
    name = _plain(sheet.stem) + printable(sheet.suffix)
    is_taken = folded(name) in (GRADES, RESULTS, REPORT, FEEDBACK, FEEDBACK_ZIP)
    if is_taken or sheet.resolve().parent == output.resolve():
        return f"{_plain(sheet.stem)}-filled.csv"
    return name


def _page_names(students: Iterable[Submission]) -> Iterator[str]:
    numbers: dict[str, Iterator[int]] = {}
    taken = set()
    for student in students:
        name = plain = _plain(student.name) + (f"_{student.id[:20]}" if student.id else "")
        while folded(name) in taken:
            name = f"{plain} ({next(numbers.setdefault(folded(plain), count(2)))})"
        taken.add(folded(name))
        yield f"{FEEDBACK}/{name}.html"


def _plain(name: str) -> str:
    """A name that is just a file's name, on every system."""
    encoding = sys.getfilesystemencoding()
    short = printable(name).encode(encoding, "replace")[:LONGEST_NAME].decode(encoding, "ignore")
    short = _NOT_IN_A_NAME.sub("_", short)
    return f"_{short}" if not short or _DEVICE.match(short) else short


def _zip_for_moodle(draft: Path, graded: GradedClass, pages: Sequence[str]) -> None:
    """Moodle finds the student by the ID after the first `_` of the folder's name."""
    with ZipFile(draft / FEEDBACK_ZIP, "w") as archive:
        for student, page in zip(graded.students, pages, strict=True):
            if student.who.layout == "moodle":
                folder = re.sub(r"[\\:]", " ", printable(student.who.origin))
                member = ZipInfo(f"{folder}/feedback.html")  # dated 1980, so that equal runs write equal bytes
                member.external_attr = 0o644 << 16
                archive.writestr(member, (draft / page).read_bytes(), ZIP_DEFLATED)
