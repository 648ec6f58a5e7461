"""The built-in families of worlds. docs/families.md says what each guarantees, and course statements rely on it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from haski.mazes.generate import new_maze
from haski.tasks.families.recipes import Choosing, Family, NumberSetting, WordSetting
from haski.world.model import FACING_NAMES, FACINGS, Robot, Wall, World, wall_between

_MAZE_SEEDS = range(2**30)


def corridor(choose: Choosing) -> World:
    behind = choose.size("behind")
    world = World(behind + choose.size("length"), 1)
    ahead = world.fields[behind:]
    places = ahead[-1:] if choose.word("heap_at") == "end" else ahead
    return _furnished(world, choose, start=behind, floor=ahead, heap_in=places)


def tunnel(choose: Choosing) -> World:
    way = [(0, 0)]  # rows and columns; every other part runs right, so that it cannot meet itself
    for part in range(choose.size("parts")):
        down, right = (0, 1) if part % 2 == 0 else (-1 if choose.word("bend") == "left" else 1, 0)
        row, column = way[-1]
        way += [(row + down * step, column + right * step) for step in range(1, choose.size("length") + 1)]
    top, bottom = min(way)[0], max(way)[0]
    world = World(way[-1][1] + 1, bottom - top + 1)
    fields = [world.field_at(row - top, column) for row, column in way]
    walls = {wall for field in fields for wall in _around(world, [field])}
    walls -= {wall_between(*step) for step in pairwise(fields)}
    return _furnished(_walled(world, walls), choose, start=fields[0], floor=fields, heap_in=fields[-1:])


def hurdles(choose: Choosing) -> World:
    width, heights = choose.size("gap"), {}  # by the column before the hurdle
    for _ in range(choose.size("hurdles")):
        heights[width - 1] = choose.size("height")
        width += choose.size("gap")
    world = World(width, max(heights.values(), default=0) + 1)
    ground = world.fields[-width:]
    before = [ground[column] - level * width for column, height in heights.items() for level in range(height)]
    walls = [(field, field + 1) for field in before]
    return _furnished(_walled(world, walls), choose, start=ground[0], floor=ground, heap_in=ground[-1:])


def stairs(choose: Choosing) -> World:
    levels, ends = [0] * choose.size("tread"), []  # by column, how high its step is; each step's last column
    for _ in range(choose.size("steps") - 1):
        ends.append(len(levels) - 1)
        levels += [levels[-1] + choose.size("rise")] * choose.size("tread")
    world = World(len(levels), levels[-1] + 1)
    surface = [world.field_at(levels[-1] - level, column) for column, level in enumerate(levels)]
    solid = [below for field in surface for below in world.fields[field + world.width :: world.width]]
    steps = [surface[column] for column in [*ends, -1]]
    heap_at = choose.word("heap_at")
    starts = range(1 if choose.word("start") == "bottom" else len(steps) - (heap_at == "above"))
    start = choose.among(starts)
    places = {"top": steps[-1:], "above": steps[start + 1 :], "anywhere": steps}[heap_at]
    return _furnished(_walled(world, _around(world, solid)), choose, start=steps[start], floor=steps, heap_in=places)


def room(choose: Choosing) -> World:
    width, height, heap_at = choose.size("width"), choose.size("height"), choose.word("heap_at")
    margin = int(heap_at == "door")
    world = World(width + 2 * margin, height + 2 * margin)
    inside = [world.field_at(margin + row, margin + column) for row in range(height) for column in range(width)]
    start = inside[-width] if choose.word("start") == "corner" else choose.among(inside)
    if margin:
        walls = sorted(_around(world, inside))
        door = walls.pop(choose.among(range(len(walls))))
        world, places = _walled(world, walls), [field for field in door if field not in inside]
    elif heap_at == "wall":
        places = [field for field in inside if len(list(world.exits(field))) < len(FACINGS)]
    else:
        places = [inside[width - 1]] if heap_at == "corner" else inside
    return _furnished(world, choose, start=start, floor=inside, heap_in=places)


def warehouse(choose: Choosing) -> World:
    entrance = choose.size("yard") + 1
    world = World(entrance + choose.size("length"), 3)
    hall = range(world.field_at(1, entrance), world.field_at(2, 0))
    walls = [(bay - 1, bay) for field in hall for bay in (field - world.width, field + world.width)]
    return _furnished(_walled(world, walls), choose, start=hall[0] - 1, floor=hall, heap_in=hall[-1:])


def maze(choose: Choosing) -> World:
    width, height = choose.size("width"), choose.size("height")
    loops = min(choose.number("loops"), (width - 1) * (height - 1))
    world = new_maze(width, height, choose.among(_MAZE_SEEDS), loops=loops)
    in_corner = choose.word("heap_at") == "corner"
    start = 0 if choose.word("start") == "corner" else choose.among(world.fields[: -1 if in_corner else None])
    places = world.fields[-1:] if in_corner else [field for field in world.fields if field != start]
    return _furnished(world, choose, start=start, floor=world.fields, heap_in=places)


def _around(world: World, fields: Iterable[int]) -> set[Wall]:
    """The walls that shut these fields off from all others."""
    inside = set(fields)
    sides = ((field, world.beside(field, facing)) for field in inside for facing in FACINGS)
    return {wall_between(field, other) for field, other in sides if other is not None and other not in inside}


def _walled(world: World, walls: Iterable[Wall]) -> World:
    return World(world.width, world.height, frozenset(walls))


def _furnished(world: World, choose: Choosing, *, start: int, floor: Sequence[int], heap_in: Sequence[int]) -> World:
    """With items and robots, by the settings that all families share."""
    heap = heap_in[0] if choose.is_zero("heap") else choose.among(heap_in)  # or each world would be made many times
    items = Counter({field: choose.number("items") for field in floor})
    items[heap] += choose.number("heap")
    robots = tuple(
        Robot(start, FACING_NAMES.index(choose.word("facing")), choose.number("carrying"))
        for _ in range(choose.number("robots"))
    )
    return replace(world, items=dict(+items), robots=robots)


def _shared(items: int | str = 0, heap: int | str = 0, facing: str = "right") -> dict[str, NumberSetting | WordSetting]:
    return {
        "items": NumberSetting(items, 0, 1000),
        "heap": NumberSetting(heap, 0, 1000),
        "robots": NumberSetting(1, 1, 10),
        "carrying": NumberSetting(0, 0, 1_000_000),
        "facing": WordSetting(facing, (*FACING_NAMES, "any")),
    }


# The bounds keep every world within the size of a map.
FAMILIES = {
    "corridor": Family(
        corridor,
        {
            "length": NumberSetting("1..12", 1, 200),
            "behind": NumberSetting(0, 0, 50),
            "heap_at": WordSetting("end", ("end", "anywhere")),
            **_shared(),
        },
    ),
    "tunnel": Family(
        tunnel,
        {
            "parts": NumberSetting(2, 1, 10),
            "length": NumberSetting("1..8", 1, 50),
            "bend": WordSetting("any", ("left", "right", "any")),
            **_shared(heap="1..9"),
        },
    ),
    "hurdles": Family(
        hurdles,
        {
            "hurdles": NumberSetting("1..5", 0, 20),
            "height": NumberSetting("1..3", 1, 50),
            "gap": NumberSetting("1..3", 1, 12),
            **_shared(heap=1),
        },
    ),
    "stairs": Family(
        stairs,
        {
            "steps": NumberSetting("2..9", 2, 50),
            "rise": NumberSetting(1, 1, 5),
            "tread": NumberSetting(1, 1, 5),
            "start": WordSetting("anywhere", ("bottom", "anywhere")),
            "heap_at": WordSetting("anywhere", ("top", "above", "anywhere")),
            **_shared(heap=1),
        },
    ),
    "room": Family(
        room,
        {
            "width": NumberSetting("2..8", 1, 100),
            "height": NumberSetting("2..6", 1, 100),
            "start": WordSetting("corner", ("corner", "anywhere")),
            "heap_at": WordSetting("anywhere", ("corner", "wall", "door", "anywhere")),
            **_shared(heap=1),
        },
    ),
    "warehouse": Family(
        warehouse,
        {"length": NumberSetting("1..8", 1, 200), "yard": NumberSetting("1..2", 0, 50), **_shared(items="0..2")},
    ),
    "maze": Family(
        maze,
        {
            "width": NumberSetting("2..10", 2, 100),
            "height": NumberSetting("2..8", 2, 100),
            "loops": NumberSetting(0, 0, 1000),
            "start": WordSetting("anywhere", ("corner", "anywhere")),
            "heap_at": WordSetting("anywhere", ("corner", "anywhere")),
            **_shared(heap="1..3", facing="any"),
        },
    ),
}
