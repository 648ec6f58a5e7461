import pygame
import pytest

import haski
from haski.drawing.board import draw_board, wall_box
from haski.drawing.themes import THEMES, robot_colour
from haski.drawing.view import Camera, View
from haski.mazes.generate import every_wall, new_maze
from haski.world.model import LEFT, UP, Robot, World
from haski.world.scene import Scene, pose_between

THEME = THEMES["dark"]


def drawn(scene, cell=60, theme=THEME):
    view = View(scene.world.width, scene.world.height, cell, 10, 10)
    surface = pygame.Surface((view.box.width + 20, view.box.height + 20))
    draw_board(surface, view, scene, theme)
    return surface, view


def patches(surface, box, colour):
    return pygame.mask.from_threshold(surface.subsurface(box), colour, (9, 9, 9)).connected_components(3)


@pytest.mark.parametrize("cell", [4, 11, 24, 25, 60])
def test_walls_are_drawn_where_they_stand_and_nowhere_else(cell):
    maze = new_maze(70 if cell < 20 else 14, 13, seed=3)
    surface, view = drawn(Scene(World(maze.width, maze.height, maze.walls)), cell)
    red = {wall for wall in every_wall(maze.width, 13) if surface.get_at(wall_box(view, wall).center)[:3] == THEME.wall}
    assert red == maze.walls


@pytest.mark.parametrize("count", range(1, 10))
def test_up_to_nine_items_are_that_many_dots(count):
    surface, view = drawn(Scene(World(2, 1, items={1: count})))
    assert len(patches(surface, view.field_box(1), THEME.item)) == count
    assert not patches(surface, view.field_box(0), THEME.item)


def test_more_items_are_a_number():
    pictures = [drawn(Scene(World(1, 1, items={0: count})))[0] for count in (10, 11, 1_000_000_000)]
    assert len({pygame.image.tobytes(picture, "RGB") for picture in pictures}) == 3


def test_a_goal_marks_the_fields_that_need_other_items():
    surface, view = drawn(Scene(World(4, 1, items={0: 2, 1: 2}), goal=World(4, 1, items={0: 2, 1: 5, 3: 1})))
    assert [field for field in range(4) if patches(surface, view.field_box(field), THEME.accent)] == [1, 3]


def test_items_show_in_the_smallest_fields():
    surface, view = drawn(Scene(World(200, 200, items={20_100: 3})), cell=2)
    assert surface.get_at(view.field_box(20_100).center)[:3] == THEME.item
    assert surface.get_at(view.field_box(20_102).center)[:3] == THEME.floor


@pytest.mark.parametrize("robots", [2, 3, 6])
def test_robots_on_one_field_all_stay_visible(robots):
    surface, view = drawn(Scene(haski.parse_map("S(3,3)" + "R(4,0,0)" * robots)), cell=90)
    assert all(patches(surface, view.field_box(4), robot_colour(index)) for index in range(robots))


def test_a_robot_turns_the_short_way_and_bumps_back_to_where_it_was():
    world = World(3, 3)
    assert pose_between(world, Robot(4, LEFT), Robot(4, UP), 0.5).degrees == 315
    middle, end = (pose_between(world, Robot(4, UP), Robot(4, UP), share, missed=True) for share in (0.5, 1))
    assert middle.y < 1.5 and middle.bump == 1
    assert end[:2] == pytest.approx((1.5, 1.5))


@pytest.mark.parametrize("size", [(1, 1), (20, 15), (256, 256), (256, 1)])
def test_any_world_fits_and_cannot_be_panned_away(size):
    area, camera, world = pygame.Rect(50, 40, 480, 330), Camera(), World(*size)
    assert area.contains(camera.view(world, area, 96).box)
    camera.zoom_at((0, 0), 8)
    camera.pan(camera.view(world, area, 96), (1e6, -1e6))
    assert camera.view(world, area, 96).field_at(area.center) is not None


def contrast(one, other):
    def luminance(colour):
        shares = [value / 255 for value in colour]
        linear = [share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    darker, lighter = sorted(map(luminance, (one, other)))
    return lighter / darker


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_all_text_stands_out_from_its_panel(theme):
    inks = "text muted accent good warning error command sensor form operator number comment"
    assert not [ink for ink in inks.split() if contrast(getattr(theme, ink), theme.panel) < 4.5]


@pytest.mark.parametrize("facing", range(4))
@pytest.mark.parametrize("cell", [36, 60])
def test_a_fields_number_shows_in_spite_of_a_robot_or_its_goal(cell, facing):
    def digits(scene):
        surface, view = drawn(scene, cell)
        return pygame.mask.from_threshold(surface.subsurface(view.field_box(10)), THEME.muted, (30, 30, 30)).count()

    empty, there = World(6, 3), World(6, 3, robots=(Robot(10, facing),))
    whole = digits(Scene(empty, numbers=True))
    assert whole > 0
    for hiding in ({"world": there}, {"world": empty, "goal": there}):
        assert digits(Scene(**hiding, numbers=True)) - digits(Scene(**hiding)) >= 0.9 * whole
