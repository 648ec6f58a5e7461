"""One moment of a maze film on a surface, and the symbols of its legend."""

import pygame
from pygame import Rect

from haski.drawing import sprites
from haski.drawing.fonts import Font
from haski.drawing.lines import Pen, draw_lines
from haski.drawing.maze_colours import GOAL, HAND, PATH, ROBOT, STACK, START, floor_colours
from haski.drawing.shapes import blit_centred, disc, fill, rounded_box
from haski.drawing.sprites import SMALLEST_ROBOT
from haski.drawing.themes import INK, WHITE, Colour, Theme, mixed
from haski.drawing.view import View
from haski.mazes.films.film import Symbol
from haski.mazes.films.replay import Mark
from haski.mazes.films.scene import MazeScene
from haski.world.scene import Point

SMALLEST_WITH_WALLS, SMALLEST_WITH_COSTS = 3, 18  # pixels a field


def draw_maze(surface: pygame.Surface, view: View, scene: MazeScene, theme: Theme) -> None:
    """Draw what lies within the surface's clip."""
    _draw_floor(surface, view, scene.marks, theme)
    draw_lines(surface, view, scene.stack_line, Pen(STACK, max(1, view.cell // 7), walls=False))
    draw_lines(surface, view, scene.path_line, Pen(PATH, max(min(2, view.cell - 1), view.cell // 3, 1), walls=False))
    if view.cell >= SMALLEST_WITH_WALLS:
        _draw_walls(surface, view, scene, theme)
    rim = view.wall_width + 1
    rounded_box(surface, theme.wall, view.box.inflate(rim + 1, rim + 1), rim, rim)
    size = max(SMALLEST_ROBOT, view.cell)
    for goal in scene.goals:
        _draw_goal(surface, view.centre(goal), size)
    if walker := scene.walker:
        _draw_start(surface, view.centre(scene.robots[0].field), size)
        _draw_robot(surface, view.pixel((walker.x, walker.y)), size, walker.degrees, scene.hand)
        return
    if view.cell >= SMALLEST_WITH_COSTS:
        _draw_costs(surface, view, scene)
    for robot in scene.robots:
        _draw_robot(surface, view.centre(robot.field), size * 4 // 5, robot.facing * 90)
    if scene.current is not None:
        _draw_ring(surface, view.centre(scene.current), size)


def draw_symbol(surface: pygame.Surface, box: Rect, symbol: Symbol, theme: Theme) -> None:
    """A sample field for a legend."""
    floors = floor_colours(theme)
    rounded_box(surface, floors[symbol] if isinstance(symbol, Mark) else WHITE, box, 4)
    rounded_box(surface, theme.outline, box, 4, rim=1)
    lines: dict[Symbol, tuple[Colour, int]] = {
        Mark.ON_STACK: (STACK, box.height // 7),
        "path": (PATH, box.height // 3),
        "visited wall": (theme.wall, box.height // 5),
    }
    if symbol in lines:
        colour, thick = lines[symbol]
        fill(surface, colour, (box.x, box.centery - thick // 2, box.width, thick))
    elif symbol == "goal":
        _draw_goal(surface, box.center, box.width)
    elif symbol == "current":
        _draw_ring(surface, box.center, box.width)
    elif symbol == "start":
        _draw_robot(surface, box.center, box.width, 0)
    elif symbol == "hand":
        _draw_hand(surface, box.center, box.width * 3 // 2)


def _draw_floor(surface: pygame.Surface, view: View, marks: bytearray, theme: Theme) -> None:
    """The marks are a tiny picture, a pixel to a field, which need only be enlarged."""
    rows, columns = view.visible(surface.get_clip())
    tiny = pygame.image.frombytes(bytes(marks), (view.columns, view.rows), "P")
    tiny.set_palette(list(floor_colours(theme).values()))
    part = tiny.subsurface(columns.start, rows.start, len(columns), len(rows))
    corner = view.field_box(rows.start * view.columns + columns.start)
    surface.blit(pygame.transform.scale_by(part, view.cell), corner)


def _draw_walls(surface: pygame.Surface, view: View, scene: MazeScene, theme: Theme) -> None:
    red = Pen(theme.wall, view.wall_width, walls=True)
    if scene.faint_openings:
        draw_lines(surface, view, scene.faint_openings, red._replace(colour=mixed(theme.muted, theme.outline, 0.5)))
    draw_lines(surface, view, scene.openings, red)


def _draw_costs(surface: pygame.Surface, view: View, scene: MazeScene) -> None:
    (rows, columns), cell, goals = view.visible(surface.get_clip()), view.cell, set(scene.goals)
    for field in (row * view.columns + column for row in rows for column in columns):
        if (cost := scene.costs[field]) is None:
            continue
        label = str(cost)
        if field in goals or scene.is_on_path(field):
            colour = GOAL if field in goals else PATH
            number = sprites.badge(cell * 3 // 5, label, colour, WHITE, cell * 5 // 6)
        else:
            number = Font("regular", min(cell * 2 // 5, cell * 4 // (3 * len(label)))).render(label, INK)
        blit_centred(surface, number, view.centre(field))


def _draw_goal(surface: pygame.Surface, centre: Point, size: int) -> None:
    blit_centred(surface, disc(size * 4 // 5, WHITE), centre)
    blit_centred(surface, disc(size * 4 // 5 - 2 * max(1, size // 16), GOAL), centre)


def _draw_start(surface: pygame.Surface, centre: Point, size: int) -> None:
    blit_centred(surface, disc(size // 2, START), centre)


def _draw_ring(surface: pygame.Surface, centre: Point, size: int) -> None:
    blit_centred(surface, disc(size * 9 // 10, PATH, max(2, size // 10)), centre)


def _draw_robot(surface: pygame.Surface, centre: Point, size: int, degrees: float, hand: int = 0) -> None:
    blit_centred(surface, sprites.robot(size, ROBOT, round(degrees / 5) * 5 % 360), centre)
    if hand:
        reach = pygame.Vector2(hand * size * 0.42, 0).rotate(degrees)
        _draw_hand(surface, (centre[0] + reach.x, centre[1] + reach.y), size)


def _draw_hand(surface: pygame.Surface, centre: Point, size: int) -> None:
    blit_centred(surface, disc(size * 2 // 5, INK), centre)
    blit_centred(surface, disc(size * 2 // 5 - 2 * max(1, size // 20), HAND), centre)
