"""One grading from start to end: what it reads, which files it writes, and under what names."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from haski.grading.best_work import KeptClass, choose_work
from haski.grading.decisions.adjustments import REMEMBERED, Lines, remembered, to_remember
from haski.grading.decisions.assigning import assign
from haski.grading.decisions.lateness import Deadline
from haski.grading.decisions.scales import Scale
from haski.grading.filling import Filled, check_scale, fill
from haski.grading.folder.replacing import FEEDBACK
from haski.grading.folder.writing import ResultFolder, holds_results, result_folder
from haski.grading.inputs.names import from_disk
from haski.grading.inputs.sheet import Sheet
from haski.grading.judged import Judged, judge_attempt
from haski.grading.marks import Decisions, GradedClass, Student, check_deadline, with_marks
from haski.grading.matching import Attempt
from haski.grading.reports.pages import feedback_page, report_page
from haski.grading.reports.tables import grades_csv, results_json
from haski.grading.roll.reading import read_class
from haski.grading.roll.submissions import Submission
from haski.grading.workers import judge_all
from haski.messages import HaskiError, Plural, Text, error, printable, sentences
from haski.tasks.file_names import folded
from haski.tasks.keys import listed
from haski.tasks.task import Task

GRADES, RESULTS, REPORT, FEEDBACK_ZIP = "grades.csv", "results.json", "report.html", "feedback.zip"
LONGEST_NAME = 100  # bytes, well within what any system allows for a path

_NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|]|^[.~ -]|[. ]$')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(?=\.|$)", re.I)  # on Windows

OnGraded = Callable[[int, int], None]  # how many students are done, and of how many


class Request(NamedTuple):
    downloads: Sequence[Path]
    tasks: Sequence[Task]
    output: Path
    sheets: Sequence[Sheet] = ()
    keeps_marks: bool = False
    adjustments: Lines | None = None  # None keeps those of the last run
    deadline: Deadline = Deadline()
    scale: Scale | None = None
    jobs: int | None = None
    live: Mapping[Path, KeptClass] = {}  # those of the downloads that are a classroom's folder


class Grading(NamedTuple):
    graded: GradedClass
    feedback_zip_for: list[str]  # the platforms that take it
    filled: list[Filled]
    strangers: list[str]  # among the feedback pages, and not from this run


def grade(request: Request, progress: OnGraded) -> Grading:
    downloads, tasks, output, sheets = request[:4]
    for download in downloads:
        _refuse_mixing(download, output)
    for sheet in sheets:
        check_scale(sheet, request.scale)
    inputs = [*downloads, *(task.folder for task in tasks), *(sheet.grid.file.path for sheet in sheets)]
    inputs += [Path(request.adjustments.file)] if request.adjustments and request.adjustments.file else []
    folders = [each for each in downloads if each not in request.live]
    earlier = [path for each in folders for path in _earlier_results(each) if path.resolve() != output.resolve()]
    roll = read_class(downloads, tasks, sheets, [output, *inputs, *earlier], request.live)
    if live := {who: work for each in request.live.values() for who, work in each.items()}:
        choose_work(roll, live, tasks, request.deadline, request.jobs)
    for path in earlier:
        roll.notes.append(
            Text("I left out `{name}`, which holds the results of a grading.", name=printable(from_disk(path.name)))
        )
    roll.notes += check_deadline(roll, request.deadline)

    with result_folder(output, inputs) as folder:
        adjustments, lines = assign(
            request.adjustments, remembered(output, not request.adjustments), roll, tasks, sheets
        )
        if lines.lines and not request.adjustments:
            kept = Plural(
                "I kept {count:,} adjustment from the last run.",
                "I kept {count:,} adjustments from the last run.",
                count=len(lines.lines),
            )
            roll.notes.append(
                sentences(kept, Text("`--adjust` reads their sheet again, and `--no-adjust` drops them."))
            )
        pages = list(_unique((f"{FEEDBACK}/{_page_name(who)}", ".html") for who in roll.in_order))
        copies = list(_unique(_copy_name(sheet.grid.file.path, output) for sheet in sheets))
        takers = sorted({who.platform.name for who in roll.students if who.platform and who.platform.feedback_folder})
        folder.check([GRADES, RESULTS, REPORT, *pages, *copies, *[FEEDBACK_ZIP] * bool(takers)])

        students: list[Student] = []
        graded = GradedClass(tasks, students, roll.notes, request.scale is not None)
        decisions = Decisions(adjustments, request.deadline, request.scale)
        progress(0, len(pages))
        with closing(judge_all(tasks, roll.attempts, request.jobs, judge_attempt)) as arriving:
            # Pages are written while the workers go on judging.
            for student, page in zip(with_marks(roll, tasks, _Awaited(arriving), decisions), pages, strict=True):
                students.append(student)
                folder.write(page, feedback_page(graded, student))
                progress(len(students), len(pages))
        filled = [
            fill(sheet, name, graded, roll.claims, request.keeps_marks)
            for sheet, name in zip(sheets, copies, strict=True)
        ]
        if takers:
            _write_feedback_zip(folder, graded, pages)
            if members := [each.label for each in students if each.who.team and not each.who.platform]:
                text = Text(
                    "`feedback.zip` gives them their group's page and mark, so hand them their own: {students}.",
                    students=listed(members),
                )
                roll.notes.append(text)
        for copy in filled:
            folder.write(copy.name, copy.content)
        if lines.lines:
            folder.write(REMEMBERED, to_remember(lines))
        folder.write(GRADES, grades_csv(graded))
        folder.write(RESULTS, results_json(graded))
        folder.write(REPORT, report_page(graded, pages, filled))
        return Grading(graded, takers, filled, folder.replace())


class _Awaited(dict[Attempt, Judged | None]):
    """Results, each of which is waited for when it is first needed."""

    def __init__(self, arriving: Iterator[tuple[Attempt, Judged | None]]) -> None:
        self._arriving = arriving

    def __missing__(self, attempt: Attempt) -> Judged | None:
        while attempt not in self:
            self.update([next(self._arriving)])
        return self[attempt]


def _refuse_mixing(download: Path, output: Path) -> None:
    """Results may go into the folder of submissions, but only where they can't be taken for a student, or hide one."""
    source, target = download.resolve(), output.resolve()
    is_taken = False
    with suppress(OSError):
        is_taken = any(target.iterdir()) and not holds_results(target)
    if source == target or source.is_relative_to(target / FEEDBACK) or (target.is_relative_to(source) and is_taken):
        problem = Text("I won't write the results among the students' work.")
        advice = Text("Choose a folder of their own, such as `-o marks`.")
        raise HaskiError(error("would-overwrite", str(output), problem, advice))


