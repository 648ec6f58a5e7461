"""A world as plain ASCII, for terminals and reports. The usual world fits 80 columns."""

from collections.abc import Iterator, Mapping

from haski.world.model import DOWN, RIGHT, World

ARROWS = "^>v<"


def world_text(world: World, marks: Mapping[int, str] | None = None) -> str:
    """The walls, the robots as arrows and the items as numbers. `marks` go on fields that are otherwise empty."""
    cells = {**(marks or {}), **{field: str(count) if count < 100 else "**" for field, count in world.items.items()}}
    for number, robot in reversed(list(enumerate(world.robots, 1))):
        cells[robot.field] = ARROWS[robot.facing] + (str(number) if number < 10 and len(world.robots) > 1 else "")
    return "\n".join(_lines(world, cells))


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
