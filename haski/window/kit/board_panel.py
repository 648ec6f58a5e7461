"""A scene in a panel: zoomed, panned, and described where the mouse points."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import dist

import pygame
from pygame import Rect

from haski.diagnostics import counted
from haski.drawing.board import draw_board
from haski.drawing.shapes import Point
from haski.drawing.view import Camera, View
from haski.window.kit.actions import Action
from haski.window.kit.ui import Drag, Pixel, Pointer, Spot, Ui
from haski.window.kit.widgets import buttons
from haski.world.model import FACING_NAMES, World
from haski.world.scene import Scene

LARGEST_CELL = 96
_PANS = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}


class BoardPanel:
    def __init__(self) -> None:
        self.camera = Camera()
        self.view = View(1, 1, 1)  # as last drawn
        self.area = Rect()
        self.trails, self.numbers = True, False
        self._largest = LARGEST_CELL

    def actions(self) -> list[Action]:
        zoomed, room = self.camera.zoom > 1, self.view.cell < self._largest
        return [
            Action("Trails", self._switch_trails, ("Ctrl+T",), "trails", "Show trails", on=self.trails),
            Action("Numbers", self._switch_numbers, ("Ctrl+G",), "numbers", "Show field numbers", on=self.numbers),
            Action("Zoom in", lambda: self._zoom(1.5), ("Ctrl+I",), "zoom in", enabled=room),
            Action("Zoom out", lambda: self._zoom(1 / 1.5), ("Ctrl+U",), "zoom out", enabled=zoomed),
            Action("Fit", self.fit, ("Ctrl+0",), "fit", "Show the whole world", zoomed),
            *(self._pan_action(way) for way in _PANS),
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
        caption: str = "",
        focused: bool = False,
    ) -> None:
        """`click` gets a field. `press` sees a press first, and takes it by returning a drag. `extra` get buttons."""
        ui.card(box, focused)
        box = ui.inset(box, 8, 6)
        strip, footer = ui.cut(box, "right", 30, 6), ui.cut(box, "bottom", 20, 2)
        world, self.area, self._largest = scene.world, box, ui.px(LARGEST_CELL)
        self.view = self.camera.view(world, box, self._largest)
        with ui.clipped(box):
            shown = replace(scene, numbers=self.numbers, trails=scene.trails if self.trails else ())
            draw_board(ui.surface, self.view, shown, ui.theme)
        field = self.view.field_at(ui.mouse) if ui.hovers(box) else None
        if field is None:
            ui.text(caption, ui.inset(footer, 4, 0), ui.theme.muted, ui.font(13))
        else:
            ui.text(describe(world, field), ui.inset(footer, 4, 0), font=ui.font(13))
        buttons(ui, strip, [action for action in (*extra, *self.actions()) if action.icon], "icon", "top")
        ui.add(
            Spot(
                box,
                "Board",
                press=lambda pointer: (press and press(pointer)) or self._pan_from(pointer, click),
                wheel=lambda pointer, turns: self._zoom(1.25**turns, pointer.at),
            )
        )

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

    def _pan_action(self, way: str) -> Action:
        by: Point = _PANS[way][0] * self.area.width / 4, _PANS[way][1] * self.area.height / 4
        return Action(f"Look further {way}", lambda: self.camera.pan(self.view, by), (f"Alt+{way.title()}",))

    def _zoom(self, factor: float, at: Pixel | None = None) -> None:
        factor = max(1 / self.camera.zoom, min(factor, self._largest / self.view.cell))
        self.camera.zoom_at(self.view.place(at or self.area.center), factor)

    def _switch_trails(self) -> None:
        self.trails = not self.trails

    def _switch_numbers(self) -> None:
        self.numbers = not self.numbers


def describe(world: World, field: int) -> str:
    row, column = world.row_and_column(field)
    parts = [f"Field {field} (row {row}, column {column})"]
    if field in world.items:
        parts.append(counted(world.items[field], "item"))
    parts += [
        f"robot {number} faces {FACING_NAMES[robot.facing]} and carries {robot.carrying:,}"
        for number, robot in enumerate(world.robots, 1)
        if robot.field == field
    ]
    return "  ·  ".join(parts)
