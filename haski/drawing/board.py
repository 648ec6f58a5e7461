"""A world on a surface. The window and the saved pictures both draw it here."""

from collections.abc import Iterable, Sequence
from itertools import islice

import pygame

from haski.drawing import sprites
from haski.drawing.fonts import Font
from haski.drawing.items import (
    SMALLEST_NUMBERED,
    draw_count,
    draw_dots,
    draw_goal,
    draw_goal_things,
    draw_items,
    draw_preview,
)
from haski.drawing.lines import Pen, draw_lines
from haski.drawing.looks.piles import short_number
from haski.drawing.shapes import blit_centred, disc, fill, rounded_box
from haski.drawing.sprites import SMALLEST_ROBOT
from haski.drawing.themes import INK, LIGHT, ROBOT_COLOURS, WHITE, Theme, legible, mixed, robot_colour
from haski.drawing.view import View
from haski.world.model import Wall
from haski.world.scene import AHEAD, MOST_MARKED, Miss, Scene, Trail, pose_of, side_by_side

SMALLEST_GRID = 7  # pixels a field
SMALLEST_MARK = 10  # pixels


def draw_board(surface: pygame.Surface, view: View, scene: Scene, theme: Theme) -> None:
    """Draw the part of the scene that lies within the surface's clip."""
    _draw_floor(surface, view, theme)
    _draw_trails(surface, view, scene.preview_trails, theme, 0.4, max(1, view.cell // 16))
    _draw_trails(surface, view, scene.trails, theme, 0.7, max(1, view.cell // 7))
    _draw_walls(surface, view, scene, theme)
    if numbered := scene.numbers and view.cell >= SMALLEST_NUMBERED:
        rows, columns = view.visible(surface.get_clip())
        _draw_numbers(surface, view, (row * view.columns + column for row in rows for column in columns), theme)
    draw_goal_things(surface, view, scene)
    draw_items(surface, view, scene.world.items, scene.looks.item, theme)
    draw_preview(surface, view, scene, theme)
    draw_goal(surface, view, scene, theme)
    _draw_robots(surface, view, scene, theme)
    draw_dots(surface, view, scene, theme)
    if numbered:
        _draw_numbers(surface, view, _covered_fields(scene), theme, backed=True)
    _draw_misses(surface, view, scene.misses)
    _draw_marked(surface, view, islice(scene.marked, MOST_MARKED), theme)


def wall_box(view: View, wall: Wall) -> pygame.Rect:
    first, second = wall
    box, thick = view.field_box(second).move(-(view.wall_width // 2), -(view.wall_width // 2)), view.wall_width
    box.size = (view.cell + thick, thick) if second - first == view.columns else (thick, view.cell + thick)
    return box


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
        colour = mixed(theme.floor, legible(robot_colour(lane), theme), strength)
        shifted = view._replace(left=view.left + shift, top=view.top + shift)
        draw_lines(surface, shifted, joined.to_bytes(view.columns * view.rows), Pen(colour, width, walls=False))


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


def _draw_misses(surface: pygame.Surface, view: View, misses: Iterable[Miss]) -> None:
    """A burst on the wall that was hit, or in the corner of a field where nothing could be taken or dropped."""
    burst = sprites.burst(max(SMALLEST_MARK, round(view.cell * 0.46)), LIGHT.error)  # strong beside a wall
    for field, wall in misses:
        (x, y), (dx, dy) = view.centre(field), (-0.55, 0.55) if wall is None else AHEAD[wall]
        blit_centred(surface, burst, (x + dx * view.cell * 0.46, y + dy * view.cell * 0.46))


def _draw_marked(surface: pygame.Surface, view: View, fields: Iterable[int], theme: Theme) -> None:
    """A frame for each, with the field's number on a tag that is legible however small the field is."""
    height = max(14, min(22, view.cell // 3))
    for field in fields:
        frame = view.field_box(field).inflate([max(-view.wall_width, SMALLEST_MARK - view.cell)] * 2)
        rounded_box(surface, theme.warning, frame, view.cell // 8, rim=max(2, view.cell // 24))
        number = Font("bold", height * 3 // 4).render(str(field), theme.on_accent)
        tag = pygame.Rect(frame.topleft, (number.width + height // 2, height))
        if view.cell < 2 * height:  # it would hide what is there
            tag.midbottom = frame.midtop
        if surface.get_clip().colliderect(frame):
            tag.clamp_ip(surface.get_clip())
        rounded_box(surface, theme.warning, tag, 3)
        blit_centred(surface, number, tag.center)


def _draw_robots(surface: pygame.Surface, view: View, scene: Scene, theme: Theme) -> None:
    world = scene.world
    poses = scene.poses or [pose_of(world, robot) for robot in world.robots]
    for index, pose, share in side_by_side(poses):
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
        is_shown = robot.carrying > 0 and scene.looks.item != "dot" and size >= sprites.SMALLEST_GROUP
        if is_shown:
            held = sprites.thing(round(size * 0.46), scene.looks.item)
            blit_centred(surface, held, (x + size * (0.3 if robot.carrying == 1 else 0.02), y + size * 0.32))
        if robot.carrying > is_shown:
            count = sprites.badge(height, short_number(robot.carrying), theme.item, theme.on_accent, 3 * height)
            surface.blit(count, (x + size * 0.18, y + size * 0.18))
        if (below := world.items.get(robot.field)) and share == 1 and pose == pose_of(world, robot):
            draw_count(surface, below, height, theme.item, theme, (x + reach, y - reach))
