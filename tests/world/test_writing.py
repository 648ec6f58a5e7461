import pytest
from hypothesis import given
from hypothesis import strategies as st

from haski.files import MAP, decode
from haski.messages import HaskiError
from haski.world.model import DOWN, RIGHT, Robot, World
from haski.world.reading import read_world
from haski.world.writing import map_text


def every_wall(world):
    return [(f, other) for f in world.fields for way in (RIGHT, DOWN) if (other := world.beside(f, way)) is not None]


@st.composite
def worlds(draw):
    empty = draw(st.just(World()) | st.builds(World, st.integers(1, 6), st.integers(1, 6)))
    fields, places = st.sampled_from(empty.fields), every_wall(empty)
    walls = draw(st.frozensets(st.sampled_from(places))) if places else frozenset()
    items = draw(st.dictionaries(fields, st.integers(1, 10**9)))
    robots = draw(st.lists(st.builds(Robot, fields, st.integers(0, 3), st.integers(0, 10**9)), max_size=4))
    return World(empty.width, empty.height, walls, items, tuple(robots))


@given(worlds(), st.text(max_size=20) | st.just("two\rlines (1,2)\0"))
def test_a_written_map_reads_back_as_the_same_world(world, comment):
    again = read_world(decode("a.map", map_text(world, comment).encode(), MAP))
    assert (again, again.warnings) == (world, ())


def test_the_layout():
    world = World(3, 2, frozenset({(0, 1), (1, 4), (3, 4)}), {5: 2}, (Robot(0, 1, 7),))
    assert map_text(world, "Mine") == "-- Mine\nS(3,2)\nR(0,7,1)\nI(5,2)\n(0,1) (1,4)\n(3,4)\n"
    assert map_text(World(robots=(Robot(0),))) == "R(0,0,0)\n"


@pytest.mark.parametrize(
    ("world", "says"),
    [
        (World(items={3: 10**9 + 1}), "field 3 holds 1,000,000,001"),
        (World(robots=(Robot(0, 0, 10**9 + 1),)), "robot 1 carries"),
        (World(257, 1), "1 to 256"),
        (World(robots=(Robot(0),) * 301), "up to 300"),
        (World(robots=(Robot(300),)), "outside"),
        (World(items={300: 1}), "outside"),
        (World(walls=frozenset({(1, 5)})), "neighbours"),
    ],
)
def test_what_the_reader_would_refuse_is_not_written(world, says):
    with pytest.raises(HaskiError, match=says):
        map_text(world)


def test_the_fullest_worlds_are_written_without_spaces_or_refused():
    walls = frozenset(every_wall(World(256, 256)))
    text = map_text(World(256, 256, walls, dict.fromkeys(range(40_000), 1)))
    assert " " not in text and len(text) <= MAP.most_bytes
    with pytest.raises(HaskiError, match="2 MB"):
        map_text(World(256, 256, walls, dict.fromkeys(range(256 * 256), 1)))
