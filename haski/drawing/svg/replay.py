"""A world for the report's replays, whose `board.js` moves its pieces. It shows the run's end without any script."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate, groupby

from haski.drawing.looks.piles import MOST_DOTS
from haski.drawing.svg import grid
from haski.drawing.svg.picture import opening
from haski.drawing.svg.pieces import (
    at,
    badges,
    body,
    centre,
    css_colour,
    definition,
    frame,
    paint,
    pile,
    ring,
    thing,
    visit_dots,
)
from haski.drawing.themes import robot_colour
from haski.world.looks import ItemLook
from haski.world.model import Robot, World
from haski.world.scene import Scene

MOST_NUMBERED = 12  # fields each way. Beyond that, numbers would be too small to read, and only marked fields get one
_CORNERS = ((-18, 18), (18, -18), (-18, -18), (18, 18))  # where several robots stand, so that they can share a field


def layers(scene: Scene, routes: Sequence[Sequence[int]] = (), shows_facing: bool = True) -> list[str]:
    """Joined, these are one `svg` element. They are apart so that a page with many boards can hold each once.

    `routes` are the fields that each robot has walked over. A count of 0 among the items leaves a pile to be filled.
    """
    world, looks, marked = scene.world, scene.looks, scene.marked
    furnished = sorted(scene.goal_fields()) if looks.goal != "outline" else ()
    width, height, callouts = _callouts(world, sorted(marked))
    piles = groupby(sorted(world.items.items()), lambda heap: heap[0] // world.width)
    return [
        opening(width, height),
        _piles_by_count(looks.item) + definition(looks.goal),
        _floor(world.width, world.openings),
        "".join(_trail(world, index, route) for index, route in enumerate(routes)),
        "".join(at(world.width, field, thing(looks.goal, 0.9)) for field in furnished),
        "".join(at(world.width, field, frame(paint("accent")), f'data-marked="{field}" ') for field in sorted(marked))
        + callouts
        + visit_dots(world.width, scene.to_visit),
        *(
            "".join(at(world.width, field, pile(count, looks.item), f'data-pile="{field}" ') for field, count in row)
            for _, row in piles
        ),
        "".join(_robot(world, index, robot, shows_facing) for index, robot in enumerate(world.robots)) + "</svg>",
    ]


@cache
def _piles_by_count(look: ItemLook) -> str:
    """For the script to copy. The last stands for all larger counts too, with another number on it."""
    piles = "".join(f"<g>{pile(count, look)}</g>" for count in range(MOST_DOTS + 2))
    return f'{definition(look)}<defs class="piles">{piles}</defs>'


@lru_cache(maxsize=16)
def _floor(columns: int, openings: bytes) -> str:
    rows = len(openings) // columns
    numbers = grid.numbers(range(len(openings)), columns, rows) if max(columns, rows) <= MOST_NUMBERED else ""
    return "".join([grid.floor(columns, rows), *grid.walls(openings, columns), numbers])


def _trail(world: World, index: int, route: Sequence[int]) -> str:
    points = " ".join("{} {}".format(*centre(world.width, field)) for field, _ in groupby(route))
    colour = css_colour(robot_colour(index))
    return f'<polyline class="trail" points="{points}" fill="none" stroke="{colour}" stroke-width="13" opacity=".6"/>'


def _callouts(world: World, marked: Sequence[int]) -> tuple[int, int, str]:
    """The picture's size, and the numbers of the marked fields: below a wide world, and beside a tall one."""
    width, height = 100 * world.width, 100 * world.height
    if not marked or max(world.width, world.height) <= MOST_NUMBERED:
        return width, height, ""
    is_wide, length = width >= height, max(width, height)
    label_ems = 0.7 * len(str(marked[-1])) + 0.6
    ems_each = label_ems if is_wide else 1.3
    size = round(min(length / 30, length / len(marked) / ems_each))
    along = sorted((centre(world.width, field)[not is_wide], field) for field in marked)
    drawn = []
    for place, (_, field) in zip(
        _spread([place for place, _ in along], round(size * ems_each), length), along, strict=True
    ):
        x, y = centre(world.width, field)
        line = f"M{x} {y + 44}L{place} {height + size}" if is_wide else f"M{x + 44} {y}L{width + size} {place}"
        x, y = (place, height + 2 * size) if is_wide else (width + round(size * (1 + label_ems / 2)), place + size // 3)
        drawn.append(
            f'<path d="{line}" stroke="{paint("accent")}" vector-effect="non-scaling-stroke"/>'
            f'<text class="callout" x="{x}" y="{y}" font-size="{size}" fill="{paint("accent")}">{field}</text>'
        )
    if is_wide:
        return width, height + round(2.3 * size), "".join(drawn)
    return width + round(size * (1 + label_ems)), height, "".join(drawn)


def _spread(places: Sequence[int], gap: int, length: int) -> list[int]:
    """Ascending places, moved so that they are `gap` apart and lie within the length."""
    pushed = list(accumulate(places, lambda before, place: max(place, before + gap), initial=-gap // 2))[1:]
    return [min(place, length + gap // 2 - gap * (len(places) - index)) for index, place in enumerate(pushed)]


def _robot(world: World, index: int, robot: Robot, shows_facing: bool) -> str:
    is_alone = len(world.robots) == 1
    corner = "" if is_alone else ' transform="translate({} {})scale(.66)"'.format(*_CORNERS[index % len(_CORNERS)])
    pieces = (
        ring(46, paint("error"), 7, 'class="miss" visibility="hidden"')
        + body(index, 90 * robot.facing, shows_facing)
        + badges(0 if is_alone else index + 1, robot.carrying, world.items.get(robot.field, 0), named=True)
    )
    return at(world.width, robot.field, f"<g{corner}>{pieces}</g>", 'class="robot" ')
