"""A world on a surface. The window and the saved pictures both draw it here."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import ceil, sqrt

import pygame

from haski.drawing import sprites
from haski.drawing.fonts import Font
from haski.drawing.lines import Pen, draw_lines
from haski.drawing.scene import Pose, Scene, Trail, pose_of
from haski.drawing.shapes import Point, blit_centred, disc, fill, rounded_box
from haski.drawing.themes import INK, ROBOT_COLOURS, WHITE, Colour, Theme, mixed, robot_colour
from haski.drawing.view import View
from haski.world.model import Wall, World

SMALLEST_GRID = 7  # pixels a field
LARGEST_PIXELLED = 5  # up to here, items just colour their field
SMALLEST_NUMBERED = 20
SMALLEST_ROBOT = 12  # pixels: in a huge world a robot is larger than its field, so that it can be found


def draw_board(surface: pygame.Surface, view: View, scene: Scene, theme: Theme) -> None:
    """Draw the part of the scene that lies within the surface's clip."""
    _draw_floor(surface, view, theme)
    _draw_trails(surface, view, scene.preview_trails, theme, 0.4, max(1, view.cell // 16))
    _draw_trails(surface, view, scene.trails, theme, 0.7, max(1, view.cell // 7))
    _draw_walls(surface, view, scene, theme)
    if numbered := scene.numbers and view.cell >= SMALLEST_NUMBERED:
        rows, columns = view.visible(surface.get_clip())
        _draw_numbers(surface, view, (row * view.columns + column for row in rows for column in columns), theme)
    _draw_items(surface, view, scene.world.items, theme.item, theme.on_accent)
    for other, colour in ((scene.preview, None), (scene.goal, theme.accent)):
        if other:
            _draw_faintly(surface, view, other, scene.world, theme, colour)
    _draw_robots(surface, view, scene, theme)
    if numbered:
        _draw_numbers(surface, view, _covered_fields(scene), theme, backed=True)


def wall_box(view: View, wall: Wall) -> pygame.Rect:
    first, second = wall
    box, thick = view.field_box(second).move(-(view.wall_width // 2), -(view.wall_width // 2)), view.wall_width
    box.size = (view.cell + thick, thick) if second - first == view.columns else (thick, view.cell + thick)
    return box


def _in_sight(surface: pygame.Surface, view: View, by_field: Mapping[int, int]) -> Iterator[tuple[int, int]]:
    rows, columns = view.visible(surface.get_clip())
    if len(by_field) <= len(rows) * len(columns):
        return iter(by_field.items())
    fields = (row * view.columns + column for row in rows for column in columns)
    return ((field, by_field[field]) for field in fields if field in by_field)


def _draw_floor(surface: pygame.Surface, view: View, theme: Theme) -> None:
    box, (rows, columns) = view.box, view.visible(surface.get_clip())
    fill(surface, theme.floor, box)
    if view.cell >= SMALLEST_GRID:
        thick = max(1, view.cell // 48)
        for row in rows:
            fill(surface, theme.grid, (box.x, box.y + row * view.cell, box.width, thick))
        for column in columns:
            fill(surface, theme.grid, (box.x + column * view.cell, box.y, thick, box.height))


def _draw_trails(
    surface: pygame.Surface, view: View, trails: Sequence[Trail], theme: Theme, strength: float, width: int
) -> None:
    """Each colour runs a little beside the others, so that robots on one route do not hide each other's trails."""
    lanes = min(len(trails), len(ROBOT_COLOURS))
    for lane in range(lanes):
        joined = 0
        for trail in trails[lane::lanes]:
            joined |= int.from_bytes(trail)
        shift = round((lane - (lanes - 1) / 2) * view.cell / (lanes + 4))
        colour = mixed(theme.floor, _legible(robot_colour(lane), theme), strength)
        shifted = view._replace(left=view.left + shift, top=view.top + shift)
        draw_lines(surface, shifted, joined.to_bytes(view.columns * view.rows), Pen(colour, width, walls=False))


def _legible(colour: Colour, theme: Theme) -> Colour:
    """A robot's colour, dark enough for a thin line on a light floor."""
    return mixed(colour, INK, 0.25) if theme.name == "light" else colour


def _draw_walls(surface: pygame.Surface, view: View, scene: Scene, theme: Theme) -> None:
    thick = view.wall_width
    draw_lines(surface, view, scene.world.openings, Pen(theme.wall, thick, walls=True))
    border = view.box.move(-(thick // 2), -(thick // 2))
    border.size = border.width + thick, border.height + thick
    rounded_box(surface, theme.wall, border.inflate(2, 2), thick + 1, rim=thick + 1)


def _covered_fields(scene: Scene) -> set[int]:
    """Where a robot or its outline hides the field's number. Among several robots, their own numbers go first."""
    here = {robot.field for robot in scene.world.robots}
    outlined = {robot.field for other in (scene.preview, scene.goal) if other for robot in other.robots}
    return outlined - here if len(scene.world.robots) > 1 else outlined | here


def _draw_numbers(
    surface: pygame.Surface, view: View, fields: Iterable[int], theme: Theme, backed: bool = False
) -> None:
    digits = len(str(view.columns * view.rows - 1))
    font = Font("regular", min(max(10, view.cell // 4), int(view.cell * 1.45 / digits)))
    inset = view.wall_width // 2 + 2
    for field in fields:
        x, y = view.field_box(field).move(inset, inset - 2).topleft
        if backed:
            ground = pygame.Rect(x, y + 2, font.width(str(field)) + 2, font.ascent)
            rounded_box(surface, theme.floor, ground, font.size // 4)
        for digit in str(field):  # ten pictures serve all fields
            x += surface.blit(font.render(digit, theme.muted), (x, y)).width


def _draw_items(
    surface: pygame.Surface, view: View, items: Mapping[int, int], colour: Colour, text: Colour | None = None
) -> None:
    """Without a colour for their numbers, they are hollow."""
    if view.cell <= LARGEST_PIXELLED:
        _fill_fields(surface, view, items, colour)
        return
    pictures: dict[int, tuple[pygame.Surface, int, int]] = {}  # by count, with their places within a field
    cell, columns, placed = view.cell, view.columns, []
    for field, count in _in_sight(surface, view, items):
        if count not in pictures:
            picture = sprites.items(cell, count, colour, text or colour, hollow=not text)
            pictures[count] = picture, view.left + (cell - picture.width) // 2, view.top + (cell - picture.height) // 2
        picture, x, y = pictures[count]
        placed.append((picture, (x + field % columns * cell, y + field // columns * cell)))
    surface.fblits(placed)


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


def _draw_faintly(
    surface: pygame.Surface, view: View, other: World, world: World, theme: Theme, colour: Colour | None
) -> None:
    """Outlines of another state of the world: its robots, and its items where they differ.

    A goal has a colour, and also marks the fields that must be emptied.
    """
    ink, here = colour or mixed(theme.floor, theme.item, 0.6), world.items.get
    counts = dict.fromkeys(world.items, 0) | dict(other.items) if colour else other.items
    differing = {field: count for field, count in counts.items() if count != here(field)}
    taken = differing.keys() & {*world.items, *(robot.field for robot in other.robots)}
    _draw_items(surface, view, {field: differing[field] for field in differing.keys() - taken}, ink)
    for index, robot in enumerate(other.robots):
        tint = colour or _legible(robot_colour(index), theme)
        outline = sprites.robot_outline(max(SMALLEST_ROBOT, view.cell), tint, robot.facing * 90)
        blit_centred(surface, outline, view.centre(robot.field))
    for field in taken if view.cell >= SMALLEST_NUMBERED else ():  # dots there would be muddled with what stands there
        x, y = view.centre(field)
        _draw_count(surface, differing[field], view.cell * 0.32, ink, theme, (x - view.cell * 0.3, y + view.cell * 0.3))


def _draw_count(surface: pygame.Surface, count: int, size: float, ink: Colour, theme: Theme, centre: Point) -> None:
    height = max(11, round(size))
    badge = sprites.badge(height, sprites.short_number(count), ink, ink, 3 * height, hollow=True)
    box = badge.get_rect(center=(round(centre[0]), round(centre[1])))
    rounded_box(surface, theme.floor, box, height)
    surface.blit(badge, box)


def _draw_robots(surface: pygame.Surface, view: View, scene: Scene, theme: Theme) -> None:
    world = scene.world
    poses = scene.poses or [pose_of(world, robot) for robot in world.robots]
    for index, pose, share in _side_by_side(poses):
        robot, (x, y) = world.robots[index], view.pixel((pose.x, pose.y))
        size = max(SMALLEST_ROBOT, round(view.cell * share))
        if index == scene.selected:
            blit_centred(surface, disc(round(size * 1.25), theme.text, max(1, size // 22)), (x, y))
        if pose.bump:
            blit_centred(surface, disc(round(size * (0.9 + pose.bump / 2)), theme.error, max(2, size // 10)), (x, y))
        blit_centred(surface, sprites.robot(size, robot_colour(index), round(pose.degrees / 5) * 5 % 360), (x, y))
        if view.cell < sprites.SMALLEST_DETAILED:
            continue
        height, reach = max(11, round(size * 0.36)), size * 0.36
        if len(poses) > 1:
            blit_centred(surface, sprites.badge(height, str(index + 1), WHITE, INK, 2 * height), (x - reach, y - reach))
        if robot.carrying:
            count = sprites.badge(height, sprites.short_number(robot.carrying), theme.item, theme.on_accent, 3 * height)
            surface.blit(count, (x + size * 0.18, y + size * 0.18))
        if (below := world.items.get(robot.field)) and share == 1 and pose == pose_of(world, robot):
            _draw_count(surface, below, height, theme.item, theme, (x + reach, y - reach))


def _side_by_side(poses: Sequence[Pose]) -> Iterator[tuple[int, Pose, float]]:
    """Robots on one field shrink and share it: each one's index, its pose, and its size as a share of the field."""
    crowds = defaultdict(list)
    for index, pose in enumerate(poses):
        crowds[int(pose.x), int(pose.y)].append(index)
    for crowd in crowds.values():
        across = ceil(sqrt(len(crowd)))
        for seat, index in enumerate(crowd):
            row, column = (1 - seat, seat) if len(crowd) == 2 else divmod(seat, across)
            dx, dy = ((place + 0.5) / across - 0.5 for place in (column, row))
            pose = poses[index]
            yield index, pose._replace(x=pose.x + dx * 0.85, y=pose.y + dy * 0.85), min(1, 1.3 / across)
