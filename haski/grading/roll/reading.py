"""A class, read from its downloads."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from haski.files import MB
from haski.grading.inputs.names import from_disk, likenesses, words_of
from haski.grading.inputs.sheet import Person, Sheet
from haski.grading.inputs.uploads import Upload, opened, unzipped
from haski.grading.matching import Attempt, HandedIn, hand_in
from haski.grading.notes import Remark
from haski.grading.roll.rows import claimants
from haski.grading.roll.submissions import Sorted, Submission, by_student, holds_a_class, place, work_folders
from haski.messages import HaskiError, Text, error, printable
from haski.tasks.file_names import is_program, stem
from haski.tasks.finding import MOST_LISTED, files_text
from haski.tasks.keys import listed
from haski.tasks.task import Task

MOST_STUDENTS = 20_000
MOST_PROGRAM_TEXT = 100 * MB  # of the whole class

_IN_PARTS = Text("Grade it in parts.")


@dataclass
class Roll:
    """Who handed in what."""

    students: dict[Submission, HandedIn]
    claims: dict[Person, list[Submission]]  # whose each row of the sheets could be
    notes: list[Text]  # about the downloads as a whole

    @property
    def attempts(self) -> list[Attempt]:
        programs = (program for who in self.in_order for program in self.students[who].programs.values())
        return list(dict.fromkeys(attempt for program in programs for attempt in program.attempts))

    @property
    def in_order(self) -> list[Submission]:
        return sorted(self.students, key=place)


def read_class(
    downloads: Sequence[Path],
    tasks: Sequence[Task],
    sheets: Sequence[Sheet],
    skipped: Collection[Path],
    live: Mapping[Path, Collection[Submission]],
) -> Roll:
    """The students of a `live` class are known already, and what counts of their work is chosen later."""
    roll, text = Roll({}, {}, []), 0
    for download, class_name in zip(downloads, _class_names(downloads), strict=True):
        if download in live:
            for who in live[download]:
                who.class_name, roll.students[who] = class_name, HandedIn()
            continue
        with opened(download, skipped) as uploads:
            is_one_student = _is_one_students_work(uploads)
            submissions, strays = _sorted(download, uploads, tasks, sheets, is_one_student)
            if (count := len(roll.students) + len(submissions)) > MOST_STUDENTS:
                problem = Text(
                    "This holds {count:,} students, but a class may have up to {most:,}.",
                    count=count,
                    most=MOST_STUDENTS,
                )
                raise HaskiError(error("too-large", str(download), problem, _IN_PARTS))
            students = {}
            for who in submissions:
                students[who] = handed = _read_student(who, tasks)
                if not is_one_student:
                    who.class_name = "/".join(filter(None, [class_name, who.class_name]))
                text += sum(
                    len(each)
                    for program in handed.programs.values()
                    for attempt in program.attempts
                    for each in attempt.texts
                )
                if text > MOST_PROGRAM_TEXT:
                    problem = Text(
                        "The programs of a class may be up to {most} MB together.", most=MOST_PROGRAM_TEXT // MB
                    )
                    raise HaskiError(error("too-large", str(download), problem, _IN_PARTS))
        _refuse_classes(download, students)
        roll.students |= students
        roll.notes += _remarks(students, strays, tasks)
    for sheet in sheets:
        roll.claims |= claimants(sheet, list(roll.students))
    return roll


def _class_names(downloads: Sequence[Path]) -> list[str]:
    """As much of the end of each path as tells them apart."""
    paths = [download.resolve() for download in downloads]
    if len(set(paths)) < len(paths):
        raise HaskiError(error("bad-option", None, Text("You have named the same submissions twice.")))
    if len(paths) == 1:
        return [""]
    names = [stem(path.name) for path in paths]
    if len(set(names)) < len(names):
        names = [path.parent.name for path in paths]
    if len(set(names)) < len(names):
        names = [download.as_posix() for download in downloads]
    return [printable(from_disk(name)) for name in names]


def _is_one_students_work(uploads: Sequence[Upload]) -> bool:
    """Safari unpacks what it downloads, and packing that again puts a folder around it."""
    folders = work_folders(uploads)
    return any(
        all(upload.parts[: len(folder)] == folder for upload in uploads) for folder in folders if len(folder) <= 1
    ) and (() in folders or any(folders.values()))


def _sorted(
    download: Path, uploads: list[Upload], tasks: Sequence[Task], sheets: Sequence[Sheet], is_one_student: bool
) -> Sorted:
    if is_one_student:
        name = from_disk(download.resolve().name)
        return Sorted([Submission(printable(stem(name)), None, name, is_file=True, uploads=uploads)], [])
    wanted = [name for task in tasks for name in (task.name, *task.files)]
    found = by_student(uploads, wanted, not download.is_dir(), sheets)
    if not found.submissions:
        advice = Text("I need a folder or a file for each student, or the zip from your school's platform.")
        raise HaskiError(error("bad-download", str(download), Text("There is no student's work in here."), advice))
    return found


def _read_student(who: Submission, tasks: Sequence[Task]) -> HandedIn:
    uploads = [upload for upload in unzipped(who.uploads) if not upload.is_folder]
    who.uploads = []
    if not who.platform and holds_a_class(uploads):
        return HandedIn(
            notes=[Remark("whole-class", Text("This is the download of a class, which must be graded by itself."))]
        )
    folders = work_folders(uploads)
    handed = hand_in(uploads, tasks, folders, who.is_file)
    for folder, typed in folders.items():
        if typed and not who.platform and (who.is_file or not folder):
            who.name = typed
        elif typed and not _may_be_one_person(typed, who):
            handed.notes.append(Remark("other-student", Text("This work was saved under the name {name}.", name=typed)))
    if len(handed.folders) > 1 and not who.platform:
        text = Text(
            "If {folders} are students, this is a class, which must be graded by itself.",
            folders=files_text([(name,) for name in handed.folders]),
        )
        handed.notes.append(Remark("maybe-class", text))
    return handed


def _may_be_one_person(typed: str, who: Submission) -> bool:
    """Students type their first name alone, and platforms join names into one word."""
    known = " ".join(likenesses(who.name))
    return any(likeness in known for word in words_of(typed) if len(word) > 1 for likeness in likenesses(word))


def _refuse_classes(download: Path, students: dict[Submission, HandedIn]) -> None:
    classes = [
        who
        for who, handed in students.items()
        if any(note.code in ("whole-class", "maybe-class") for note in handed.notes)
    ]
    # Beside those, one folder within a folder may be a class of one.
    small = [who for who, handed in students.items() if len(handed.folders) == 1 and not (who.platform or who.is_file)]
    if len(small) <= len(classes) == len(students) - len(small):
        classes += small
        problem = Text("This holds whole classes, and not the work of single students.")
        names = listed(printable(who.origin) for who in classes[:MOST_LISTED])
        advice = Text("Give me the classes themselves, one after the other: {names} in there.", names=names)
        raise HaskiError(error("bad-download", str(download), problem, advice))


def _remarks(students: dict[Submission, HandedIn], strays: Sequence[Upload], tasks: Sequence[Task]) -> Iterator[Text]:
    if strays:
        yield Text("I took {files} for nobody's work.", files=files_text([upload.parts for upload in strays]))
    if any(who.platform for who in students):
        return
    if sum(len(task.files) for task in tasks) > 1 and any(who.is_file and is_program(who.origin) for who in students):
        yield Text("I took each loose file for a student. For several programs, give each student a folder.")
    first, *others = students
    if not (others or first.is_file):
        yield Text(
            "I found only one student. If `{name}` is the class, give me that itself.", name=printable(first.origin)
        )
    elif all(
        any(each.rivals and not each.attempt for each in handed.programs.values()) for handed in students.values()
    ):
        names = listed(printable(who.origin) for who in [*students][:MOST_LISTED])
        yield Text("If these are classes, give me them themselves, one after the other: {names}.", names=names)
