import pygame
import pytest

from haski.drawing.looks.things import LOOKS
from haski.drawing.themes import THEMES, mixed
from haski.world.looks import GOAL_LOOKS, ITEM_LOOKS, Looks
from haski.world.model import DOWN, FACINGS, RIGHT, Robot, World
from haski.world.scene import Miss, Scene
from tests.drawing.test_board import THEME, drawn, patches


def pixels(scene, cell=60, theme=THEME):
    return pygame.image.tobytes(drawn(scene, cell, theme)[0], "RGB")


def changed_fields(scene, plain):
    (one, view), (other, _) = drawn(scene), drawn(plain)
    boxes = {field: view.field_box(field) for field in scene.world.fields}
    return [
        at
        for at, box in boxes.items()
        if len({pygame.image.tobytes(s.subsurface(box), "RGB") for s in (one, other)}) > 1
    ]


def test_every_look_is_drawn_and_stays_within_its_square():
    assert set(LOOKS) == {*ITEM_LOOKS[1:], *GOAL_LOOKS[1:]}
    for name, look in LOOKS.items():
        assert max(abs(value) + path.width / 2 for path in look for point in path.points for value in point) <= 1, name


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize("cell", [16, 40])
def test_looks_and_counts_can_be_told_apart(cell, theme):
    scenes = [Scene(World(1, 1, items={0: count}), looks=Looks(name)) for name in ITEM_LOOKS for count in (1, 2, 5, 6)]
    assert len({pixels(scene, cell, theme) for scene in scenes}) == len(scenes)


def test_a_field_that_must_be_emptied_has_a_ring_and_no_number():
    surface, view = drawn(Scene(World(1, 1, items={0: 1}), goal=World(1, 1)), cell=96)
    assert len(patches(surface, view.field_box(0), mixed(THEME.floor, THEME.accent, 0.55))) == 12
    assert not patches(surface, view.field_box(0), THEME.accent)


@pytest.mark.parametrize("look", GOAL_LOOKS)
@pytest.mark.parametrize(("compare", "pictures"), [(["field", "facing"], 4), (["field"], 1)])
def test_a_goal_shows_a_facing_only_if_it_counts(look, compare, pictures):
    goals = [World(2, 1, robots=(Robot(1, facing),)) for facing in FACINGS]
    scenes = [Scene(World(2, 1), goal=goal, compare=compare, looks=Looks(goal=look)) for goal in goals]
    assert len(set(map(pixels, scenes))) == pictures


@pytest.mark.parametrize(("compare", "fields"), [(["field"], [1]), (["items"], [2]), (["carrying"], [])])
def test_only_what_counts_of_a_goal_is_drawn(compare, fields):
    world, goal = World(3, 1), World(3, 1, items={2: 1}, robots=(Robot(1),))
    assert changed_fields(Scene(world, goal=goal, compare=compare, looks=Looks("key", "hut")), Scene(world)) == fields


@pytest.mark.parametrize(("miss", "fields"), [(Miss(4), [4]), (Miss(4, RIGHT), [4, 5]), (Miss(4, DOWN), [4, 7])])
def test_a_miss_is_marked_on_its_field_or_on_the_wall_that_was_hit(miss, fields):
    assert changed_fields(Scene(World(3, 3), misses=[miss]), Scene(World(3, 3))) == fields


@pytest.mark.parametrize("cell", [2, 12, 60])
def test_a_named_field_is_marked_however_small(cell):
    surface, view = drawn(Scene(World(30, 20), marked=[315]), cell)
    around = view.field_box(315).inflate(40, 40)
    assert patches(surface, around, THEME.warning)
    surface.fill(THEME.floor, around)
    assert not patches(surface, surface.get_rect(), THEME.warning)
