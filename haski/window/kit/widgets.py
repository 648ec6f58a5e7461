"""Buttons, sliders and scrolling."""

from collections.abc import Callable, Iterable
from typing import Literal

import pygame
from pygame import Rect

from haski.drawing.shapes import blit_centred, disc
from haski.drawing.themes import Colour, mixed
from haski.messages import Text
from haski.window.kit.icons import icon
from haski.window.kit.keys import tooltip
from haski.window.kit.ui import Drag, Label, Pointer, Spot, Ui
from haski.workspace.actions import Action

# `strong` is for the one thing to do next. `icon` hides the label, and `tile` puts it below the icon.
ButtonStyle = Literal["plain", "strong", "quiet", "icon", "tile"]
HAND = pygame.SYSTEM_CURSOR_HAND


def draw_icon(ui: Ui, name: str, centre: tuple[float, float], colour: Colour, size: float = 18) -> None:
    blit_centred(ui.surface, icon(name, ui.px(size), colour), centre)


def button(ui: Ui, box: Rect, action: Action, look: ButtonStyle = "plain") -> None:
    theme = ui.theme
    ground, ink = theme.raised if look == "plain" else None, theme.text
    if not action.enabled:
        ground, ink = theme.raised if look in ("plain", "strong") else None, mixed(theme.panel, theme.muted, 0.55)
    elif look == "strong":
        ground, ink = theme.accent, theme.on_accent
    elif action.on:
        ground, ink = mixed(theme.panel, theme.accent, 0.18), theme.accent
    if action.enabled and ui.hovers(box):
        ground = mixed(ground or theme.raised, theme.text, 0.1)
    if ground:
        ui.box(box, ground)
    if action.on:
        ui.box(box, theme.accent, rim=1)
    if look == "icon" or (action.icon and box.width < 1.5 * box.height and look != "tile"):
        draw_icon(ui, action.icon, box.center, ink, 22 if look == "strong" else 18)
    elif look == "tile":
        draw_icon(ui, action.icon, (box.centerx, box.centery - ui.px(8)), ink)
        ui.text(action.label, box.move(0, ui.px(12)), ink, ui.font(12), 0.5)
    else:
        words = box.copy()
        if action.icon and button_width(ui, action) - ui.px(16) <= box.width:  # or the words need its room
            words = box.inflate(button_width(ui, action) - box.width - ui.px(20), 0).clip(box)
            draw_icon(ui, action.icon, ui.cut(words, "left", 18, 4).center, ink)
        ui.text(action.label, words, ink, ui.font(14, "bold"), 0.5)
    if action.enabled:
        ui.add(Spot(box, action.label, tooltip(action), click=action.run, cursor=HAND))
    else:
        ui.add(Spot(box, action.label, tooltip(action)))


def button_width(ui: Ui, action: Action) -> int:
    return ui.font(14, "bold").width(str(action.label)) + ui.px(48 if action.icon else 28)


def buttons(ui: Ui, box: Rect, actions: Iterable[Action], look: ButtonStyle = "plain", side: str = "left") -> None:
    """Cut buttons off one side of a box, which shrinks. Where they need more room than it has, each gives up some."""
    gap = 3 if look == "icon" else 6
    widths = [(action, min(box.size) if look == "icon" else button_width(ui, action)) for action in actions]
    room = box.width - ui.px(gap) * (len(widths) - 1)
    share = 1 if look == "icon" else max(0.5, min(1, room / max(1, sum(width for _, width in widths))))
    for action, width in widths:
        button(ui, ui.cut(box, side, int(width * share) / ui.scale, gap), action, look)


def heading(ui: Ui, box: Rect, text: Label) -> Rect:
    """The small title of a panel."""
    return ui.text(str(text).upper(), box, ui.theme.muted, ui.font(11, "bold"))


def slider(ui: Ui, box: Rect, name: Label, tip: Label, share: float, move: Callable[[float], object]) -> Rect:
    """A knob that stands at a share from 0 to 1 of its track. Returns the track."""
    track = Rect(box.x + ui.px(8), box.centery - ui.px(3), max(1, box.width - ui.px(16)), ui.px(6))
    reached = Rect(track.topleft, (round(track.width * share), track.height))
    ui.box(track, ui.theme.outline, 3)
    ui.box(reached, ui.theme.accent, 3)
    blit_centred(ui.surface, disc(ui.px(18 if ui.hovers(box) else 16), ui.theme.accent), reached.midright)
    blit_centred(ui.surface, disc(ui.px(7), ui.theme.panel), reached.midright)

    def drag(pointer: Pointer) -> Drag:
        move(max(0, min(1, (pointer.at[0] - track.x) / track.width)))
        return drag

    ui.add(Spot(box, name, tip, press=drag, cursor=HAND))
    return track


class Scroller:
    """How far something tall has been scrolled within its box, in pixels."""

    def __init__(self) -> None:
        self.offset = 0
        self.height = self.room = 0  # of the content and of the box, as last drawn

    def draw(self, ui: Ui, box: Rect, content: Callable[[Rect], int]) -> None:
        """`content` draws downwards from the top of the box that it is given, and returns where it ended."""
        self.offset, self.room = max(0, self.offset), box.height
        ui.add(Spot(box, wheel=lambda _, turns: self.scroll(-round(turns * ui.px(54)))))
        inside = Rect(box.x, box.y - self.offset, box.width - ui.px(12), box.height)
        with ui.clipped(box):
            self.height = content(inside.copy()) - inside.top
        if self.offset > (furthest := max(0, self.height - box.height)):  # only now is that known
            self.offset, ui.unsettled = furthest, True
        if self.height > box.height:
            self._draw_bar(ui, ui.cut(box.copy(), "right", 12))

    def scroll(self, by: int) -> None:
        self.offset += by

    def reveal(self, top: int, bottom: int, room: int) -> None:
        self.offset = min(top, max(self.offset, bottom - room))

    def _draw_bar(self, ui: Ui, track: Rect) -> None:
        length = min(track.height - 1, max(ui.px(28), track.height**2 // self.height))
        ratio = (self.height - track.height) / (track.height - length)
        thumb = Rect(track.x + ui.px(4), track.y + round(self.offset / ratio), ui.px(6), length)
        ui.box(thumb, ui.theme.muted if ui.hovers(track) else ui.theme.outline, 3)

        def press(start: Pointer) -> Drag:
            grip = start.at[1] - thumb.y if thumb.top <= start.at[1] < thumb.bottom else length // 2

            def drag(pointer: Pointer) -> None:
                self.offset = round((pointer.at[1] - grip - track.y) * ratio)

            drag(start)
            return drag

        ui.add(Spot(track, Text("Scroll bar"), press=press))
