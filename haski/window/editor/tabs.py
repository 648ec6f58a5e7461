"""The open documents, one tab each, above the text of the chosen one."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from haski.diagnostics import Span
from haski.drawing import sprites
from haski.drawing.shapes import blit_centred, disc, fill
from haski.drawing.themes import robot_colour
from haski.window.editor.painting import Marks
from haski.window.editor.panel import EditorPanel
from haski.window.kit.shell import Shell
from haski.window.kit.ui import Spot, Ui
from haski.window.kit.widgets import HAND, buttons, draw_icon
from haski.window.project import Project
from haski.workspace.actions import Action
from haski.workspace.documents import Document

_NARROWEST = 76


class Tabs:
    def __init__(self, shell: Shell, project: Project) -> None:
        self._shell, self._project = shell, project
        self._panels: dict[Document, EditorPanel] = {}
        self._chosen = project.programs[0]

    @property
    def document(self) -> Document:
        return self._chosen if self._chosen in self._project.documents else self._project.programs[0]

    @property
    def panel(self) -> EditorPanel:
        if self.document not in self._panels:
            self._panels[self.document] = EditorPanel(self._shell, self.document)
        return self._panels[self.document]

    def choose(self, document: Document) -> None:
        self._chosen = document

    def turn(self, by: int) -> None:
        documents = self._project.documents
        self.choose(documents[(documents.index(self.document) + by) % len(documents)])

    def go_to(self, span: Span) -> None:
        for document in self._project.documents:
            if document.buffer.source is span.source:
                self.choose(document)
                document.buffer.select(span.start, span.start if "\n" in span.text else span.end)

    def draw(self, ui: Ui, box: Rect, marks: Marks, focused: bool, actions: Sequence[Action]) -> None:
        ui.card(box, focused)
        box = ui.inset(box, 4)
        strip = ui.inset(ui.cut(box, "top", 34, 6), 2)
        fill(ui.surface, ui.theme.raised, (box.x, strip.bottom + ui.px(3), box.width, ui.px(1)))
        corner = strip.right - ui.px(280), strip.bottom
        more = Action("More", lambda: self.panel.open_menu(corner), icon="menu", tip="Copy, paste, text size and more")
        buttons(ui, strip, [more, *reversed(actions)], "icon", "right")
        documents = self._project.documents
        fitting = max(1, strip.width // ui.px(_NARROWEST))
        if len(documents) > fitting:
            buttons(ui, strip, [Action("Next tab", lambda: self.turn(1), ("Ctrl+Tab",), "right")], "icon", "right")
            first = min(documents.index(self.document), len(documents) - fitting)
            documents = documents[first : first + fitting]
        widths = {document: ui.font(13, "bold").width(document.name) + ui.px(46) for document in documents}
        if sum(widths.values()) + ui.px(2) * len(widths) > strip.width:  # the chosen tab keeps its name whole
            widths[self.document] = kept = min(widths[self.document], strip.width - ui.px(58) * (len(widths) - 1))
            others = [document for document in documents if document is not self.document]
            widths |= dict.fromkeys(others, (strip.width - kept) // max(1, len(others)) - ui.px(2))
        for document, width in widths.items():
            self._draw_tab(ui, ui.cut(strip, "left", width / ui.scale, 2), document)
        self.panel.draw(ui, box, marks, focused)

    def _draw_tab(self, ui: Ui, box: Rect, document: Document) -> None:
        theme, programs, chosen = ui.theme, self._project.programs, document is self.document
        if chosen or ui.hovers(box):
            ui.box(box, theme.raised)
        if chosen:
            ui.box(Rect(box.x + ui.px(6), box.bottom - ui.px(1), box.width - ui.px(12), ui.px(3)), theme.accent, 1)
        robots = [str(number) for number, program in enumerate(programs, 1) if program is document]
        whose = "The map" if not robots else f"For robot {', '.join(robots)}" if len(programs) > 1 else "The program"
        tip = f"{whose}: `{document.path}`" + ("\nIt is not saved yet." if document.needs_saving else "")
        ui.add(Spot(box, document.name, tip, partial(self.choose, document), cursor=HAND))
        picture = ui.cut(box, "left", 28).center
        if robots:
            blit_centred(ui.surface, sprites.robot(ui.px(17), robot_colour(int(robots[0]) - 1)), picture)
        else:
            draw_icon(ui, "wall", picture, theme.wall, 14)
        if document.modified:
            blit_centred(ui.surface, disc(ui.px(8), theme.text), (box.right - ui.px(10), box.centery))
        ui.cut(box, "right", 17 if document.modified else 2)
        ui.text(document.name, box, theme.text if chosen else theme.muted, ui.font(13, "bold"))
