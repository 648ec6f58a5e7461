"""One line to type into, and the keys that all typing shares."""

from collections.abc import Callable
from contextlib import suppress

import pygame
from pygame import Rect

from haski.drawing.shapes import fill
from haski.drawing.themes import mixed
from haski.window.kit.ui import Ui
from haski.workspace.buffer import Buffer


def copy(buffer: Buffer) -> None:
    if buffer.selected:
        with suppress(pygame.error):  # on Windows another program may be holding the clipboard
            pygame.scrap.put_text(buffer.selected)


def cut(buffer: Buffer) -> None:
    copy(buffer)
    buffer.insert("")


def paste(buffer: Buffer) -> None:
    with suppress(pygame.error):
        if text := pygame.scrap.get_text():
            buffer.insert(text)


def edit_by_key(buffer: Buffer, name: str) -> bool:
    """Move along a line, delete or use the clipboard, if that is what the key does."""
    plain = name.replace("Shift+", "").replace("Alt+", "Ctrl+")  # on macOS it is Alt that goes by words
    targets: dict[str, Callable[[], int]] = {
        "Left": buffer.left,
        "Right": buffer.right,
        "Ctrl+Left": buffer.word_left,
        "Ctrl+Right": buffer.word_right,
        "Home": buffer.home,
        "End": buffer.end,
        "Ctrl+Home": lambda: 0,
        "Ctrl+End": lambda: len(buffer.text),
    }
    deletions = {"Backspace": "Left", "Delete": "Right", "Ctrl+Backspace": "Ctrl+Left", "Ctrl+Delete": "Ctrl+Right"}
    others = {"Ctrl+C": copy, "Ctrl+X": cut, "Ctrl+V": paste, "Shift+Insert": paste, "Ctrl+A": Buffer.select_all}
    if name in others:
        others[name](buffer)
    elif name in ("Left", "Right") and buffer.selected:
        buffer.move(buffer.selection[name == "Right"])
    elif plain in targets:
        buffer.move(targets[plain](), select="Shift+" in name)
    elif plain in deletions:
        buffer.delete_to(targets[deletions[plain]]())
    else:
        return False
    return True


class Field:
    """It begins with all its text selected, so that typing replaces it."""

    def __init__(self, text: str = "") -> None:
        self.buffer = Buffer(text)
        self.buffer.select_all()

    @property
    def text(self) -> str:
        return self.buffer.text.replace("\n", " ")

    def key(self, name: str) -> bool:
        return edit_by_key(self.buffer, name)

    def type(self, text: str) -> None:
        self.buffer.type(text)

    def draw(self, ui: Ui, box: Rect, focused: bool = True) -> None:
        theme, font, inside, text = ui.theme, ui.font(15, "code"), ui.inset(box, 10, 7), self.text[:500]
        ui.box(box, theme.backdrop)
        ui.box(box, theme.accent if focused else theme.outline, rim=2 if focused else 1)
        start, end, caret = (font.width(text[:at]) for at in (*self.buffer.selection, self.buffer.cursor))
        x = inside.x - max(0, caret + ui.px(2) - inside.width)
        with ui.clipped(inside):
            if focused:
                fill(ui.surface, mixed(theme.backdrop, theme.accent, 0.35), (x + start, box.y, end - start, box.height))
                fill(ui.surface, theme.accent, (x + caret, box.y, ui.px(2), box.height))
            ui.surface.blit(font.render(text, theme.text), (x, box.centery - font.height // 2))
