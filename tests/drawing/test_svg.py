"""What a picture holds. How it looks in a browser is tested in tests/web."""

import re
from random import Random
from xml.etree import ElementTree

import pytest

from haski.drawing.looks.things import LOOKS
from haski.drawing.svg import grid
from haski.drawing.svg.board import MOST_DETAILED, board_picture
from haski.drawing.svg.maze import maze_picture, symbol_picture
from haski.drawing.svg.picture import whole
from haski.mazes.films.carving import CarvingFilm
from haski.mazes.films.methods import solving_film
from haski.mazes.generate import new_maze
from haski.mazes.maze import Maze
from haski.world.looks import Looks
from haski.world.model import RIGHT, UP, Robot, World
from haski.world.scene import Miss, Scene


def parsed(picture):
    return ElementTree.fromstring(whole(picture))


def texts(picture):
    shown = (group for group in parsed(picture).iter() if group.get("visibility") != "hidden")
    return [text.text for group in shown for text in group.findall("{*}text") if text.text]


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (9, 1), (7, 5), (100, 45), (256, 17)])
def test_the_walls_that_are_drawn_are_the_worlds(size):
    world = new_maze(*size, seed=3) if size != (1, 1) else World(1, 1)
    drawn = set()
    for x, y, way, length in re.findall(r"M(\d+) (\d+)([hv])(\d+)", "".join(grid.walls(world.openings, world.width))):
        for step in range(int(length) // 100):
            column, row = int(x) // 100 + step * (way == "h"), int(y) // 100 + step * (way == "v")
            if column < world.width and row < world.height:
                field = world.field_at(row, column)
                drawn.add((field - (world.width if way == "h" else 1), field))
    assert drawn == world.walls


@pytest.mark.parametrize("look", LOOKS)
def test_each_look_is_defined_where_it_is_used(look):
    world = World(3, 1, items={0: 1, 1: 4, 2: 12_000})
    picture = board_picture(Scene(world, looks=Looks(item=look)))
    svg = parsed(picture)
    assert [use.get("href") for use in svg.findall(".//{*}use")] == [f"#look-{look}"] * 6
    assert len(svg.find(f".//*[@id='look-{look}']")) == len(LOOKS[look])
    assert texts(picture) == ["12k"]


def test_a_goal_shows_only_what_counts():
    start = World(3, 1, items={1: 1}, robots=(Robot(0),))
    goal = World(3, 1, robots=(Robot(2, RIGHT),))

    def drawn(*compare):
        return "".join(board_picture(Scene(start, goal=goal, compare=compare)).below)

    assert "rotate(90)" in drawn("field", "facing") and "rotate" not in drawn("field")
    assert '<circle r="42"' in drawn("items") and '<circle r="42"' not in drawn("field")
    assert "--accent" not in drawn()


def test_misses_and_marked_fields_lie_above_the_robots():
    picture = board_picture(Scene(World(4, 4, robots=(Robot(1),)), misses=[Miss(1, UP)], marked=[9]))
    assert re.findall(r'data-(\w+)="(\d+)"', "".join(picture.above)) == [("miss", "1"), ("marked", "9")]
    assert texts(picture) == ["9"]


def test_a_crowded_world_shows_its_piles_only_from_near():
    chance = Random(1)
    scene = Scene(World(60, 60, items={field: chance.randint(10, 99) for field in range(MOST_DETAILED + 1)}))
    assert not texts(board_picture(scene))
    assert texts(board_picture(scene, near=[5, 6, 3000])) == [str(scene.world.items[field]) for field in (5, 6)]


def test_each_step_of_a_maze_film_is_well_formed():
    maze = Maze(new_maze(4, 3, seed=1))
    for film in (CarvingFilm(maze, 1, 0), *(solving_film(maze, way) for way in ("left-hand", "backtrack", "bfs"))):
        pictures = [whole(maze_picture(film.scene_at(step))) for step in range(film.steps + 1)]
        assert len(set(pictures)) > film.steps / 2
        for svg in (*pictures, *map(symbol_picture, film.legend)):
            ElementTree.fromstring(svg)
    scene = film.scene_at(film.steps)
    assert texts(maze_picture(scene)) == [str(cost) for cost in scene.costs if cost is not None]
