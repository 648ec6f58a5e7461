"""A scene as a picture."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from haski.drawing.svg import grid
from haski.drawing.svg.picture import Figure, Picture, figure
from haski.drawing.svg.pieces import (
    BURST,
    at,
    badge,
    badges,
    body,
    centre,
    css_colour,
    definition,
    frame,
    paint,
    pile,
    ring,
    robot_outline,
    thing,
    visit_dots,
)
from haski.drawing.themes import robot_colour
from haski.world.model import Robot
from haski.world.scene import AHEAD, MOST_MARKED, Miss, Scene, Trail, pose_of, side_by_side

MOST_DETAILED = 1200  # fields of a world that is drawn in full, and piles that show their items


def board_picture(scene: Scene, near: Collection[int] | None = None) -> Picture:
    """`near` are the fields of a large world that are seen closely. Without it, too many items just colour theirs."""
    world, looks = scene.world, scene.looks
    columns, rows = world.width, world.height
    is_small = len(world.fields) <= MOST_DETAILED
    numbered = world.fields if is_small else near
    below = [
        definition(looks.item) + definition(looks.goal),
        grid.floor(columns, rows),
        *_trails(scene.preview_trails, columns, 6, 0.5),
        *_trails(scene.trails, columns, 14, 0.65),
        *(grid.shadows(world.openings, columns) if is_small else ()),
        *grid.walls(world.openings, columns),
        "".join(at(columns, field, thing(looks.goal, 0.9)) for field in _furnished(scene, near)),
        *_piles(scene, world.items, near),
        *_preview(scene, near),
        *_goal(scene, near),
    ]
    above = [
        visit_dots(columns, scene.to_visit),
        _numbers(tuple(numbered), columns, rows) if scene.numbers and numbered else "",
        "".join(_miss(columns, miss) for miss in scene.misses),
        "".join(_marked(columns, field) for field in islice(scene.marked, MOST_MARKED)),
    ]
    return Picture(columns, rows, below, list(_robots(scene)), above)


_numbers = lru_cache(maxsize=2)(grid.numbers)


def _shift(lane: int, lanes: int) -> int:
    """Each colour runs a little beside the others, so that robots on one route do not hide each other's trails."""
    return round((lane - (lanes - 1) / 2) * 100 / (lanes + 4))


def _trails(trails: Sequence[Trail], columns: int, width: int, opacity: float) -> Iterator[str]:
    for lane, trail in enumerate(trails):
        yield from grid.trail(trail, columns, css_colour(robot_colour(lane)), width, opacity, _shift(lane, len(trails)))


def _trail_end(scene: Scene, index: int) -> str:
    """From the field that a robot is leaving, to where it is."""
    if not scene.poses or index >= len(scene.trails) or (pose := scene.poses[index]).bump:
        return ""
    lanes, (x, y) = len(scene.trails), centre(scene.world.width, scene.world.robots[index].field)
    shift = _shift(index, lanes)
    return (
        f'<path d="M{x + shift} {y + shift}L{100 * pose.x + shift:.0f} {100 * pose.y + shift:.0f}" '
        f'stroke="{css_colour(robot_colour(index))}" stroke-width="14" stroke-opacity=".65" stroke-linecap="butt"/>'
    )


def _detailed(fields: Collection[int], near: Collection[int] | None) -> Collection[int]:
    return fields if len(fields) <= MOST_DETAILED else [field for field in near or () if field in fields]


