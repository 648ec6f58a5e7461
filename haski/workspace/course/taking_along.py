"""Taking the work along in a zip, opening such a zip, and moving to another folder."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING

import msgspec

from haski.messages import HaskiError, Plural, Text, all_of, lines, printable
from haski.tasks.slices import Sliced
from haski.tasks.work_zip import LONGEST_STUDENT, MANIFEST, UNPORTABLE_SIGNS, WORK_ZIP, Work, packed, unpacked
from haski.workspace.actions import Action
from haski.workspace.course.merging import Merged, merging
from haski.workspace.course.packing import own_manifest, packing
from haski.workspace.course.work_folder import WorkFolder, refuse_file
from haski.workspace.questions import CANCEL, PathQuestion, Question, TextQuestion
from haski.workspace.saving import Saver

if TYPE_CHECKING:
    from haski.workspace.course.course import Course

MOST_NAMED = 5
_ZIP = (".zip",)


class TakingAlong:
    def __init__(self, course: "Course", saver: Saver, home: PurePath) -> None:
        self._course, self._saver, self._storage, self._dialogs = course, saver, saver.storage, saver.dialogs
        self._zip_folder = home

    def actions(self) -> list[Action]:
        def choose_zip() -> None:
            self._dialogs.ask(
                PathQuestion(Text("The zip with your work"), "open", self._zip_folder, self._course.open, "", _ZIP)
            )

        def choose_folder() -> None:
            self._dialogs.ask(
                PathQuestion(Text("The folder for your programs"), "folder", self._course.folder.path, self._move)
            )

        return [
            Action(
                Text("Take it along…"),
                self._take_along,
                ("Ctrl+Shift+K",),
                "take",
                Text("Save all your work as one zip, to carry home or to hand in"),
                name="take-along",
            ),
            Action(
                Text("Open a zip of work…"),
                choose_zip,
                ("Ctrl+Shift+I",),
                "folder",
                Text("Bring in work that you took along. You can also drop the zip on this window"),
                name="open-zip",
            ),
            Action(
                Text("Change folder…"),
                choose_folder,
                ("Ctrl+Shift+O",),
                "folder",
                Text("Keep your programs in another folder"),
                name="change-folder",
            ),
        ]

    def open_zip(self, path: PurePath) -> None:
        work = unpacked(path.name, self._storage.read(path, WORK_ZIP))
        self._zip_folder, student = path.parent, work.manifest.student
        title = Text("Bring in the work of {student}?", student=student) if student else Text("Bring in this work?")
        text = Text("It joins the work in your folder. Where the two differ, I keep both.")
        bring = Action(Text("Bring it in"), partial(self._wait_for, lambda: self._bringing_in(work)), name="bring")
        self._dialogs.ask(Question(title, text, [bring, CANCEL]))

    def _wait_for(self, work: Callable[[], Sliced[None]]) -> None:
        self._course.save_changes()
        self._course.wait_for(work())

    # Out.

    def _take_along(self) -> None:
        self._wait_for(self._looking_for_experiments)

    def _looking_for_experiments(self) -> Sliced[None]:
        """A tick must not let anyone hand in a program that fails."""
        progress, folder = self._course.progress, self._course.folder
        yield from progress.catching_up()
        changed = [lesson for lesson in progress.lessons if progress.is_changed(lesson)]

        def put_back() -> None:
            for lesson in changed:
                if lesson.outline and (worked := progress.what_worked(lesson)):
                    folder.put_back(lesson.outline, worked)
            self._ask_name()

        if not changed:
            self._ask_name()
            return
        text = Plural(
            "You solved {tasks}, but have changed it since, and it fails now. A teacher marks it as it is now.",
            "You solved {tasks}, but have changed them since, and they fail now. A teacher marks them as they are now.",
            count=len(changed),
            tasks=_some([f"“{lesson.title}”" for lesson in changed]),
        )
        back = Action(Text("Back to what worked"), put_back, name="back-to-what-worked")
        answers = [back, Action(Text("Take it as it is"), self._ask_name, name="as-it-is"), CANCEL]
        self._dialogs.ask(Question(Text("Go back to what worked first?"), text, answers))

    def _ask_name(self) -> None:
        text = Text("It goes into the zip, so that your teacher knows whose work it is.")
        self._dialogs.ask(
            TextQuestion(Text("What is your name?"), text, self._ask_place, own_manifest(self._course.folder).student)
        )

    def _ask_place(self, typed: str) -> None:
        student = " ".join(printable(typed).split())[:LONGEST_STUDENT]

        def chosen(path: PurePath) -> None:
            path = path if path.suffix.lower() in _ZIP else path.with_name(f"{path.name}.zip")
            save = partial(self._wait_for, lambda: self._saving_zip(student, path))
            if not self._storage.exists(path):
                save()
                return
            taken = Text("There is a file of this name already. If it holds work from elsewhere, open it here first.")
            answers = [Action(Text("Replace it"), save, name="replace"), CANCEL]
            self._dialogs.ask(Question(Text("Replace {name}?", name=path.name), taken, answers))

        name = f"{UNPORTABLE_SIGNS.sub('', student).replace('.', '')} - Haski.zip".lstrip(" -~")
        self._dialogs.ask(PathQuestion(Text("Save your work as"), "save", self._zip_folder, chosen, name, _ZIP))

    def _saving_zip(self, student: str, path: PurePath) -> Sliced[None]:
        course, storage = self._course, self._storage
        work, left_out = yield from packing(course.folder, course.outlines, course.documents())
        work.manifest.student, self._zip_folder = student, path.parent
        storage.write(path, packed(work))
        with suppress(HaskiError):  # a folder that refuses is a reason to take the work along
            storage.make_folder((course.folder.path / MANIFEST).parent)
            storage.write(course.folder.path / MANIFEST, msgspec.json.encode(work.manifest))
        saved = Text("Your work is in `{path}`.", path=str(path))
        if left_out:
            self._dialogs.ask(Question(Text("Some files stay here"), lines(saved, _not_packed(left_out))))
        else:
            self._dialogs.tell(saved)

    # In.

    def _bringing_in(self, work: Work) -> Sliced[None]:
        merged = yield from merging(self._course.folder, self._course.outlines, work)
        self._course.read_files_again()
        self._dialogs.ask(Question(Text("Your work is here"), _in_words(merged)))

    def _move(self, path: PurePath) -> None:
        refuse_file(self._storage, path)
        if self._storage.resolved(path) != self._storage.resolved(self._course.folder.path):
            self._wait_for(lambda: self._offering_to_bring(self._course.folder_at(path)))

    def _offering_to_bring(self, new: WorkFolder) -> Sliced[None]:
        course = self._course
        work, left_out = yield from packing(course.folder, course.outlines, course.documents())
        moved = Text("You now work in `{folder}`. Whatever is in the old folder stays there.", folder=str(new.path))

        def leave() -> None:
            course.work_in(new)
            self._dialogs.tell(moved)

        def bringing() -> Sliced[None]:
            merged = yield from merging(new, course.outlines, work)
            told = Question(Text("Your work is here"), lines(moved, _in_words(merged), _not_packed(left_out)))

            def arrive() -> None:
                course.work_in(new)
                self._dialogs.ask(told)

            brought = {course.folder.path / name for name in work.files}
            self._saver.leave([document for document in course.documents() if document.path not in brought], arrive)

        without = partial(self._saver.leave, course.documents(), leave)
        if not work.files:
            without()
            return
        text = Text(
            "I can copy your programs to `{folder}`. Where one is there already, I keep both.", folder=str(new.path)
        )
        bring = Action(Text("Bring it"), partial(self._wait_for, bringing), name="bring")
        answers = [bring, Action(Text("Leave it here"), without, name="leave"), CANCEL]
        self._dialogs.ask(Question(Text("Bring your work along?"), text, answers))


def _in_words(merged: Merged) -> Text:
    taken, older, copies, left_out = (
        _files(names) for names in (merged.taken, merged.older, merged.copies, merged.left_out)
    )
    said = [
        Plural("I have brought in {files}.", "I have brought in {files}.", count=len(merged.taken), files=taken),
        Plural(
            "Your {files} is further on here, so it stays as it is.",
            "Your {files} are further on here, so they stay as they are.",
            count=len(merged.older),
            files=older,
        ),
        Plural(
            "One file was changed in both places. Yours stays, and the other is in {files}. "
            "For a task, it is also under Earlier versions.",
            "{count:,} files were changed in both places. Yours stay, and the others are in {files}. "
            "For a task, they are also under Earlier versions.",
            count=len(merged.copies),
            files=copies,
        ),
        Plural(
            "I left out {files}, which is no program or map that I can open.",
            "I left out {files}, which are no programs or maps that I can open.",
            count=len(merged.left_out),
            files=left_out,
        ),
    ]
    news = [text for text in said if text.count]
    return lines(*news) if news else Text("You had all of it already.")


def _not_packed(names: Sequence[str]) -> Text | None:
    text = Plural(
        "I could not take {files}: I can't read it, or its name would not work on every computer.",
        "I could not take {files}: I can't read them, or their names would not work on every computer.",
        count=len(names),
        files=_files(names),
    )
    return text if names else None


def _files(names: Sequence[str]) -> Text | None:
    return _some([f"`{name}`" for name in names]) if names else None


def _some(things: Sequence[str]) -> Text:
    more = Plural("{count:,} more", "{count:,} more", count=len(things) - MOST_NAMED)
    return all_of([*things[:MOST_NAMED], *[more] * (more.count > 0)])
