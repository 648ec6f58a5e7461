"""A project's documents, one tab each, with an editor and a palette behind each tab."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from haski.messages import Plural, Source, Span, Text, joined, lines
from haski.workspace.actions import Action
from haski.workspace.documents import Document
from haski.workspace.editing.editor import Editor
from haski.workspace.editing.palette import Palette
from haski.workspace.project import Project


class Tab(NamedTuple):
    action: Action  # its label is the file's name
    robot: int | None  # the first that this program steers; None for the map
    modified: bool


class Tabs:
    def __init__(self, project: Project, taught: Collection[str]) -> None:
        self._project, self._taught = project, taught
        self._chosen = project.programs[0]
        self._palettes: dict[Document, Palette] = {}

    @property
    def document(self) -> Document:
        return self._chosen if self._chosen in self._project.documents else self._project.programs[0]

    @property
    def palette(self) -> Palette:
        if self.document not in self._palettes:
            self._palettes[self.document] = Palette(Editor(self.document, self._taught))
        return self._palettes[self.document]

    @property
    def editor(self) -> Editor:
        return self.palette.editor

    def choose(self, document: Document) -> None:
        self._chosen = document

    def following(self) -> Document:
        documents = self._project.documents
        return documents[(documents.index(self.document) + 1) % len(documents)]

    def show_source(self, source: Source) -> bool:
        """Choose the tab that has this very text, and say whether one has."""
        document = next((found for found in self._project.documents if found.buffer.source is source), None)
        self._chosen = document or self._chosen
        return document is not None

    def go_to(self, span: Span) -> None:
        if self.show_source(span.source):
            self.document.buffer.select(span.start, span.start if "\n" in span.text else span.end)

    def robots_of(self, document: Document) -> list[int]:
        """With one program for all, that is just the first."""
        return [robot for robot, program in enumerate(self._project.programs) if program is document]

    def view(self, choose: Callable[[Document], object]) -> list[Tab]:
        return [self._tab(number, document, choose) for number, document in enumerate(self._project.documents)]

    def _tab(self, number: int, document: Document, choose: Callable[[Document], object]) -> Tab:
        robots, path = self.robots_of(document), str(document.path)
        if not robots:
            whose = Text("The map: `{path}`", path=path)
        elif len(self._project.programs) == 1:
            whose = Text("The program: `{path}`", path=path)
        else:
            numbers = joined(", ", (robot + 1 for robot in robots))
            whose = Plural(
                "For robot {robots}: `{path}`",
                "For robots {robots}: `{path}`",
                count=len(robots),
                robots=numbers,
                path=path,
            )
        tip = lines(whose, Text("It is not saved yet.") if document.needs_saving else None)
        action = Action(
            document.name, partial(choose, document), tip=tip, on=document is self.document, name=f"tab-{number}"
        )
        return Tab(action, robots[0] if robots else None, document.modified)
