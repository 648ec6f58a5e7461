"""A world as SVG, for pages. It is whole without a script or a style sheet, and `board.js` only moves its pieces.

A field is 100 units wide. Each colour is the page's CSS variable of that name, or else the light theme's.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby

from haski.drawing.themes import INK, LIGHT, Colour, robot_colour
from haski.world.model import DOWN, RIGHT, Robot, World

MOST_NUMBERED = 12  # fields each way. Beyond that, numbers would be too small to read, and only marked fields get one
MARGIN = 8

_DIE = ("26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")  # of nine places, those with a dot
# By count, the path of a pile of items. The last is a disc, on which any larger count is written.
PILES = (
    "",
    "M0-4a4 4 0 1 0 .1 0",
    *("".join(f"M{int(place) % 3 * 23 - 23} {int(place) // 3 * 23 - 23}h0" for place in dots) for dots in _DIE),
    "M0-15a15 15 0 1 0 .1 0",
)
_ARROW, _DISC = "M0-29L24 23L0 13L-24 23z", "M0-22a22 22 0 1 0 .1 0z"
_CORNERS = ((-18, 18), (18, -18), (-18, -18), (18, 18))  # where several robots stand, so that they can share a field


def layers(
    world: World, marked: Collection[int] = (), routes: Sequence[Sequence[int]] = (), shows_facing: bool = True
) -> list[str]:
    """Joined, these are one `svg` element. They are apart so that a page with many boards can hold each once.

    `routes` are the fields that each robot has walked over. A count of 0 among the items leaves a pile to be filled.
    """
    width, height, callouts = _callouts(world, sorted(marked))
    piles = groupby(sorted(world.items.items()), lambda pile: pile[0] // world.width)
    return [
        f'<svg viewBox="-{MARGIN} -{MARGIN} {width + 2 * MARGIN} {height + 2 * MARGIN}" aria-hidden="true" '
        'stroke-linecap="round" stroke-linejoin="round" text-anchor="middle" font-weight="700">',
        _floor(world.width, world.openings),
        "".join(_trail(world, index, route) for index, route in enumerate(routes)),
        "".join(_mark(world, field) for field in sorted(marked)) + callouts,
        *("".join(_pile(world, field, count) for field, count in row) for _, row in piles),
        "".join(_robot(world, index, robot, shows_facing) for index, robot in enumerate(world.robots)) + "</svg>",
    ]


def css_colour(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def _paint(name: str) -> str:
    return f"var(--{name},{css_colour(getattr(LIGHT, name))})"


def _centre(width: int, field: int) -> tuple[int, int]:
    return 100 * (field % width) + 50, 100 * (field // width) + 50


def _place(world: World, field: int) -> str:
    return "{} {}".format(*_centre(world.width, field))


@lru_cache(maxsize=16)
def _floor(columns: int, openings: bytes) -> str:
    rows = len(openings) // columns
    width, height = 100 * columns, 100 * rows
    grid = [f"M{x} 0V{height}" for x in range(100, width, 100)] + [f"M0 {y}H{width}" for y in range(100, height, 100)]
    walls = [f"M{width} 0H0V{height}"]
    for row in range(rows):
        sides = openings[row * columns : (row + 1) * columns]
        walls += [f"M{first} {100 * row + 100}H{last}" for first, last in _stretches(sides, DOWN)]
    for column in range(columns):
        sides = openings[column::columns]
        walls += [f"M{100 * column + 100} {first}V{last}" for first, last in _stretches(sides, RIGHT)]
    numbered = range(len(openings) if max(columns, rows) <= MOST_NUMBERED else 0)
    numbers = "".join(f'<text x="{n % columns * 100 + 9}" y="{n // columns * 100 + 29}">{n}</text>' for n in numbered)
    return (
        f'<rect class="floor" width="{width}" height="{height}" fill="{_paint("floor")}"/>'
        f'<path d="{"".join(grid)}" stroke="{_paint("grid")}" stroke-width="2"/>'
        f'<path d="{"".join(walls)}" fill="none" stroke="{_paint("wall")}" stroke-width="9"/>'
        f'<g fill="{_paint("muted")}" font-size="{26 if columns > 5 else 19}" font-weight="400" text-anchor="start">'
        f"{numbers}</g>"
    )


def _stretches(openings: bytes, side: int) -> Iterator[tuple[int, int]]:
    """Where each unbroken wall on that side of a line of fields begins and ends."""
    walled = bytes(not sides >> side & 1 for sides in openings)
    return ((100 * wall.start(), 100 * wall.end()) for wall in re.finditer(b"\x01+", walled))


def _trail(world: World, index: int, route: Sequence[int]) -> str:
    points = " ".join(_place(world, field) for field, _ in groupby(route))
    colour = css_colour(robot_colour(index))
    return f'<polyline class="trail" points="{points}" fill="none" stroke="{colour}" stroke-width="13" opacity=".6"/>'


def _mark(world: World, field: int) -> str:
    """Its line keeps its width on the screen, and so shows however small a field becomes."""
    x, y = _centre(world.width, field)
    return (
        f'<rect data-marked="{field}" x="{x - 44}" y="{y - 44}" width="88" height="88" rx="10" fill-opacity=".07" '
        f'fill="{_paint("accent")}" stroke="{_paint("accent")}" stroke-width="3" vector-effect="non-scaling-stroke"/>'
    )


def _callouts(world: World, marked: Sequence[int]) -> tuple[int, int, str]:
    """The picture's size, and the numbers of the marked fields: below a wide world, and beside a tall one."""
    width, height = 100 * world.width, 100 * world.height
    if not marked or max(world.width, world.height) <= MOST_NUMBERED:
        return width, height, ""
    is_wide, length = width >= height, max(width, height)
    label_ems = 0.7 * len(str(marked[-1])) + 0.6
    ems_each = label_ems if is_wide else 1.3
    size = round(min(length / 30, length / len(marked) / ems_each))
    along = sorted((_centre(world.width, field)[not is_wide], field) for field in marked)
    drawn = []
    for place, (_, field) in zip(_spread([at for at, _ in along], round(size * ems_each), length), along, strict=True):
        x, y = _centre(world.width, field)
        line = f"M{x} {y + 44}L{place} {height + size}" if is_wide else f"M{x + 44} {y}L{width + size} {place}"
        x, y = (place, height + 2 * size) if is_wide else (width + round(size * (1 + label_ems / 2)), place + size // 3)
        drawn.append(
            f'<path d="{line}" stroke="{_paint("accent")}" vector-effect="non-scaling-stroke"/>'
            f'<text class="callout" x="{x}" y="{y}" font-size="{size}" fill="{_paint("accent")}">{field}</text>'
        )
    if is_wide:
        return width, height + round(2.3 * size), "".join(drawn)
    return width + round(size * (1 + label_ems)), height, "".join(drawn)


def _spread(places: Sequence[int], gap: int, length: int) -> list[int]:
    """Ascending places, moved so that they are `gap` apart and lie within the length."""
    pushed = list(accumulate(places, lambda before, place: max(place, before + gap), initial=-gap // 2))[1:]
    return [min(place, length + gap // 2 - gap * (len(places) - index)) for index, place in enumerate(pushed)]


def _pile(world: World, field: int, count: int) -> str:
    most = len(PILES) - 1
    return (
        f'<g data-pile="{field}" transform="translate({_place(world, field)})" fill="{_paint("item")}" '
        f'stroke="{_paint("item")}" stroke-width="20"><path d="{PILES[min(count, most)]}"/>'
        f'<text y="10" font-size="28" fill="{_paint("on_accent")}" paint-order="stroke">'
        f"{count if count >= most else ''}</text></g>"
    )


def _robot(world: World, index: int, robot: Robot, shows_facing: bool) -> str:
    """In a goal where any facing will do, it is round."""
    ink, colour, outline = css_colour(INK), css_colour(robot_colour(index)), _ARROW if shows_facing else _DISC
    is_alone = len(world.robots) == 1
    corner = "" if is_alone else ' transform="translate({} {})scale(.66)"'.format(*_CORNERS[index % len(_CORNERS)])
    return (
        f'<g class="robot" transform="translate({_place(world, robot.field)})"><g{corner}>'
        f'<circle class="miss" r="46" fill="none" stroke="{_paint("error")}" stroke-width="7" visibility="hidden"/>'
        f'<g class="body" transform="rotate({90 * robot.facing * shows_facing})">'
        f'<path d="{outline}" stroke="{ink}" stroke-width="19"/>'
        f'<path d="{outline}" fill="{colour}" stroke="{colour}" stroke-width="13"/>'
        f'<path d="M-7 0H7" stroke="{ink}" stroke-width="16"/>'
        '<path d="M-6.5 0h0M6.5 0h0" stroke="#fff" stroke-width="8"/></g>'
        + ("" if is_alone else _badge("index", "-30 30", index + 1, "#fff", ink))
        + _badge("carried", "30 30", robot.carrying, _paint("item"), _paint("on_accent"))
        + _badge("beneath", "30 -30", world.items.get(robot.field, 0), _paint("floor"), _paint("text"))
        + "</g></g>"
    )


def _badge(name: str, place: str, count: int, fill: str, ink: str) -> str:
    """The number's thick outline makes the badge as wide as any number needs."""
    return (
        f'<g class="{name}" transform="translate({place})" visibility="{"visible" if count else "hidden"}">'
        f'<circle r="15" fill="{fill}" stroke="{ink}" stroke-width="2"/><text y="7" font-size="20" fill="{ink}" '
        f'stroke="{fill}" stroke-width="7" paint-order="stroke">{count}</text></g>'
    )
