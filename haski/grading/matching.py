"""Which of a student's files is meant for which task."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from haski.diagnostics import Diagnostic, HaskiError, error
from haski.files import PROGRAM, decode
from haski.grading.layouts import Submission, holds_a_class
from haski.grading.uploads import Unreadable, Upload, unzipped
from haski.tasks.file_names import bare, is_program, may_be_work, words
from haski.tasks.task import Outline

MOST_LISTED = 5  # files in one note
LONGEST_LISTED = 120  # characters of each

_UPLOAD_NUMBER = re.compile(r"-\d+$")  # Canvas adds one when a name is uploaded again


class Note(NamedTuple):
    text: str
    needs_eye: bool = True  # whether the mark may not be what the student deserves


class Attempt(NamedTuple):
    """What was handed in for one task. It holds nothing of whose it is, so equal attempts are judged once."""

    task: str
    texts: tuple[str, ...]  # in the order of the task's `files`
    refusals: tuple[Diagnostic, ...] = ()  # if there are no texts: why not


class HandedIn(NamedTuple):
    attempts: dict[str, Attempt]  # by task, without the missing ones
    notes: list[Note]  # all fit for the student to read
    is_whole: bool  # False if a missing program may be in something that could not be read
    is_class: bool = False  # True if these are the files of several students, which get no common mark


def hand_in(student: Submission, tasks: Sequence[Outline]) -> HandedIn:
    uploads = [upload for upload in unzipped(student.uploads) if not upload.is_folder]
    if student.layout in ("folder", "file") and holds_a_class(uploads):
        return HandedIn({}, [Note("This is the download of a class, which must be graded by itself.")], False, True)
    files = [upload for upload in uploads if upload.read]
    notes = [Note(f"{listed([upload])} {upload.problem}.") for upload in uploads if upload.problem][:MOST_LISTED]
    is_shut, is_whole = bool(notes), True
    wanted = {bare(name) for task in tasks for name in task.files}
    meanings = [(file, _meaning(file, wanted)) for file in files if may_be_work(file.name)]
    is_only_file = len(tasks) == len(tasks[0].files) == 1
    attempts, mentioned, missing = {}, set(), []
    for task in tasks:
        chosen = {}
        for name in task.files:
            fitting = _fitting(meanings, name, task.name, is_only_file)
            if not fitting:
                continue
            chosen[name], *others = fitting
            mentioned.update(fitting)
            choice = f"For `{name if len(task.files) > 1 else task.name}` I took {listed(fitting[:1])}"
            if others:
                notes.append(Note(f"{choice}, and not {listed(others)}."))
            elif bare(fitting[0].name) != bare(name) and student.layout != "file":
                notes.append(Note(f"{choice}.", needs_eye=False))
        if not chosen:
            missing.append(f"`{task.name}`")
        elif attempt := _attempt(task, chosen, notes):
            attempts[task.name] = attempt
        else:
            is_whole = False
    if missing and files:
        notes.append(Note(f"I found no program for {', '.join(missing)}."))
    if unused := [file for file in files if file not in mentioned]:
        may_matter = bool(missing) or any(is_program(file.name) for file in unused)
        notes.append(Note(f"No task matches {listed(unused)}.", may_matter))
    if not uploads:
        notes.append(Note("No file was handed in."))
    return HandedIn(attempts, notes, is_whole and not (missing and is_shut))


def listed(uploads: Sequence[Upload]) -> str:
    names = [str(upload) for upload in uploads[:MOST_LISTED]]
    short = [name if len(name) <= LONGEST_LISTED else f"`…{name[-LONGEST_LISTED:]}" for name in names]
    return ", ".join(short) + (f" and {len(uploads) - MOST_LISTED:,} more" if len(uploads) > MOST_LISTED else "")


class _Meaning(NamedTuple):
    name: str  # the wanted file that this one stands for, bare; or nothing
    is_plain: bool  # named so, and not just mentioning it like `my gold.rob` or `gold/main.rob`


def _meaning(file: Upload, wanted: Iterable[str]) -> _Meaning:
    own = bare(file.name)
    longest_first = sorted(wanted, key=lambda name: (-len(name), name))
    for name in (own, _UPLOAD_NUMBER.sub("", own)):
        if name in longest_first:
            return _Meaning(name, True)
    paths = (f"-{'-'.join(words(part))}-" for part in reversed(file.parts))
    return _Meaning(next((name for part in paths for name in longest_first if f"-{name}-" in part), ""), False)


def _fitting(meanings: Sequence[tuple[Upload, _Meaning]], name: str, task: str, is_only_file: bool) -> list[Upload]:
    """The files that could be meant, the likeliest first. Other kinds of file count only where no program does."""
    named = [(file, meaning) for file, meaning in meanings if meaning.name == bare(name)]
    anything = meanings if is_only_file else []
    programs = ([pair for pair in group if is_program(pair[0].name)] for group in (named, anything))
    found = next(filter(None, (*programs, named, anything)), [])

    def doubt(pair: tuple[Upload, _Meaning]) -> tuple[object, ...]:
        file, meaning = pair
        in_tasks_folder = bare(task) in map(bare, file.parts[:-1])
        is_text_file = file.name.lower().endswith(".txt")
        return not meaning.is_plain, not in_tasks_folder, file.name != name, len(file.parts), is_text_file, file.parts

    return [file for file, _ in sorted(found, key=doubt)]


def _attempt(task: Outline, chosen: dict[str, Upload], notes: list[Note]) -> Attempt | None:
    """None if a file can't be read, which need not be the student's fault."""
    texts, refusals = [], []
    for name in task.files:
        file = chosen.get(name)
        if not (file and file.read):
            refusals.append(error(None, f"I can't find `{name}`, which this task asks for."))
            continue
        try:
            texts.append(decode(name, file.read(PROGRAM.most_bytes + 1), PROGRAM).text)
        except HaskiError as problem:
            refusals += problem.diagnostics
        except Unreadable as problem:
            notes.append(Note(f"{listed([file])} {problem}."))
            return None
    return Attempt(task.name, () if refusals else tuple(texts), tuple(refusals))
