"""A world as plain ASCII, for terminals and reports. The usual world fits 80 columns."""

from collections.abc import Iterator, Mapping, Sequence

from haski.world.model import ARROWS, DOWN, RIGHT, World

Area = tuple[range, range]  # rows and columns


def world_text(world: World, marks: Mapping[int, str] | None = None, area: Area | None = None) -> str:
    """The walls, the robots as arrows and the items as numbers. `marks` go on fields that are otherwise empty.

    Of a world that is too large, `area` picks a part.
    """
    cells = {**(marks or {}), **{field: str(count) if count < 100 else "**" for field, count in world.items.items()}}
    for number, robot in reversed(list(enumerate(world.robots, 1))):
        cells[robot.field] = ARROWS[robot.facing] + (str(number) if number < 10 and len(world.robots) > 1 else "")
    rows, columns = area or (range(world.height), range(world.width))
    return "\n".join(line[3 * columns.start : 3 * columns.stop + 1] for line in _lines(world, cells, rows))


def area_around(world: World, fields: Sequence[int], most_rows: int, most_columns: int) -> Area:
    """With the first of the fields, and as many of the next as fit."""
    places = [world.row_and_column(fields[0])]
    for place in map(world.row_and_column, fields[1:]):
        if all(abs(place[0] - row) < most_rows and abs(place[1] - column) < most_columns for row, column in places):
            places.append(place)
    rows, columns = zip(*places, strict=True)
    return _around(rows, most_rows, world.height), _around(columns, most_columns, world.width)


def _around(places: Sequence[int], most: int, length: int) -> range:
    first = max(0, min((min(places) + max(places) + 1 - most) // 2, length - most))
    return range(first, min(first + most, length))


def _lines(world: World, cells: Mapping[int, str], rows: range) -> Iterator[str]:
    yield _below(world, rows.start - 1) if rows.start else "+--" * world.width + "+"
    for number in rows:
        row = range(number * world.width, (number + 1) * world.width)
        yield "|" + "".join(f"{cells.get(field, ''):>2}{' ' if world.is_free(field, RIGHT) else '|'}" for field in row)
        yield _below(world, number)


def _below(world: World, number: int) -> str:
    row = range(number * world.width, (number + 1) * world.width)
    return "+" + "".join(("  " if world.is_free(field, DOWN) else "--") + _corner(world, field) for field in row)


def _corner(world: World, field: int) -> str:
    """At a field's bottom right: a post where a wall ends, else a dot to count fields by."""
    is_open = world.is_free(field, RIGHT) and world.is_free(field, DOWN)
    return "." if is_open and world.is_free(field + 1, DOWN) and world.is_free(field + world.width, RIGHT) else "+"
