"""A world as plain ASCII, for terminals and reports. The usual world fits 80 columns."""

from collections.abc import Iterator, Mapping
from itertools import islice

from haski.diagnostics import counted
from haski.world.model import DOWN, FACING_NAMES, RIGHT, World

ARROWS = "^>v<"
MOST_LISTED = 12  # robots, and fields with items


def world_text(world: World, marks: Mapping[int, str] | None = None) -> str:
    """The walls, the robots as arrows and the items as numbers. `marks` go on fields that are otherwise empty."""
    cells = {**(marks or {}), **{field: str(count) if count < 100 else "**" for field, count in world.items.items()}}
    for number, robot in reversed(list(enumerate(world.robots, 1))):
        cells[robot.field] = ARROWS[robot.facing] + (str(number) if number < 10 and len(world.robots) > 1 else "")
    return "\n".join(_lines(world, cells))


def contents_text(world: World) -> str:
    """What the drawing cannot show: what each robot carries, large heaps, and what lies beneath a robot."""
    lines = [
        f"{'The robot' if len(world.robots) == 1 else f'Robot {number}'} is on field {robot.field}, "
        f"faces {FACING_NAMES[robot.facing]} and carries {counted(robot.carrying, 'item')}."
        for number, robot in enumerate(world.robots[:MOST_LISTED], 1)
    ]
    if len(world.robots) > MOST_LISTED:
        lines.append(f"And {counted(len(world.robots) - MOST_LISTED, 'more robot')}.")
    heaps = [f"{world.items[field]:,} on field {field}" for field in islice(sorted(world.items), MOST_LISTED)]
    if len(world.items) > MOST_LISTED:
        heaps.append(f"and others on {counted(len(world.items) - MOST_LISTED, 'more field')}")
    return "\n".join([*lines, f"Items: {', '.join(heaps) or 'none'}."])


def _lines(world: World, cells: Mapping[int, str]) -> Iterator[str]:
    yield "+--" * world.width + "+"
    for start in range(0, len(world.fields), world.width):
        row = range(start, start + world.width)
        yield "|" + "".join(f"{cells.get(field, ''):>2}{' ' if world.is_free(field, RIGHT) else '|'}" for field in row)
        yield "+" + "".join(("  " if world.is_free(field, DOWN) else "--") + _corner(world, field) for field in row)


def _corner(world: World, field: int) -> str:
    """At a field's bottom right: a post where a wall ends, else a dot to count fields by."""
    is_open = world.is_free(field, RIGHT) and world.is_free(field, DOWN)
    return "." if is_open and world.is_free(field + 1, DOWN) and world.is_free(field + world.width, RIGHT) else "+"
