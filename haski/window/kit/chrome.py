"""What the shell draws around every screen."""

from collections.abc import Sequence

from pygame import Rect

from haski.drawing import sprites
from haski.drawing.shapes import blit_centred
from haski.drawing.themes import robot_colour
from haski.window.kit.prose import draw_prose, prose_size
from haski.window.kit.ui import Label, Ui
from haski.window.kit.widgets import buttons
from haski.workspace.actions import Action


def draw_header(ui: Ui, box: Rect, actions: Sequence[Action]) -> Rect:
    """The logo and the shell's buttons. Returns the room between them."""
    blit_centred(ui.surface, sprites.robot(ui.px(34), robot_colour(0), 45), ui.cut(box, "left", 38, 2).center)
    ui.text("Haski", ui.cut(box, "left", 64, 10), font=ui.font(21, "bold"))
    buttons(ui, box, actions[:1], "quiet", "right")
    buttons(ui, box, actions[1:], "icon", "right")
    return box


def draw_notice(ui: Ui, text: Label) -> None:
    """Over the header, where it hides no message and none of a dialog's answers."""
    if text:
        _draw_bubble(ui, _fitted(ui, text, 700, 14).move_to(midtop=(ui.surface.width // 2, ui.px(7))), text, 14)


def draw_tooltip(ui: Ui, text: Label) -> None:
    if text:
        box, (x, y) = _fitted(ui, text, 340, 13), ui.mouse
        box.midtop = x, y + ui.px(24)
        if box.bottom > ui.surface.height - ui.px(30):
            box.bottom = y - ui.px(24)
        _draw_bubble(ui, box.clamp(ui.inset(ui.surface.get_rect(), 4)), text, 13)


def _fitted(ui: Ui, text: Label, widest: int, size: int) -> Rect:
    return ui.inset(Rect((0, 0), prose_size(ui, text, ui.px(widest), size)), -12, -8)


def _draw_bubble(ui: Ui, box: Rect, text: Label, size: int) -> None:
    ui.box(box, ui.theme.raised, 9)
    ui.box(box, ui.theme.accent, 9, rim=1)
    draw_prose(ui, text, ui.inset(box, 12, 8), size=size)
