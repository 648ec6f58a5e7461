"""What lies on a board's fields, what should lie there in the end, and where the robots should stand."""

from collections.abc import Collection, Iterator, Mapping

import pygame

from haski.drawing import sprites
from haski.drawing.looks.piles import short_number
from haski.drawing.shapes import blit_centred, disc, rounded_box
from haski.drawing.themes import Colour, Theme, legible, mixed, robot_colour
from haski.drawing.view import View
from haski.world.looks import ItemLook
from haski.world.model import Robot
from haski.world.scene import Point, Scene, dot_place

LARGEST_PIXELLED = 5  # pixels a field; up to here, items just colour their field
SMALLEST_NUMBERED = 20


def draw_items(
    surface: pygame.Surface,
    view: View,
    items: Mapping[int, int],
    look: ItemLook,
    theme: Theme,
    outline: Colour | None = None,
) -> None:
    """In an outline's colour, they are hollow."""
    colour = outline or theme.item
    if view.cell <= LARGEST_PIXELLED:
        _fill_fields(surface, view, items, colour)
        return
    pictures: dict[int, tuple[pygame.Surface, int, int]] = {}  # by count, with their places within a field
    cell, columns, placed = view.cell, view.columns, []
    for field, count in _in_sight(surface, view, items):
        if count not in pictures:
            picture = (
                sprites.things(cell, look, count, colour, theme.on_accent, hollow=bool(outline))
                if count
                else sprites.dashed_ring(cell, mixed(theme.floor, colour, 0.55))
            )
            pictures[count] = picture, view.left + (cell - picture.width) // 2, view.top + (cell - picture.height) // 2
        picture, x, y = pictures[count]
        placed.append((picture, (x + field % columns * cell, y + field // columns * cell)))
    surface.fblits(placed)


def draw_goal_things(surface: pygame.Surface, view: View, scene: Scene) -> None:
    """The hut or the like, which stands behind all else on its field."""
    for field in _furnished(view, scene):
        blit_centred(surface, sprites.thing(round(view.cell * 0.9), scene.looks.goal), view.centre(field))


def draw_preview(surface: pygame.Surface, view: View, scene: Scene, theme: Theme) -> None:
    """Outlines of the robots where the run will leave them, and of the items that it will have put."""
    if end := scene.preview:
        colours = (legible(robot_colour(index), theme) for index in range(len(end.robots)))
        _draw_outlines(surface, view, scene, theme, end.items, dict(zip(end.robots, colours, strict=True)))


def draw_goal(surface: pygame.Surface, view: View, scene: Scene, theme: Theme) -> None:
    """Outlines of as much of the goal as counts. A field that must be emptied gets a dashed ring."""
    if goal := scene.goal:
        items = goal.items if "items" in scene.compare else scene.world.items
        if view.cell >= SMALLEST_NUMBERED:
            emptied = {field: 0 for field, _ in _in_sight(surface, view, scene.world.items) if field not in items}
            draw_items(surface, view, emptied, scene.looks.item, theme, theme.accent)
        robots = dict.fromkeys(goal.robots if "field" in scene.compare else (), theme.accent)
        _draw_outlines(surface, view, scene, theme, items, robots, theme.accent, "facing" in scene.compare)


def draw_dots(surface: pygame.Surface, view: View, scene: Scene, theme: Theme) -> None:
    """On the fields that are yet to be visited. Among several robots, each has dots of its own colour."""
    robots = len(scene.to_visit)
    for index, fields in enumerate(scene.to_visit):
        dot = disc(max(3, view.cell // 6), legible(robot_colour(index), theme) if robots > 1 else theme.accent)
        dx, dy = (view.cell * share for share in dot_place(index, robots))
        for x, y in map(view.centre, fields):
            blit_centred(surface, dot, (x + dx, y + dy))


def draw_count(surface: pygame.Surface, count: int, size: float, ink: Colour, theme: Theme, centre: Point) -> None:
    height = max(11, round(size))
    badge = sprites.badge(height, short_number(count), ink, ink, 3 * height, hollow=True)
    box = badge.get_rect(center=(round(centre[0]), round(centre[1])))
    rounded_box(surface, theme.floor, box, height)
    surface.blit(badge, box)


def _draw_outlines(
    surface: pygame.Surface,
    view: View,
    scene: Scene,
    theme: Theme,
    items: Mapping[int, int],
    robots: Mapping[Robot, Colour],
    ink: Colour | None = None,
    facing: bool = True,
) -> None:
    """Of another state of the world: these robots, and these items where they differ."""
    ink, here = ink or mixed(theme.floor, theme.item, 0.6), scene.world.items
    differing = {} if items == here else {f: n for f, n in _in_sight(surface, view, items) if n != here.get(f)}
    furnished = _furnished(view, scene)
    free = differing.keys() - here.keys() - furnished - {robot.field for robot in robots}
    draw_items(surface, view, {field: differing[field] for field in free}, scene.looks.item, theme, ink)
    for robot, colour in robots.items():
        size, degrees = max(sprites.SMALLEST_ROBOT, view.cell), robot.facing * 90 if facing else None
        x, y = view.centre(robot.field)
        if robot.field not in furnished:
            blit_centred(surface, sprites.robot_outline(size, colour, degrees), (x, y))
        elif facing:  # small, beside the hut
            blit_centred(surface, sprites.robot(size // 2, colour, robot.facing * 90), (x + size / 4, y + size / 4))
    for field in differing.keys() - free if view.cell >= SMALLEST_NUMBERED else ():  # outlines would be muddled there
        x, y = view.centre(field)
        draw_count(surface, differing[field], view.cell * 0.32, ink, theme, (x - view.cell * 0.3, y + view.cell * 0.3))


def _furnished(view: View, scene: Scene) -> set[int]:
    """The fields on which the goal's own look is drawn."""
    return scene.goal_fields() if scene.looks.goal != "outline" and view.cell >= sprites.SMALLEST_DETAILED else set()


def _in_sight(surface: pygame.Surface, view: View, by_field: Mapping[int, int]) -> Iterator[tuple[int, int]]:
    rows, columns = view.visible(surface.get_clip())
    if len(by_field) <= len(rows) * len(columns):
        return iter(by_field.items())
    fields = (row * view.columns + column for row in rows for column in columns)
    return ((field, by_field[field]) for field in fields if field in by_field)


def _fill_fields(surface: pygame.Surface, view: View, fields: Collection[int], colour: Colour) -> None:
    """Tens of thousands at once: a picture with a pixel for each field, enlarged."""
    if fields:
        pixels = bytearray(view.columns * view.rows)
        for field in fields:
            pixels[field] = 1
        picture = pygame.image.frombuffer(pixels, (view.columns, view.rows), "P")
        picture.set_palette([(255 - colour[0], 0, 1), colour])
        picture.set_colorkey(0)
        surface.blit(pygame.transform.scale(picture, view.box.size), view.box)
