"""A scene in a panel: zoomed, panned, and described where the mouse points."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import dist

import pygame
from pygame import Rect

from haski.drawing.board import draw_board
from haski.drawing.view import Camera, View
from haski.messages import Text
from haski.window.kit.ui import Drag, Label, Pixel, Pointer, Spot, Ui
from haski.window.kit.widgets import buttons
from haski.workspace.actions import Action
from haski.world.model import DOWN, LEFT, RIGHT, UP
from haski.world.scene import AHEAD, Scene
from haski.world.words import field_in_words

LARGEST_CELL = 96
_PANS = [
    (LEFT, Text("Look further left"), "Alt+Left"),
    (RIGHT, Text("Look further right"), "Alt+Right"),
    (UP, Text("Look further up"), "Alt+Up"),
    (DOWN, Text("Look further down"), "Alt+Down"),
]


class BoardPanel:
    def __init__(self) -> None:
        self.camera = Camera()
        self.view = View(1, 1, 1)  # as last drawn
        self.area = Rect()
        self.trails, self.numbers = True, False
        self._largest = LARGEST_CELL

    def actions(self) -> list[Action]:
        trails, numbers = Text("Show trails"), Text("Show field numbers")
        return [
            Action(Text("Trails"), self._switch_trails, ("Ctrl+T",), "trails", trails, on=self.trails),
            Action(Text("Numbers"), self._switch_numbers, ("Ctrl+G",), "numbers", numbers, on=self.numbers),
            *self.camera_actions(),
        ]

    def camera_actions(self) -> list[Action]:
        zoomed, room = self.camera.zoom > 1, self.view.cell < self._largest
        return [
            Action(Text("Zoom in"), lambda: self._zoom(1.5), ("Ctrl+I",), "zoom in", enabled=room),
            Action(Text("Zoom out"), lambda: self._zoom(1 / 1.5), ("Ctrl+U",), "zoom out", enabled=zoomed),
            Action(Text("Fit"), self.fit, ("Ctrl+0",), "fit", Text("Show the whole world"), zoomed),
            *(Action(label, partial(self._look_further, facing), (key,)) for facing, label, key in _PANS),
        ]

    def draw(
        self,
        ui: Ui,
        box: Rect,
        scene: Scene,
        *,
        click: Callable[[int], object] | None = None,
        press: Callable[[Pointer], Drag | None] | None = None,
        extra: Sequence[Action] = (),
        caption: Label | None = None,
        focused: bool = False,
    ) -> None:
        """`click` gets a field. `press` sees a press first, and takes it by returning a drag. `extra` get buttons."""
        ui.card(box, focused)
        box = ui.inset(box, 8, 6)
        strip, footer = ui.cut(box, "right", 30, 6), ui.cut(box, "bottom", 20, 2)
        world, self.area, self._largest = scene.world, box, ui.px(LARGEST_CELL)
        self.view = self.camera.view(world, box, self._largest)
        with ui.clipped(box):
            draw_board(ui.surface, self.view, self.shown(scene), ui.theme)
        field = self.view.field_at(ui.mouse) if ui.hovers(box) else None
        if field is None:
            ui.text(caption or "", ui.inset(footer, 4, 0), ui.theme.muted, ui.font(13))
        else:
            ui.text(field_in_words(world, field), ui.inset(footer, 4, 0), font=ui.font(13))
        tools = [action for action in (*extra, *self.actions()) if action.icon]
        buttons(ui, strip, tools[: (strip.height + ui.px(3)) // ui.px(33)], "icon", "top")  # the rest have keys
        ui.add(
            Spot(
                box,
                Text("Board"),
                press=lambda pointer: (press and press(pointer)) or self._pan_from(pointer, click),
                wheel=lambda pointer, turns: self._zoom(1.25**turns, pointer.at),
            )
        )

    def shown(self, scene: Scene) -> Scene:
        """With or without its numbers and trails, as the switches are."""
        return replace(scene, numbers=self.numbers, trails=scene.trails if self.trails else ())

    def fit(self) -> None:
        self.camera = Camera()

    def follow(self, field: int) -> None:
        """If this field is out of sight, bring it to the middle."""
        if not self.area.contains(self.view.field_box(field)):
            self.camera.centre = self.view.place(self.view.centre(field))

    def _pan_from(self, start: Pointer, click: Callable[[int], object] | None) -> Drag:
        last, moved, field = start.at, False, self.view.field_at(start.at)

        def drag(pointer: Pointer) -> None:
            nonlocal last, moved
            moved |= dist(pointer.at, start.at) > 5
            if moved:
                self.camera.pan(self.view, (pointer.at[0] - last[0], pointer.at[1] - last[1]))
                last = pointer.at
            elif pointer.released and click and pointer.button == pygame.BUTTON_LEFT and field is not None:
                click(field)

        return drag

    def _look_further(self, facing: int) -> None:
        across, down = AHEAD[facing]
        self.camera.pan(self.view, (-across * self.area.width / 4, -down * self.area.height / 4))

    def _zoom(self, factor: float, at: Pixel | None = None) -> None:
        factor = max(1 / self.camera.zoom, min(factor, self._largest / self.view.cell))
        self.camera.zoom_at(self.view.place(at or self.area.center), factor)

    def _switch_trails(self) -> None:
        self.trails = not self.trails

    def _switch_numbers(self) -> None:
        self.numbers = not self.numbers
