"""What the mouse does on the board with each tool, from pressing to releasing."""

from collections.abc import Callable
from math import dist

import pygame

from haski.drawing.shapes import Point
from haski.drawing.view import View
from haski.window.builder.state import Builder, wall_along, wall_near
from haski.window.kit.ui import Drag, Pointer

Stroke = Callable[[Point, bool], object]  # gets each place, measured in fields, and whether it is the last

ERASER_REACH = 0.2  # of a field
_TURNING = 0.7  # how far from its last corner, in fields, the mouse takes a wall on to the next


def begin_stroke(builder: Builder, view: View, start: Pointer) -> Drag | None:
    """The right button removes what the left one adds. The middle one is left to pan the board."""
    field, place = view.field_at(start.at), view.place(start.at)
    if start.button == pygame.BUTTON_MIDDLE or not view.box.inflate(view.cell, view.cell).collidepoint(start.at):
        return None
    if field is None and builder.tool in ("Robots", "Items"):
        return None
    tools = {"Walls": _walls, "Robots": _robots, "Items": _items, "Erase": _erasing}
    stroke = tools[builder.tool](builder, place, start.button == pygame.BUTTON_RIGHT)

    def drag(pointer: Pointer) -> None:
        stroke(view.place(pointer.at), pointer.released)
        if pointer.released:
            builder.commit()

    drag(start)
    return drag


def _field_at(builder: Builder, place: Point) -> int | None:
    return View(builder.world.width, builder.world.height, 1).field_at(place)


def _walls(builder: Builder, start: Point, removing: bool) -> Stroke:
    """A drag runs from corner to corner, so a shaky hand draws no stubs. Begun on a wall, it removes walls."""
    world = builder.world
    corner: tuple[int, int] | None = None
    standing: bool | None = False if removing else None

    def stroke(place: Point, last: bool) -> None:
        nonlocal corner, standing
        if not corner and dist(start, place) > 0.35:
            corner = _first_corner(start, place)
        walls = [wall_near(world, start)] if last and not corner else []
        while corner and max(abs(dx := place[0] - corner[0]), abs(dy := place[1] - corner[1])) > _TURNING:
            x, y = corner
            following = (x + (1 if dx > 0 else -1), y) if abs(dx) > abs(dy) else (x, y + (1 if dy > 0 else -1))
            walls.append(wall_along(world, corner, following))
            corner = following
        if last and standing is None and not any(walls):
            walls = [wall_near(world, start)]
        for wall in filter(None, walls):
            standing = wall not in world.walls if standing is None else standing
            builder.set_wall(wall, standing)

    return stroke


def _first_corner(start: Point, towards: Point) -> tuple[int, int]:
    """The corner behind a drag's start, so that the edge on which it starts belongs to it."""
    dx, dy = towards[0] - start[0], towards[1] - start[1]
    back = (0.25 if dx < 0 else -0.25, 0) if abs(dx) > abs(dy) else (0, 0.25 if dy < 0 else -0.25)
    return round(start[0] + back[0]), round(start[1] + back[1])


def _robots(builder: Builder, start: Point, removing: bool) -> Stroke:
    """A click places a robot or frames it, a click on the framed one turns it, and a drag moves it."""
    framed, builder.cursor = builder.cursor, _field_at(builder, start) or 0
    turns = builder.robot is not None and builder.cursor == framed and not removing
    if removing:
        builder.remove_robot()
    elif builder.robot is None:
        builder.place_or_turn_robot()
    number = None if removing else builder.robot

    def stroke(place: Point, last: bool) -> None:
        nonlocal turns
        field = _field_at(builder, place)
        if number is not None and field is not None and field != builder.cursor:
            builder.change_robot(number, field=field)
            builder.cursor, turns = field, False
        if last and turns:
            builder.place_or_turn_robot()

    return stroke


def _items(builder: Builder, start: Point, removing: bool) -> Stroke:
    """One item more, or one less, on each field that the mouse passes."""
    passed: set[int | None] = {None}

    def visit(place: Point) -> None:
        if (field := _field_at(builder, place)) not in passed and field is not None:
            passed.add(field)
            builder.cursor = field
            builder.add_items(-1 if removing else 1)

    return _without_gaps(start, visit)


def _erasing(builder: Builder, start: Point, removing: bool) -> Stroke:
    def visit(place: Point) -> None:
        wall, field = wall_near(builder.world, place, ERASER_REACH), _field_at(builder, place)
        if wall in builder.world.walls and wall:
            builder.set_wall(wall, False)
        elif field is not None:
            builder.cursor = field
            builder.clear_field()

    return _without_gaps(start, visit)


def _without_gaps(start: Point, visit: Callable[[Point], None]) -> Stroke:
    """A quick mouse is reported only here and there, so visit the places between too."""
    previous = start

    def stroke(place: Point, last: bool) -> None:
        nonlocal previous
        steps = int(dist(previous, place) / ERASER_REACH) + 1
        for step in range(1, steps + 1) if not last else ():
            x, y = pygame.Vector2(previous).lerp(place, step / steps)
            visit((x, y))
        previous = place

    return stroke
