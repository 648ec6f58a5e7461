"""Where a world lies on a surface: fitted, zoomed and panned."""

from dataclasses import dataclass
from math import floor
from typing import NamedTuple

import pygame

from haski.world.model import World
from haski.world.scene import Point, field_under


class View(NamedTuple):
    """A world of `columns` by `rows` fields, each `cell` pixels wide, with its top left corner at `left`, `top`."""

    columns: int
    rows: int
    cell: int
    left: int = 0
    top: int = 0

    @property
    def box(self) -> pygame.Rect:
        return pygame.Rect(self.left, self.top, self.columns * self.cell, self.rows * self.cell)

    @property
    def wall_width(self) -> int:
        return max(1, round(self.cell / 9))

    def field_box(self, field: int) -> pygame.Rect:
        row, column = divmod(field, self.columns)
        return pygame.Rect(self.left + column * self.cell, self.top + row * self.cell, self.cell, self.cell)

    def centre(self, field: int) -> Point:
        row, column = divmod(field, self.columns)
        return self.pixel((column + 0.5, row + 0.5))

    def pixel(self, place: Point) -> Point:
        """A place is measured in fields from the world's top left corner."""
        return self.left + place[0] * self.cell, self.top + place[1] * self.cell

    def place(self, pixel: Point) -> Point:
        return (pixel[0] - self.left) / self.cell, (pixel[1] - self.top) / self.cell

    def field_at(self, pixel: Point) -> int | None:
        return field_under(self.place(pixel), self.columns, self.rows)

    def visible(self, area: pygame.Rect) -> tuple[range, range]:
        """The rows and the columns that reach into an area, and one more all round."""
        (left, top), (right, bottom) = (map(floor, self.place(corner)) for corner in (area.topleft, area.bottomright))
        return range(max(0, top - 1), min(self.rows, bottom + 2)), range(max(0, left - 1), min(self.columns, right + 2))


def fitted_cell(world: World, size: Point, largest: int) -> int:
    """The largest field with which the world and its border fit."""
    return max(1, min(largest, int(size[0] / (world.width + 0.3)), int(size[1] / (world.height + 0.3))))


@dataclass
class Camera:
    """How far the user has zoomed in, and on which place. It never lets the world slip out of sight."""

    zoom: float = 1
    centre: Point = (0, 0)

    def view(self, world: World, area: pygame.Rect, largest: int) -> View:
        fitted = fitted_cell(world, area.size, largest)
        self.zoom = max(1, min(self.zoom, largest / fitted))
        cell = round(fitted * self.zoom)

        def kept_in_sight(middle: float, fields: int, pixels: int) -> float:
            half = pixels / cell / 2 - 0.15
            return fields / 2 if fields <= 2 * half else max(half, min(middle, fields - half))

        x, y = self.centre = (
            kept_in_sight(self.centre[0], world.width, area.width),
            kept_in_sight(self.centre[1], world.height, area.height),
        )
        return View(world.width, world.height, cell, round(area.centerx - x * cell), round(area.centery - y * cell))

    def pan(self, view: View, by: Point) -> None:
        self.centre = self.centre[0] - by[0] / view.cell, self.centre[1] - by[1] / view.cell

    def zoom_at(self, place: Point, factor: float) -> None:
        """Zoom so that this place stays where it is."""
        self.zoom *= factor
        self.centre = place[0] + (self.centre[0] - place[0]) / factor, place[1] + (self.centre[1] - place[1]) / factor