def _earlier_results(download: Path) -> list[Path]:
    with suppress(OSError):
        return [path for path in sorted(download.iterdir()) if holds_results(path)]
    return []


def _copy_name(sheet: Path, output: Path) -> tuple[str, str]:
    stem, ending = _plain(from_disk(sheet.stem)), printable(from_disk(sheet.suffix))
    is_taken = folded(stem + ending) in (GRADES, RESULTS, REPORT, FEEDBACK, FEEDBACK_ZIP)
    if is_taken or sheet.resolve().parent == output.resolve():
        return f"{stem}-filled", ".xls" if ending == ".xls" else ".csv"  # Blackboard tells tabs by the ending
    return stem, ending


def _page_name(who: Submission) -> str:
    name = f"{who.class_name} - {who.name}" if who.class_name else who.name
    return _plain(name) + (f"_{_plain(who.id[:20])}" if who.id else "")


def _unique(names: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Each is given without its ending, and then that. Where two would be one file, the later gets a number."""
    numbers: dict[str, Iterator[int]] = {}
    taken = set()
    for plain, ending in names:
        name = plain + ending
        while folded(name) in taken:
            name = f"{plain} ({next(numbers.setdefault(folded(plain), count(2)))}){ending}"
        taken.add(folded(name))
        yield name


def _plain(name: str) -> str:
    """A name that is just a file's name, on every system."""
    short = _NOT_IN_A_NAME.sub("_", printable(name).encode()[:LONGEST_NAME].decode(errors="ignore"))
    return f"_{short}" if not short or _DEVICE.match(short) else short


def _write_feedback_zip(folder: ResultFolder, graded: GradedClass, pages: Sequence[str]) -> None:
    """A platform finds the student by the name that the folder had in its download, so that must be theirs alone."""
    origins = Counter(student.who.origin for student in graded.students)
    with folder.writing(FEEDBACK_ZIP) as file, ZipFile(file, "w") as archive:
        for student, page in zip(graded.students, pages, strict=True):
            if (platform := student.who.platform) and platform.feedback_folder and origins[student.who.origin] == 1:
                name = platform.feedback_folder.format(origin=re.sub(r"[\\:]", " ", printable(student.who.origin)))
                member = ZipInfo(f"{name}/feedback.html")  # dated 1980, so that equal runs write equal bytes
                member.external_attr = 0o644 << 16
                archive.writestr(member, folder.read(page), ZIP_DEFLATED)