def _piles(
    scene: Scene, items: Mapping[int, int], near: Collection[int] | None, outline: str | None = None
) -> list[str]:
    """A part for each row."""
    world = scene.world
    if len(items) > MOST_DETAILED and near is None:
        return grid.spots(tuple(items), world.width, world.height, outline or paint("item"))
    rows: list[list[str]] = [[] for _ in range(world.height)]
    for field in sorted(_detailed(items, near)):
        rows[field // world.width].append(at(world.width, field, pile(items[field], scene.looks.item, outline)))
    return ["".join(row) for row in rows]


def _furnished(scene: Scene, near: Collection[int] | None) -> Collection[int]:
    """The fields on which the goal's own look is drawn."""
    return () if scene.looks.goal == "outline" else _detailed(scene.goal_fields(), near)


def _preview(scene: Scene, near: Collection[int] | None) -> list[str]:
    """Outlines of the robots where the run will leave them, and of the items that it will have put."""
    if not (end := scene.preview):
        return []
    robots = {robot: css_colour(robot_colour(index)) for index, robot in enumerate(end.robots)}
    return _outlines(scene, near, end.items, robots, paint("item"), True)


def _goal(scene: Scene, near: Collection[int] | None) -> list[str]:
    """Outlines of as much of the goal as counts. A field that must be emptied gets a dashed ring."""
    if not (goal := scene.goal):
        return []
    here, ink = scene.world.items, paint("accent")
    items = goal.items if "items" in scene.compare else here
    dashed = ring(42, ink, 2.5, 'stroke-dasharray="10 12" opacity=".65"')
    emptied = "".join(at(goal.width, field, dashed) for field in _detailed(here, near) if field not in items)
    robots = dict.fromkeys(goal.robots if "field" in scene.compare else (), ink)
    return [emptied, *_outlines(scene, near, items, robots, ink, "facing" in scene.compare)]


def _outlines(
    scene: Scene,
    near: Collection[int] | None,
    items: Mapping[int, int],
    robots: Mapping[Robot, str],
    ink: str,
    shows_facing: bool,
) -> list[str]:
    """Of another state of the world: these robots, and these items where they differ."""
    columns, here, furnished = scene.world.width, scene.world.items, _furnished(scene, near)
    differing = {field: items[field] for field in _detailed(items, near) if items[field] != here.get(field)}
    free = differing.keys() - here.keys() - {*furnished} - {robot.field for robot in robots}
    pieces = []
    for robot, colour in robots.items():
        if robot.field not in furnished:
            pieces.append((robot.field, robot_outline(colour, robot.facing if shows_facing else None)))
        elif shows_facing:  # small, beside the hut
            small = f'<g transform="translate(25 25)scale(.45)" opacity=".8">{body(0, 90 * robot.facing)}</g>'
            pieces.append((robot.field, small))
    pieces += [(field, badge(-28, 28, differing[field], paint("floor"), ink)) for field in differing.keys() - free]
    hollow = _piles(scene, {field: differing[field] for field in free}, near, ink)
    return [*hollow, "".join(at(columns, field, piece) for field, piece in pieces)]


def _robots(scene: Scene) -> Iterator[Figure]:
    world = scene.world
    poses = scene.poses or [pose_of(world, robot) for robot in world.robots]
    for index, pose, size in sorted(side_by_side(poses)):
        robot = world.robots[index]
        beneath = world.items.get(robot.field, 0) if pose[:2] == pose_of(world, robot)[:2] else 0
        rings = ring(58, paint("text"), 4, 'class="watched"') if index == scene.selected else ""
        rings += ring(45 + 25 * pose.bump, paint("error"), 9, f'opacity="{pose.bump:.2f}"') if pose.bump else ""
        number = index + 1 if len(poses) > 1 else 0
        drawn = figure(index, pose, size, rings, badges(number, robot.carrying, beneath, scene.looks.item))
        yield drawn._replace(trail=_trail_end(scene, index))


def _miss(columns: int, miss: Miss) -> str:
    """A burst on the wall that was hit, or in the corner of a field where nothing could be taken or dropped."""
    x, y = (-0.55, 0.55) if miss.wall is None else AHEAD[miss.wall]
    burst = f'<g transform="translate({46 * x:g} {46 * y:g})"><g class="enlarged">{BURST}</g></g>'
    return at(columns, miss.field, burst, f'data-miss="{miss.field}" ')


def _marked(columns: int, field: int) -> str:
    """With the field's number on a tag, which the page enlarges until it is legible."""
    width, colour = 14 + 14 * len(str(field)), paint("warning")
    tag = (
        f'<g transform="translate(-46 -18)"><g class="legible"><rect y="-28" width="{width}" height="28" rx="7" '
        f'fill="{colour}"/><text x="{width // 2}" y="-6" font-size="22" fill="{paint("on_accent")}">{field}</text>'
        "</g></g>"
    )
    return at(columns, field, frame(colour) + tag, f'data-marked="{field}" ')
