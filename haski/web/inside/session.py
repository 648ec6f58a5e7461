"""One student's visit, behind JSON. The worker calls nothing else."""

from pathlib import PurePath
from typing import NamedTuple

import msgspec

from haski.mazes.films.scene import MazeScene
from haski.messages.languages import speaking
from haski.web.inside.app import App
from haski.web.inside.in_class import Checked
from haski.web.inside.storage import DOWNLOADS, BrowserStorage, Changes
from haski.workspace.plain import Substitutes
from haski.workspace.questions import AnyQuestion, PathQuestion
from haski.workspace.remote import Remote
from haski.workspace.saving import Saver
from haski.world.scene import Scene

_LOOK = '{"do": "time"}'
ZIP_ENDING = "Haski.zip"  # of the name that is proposed for a zip of work


class Effects(NamedTuple):
    """What the page is to do after a request, beside drawing."""

    changes: Changes  # to keep in the browser
    downloads: dict[str, str]
    leaving: bool  # to remove all the work, and start afresh
    checks: list[Checked]  # to tell the class


class Session(Remote):
    def __init__(self, kept: str, route: str) -> None:
        """`kept` is the JSON of the files that the browser has."""
        self._storage = BrowserStorage()
        self._storage.receive(msgspec.json.decode(kept))
        super().__init__(self._storage, self._make_app)
        self.app.go(route)
        self.handle(_LOOK)  # so that an action which the page has been keeping is known

    def exchange(self, request: str, outside: str = "{}") -> tuple[str, str]:
        """The JSON of the reply and of the `Effects`. `outside` is what other tabs have changed meanwhile."""
        if changes := msgspec.json.decode(outside):
            self._storage.receive(changes)
            self.app.read_files_again()
        reply, downloads = self.handle(request), self._storage.take_downloads()
        if any(name.endswith(ZIP_ENDING) for name in downloads):
            self.app.keeping.note_taken_along()
        checks = self.app.in_class.take_checks()
        effects = Effects(self._storage.take_changes(), downloads, self.app.keeping.leaving, checks)
        return reply, msgspec.json.encode(effects._asdict()).decode()

    def settle(self) -> str:
        """The reply once there is no more work to do."""
        while self.app.work():
            pass
        return self.exchange(_LOOK)[0]

    def ask(self, question: AnyQuestion) -> None:
        """A browser has no folders to choose: saving is downloading."""
        if isinstance(question, PathQuestion) and question.purpose == "save":
            question.accept(DOWNLOADS / PurePath(question.name).name)
        else:
            super().ask(question)

    def substitutes(self) -> Substitutes:
        return {Scene: self.app.board.drawing, MazeScene: self.app.board.drawing}

    def _make_app(self, saver: Saver) -> App:
        self.app = App(saver, self._storage)
        return self.app


def first_views(languages: list[str]) -> dict[str, str]:
    """By language, the JSON of the reply on each route, while no work is saved. The build gives it to the page."""
    views = {}
    for language in languages:
        with speaking(language):
            session, replies = Session("{}", ""), {}
            for route in session.app.routes:
                session.app.go(route)
                replies[route] = msgspec.Raw(session.settle())
        views[language] = msgspec.json.encode(replies).decode()
    return views
