"""What a mouse or a finger does on the board with each tool, from pressing to releasing."""

from collections.abc import Callable
from math import dist
from typing import Literal, NamedTuple

from haski.workspace.world_editor.draft import WorldDraft
from haski.world.model import DOWN, LEFT, RIGHT, UP, Wall, World, wall_between
from haski.world.scene import Point, field_under

Tool = Literal["wall", "robot", "items", "eraser"]
Stroke = Callable[[Point, bool], object]  # gets each place, measured in fields, and whether it is the last

_ERASER_REACH = 0.2  # of a field
_TURNING = 0.7  # how far from its last corner, in fields, the mouse takes a wall on to the next


class ToolTarget(NamedTuple):
    """What a click would change: a wall, which may be standing already, or a field, or nothing."""

    wall: Wall | None = None
    is_standing: bool = False
    field: int | None = None


def target_at(world: World, tool: Tool, place: Point) -> ToolTarget:
    wall = _wall_near(world, place, 0.5 if tool == "wall" else _ERASER_REACH)
    if tool == "wall" or (tool == "eraser" and wall in world.walls):
        return ToolTarget(wall, wall in world.walls)
    return ToolTarget(field=field_under(place, world.width, world.height))


def begin_stroke(draft: WorldDraft, tool: Tool, start: Point, removing: bool) -> Stroke | None:
    """Walls and the eraser may begin a little outside the world."""
    (x, y), world, margin = start, draft.world, 0.5 if tool in ("wall", "eraser") else 0
    if not (-margin <= x < world.width + margin and -margin <= y < world.height + margin):
        return None
    return {"wall": _walls, "robot": _robots, "items": _items, "eraser": _erasing}[tool](draft, start, removing)


def _field_at(draft: WorldDraft, place: Point) -> int | None:
    return field_under(place, draft.world.width, draft.world.height)


def _walls(draft: WorldDraft, start: Point, removing: bool) -> Stroke:
    """A drag runs from corner to corner, so a shaky hand draws no stubs. Begun on a wall, it removes walls."""
    world = draft.world
    corner: tuple[int, int] | None = None
    standing: bool | None = False if removing else None

    def stroke(place: Point, last: bool) -> None:
        nonlocal corner, standing
        if not corner and dist(start, place) > 0.35:
            corner = _first_corner(start, place)
        walls = [_wall_near(world, start)] if last and not corner else []
        while corner and max(abs(dx := place[0] - corner[0]), abs(dy := place[1] - corner[1])) > _TURNING:
            x, y = corner
            following = (x + (1 if dx > 0 else -1), y) if abs(dx) > abs(dy) else (x, y + (1 if dy > 0 else -1))
            walls.append(_wall_along(world, corner, following))
            corner = following
        if last and standing is None and not any(walls):
            walls = [_wall_near(world, start)]
        for wall in filter(None, walls):
            standing = wall not in world.walls if standing is None else standing
            draft.set_wall(wall, standing)

    return stroke


def _first_corner(start: Point, towards: Point) -> tuple[int, int]:
    """The corner behind a drag's start, so that the edge on which it starts belongs to it."""
    dx, dy = towards[0] - start[0], towards[1] - start[1]
    back = (0.25 if dx < 0 else -0.25, 0) if abs(dx) > abs(dy) else (0, 0.25 if dy < 0 else -0.25)
    return round(start[0] + back[0]), round(start[1] + back[1])


def _robots(draft: WorldDraft, start: Point, removing: bool) -> Stroke:
    """A click places a robot or frames it, a click on the framed one turns it, and a drag moves it."""
    framed, draft.cursor = draft.cursor, _field_at(draft, start) or 0
    turns = draft.robot is not None and draft.cursor == framed and not removing
    if removing:
        draft.remove_robot()
    elif draft.robot is None:
        draft.place_or_turn_robot()
    number = None if removing else draft.robot

    def stroke(place: Point, last: bool) -> None:
        nonlocal turns
        field = _field_at(draft, place)
        if number is not None and field is not None and field != draft.cursor:
            draft.change_robot(number, field=field)
            draft.cursor, turns = field, False
        if last and turns:
            draft.place_or_turn_robot()

    return stroke


def _items(draft: WorldDraft, start: Point, removing: bool) -> Stroke:
    """One item more, or one less, on each field that the mouse passes."""
    passed: set[int | None] = {None}

    def visit(place: Point) -> None:
        if (field := _field_at(draft, place)) not in passed and field is not None:
            passed.add(field)
            draft.cursor = field
            draft.add_items(-1 if removing else 1)

    return _without_gaps(start, visit)


def _erasing(draft: WorldDraft, start: Point, removing: bool) -> Stroke:
    def visit(place: Point) -> None:
        wall, _, field = target_at(draft.world, "eraser", place)
        if wall:
            draft.set_wall(wall, False)
        elif field is not None:
            draft.cursor = field
            draft.clear_field()

    return _without_gaps(start, visit)


def _without_gaps(start: Point, visit: Callable[[Point], None]) -> Stroke:
    """A quick mouse is reported only here and there, so visit the places between too."""
    previous = start

    def stroke(place: Point, last: bool) -> None:
        nonlocal previous
        steps = int(dist(previous, place) / _ERASER_REACH) + 1
        for step in range(1, steps + 1) if not last else ():
            x, y = (old + (new - old) * step / steps for old, new in zip(previous, place, strict=True))
            visit((x, y))
        previous = place

    return stroke


def _wall_near(world: World, place: Point, within: float = 0.5) -> Wall | None:
    """The inner edge that is nearest to a place, which is measured in fields."""
    if (field := field_under(place, world.width, world.height)) is None:
        return None
    x, y = place[0] % 1, place[1] % 1
    distance, facing = min((y, UP), (1 - x, RIGHT), (1 - y, DOWN), (x, LEFT))
    beside = world.beside(field, facing)
    return wall_between(field, beside) if beside is not None and distance <= within else None


def _wall_along(world: World, corner: tuple[int, int], other: tuple[int, int]) -> Wall | None:
    """The inner edge that joins two neighbouring corners of fields."""
    (x, y), level = min(corner, other), corner[1] == other[1]
    if not (level <= y < world.height and (not level) <= x < world.width):
        return None
    field = world.field_at(y, x)
    return field - (world.width if level else 1), field
