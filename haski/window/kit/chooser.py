"""Choosing a file to open, a name to save under, or a folder."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

from pygame import Rect

from haski.drawing.themes import mixed
from haski.files import PROGRAM_ENDINGS
from haski.messages import Text, system_reason
from haski.window.kit.dialogs import CANCEL, Dialog
from haski.window.kit.field import Field
from haski.window.kit.ui import Label, Pointer, Spot, Ui
from haski.window.kit.widgets import HAND, Scroller, buttons, draw_icon
from haski.workspace.actions import Action

ENDINGS = (".map", *PROGRAM_ENDINGS, ".txt")
_ROW = 30


class Chooser(Dialog):
    """A name may also be typed, with its folders or a drive before it."""

    def __init__(
        self,
        title: Label,
        purpose: Literal["open", "save", "folder"],
        folder: Path,
        accept: Callable[[Path], object],
        name: str = "",
        endings: tuple[str, ...] = (),
    ) -> None:
        self._title, self._purpose, self._accept = title, purpose, accept
        self._endings = endings or (() if purpose == "folder" else ENDINGS)
        self._field, self._scroller = Field(name), Scroller()
        self._suggested, self._reveal = name, False
        self._enter(next(place for place in (folder.resolve(), Path.home(), Path.cwd()) if os.path.isdir(place)))

    def draw(self, ui: Ui) -> None:
        box = self.frame(ui, self._title, 560, 430)
        label = {"open": Text("Open"), "save": Text("Save here"), "folder": Text("Choose")}[self._purpose]
        self.answers(ui, box, [Action(label, self._finish), Action(CANCEL, self.close)])
        self._field.draw(ui, ui.cut(box, "bottom", 36, 6))
        ui.text(self._problem or Text("Name"), ui.cut(box, "bottom", 22, 4), ui.theme.error if self._problem else None)
        top = ui.cut(box, "top", 32, 8)
        up = Action(Text("Up"), lambda: self._enter(self.folder.parent), ("Alt+Up",), "up", Text("The folder above"))
        buttons(ui, top, [up, Action(Text("Home"), lambda: self._enter(Path.home()), tip=Text("Your home folder"))])
        shown = str(self.folder)
        ui.text(shown if len(shown) < 50 else "…" + shown[-48:], ui.inset(top, 6, 0), ui.theme.muted)
        ui.box(box, ui.theme.backdrop)
        box = ui.inset(box, 4)
        if self._reveal and self._chosen >= 0:
            self._scroller.reveal(self._chosen * ui.px(_ROW), (self._chosen + 1) * ui.px(_ROW), box.height)
        self._reveal = False
        self._scroller.draw(ui, box, partial(self._draw_entries, ui))

    def key(self, name: str) -> None:
        if name == "Enter":
            self._finish()
        elif name == "Alt+Up":
            self._enter(self.folder.parent)
        elif name in ("Up", "Down") and self._entries:
            chosen = max(0, min(len(self._entries) - 1, self._chosen + (1 if name == "Down" else -1)))
            self._field, self._reveal = Field(self._entries[chosen][1]), True
        elif not self._field.key(name):
            super().key(name)

    def type(self, text: str) -> None:
        self._field.type(text)

    @property
    def _chosen(self) -> int:
        typed = self._field.text
        return next((number for number, (_, name) in enumerate(self._entries) if name == typed), -1)

    def _draw_entries(self, ui: Ui, box: Rect) -> int:
        height, chosen = ui.px(_ROW), self._chosen
        for number, (is_file, name) in enumerate(self._entries):
            row = Rect(box.x, box.y + number * height, box.width, height)
            if not row.colliderect(ui.surface.get_clip()):
                continue
            if number == chosen or ui.hovers(row):
                ui.box(row, mixed(ui.theme.backdrop, ui.theme.accent, 0.3 if number == chosen else 0.12), 6)
            ui.add(Spot(row, name, press=partial(self._press, is_file, name), cursor=HAND))
            picture, colour = ("file", ui.theme.muted) if is_file else ("folder", ui.theme.accent)
            draw_icon(ui, picture, ui.cut(row, "left", 34).center, colour)
            ui.text(name, row)
        return box.y + len(self._entries) * height

    def _press(self, is_file: bool, name: str, pointer: Pointer) -> None:
        if pointer.clicks > 1:  # after a click on a folder, another entry lies under the mouse
            if is_file and name == self._field.text:
                self._finish()
        elif is_file:
            self._field = Field(name)
        else:
            self._enter(self.folder / name)

    def _enter(self, folder: Path) -> None:
        self.folder, self._scroller.offset = folder, 0
        self._problem: Text | None = None
        self._entries: list[tuple[bool, str]] = []
        try:
            found = [(not entry.is_dir(), entry.name) for entry in os.scandir(folder) if entry.name[0] != "."]
        except OSError as failure:
            self._problem = Text("I can't look into this folder: {reason}.", reason=system_reason(failure))
            return
        wanted = [(is_file, name) for is_file, name in found if not is_file or name.lower().endswith(self._endings)]
        self._entries = sorted(wanted, key=lambda entry: (entry[0], entry[1].casefold()))

    def _finish(self) -> None:
        typed = self._field.text.strip()
        path = self.folder / os.path.expanduser(typed)  # noqa: PTH111 (`Path.expanduser` raises for `~notes`)
        if typed and os.path.isdir(path):
            self._enter(path.resolve())
            self._field = Field(self._suggested)
        elif not typed and self._purpose != "folder":
            self._problem = Text("Choose a file, or type a name.")
        elif self._purpose == "open" and not os.path.exists(path):  # noqa: PTH110
            self._problem = Text("There is no file of this name here.")
        else:
            self.close()
            self._accept(path)
