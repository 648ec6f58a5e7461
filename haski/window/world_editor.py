"""The world editor on the screen: its buttons, its marks on the board, and the mouse."""

import pygame
from pygame import Rect

from haski.drawing.board import wall_box
from haski.drawing.themes import mixed
from haski.messages import sentences
from haski.window.kit.board_panel import BoardPanel
from haski.window.kit.prose import draw_prose
from haski.window.kit.ui import Drag, Pointer, Ui
from haski.window.kit.widgets import button, buttons
from haski.workspace.world_editor.editor import WorldEditor, WorldEditorView

HEIGHT = 150


def draw_tools(ui: Ui, box: Rect, view: WorldEditorView) -> None:
    ui.card(box)
    if view.trouble:
        ui.text(view.trouble, box, ui.theme.muted, align=0.5)
        return
    box = ui.inset(box, 10)
    row = ui.cut(box, "top", 48, 6)
    for action in view.tools:
        button(ui, ui.cut(row, "left", 60, 4), action, "tile")
    for action in reversed(view.whole_world):
        button(ui, ui.cut(row, "right", 62, 2), action, "tile")
    row = ui.cut(box, "bottom", 30)
    ui.text(view.cursor_label, ui.inset(ui.cut(row, "left", 92), 4, 0), font=ui.font(14, "bold"))
    buttons(ui, row, view.amounts)
    with ui.clipped(box):
        draw_prose(ui, sentences(view.help, view.right_click), ui.inset(box, 4, 0), ui.theme.muted, 13)


def draw_marks(ui: Ui, board: BoardPanel, editor: WorldEditor, focused: bool) -> None:
    """The frame on the field that keys work on, and what a click would change."""
    view, theme = board.view, ui.theme
    with ui.clipped(board.area):
        frame = view.field_box(editor.draft.cursor).inflate(-view.wall_width, -view.wall_width)
        ui.box(frame if frame.width > 8 else frame.inflate(8, 8), theme.accent if focused else theme.muted, 5, rim=2)
        if not ui.hovers(board.area):
            return
        wall, is_standing, field = editor.target(*view.place(ui.mouse))
        if wall and is_standing:
            ui.box(ui.inset(wall_box(view, wall), -3), theme.text, 5, rim=1)
        elif wall:
            ui.box(wall_box(view, wall), mixed(theme.floor, theme.wall, 0.5), 3)
        elif field is not None:
            ui.box(view.field_box(field), theme.muted, 5, rim=1)


def press_board(board: BoardPanel, editor: WorldEditor, start: Pointer) -> Drag | None:
    """The right button removes what the left one adds. The middle one is left to pan the board."""
    view = board.view

    def drag(pointer: Pointer) -> None:
        (editor.release if pointer.released else editor.drag)(*view.place(pointer.at))

    if start.button == pygame.BUTTON_MIDDLE:
        return None
    return drag if editor.press(*view.place(start.at), removing=start.button == pygame.BUTTON_RIGHT) else None
