"""The model that the page draws: the course, with what it needs in a browser.

A route says which page is shown, and is what stands after `#` in the address: nothing for the overview, `task=gold`,
`playground`, `mazes`, or `share=` and a code. The last leads on to `files=` and the names of the reader's copies.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from random import randrange
from time import perf_counter
from typing import NamedTuple

from haski.files import MAP, PROGRAM, decode
from haski.messages import HaskiError, Text
from haski.web.inside.board import Board, BoardView, without_arrows
from haski.web.inside.files import OWN_FILES, are_a_project, shared_files, uploaded
from haski.web.inside.in_class import InClass
from haski.web.inside.keeping import Keeping, KeepingView
from haski.web.inside.lessons import site_tasks
from haski.web.inside.storage import DOWNLOADS, HOME, WORK, BrowserStorage
from haski.workspace.actions import Action, Actions
from haski.workspace.course.course import Course, CourseView
from haski.workspace.course.overview import Overview
from haski.workspace.course.playground import Playground
from haski.workspace.course.taking_along import TakingAlong
from haski.workspace.course.task_page import TaskPage, TaskPageView
from haski.workspace.documents import Document
from haski.workspace.maze_maker import MazeMaker, MazeMakerView
from haski.workspace.model import Model
from haski.workspace.questions import failure
from haski.workspace.saving import Saver
from haski.workspace.settings import Settings
from haski.workspace.sharing import Shared, code_of, shared_in
from haski.workspace.workbench import Workbench, WorkbenchView
from haski.world.writing import map_text

WORK_AT_ONCE = 0.025  # seconds, after which the page gets its turn
LONGEST_TYPED = 16  # characters that reach the worker at once, and still count as typed
_FOR_A_DISK = {"course", "teachers-tasks", "read-again", "change-folder", "show-folder", "save-as"}  # names of actions


class Writing(NamedTuple):
    """The text in the editor."""

    path: PurePath
    text: str
    anchor: int
    cursor: int
    is_program: bool
    saved: bool  # as it is typed, and so the page may do that itself, without waiting for the worker


class AppView(NamedTuple):
    route: str
    course: CourseView | None  # exactly one of these two is shown
    mazes: MazeMakerView | None
    board: BoardView | None
    writing: Writing | None
    own_files: list[PurePath]  # of the playground: answers to a question for a file to open
    keeping: KeepingView


class App(Model):
    def __init__(self, saver: Saver, storage: BrowserStorage) -> None:
        self._saver, self._storage, self.keeping = saver, storage, Keeping(storage, saver.dialogs)
        self.course = Course(saver, Settings(storage, HOME), HOME, WORK, site_tasks())
        self.course.folder.on_disk = False
        self.board, self.in_class = Board(), InClass(self.course)
        self._mazes: MazeMaker | None = None
        self._aside: Playground | MazeMaker | None = None  # shown in place of the course's page
        self._taking_along = TakingAlong(self.course, saver, HOME)  # which the course does not offer on every page
        self._route = ""

    @property
    def routes(self) -> list[str]:
        """Those that look the same to every new visitor."""
        return ["", *(f"task={lesson.folder.name}" for lesson in self.course.tasks.lessons), "playground"]

    def go(self, route: str) -> None:
        """A route that leads nowhere gives the overview."""
        kind, _, rest = route.partition("=")
        lessons = self.course.tasks.lessons
        self._aside = None
        if kind == "playground":
            self.course.enter_playground()
            return
        only = lessons[0] if len(lessons) == 1 else None
        self.course.enter(next((one for one in lessons if route == f"task={one.folder.name}"), only))
        if kind == "mazes":
            self._aside = self._mazes = self._mazes or MazeMaker(seed=randrange(10_000))
        elif kind == "share":
            self._open_shared(rest)
        elif kind == "files":
            paths = [OWN_FILES / name for name in rest.split("/")]
            if are_a_project(self._storage, paths):
                self._aside = Playground(self._saver, WORK, paths)

    def view(self) -> AppView:
        course = None if isinstance(self._aside, MazeMaker) else self.course.view()
        if course and isinstance(self._aside, Playground):
            course = course._replace(kind="playground", page=self._aside.view(), place=None)
        mazes = self._aside.view() if isinstance(self._aside, MazeMaker) else None
        own_files = list(self._storage.files_in(OWN_FILES))
        page = course and course.page
        bench = page.workbench if isinstance(page, TaskPageView) else page if isinstance(page, WorkbenchView) else None
        board = self.board.view(mazes.lab if mazes else bench)
        return AppView(self._route, course, mazes, board, self._writing(), own_files, self.keeping.view())

    def actions(self) -> Actions:
        shown, own = (self._aside or self.course).actions(), self._own_actions()
        hidden = _FOR_A_DISK | {action.name for action in own}
        theirs = {
            heading: [without_arrows(one) for one in group if one.name not in hidden]
            for heading, group in shown.items()
        }
        return {**theirs, Text("In this browser"): own}

    def inputs(self) -> Mapping[str, Callable[..., object]]:
        own: dict[str, Callable[..., object]] = {
            "go": self.go,
            "write": self.write,
            "upload": self.upload,
            "open": self.open,
            "share": self.share,
            "attend": self.in_class.attend,
            "show_copy": self.show_copy,
        }
        return {**(self._aside or self.course).inputs(), **self.board.inputs(), **own}

    def documents(self) -> Sequence[Document]:
        return [*self.course.documents(), *(self._aside.documents() if self._aside else ())]

    def pass_time(self, seconds: float) -> bool:
        """A tab may be closed at any moment, so saving waits for no pause."""
        course, lesson = self.course, self.course.lesson
        if lesson and not (lesson.task or lesson.fault):  # it is too quick to show a page of waiting
            while lesson.load_a_slice():
                pass
            course.enter(lesson)
        self.in_class.keep_up()
        changed = (self._aside or course).pass_time(seconds)
        course.save_changes()
        if isinstance(self._aside, Playground):
            self._aside.save_changes()
        self._route = self._route_now()
        return changed

    def work(self) -> bool:
        """Many slices, since each reply costs a view."""
        end = perf_counter() + WORK_AT_ONCE
        while (self._aside and self._aside.work()) or self.course.work():
            if perf_counter() > end:
                return True
        return False

    def write(self, path: str, text: str, anchor: int, cursor: int) -> None:
        """The editor's text and selection, as they are after a change."""
        document = next((one for one in self.documents() if str(one.path) == path), None)
        if not document:  # it was closed while this was on its way, and the page has saved it
            self._storage.receive({path: text.encode().decode("latin-1")})
            return
        buffer, bench = document.buffer, self._workbench
        editor = bench.tabs.editor if bench and bench.document is document and anchor == cursor else None
        start, end = buffer.selection
        before, typed, after = buffer.text[:start], text[start:cursor], buffer.text[end:]
        if editor and 0 < len(typed) <= LONGEST_TYPED and "\n" not in typed and text == before + typed + after:
            for letter in typed:
                editor.type(letter)
        elif editor and editor.offers and cursor == start - 1 and text == before[:-1] + after:
            editor.key("Backspace")
        elif (text, anchor, cursor) != (buffer.text, buffer.anchor, buffer.cursor):
            buffer.set_text(text)
            buffer.select(anchor, cursor)
            if isinstance(page := self.course.page, TaskPage):  # the page showed the saved file until Python was up
                self.course.folder.follow_language(page.task, page.documents())

    def upload(self, name: str, content: str) -> PurePath | None:
        """A file from the device, with a character for each byte. The answer is for `open`, or for a question.

        There is none for a program of the task in view, which is put in like an earlier version.
        """
        data, page = content.encode("latin-1"), self._aside or self.course.page
        if isinstance(page, TaskPage) and name in page.task.files:
            self.course.folder.put_back(page.task, {name: decode(name, data, PROGRAM).text})
            self._saver.dialogs.tell(Text("This is `{name}`. What was here is under Earlier versions.", name=name))
            return None
        return uploaded(self._storage, name, data)

    def open(self, path: str) -> None:
        if path.lower().endswith(".zip"):
            self._taking_along.open_zip(HOME / path)
            return
        if not isinstance(self._workbench, Playground):
            self.go("playground")
        if isinstance(bench := self._workbench, Playground):
            bench.open(HOME / path)

    def show_copy(self, path: str) -> None:
        """Another device's version of a file: among its task's earlier versions, or else in the playground."""
        if not (lesson := self.in_class.lesson_of(HOME / path)):
            self.open(path)
            return
        self.go(f"task={lesson.folder.name}")
        self.pass_time(0)
        if isinstance(page := self.course.page, TaskPage):
            page.versions.history.read_again()
            page.versions.shown = True

    def share(self) -> str | None:
        """The route to a copy of the world in view and its programs."""
        if not (bench := self._workbench):
            return None
        project = bench.project
        world = project.map.buffer.text if project.map else map_text(project.world)
        return f"share={code_of(Shared(world, [program.buffer.text for program in project.programs]))}"

    def read_files_again(self) -> None:
        """After another tab has changed them. Any other case is left to the saver, which asks."""
        for document in self.documents():
            with suppress(HaskiError):
                if not document.modified and (version := document.look_outside()):
                    document.adopt(version)

    @property
    def _workbench(self) -> Workbench | None:
        page = self._aside or self.course.page
        return page.workbench if isinstance(page, TaskPage) else page if isinstance(page, Playground) else None

    def _route_now(self) -> str:
        if isinstance(self._aside, Playground):
            project = self._aside.project
            return "files=" + "/".join(one.name for one in (project.map, *project.programs) if one)
        if self._aside:
            return "mazes"
        if self.course.lesson:
            return f"task={self.course.lesson.folder.name}"
        page = self.course.page  # which may be one of waiting
        return "playground" if isinstance(page, Playground) else "" if isinstance(page, Overview) else self._route

    def _writing(self) -> Writing | None:
        if not (bench := self._workbench):
            return None
        document, buffer = bench.document, bench.document.buffer
        saved = document.named and document.path.is_relative_to(WORK) and not (document.undecoded or document.modified)
        return Writing(document.path, buffer.text, buffer.anchor, buffer.cursor, document.kind is not MAP, saved)

    def _own_actions(self) -> list[Action]:
        """Those that every page has."""
        of_course, bench = {action.name: action for action in self._taking_along.actions()}, self._workbench
        tasks, playground, mazes = (partial(self.go, route) for route in ("", "playground", "mazes"))
        leave = partial(self.keeping.ask_to_leave, of_course["take-along"])
        return [
            Action(Text("All tasks"), tasks, ("Ctrl+L",), "tasks", Text("Back to the list of tasks"), name="all-tasks"),
            Action(
                Text("Playground"),
                playground,
                (),
                "pencil",
                Text("Draw a world of your own, and program it"),
                name="playground",
            ),
            Action(Text("Maze lab"), mazes, (), "maze", Text("Watch how mazes are made and solved"), name="mazes"),
            *[Action(Text("Solve it with a program"), self._take_maze, (), "code", name="maze-to-playground")]
            * isinstance(self._aside, MazeMaker),
            Action(Text("Download this file"), self._download, (), "save", enabled=bool(bench), name="download"),
            of_course["take-along"],
            of_course["open-zip"],
            Action(
                Text("Leave this computer…"),
                leave,
                tip=Text("Remove your work from this browser, for the next person"),
                name="leave",
            ),
        ]

    def _download(self) -> None:
        if bench := self._workbench:
            self._storage.write(DOWNLOADS / bench.document.name, bench.document.buffer.text.encode())

    def _take_maze(self) -> None:
        """Into the playground, whose last world stays among its files."""
        assert self._mazes
        self.open(str(uploaded(self._storage, "maze.map", map_text(self._mazes.world).encode())))
        if isinstance(bench := self._workbench, Playground):
            bench.set_building(False)

    def _open_shared(self, code: str) -> None:
        try:
            paths = shared_files(self._storage, shared_in(code))
        except HaskiError as problem:
            self._saver.dialogs.ask(failure(problem))
            return
        self._aside = Playground(self._saver, WORK, paths)
