"""The course's header, and the screen of whichever page it shows."""

from collections.abc import Sequence
from pathlib import Path

import click
from pygame import Rect

from haski.messages import Text
from haski.tasks.opening import open_tasks
from haski.window.course.overview import OverviewScreen
from haski.window.course.pieces import draw_badge, draw_progress_bar
from haski.window.course.task import TaskScreen
from haski.window.course.waiting import BrokenScreen, WaitingScreen
from haski.window.kit.dialogs import Menu
from haski.window.kit.screen import Screen
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Label, Spot, Ui
from haski.window.kit.widgets import buttons
from haski.window.studio import StudioScreen
from haski.workspace.actions import Action, Actions
from haski.workspace.course.course import Course, CoursePosition, Page
from haski.workspace.course.lessons import TaskList
from haski.workspace.course.overview import Overview
from haski.workspace.course.playground import Playground
from haski.workspace.course.task_page import TaskPage
from haski.workspace.course.waiting import BrokenTask
from haski.workspace.documents import Document
from haski.workspace.model import Model


class CourseScreen(Screen):
    def __init__(self, shell: Shell, folder: Path | None = None, tasks: TaskList | None = None) -> None:
        self._shell = shell
        self.course = Course(shell.saver, shell.settings, Path.home(), folder and folder.absolute(), tasks, open_tasks)
        self._screens: dict[Model, Screen] = {}
        self._drawn: Screen | None = None

    @property
    def front(self) -> Screen:
        """Those of tasks and of the playground are kept, with how they were scrolled and zoomed."""
        page = self.course.page
        if page not in self._screens:
            self._screens = {kept: screen for kept, screen in self._screens.items() if self.course.keeps(kept)}
            self._screens[page] = self._screen_of(page)
        return self._screens[page]

    @property
    def title(self) -> Label:
        return self.course.lesson.title if self.course.lesson else self.front.title or self.course.tasks.title

    def documents(self) -> Sequence[Document]:
        return self.course.documents()

    def before_closing(self) -> None:
        self.course.save_changes()

    def update(self, seconds: float) -> bool:
        cheering = isinstance(self.front, TaskScreen) and self.front.cheer(seconds)
        return self.course.pass_time(seconds) or cheering or self.front is not self._drawn

    def work(self) -> bool:
        return self.course.work()

    def key(self, name: str) -> bool:
        return self.front.key(name)

    def type(self, text: str) -> None:
        self.front.type(text)

    def drop(self, path: Path) -> None:
        self.course.open(path.absolute())

    def actions(self) -> Actions:
        own = list(self.course.own_actions().values())
        first, *rest = [*self.front.actions().items()] or [(Text("The task"), ())]
        return dict([first, (Text("The course"), own + [self._show_folder_action()] * bool(own)), *rest])

    def draw_header(self, ui: Ui, box: Rect) -> None:
        own = self.course.own_actions()
        if isinstance(self.front, OverviewScreen):
            buttons(ui, box, [own["course"], own["teachers-tasks"], own["playground"]], "quiet")
        elif own:
            buttons(ui, box, [own["all-tasks"]], "quiet")
            self.front.draw_header(ui, box)
            if place := self.course.place:
                _draw_place(ui, box, place, own["task-before"], own["task-after"])

    def draw(self, ui: Ui, box: Rect) -> None:
        self._drawn = self.front
        if isinstance(self._drawn, OverviewScreen):
            self._draw_folder(ui, ui.cut(box, "bottom", 32, 8))
        self._drawn.draw(ui, box)

    def _screen_of(self, page: Page) -> Screen:
        match page:
            case Overview():
                return OverviewScreen(page)
            case TaskPage():
                return TaskScreen(self._shell, page)
            case Playground():
                return StudioScreen(self._shell, page)
            case BrokenTask():
                return BrokenScreen(page.view())
        return WaitingScreen(page.view())

    def _draw_folder(self, ui: Ui, box: Rect) -> None:
        own, corner = self.course.own_actions(), (box.right, box.y - ui.px(106))
        more = [own["open-zip"], self._show_folder_action(), own["change-folder"]]
        tip = Text("Open a zip of work, show your folder, or change it")
        buttons(
            ui,
            box,
            [Action(Text("My folder"), lambda: self._shell.open(Menu(corner, more)), (), "folder", tip)],
            "quiet",
            "right",
        )
        buttons(ui, box, [own["take-along"]], "quiet", "right")
        where = Text("Your programs are saved in {folder}", folder=str(self.course.folder.path))
        ui.text(where, ui.inset(box, 6, 0), ui.theme.muted, ui.font(13))

    def _show_folder_action(self) -> Action:
        def show() -> None:
            self.course.save_changes()
            self._shell.saver.storage.make_folder(folder := self.course.folder.path)
            if click.launch(str(folder)):
                self._shell.notify(Text("I can't open a window on your folder. It is `{folder}`.", folder=str(folder)))

        return Action(Text("Show my folder"), show, ("Ctrl+Shift+D",), "folder", Text("Show the files of your work"))


def _draw_place(ui: Ui, box: Rect, place: CoursePosition, before: Action, after: Action) -> None:
    """Which task this is, between the buttons for its neighbours, and how far the student has come."""
    font = ui.font(15, "bold")
    name, longest = (
        Text("Task {number} of {all}", number=number, all=place.tasks) for number in (place.number, place.tasks)
    )
    ui.cut(box, "left", 12)
    buttons(ui, box, [before], "icon")
    # As wide as the longest, so that the next button stays under the mouse.
    ui.text(name, ui.cut(box, "left", font.width(str(longest)) / ui.scale + 10, 2), font=font, align=0.5)
    buttons(ui, box, [after], "icon")
    if place.is_solved:
        badge = ui.cut(box, "left", 22, 4)
        draw_badge(ui, badge.center, "check", ui.theme.good, 20)
        ui.add(Spot(badge, Text("Solved"), Text("You have solved this task. No experiment takes this tick away.")))
    if box.width > ui.px(190):
        box = ui.inset(box, 16, 0)
        draw_progress_bar(ui, ui.cut(box, "left", min(160, box.width / ui.scale - 80), 10), place.solved, place.tasks)
        ui.text(Text("{solved} solved", solved=place.solved), box, ui.theme.muted, ui.font(13))
