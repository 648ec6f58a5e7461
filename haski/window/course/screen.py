"""The course: the overview, a task's page or the playground, and the ways between them."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from haski.window.course.bench import TaskBench
from haski.window.course.desk import Desk, usable_folder
from haski.window.course.lessons import Lesson, Shelf, course_shelf, teachers_shelf
from haski.window.course.overview import Overview
from haski.window.course.page import TaskPage
from haski.window.course.pieces import draw_badge, draw_progress_bar
from haski.window.course.progress import Progress
from haski.window.course.waiting import WaitingPage
from haski.window.documents import Document, open_map, open_program
from haski.window.kit.chooser import ENDINGS, Chooser
from haski.window.kit.screen import Screen
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Spot, Ui, Words
from haski.window.kit.widgets import buttons
from haski.window.studio import StudioScreen
from haski.workspace.actions import Action
from haski.workspace.project import Project
from haski.workspace.studio import Studio

WORK_FOLDER = "haski-work"  # in the home folder
_REMEMBERED = "course folder"


def open_course(folder: Path | None = None, shelf: Shelf | None = None) -> None:
    """Returns once the window is closed."""
    shell = Shell()
    shell.run(CourseScreen(shell, folder, shelf))


def blank_studio(shell: Shell, folder: Path) -> StudioScreen:
    """On a new world and a new program, which get their names when they are saved."""
    programs, world = [open_program(folder / "program.rob", named=False)], open_map(folder / "world.map", named=False)
    return StudioScreen(shell, Studio(shell.saver, Project(programs, world)))


class CourseScreen(Screen):
    def __init__(self, shell: Shell, folder: Path | None = None, shelf: Shelf | None = None) -> None:
        self._shell, self._course = shell, course_shelf()
        self._playground: StudioScreen | None = None
        self.lesson: Lesson | None = None
        self.desk = self._desk_in(
            folder or Path(shell.settings.remembered.get(_REMEMBERED) or Path.home() / WORK_FOLDER)
        )
        self._use(shelf or self._course)

    @property
    def title(self) -> Words:
        return self.page.title

    def enter(self, lesson: Lesson | None) -> None:
        """Go to a task, or with None to the overview."""
        self.desk.save_changes()
        self.progress.look_soon()
        left, self.lesson = self.lesson if self.lesson in self.shelf.lessons else None, lesson
        self.page: Screen = self._page_of(lesson) if lesson else Overview(self.shelf, self.progress, self.enter, left)

    def documents(self) -> Sequence[Document]:
        return [*self.desk.documents, *(self._playground.documents() if self._playground else ())]

    def before_closing(self) -> None:
        self.desk.save_changes()

    def update(self, seconds: float) -> bool:
        arrived = isinstance(self.page, WaitingPage) and bool(self.lesson and self.lesson.task)
        if arrived:
            self.enter(self.lesson)
        saved = not self._shell.dialogs and self.desk.update(seconds)
        checking = isinstance(self.page, TaskPage) and self.page.checking  # a second job would halve its speed
        return any([arrived, saved, not checking and self.progress.update(seconds), self.page.update(seconds)])

    def key(self, name: str) -> bool:
        return self.page.key(name)

    def type(self, text: str) -> None:
        self.page.type(text)

    def drop(self, path: Path) -> None:
        if self.page is self._playground and os.path.isfile(path) and path.suffix.lower() != ".toml":
            self.page.drop(path)
        elif path.suffix.lower() in ENDINGS and os.path.isfile(path):
            self._play().drop(path)
            self._shell.notify(f"This is the playground. The programs for tasks belong in `{self.desk.folder}`.")
        else:
            self._open_tasks(path)

    def actions(self) -> dict[str, Sequence[Action]]:
        own = [self._overview_action()]
        if self.page is not self._playground:
            own += [*self._turning_actions(), self._playground_action(), *self._shelf_actions(), self._move_action()]
            own.append(self._reload_action())
        first, *rest = [*self.page.actions().items()] or [("The task", ())]
        return dict([first, ("The course", own), *rest])

    def draw_header(self, ui: Ui, box: Rect) -> None:
        if isinstance(self.page, Overview):
            buttons(ui, box, [*self._shelf_actions(), self._playground_action()], "quiet")
            return
        buttons(ui, box, [self._overview_action()], "quiet")
        self.page.draw_header(ui, box)
        if self.lesson:
            self._draw_place(ui, box, self.lesson)

    def draw(self, ui: Ui, box: Rect) -> None:
        if isinstance(self.page, Overview):
            strip = ui.cut(box, "bottom", 30, 6)
            buttons(ui, strip, [self._move_action()], "quiet", "right")
            ui.text(
                f"Your programs are saved in {self.desk.folder}", ui.inset(strip, 6, 0), ui.theme.muted, ui.font(13)
            )
        self.page.draw(ui, box)

    def _draw_place(self, ui: Ui, box: Rect, lesson: Lesson) -> None:
        """Which task this is, between the buttons for its neighbours, and how far the student has come."""
        tasks, solved, (before, after) = len(self.shelf.lessons), self.progress.solved, self._turning_actions()
        ui.cut(box, "left", 12)
        buttons(ui, box, [before], "icon")
        name, font = f"Task {self.shelf.lessons.index(lesson) + 1} of {tasks}", ui.font(15, "bold")
        widest = font.width(f"Task {tasks} of {tasks}")  # so that the next button stays under the mouse
        ui.text(name, ui.cut(box, "left", widest / ui.scale + 10, 2), font=font, align=0.5)
        buttons(ui, box, [after], "icon")
        if self.progress.standing(lesson) == "solved":
            place = ui.cut(box, "left", 22, 4)
            draw_badge(ui, place.center, "check", ui.theme.good, 20)
            ui.add(Spot(place, "Solved", "Your saved program solves this task."))
        if box.width > ui.px(190):
            box = ui.inset(box, 16, 0)
            draw_progress_bar(ui, ui.cut(box, "left", min(160, box.width / ui.scale - 80), 10), solved, tasks)
            ui.text(f"{solved} solved", box, ui.theme.muted, ui.font(13))

    def _page_of(self, lesson: Lesson) -> Screen:
        if not lesson.task:
            return WaitingPage(lesson, self._reload_action())
        if lesson not in self._pages:
            bench, after = TaskBench(self._shell, lesson.task, self.desk.programs(lesson.task)), self._beside(lesson, 1)
            label, key = ("Next task", "Ctrl+N") if after else ("All tasks", "Ctrl+L")
            onward = Action(label, partial(self.enter, after), (key,), "right")
            self._pages[lesson] = TaskPage(bench, self.desk, onward, self._move_action(), self.progress.look_soon)
        return self._pages[lesson]

    def _beside(self, lesson: Lesson | None, by: int) -> Lesson | None:
        lessons = self.shelf.lessons
        return lessons[number] if lesson and 0 <= (number := lessons.index(lesson) + by) < len(lessons) else None

    def _use(self, shelf: Shelf, like: Lesson | None = None) -> None:
        """Show these tasks: the one from the same folder as `like`, or the only one, or else the overview."""
        self.shelf, self.progress = shelf, Progress(shelf.lessons, self.desk)
        self._pages: dict[Lesson, TaskPage] = {}
        alone, folder = shelf.origin and len(shelf.lessons) == 1, like and like.folder
        self.enter(next((lesson for lesson in shelf.lessons if alone or lesson.folder == folder), None))

    def _open_tasks(self, path: Path) -> None:
        self._use(teachers_shelf(path))

    def _reload(self) -> None:
        origin = self.shelf.origin
        self._use(teachers_shelf(origin) if origin else course_shelf(), self.lesson)

    def _desk_in(self, folder: Path) -> Desk:
        outlines = (lesson.outline for lesson in self._course.lessons)
        return Desk(folder, [name for outline in outlines if outline for name in outline.files])

    def _move(self, folder: Path) -> None:
        def settle() -> None:
            self.desk, self._shell.settings.remembered[_REMEMBERED] = desk, str(desk.folder)
            self._shell.settings.save()
            self._use(self.shelf, self.lesson)
            self._shell.notify(f"You now work in `{desk.folder}`. Whatever is in the old folder stays there.")

        desk = self._desk_in(usable_folder(folder))
        self.desk.pass_unsaved_to(desk)
        self._shell.saver.leave(self.desk.documents, settle)

    def _play(self) -> StudioScreen:
        self.enter(None)
        folder = self.desk.folder if os.path.isdir(self.desk.folder) else Path.home()
        self.page = self._playground = self._playground or blank_studio(self._shell, folder)
        return self._playground

    def _overview_action(self) -> Action:
        return Action("All tasks", partial(self.enter, None), ("Ctrl+L",), "items", "Back to the list of tasks")

    def _turning_actions(self) -> list[Action]:
        ways = [("Task before", -1, "Ctrl+Shift+N", "left"), ("Task after", 1, "Ctrl+N", "right")]
        return [
            Action(label, partial(self.enter, other), (key,), icon, f"The {label.lower()} this one", other is not None)
            for label, by, key, icon in ways
            for other in [self._beside(self.lesson, by)]
        ]

    def _playground_action(self) -> Action:
        return Action("Playground", self._play, ("Ctrl+Shift+P",), "pencil", "Draw a world of your own, and program it")

    def _shelf_actions(self) -> list[Action]:
        def choose() -> None:
            folder = self.shelf.origin.parent if self.shelf.origin else Path.home()
            self._shell.open(Chooser("The folder with your teacher's tasks", "folder", folder, self._open_tasks))

        own = self.shelf.origin is None
        course = Action("The course", lambda: self._use(self._course), ("Ctrl+Shift+L",), "robot", "Haski's own tasks")
        tip = "Open tasks from your teacher. You can also drop their folder on this window"
        return [course._replace(on=own), Action("Teacher's tasks…", choose, ("Ctrl+O",), "folder", tip, on=not own)]

    def _move_action(self) -> Action:
        def choose() -> None:
            self._shell.open(Chooser("The folder for your programs", "folder", self.desk.folder, self._move))

        return Action("Change folder…", choose, ("Ctrl+Shift+O",), "folder", "Keep your programs in another folder")

    def _reload_action(self) -> Action:
        return Action("Read the task again", self._reload, ("Ctrl+Shift+R",), "turn", "Read the tasks' files again")
