"""What one student handed in for each task. Which file is meant by which name is for `tasks.finding` to say."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from haski.files import PROGRAM, PROGRAM_ENDINGS, decode, has_ending
from haski.grading.inputs.online_text import LARGEST_PAGE, program_in
from haski.grading.inputs.uploads import UnreadableError, Upload, shared_start
from haski.grading.notes import Remark
from haski.messages import Diagnostic, HaskiError, Text
from haski.tasks.file_names import Parts, is_backup, is_program
from haski.tasks.finding import MOST_LISTED, FileChoice, files_text, find_programs, is_untouched
from haski.tasks.keys import listed
from haski.tasks.task import Outline
from haski.tasks.versions import is_version
from haski.tasks.work_zip import PLAYGROUND

MOST_RIVALS = 4  # that are judged for one task


class Attempt(NamedTuple):
    """What was handed in for one task. It holds nothing of whose it is, so equal attempts are judged once."""

    task: str
    texts: tuple[str, ...]  # in the order of the task's `files`
    refusals: tuple[Diagnostic, ...] = ()  # if there are no texts: why not


class Rival(NamedTuple):
    """Another file that may be the one that was meant, and the attempt with that in its place."""

    file: Text
    attempt: Attempt


class FoundProgram(NamedTuple):
    """What was found for one task."""

    attempt: Attempt | None  # None if I can't read it, or won't guess which it is
    file: Text | None = None
    rivals: tuple[Rival, ...] = ()
    is_likeliest: bool = False  # it has exactly the name that is asked for, and no rival does
    may_be_prose: bool = False  # nothing says that it is meant as a program

    @property
    def attempts(self) -> list[Attempt]:
        return [*filter(None, [self.attempt]), *(rival.attempt for rival in self.rivals)]


@dataclass
class HandedIn:
    programs: dict[str, FoundProgram] = field(default_factory=dict)  # by task, without those that are surely missing
    notes: list[Remark] = field(default_factory=list)  # all fit for the student to read
    is_empty: bool = False
    time: datetime | None = None  # of the last file that counts, if the download tells
    is_late: bool | None = None
    folders: Sequence[str] = ()  # that each hold a program for one task. Several may be the students of a class


def hand_in(
    uploads: Sequence[Upload], tasks: Sequence[Outline], work_folders: Collection[Parts], is_file: bool
) -> HandedIn:
    """`work_folders` hold work for the whole course. `is_file` says that the one upload is named after the student."""
    if not uploads:
        return HandedIn(notes=[Remark("nothing-handed-in", Text("No file was handed in."))], is_empty=True)
    return _Search(uploads, tasks, work_folders, is_file).result()


class _Search:
    def __init__(
        self, uploads: Sequence[Upload], tasks: Sequence[Outline], work_folders: Collection[Parts], is_file: bool
    ) -> None:
        self._tasks, self._work_folders, self._is_file = tasks, work_folders, is_file
        self._handed = HandedIn()
        self._uploads = [upload for upload in uploads if not is_backup(upload.parts) and not self._is_play(upload)]
        self._shut = [upload for upload in self._uploads if upload.problem]
        self._files: dict[Parts, Upload] = {}  # by the path under which it is offered as a program
        self._mentioned: set[Upload] = set()
        for upload in self._uploads:
            if upload.read and not (upload.is_online_text and self._text(upload) is None):
                path = (*upload.parts[:-1], f"{upload.name}.txt" if upload.is_online_text else upload.name)
                if path in self._files:  # a zip can hold two files of one name
                    path = (*path[:-1], f"={len(self._files)}", path[-1])
                self._files[path] = upload

    def result(self) -> HandedIn:
        handed, files = self._handed, self._files
        for upload in self._shut[:MOST_LISTED]:
            assert upload.problem
            handed.notes.append(Remark("unreadable-file", upload.problem(_named([upload]))))
        latest_first = sorted(files, key=lambda path: -files[path].version)
        versions = [
            find_programs(paths, self._tasks, self._read, by_name_only=all(map(self._needs_name, paths)))
            for paths in (list(group) for _, group in groupby(latest_first, key=lambda path: files[path].version))
        ]
        for task in self._tasks:
            choices = {name: self._latest(task, [each[task.name][name] for each in versions]) for name in task.files}
            if any(choice.file or choice.rivals for choice in choices.values()):
                handed.programs[task.name] = self._program(task, choices)
        missing = tuple(task.name for task in self._tasks if task.name not in handed.programs)
        if missing and (files or not self._shut):
            text = Text("I found no program for {tasks}.", tasks=listed(missing))
            handed.notes.append(Remark("no-program", text, tasks=missing))
        if self._shut:  # they may be in there
            handed.programs |= dict.fromkeys(missing, FoundProgram(None))
        unused = [upload for upload in self._uploads if upload.read and upload not in self._mentioned]
        if unused := [upload for upload in unused if not self._is_course_work(upload.parts)]:
            may_matter = bool(missing) or any(is_program(upload.name) for upload in unused)
            text = Text("No task matches {files}.", files=_named(unused))
            handed.notes.append(Remark("unused-files", text, may_matter, missing))
        return handed

    def _latest(self, task: Outline, choices: Sequence[FileChoice]) -> FileChoice:
        """Among those for each time that the student handed in, from the last to the first."""
        latest, *earlier = [choice for choice in choices if choice.file or choice.rivals] or [FileChoice()]
        rivals, passed_over = list(latest.rivals), list(latest.passed_over)
        is_settled = not earlier or self._is_surely_meant(task, latest)
        for choice in earlier:
            if choice.file:
                (passed_over if is_settled else rivals).append(choice.file)
            passed_over += [*choice.rivals, *choice.passed_over]
            is_settled = is_settled or self._is_surely_meant(task, choice)
        if latest.file and len(self._tasks) == len(task.files) == 1:  # online text has no name to rank it by
            pages = [path for path, upload in self._files.items() if upload.is_online_text and path != latest.file]
            rivals += [path for path in pages if self._files[path].version == self._files[latest.file].version]
        return latest._replace(
            rivals=tuple(dict.fromkeys(rivals)), passed_over=tuple(path for path in passed_over if path not in rivals)
        )

    def _is_surely_meant(self, task: Outline, choice: FileChoice) -> bool:
        """A later remark, Word file or untouched starter need not be meant to replace a program."""
        text = choice.file and not self._may_be_prose(choice) and self._read(choice.file)
        return bool(text) and not is_untouched(task, [str(text)])

    def _program(self, task: Outline, choices: Mapping[str, FileChoice]) -> FoundProgram:
        handed, files = self._handed, self._files
        chosen = {name: files[choice.file] for name, choice in choices.items() if choice.file}
        others = [(name, files[path]) for name, choice in choices.items() for path in choice.rivals]
        for name, choice in choices.items():
            self._note_choice(task, name, choice)
        for upload in (self._first_copy(choice.file, choice.passed_over) for choice in choices.values() if choice.file):
            handed.time = max(filter(None, [handed.time, upload.time]), default=None)
            handed.is_late = handed.is_late or upload.is_late
        rivals = [(upload, self._attempt(task, chosen | {name: upload})) for name, upload in others[:MOST_RIVALS]]
        newest = max((upload.version for upload in chosen.values()), default=0)
        is_in_doubt = (
            any(choice.rivals and not choice.file for choice in choices.values())
            or len(others) > MOST_RIVALS
            or not all(rival for _, rival in rivals)
            or any(upload.version > newest for upload in self._shut)
        )
        attempt = None if is_in_doubt else self._attempt(task, chosen)
        return FoundProgram(
            attempt,
            _named(list(chosen.values())),
            tuple(Rival(_named([upload]), rival) for upload, rival in rivals if rival and rival != attempt),
            all(name in chosen and _is_plainer(chosen[name], other, name) for name, other in others),
            any(map(self._may_be_prose, choices.values())),
        )

    def _first_copy(self, path: Parts, others: Sequence[Parts]) -> Upload:
        """Handing in the same program again does not make it late."""
        upload = self._files[path]
        if others and (upload.time or upload.is_late) and (text := self._read(path)):
            copies = [self._files[other] for other in others if self._read(other) == text]
            return min([upload, *copies], key=lambda copy: (copy.version, bool(copy.is_late)))
        return upload

    def _note_choice(self, task: Outline, name: str, choice: FileChoice) -> None:
        name, notes = name if len(task.files) > 1 else task.name, self._handed.notes
        others = [self._files[path] for path in (*choice.rivals, *choice.passed_over)]
        self._mentioned.update(others, [self._files[choice.file]] if choice.file else [])
        paths = [path for path in (choice.file, *choice.rivals, *choice.passed_over) if path]
        depth = len(shared_start(paths)) if len(paths) > 1 else 0
        folders = sorted({path[depth] for path in paths if len(path) > depth + 1 and not is_version(path[depth])})
        self._handed.folders = max(self._handed.folders, folders, key=len)
        if not choice.file:
            if others:
                text = Text("I won't guess which file is meant for `{name}`: {files}.", name=name, files=_named(others))
                notes.append(Remark("several-files", text, tasks=(task.name,)))
            return
        file = _named([self._files[choice.file]])
        if others:
            text = Text("For `{name}` I took {file}, and not {others}.", name=name, file=file, others=_named(others))
            notes.append(Remark("several-files", text, needs_eye=False))
        elif choice.by != "name" and not self._is_file:
            notes.append(
                Remark("other-name", Text("For `{name}` I took {file}.", name=name, file=file), needs_eye=False)
            )

    def _attempt(self, task: Outline, chosen: Mapping[str, Upload]) -> Attempt | None:
        """None if a file can't be read, which need not be the student's fault."""
        texts, refusals = [], list[Diagnostic]()
        for name in task.files:
            if name not in chosen:
                if self._shut:
                    return None
                refusals += filter(None, [FileChoice().note(name)])
            elif isinstance(text := self._text(chosen[name], name), HaskiError):
                refusals += text.diagnostics
            elif text is None:
                return None
            else:
                texts.append(text)
        return Attempt(task.name, () if refusals else tuple(texts), tuple(refusals))

    def _text(self, upload: Upload, name: str = "") -> str | HaskiError | None:
        """An error is about the file `name`, and the student's fault. None is not, and is noted."""
        assert upload.read
        try:
            if upload.is_online_text:
                program = program_in(upload.read(LARGEST_PAGE))
                return program and decode(name, program.encode(errors="replace"), PROGRAM).text
            return decode(name, upload.read(PROGRAM.most_bytes + 1), PROGRAM).text
        except HaskiError as refusal:
            return refusal
        except UnreadableError as failure:
            if (note := Remark("unreadable-file", failure.problem(_named([upload])))) not in self._handed.notes:
                self._handed.notes.append(note)
            return None

    def _read(self, path: Parts) -> str | None:
        text = self._text(self._files[path])
        return text if isinstance(text, str) else None

    def _may_be_prose(self, choice: FileChoice) -> bool:
        if not choice.file:
            return False
        is_rob = has_ending(choice.file[-1], *PROGRAM_ENDINGS)
        return self._files[choice.file].is_online_text or (choice.by != "name" and not is_rob and not self._is_file)

    def _is_play(self, upload: Upload) -> bool:
        return any(upload.parts[: len(folder) + 1] == (*folder, PLAYGROUND) for folder in self._work_folders)

    def _needs_name(self, path: Parts) -> bool:
        return self._files[path].may_be_other_work or self._is_course_work(path)

    def _is_course_work(self, path: Parts) -> bool:
        """Whether it lies among a student's work for every task, where only a name can tell."""
        return any(path[: len(folder)] == folder for folder in self._work_folders)


def _is_plainer(upload: Upload, other: Upload, name: str) -> bool:
    return (
        upload.name == name
        and upload.version >= other.version
        and (other.name != name or len(other.parts) > len(upload.parts))
    )


def _named(uploads: Sequence[Upload]) -> Text:
    return files_text([upload.parts for upload in uploads])
