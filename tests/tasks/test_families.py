import re
from hashlib import sha256
from pathlib import Path

import pytest

from haski.messages import Source
from haski.tasks.families import FAMILIES
from haski.tasks.families.recipes import FamilyVariety, NumberSetting
from haski.tasks.families.sampling import choosing_worlds
from haski.tasks.slices import finished
from haski.world.model import DOWN, LEFT, RIGHT, UP
from haski.world.reading import read_world
from haski.world.writing import map_line, map_text


def choose_worlds(variety, count, seed):
    return finished(choosing_worlds(variety, count, seed))


def variety(name, **given):
    settings = FAMILIES[name].settings
    assert given.keys() <= settings.keys()
    allowed = {key: setting.options(given.get(key, setting.default)) for key, setting in settings.items()}
    return FamilyVariety(FAMILIES[name], allowed)


def worlds(name, count=40, **given):
    return [world for _, world in choose_worlds(variety(name, **given), count, seed=0)[0]]


def reachable(world):
    found = [world.robots[0].field]
    for field in found:
        found += [other for _, other in world.exits(field) if other not in found]
    return found


def ways_out(world, field):
    return {facing for facing, _ in world.exits(field)}


@pytest.mark.parametrize("name", FAMILIES)
def test_worlds_are_different_maps_from_small_to_large(name):
    found = worlds(name, items="0..1", robots="1..2", carrying="0..2")
    assert len(set(map(map_line, found))) == 40
    assert [len(world.fields) for world in found] == sorted(len(world.fields) for world in found)
    for world in found:
        assert read_world(Source("a.map", map_text(world))) == world
        assert world.items.keys() <= set(reachable(world))


@pytest.mark.parametrize("name", FAMILIES)
def test_the_limits_of_the_settings_give_proper_maps(name):
    settings = FAMILIES[name].settings
    widest = {
        key: f"{s.least}..{s.most}" if isinstance(s, NumberSetting) else s.words[-1] for key, s in settings.items()
    }
    smallest, largest = worlds(name, count=2, **widest)
    assert len(smallest.fields) < len(largest.fields)
    assert map_text(smallest) and map_text(largest)


def test_the_worlds_are_the_same_on_every_machine_and_in_every_version():
    text = "".join(map_line(world) for name in FAMILIES for world in worlds(name))
    assert sha256(text.encode()).hexdigest()[:16] == "cf1268c9bbd6aea7"


def test_few_worlds_are_all_used():
    tunnels = variety("tunnel", length="1..3", heap="1..2")  # 3 × 3 lengths, 2 bends, 2 heaps
    assert [(len(found), all_) for found, all_ in (choose_worlds(tunnels, n, 0) for n in (36, 35))] == [
        (36, True),
        (35, False),
    ]
    assert not choose_worlds(variety("maze", width=2, height=2, start="corner", facing="up", heap=1), 100, 0)[1]


def test_corridor():
    found = worlds("corridor", length="1..2", behind=1, heap=2, items=1)
    assert [map_line(world) for world in found] == ["S(2,1) R(1,0,1) I(1,3)", "S(3,1) R(1,0,1) I(1,1) I(2,3)"]


@pytest.mark.parametrize("parts", [1, 2, 5])
def test_a_tunnel_has_no_branches_and_its_heap_at_the_end(parts):
    for world in worlds("tunnel", parts=parts, length="1..3"):
        way = reachable(world)
        sides = [ways_out(world, field) for field in way]
        assert sides[0] == {RIGHT} and list(map(len, sides[1:])) == [2] * (len(way) - 2) + [1]
        assert sum(side not in ({LEFT, RIGHT}, {UP, DOWN}) for side in sides[1:-1]) == parts - 1
        assert list(world.items) == way[-1:]


def test_a_tunnel_bends_as_asked():
    assert all(max(world.items) < world.width for world in worlds("tunnel", bend="left"))
    assert all(world.robots[0].field == 0 for world in worlds("tunnel", bend="right"))


def test_hurdles_stand_on_the_floor_below_a_free_row():
    for world in worlds("hurdles", hurdles=3):
        floor = world.fields[-world.width :]
        assert (world.robots[0].field, world.items) == (floor[0], {floor[-1]: 1})
        assert sum(first in floor for first, _ in world.walls) == 3
        for first, second in world.walls:
            assert second == first + 1 > world.width
            assert first in floor or (first + world.width, second + world.width) in world.walls


@pytest.mark.parametrize("heap_at", ["top", "above", "anywhere"])
def test_robot_and_heap_are_on_steps(heap_at):
    for world in worlds("stairs", rise="1..2", tread="1..2", heap_at=heap_at):
        steps = [field for field in sorted(reachable(world)) if not ways_out(world, field) & {RIGHT, DOWN}]
        robot, (heap,) = world.robots[0].field, world.items
        assert robot in steps and heap in {"top": steps[:1], "above": steps[: steps.index(robot)]}.get(heap_at, steps)
        assert [field for field in steps if not world.is_free(field, UP)] == [world.width - 1]
        assert steps[-1] // world.width == world.height - 1


def test_room():
    assert all(len(ways_out(world, *world.items)) < 4 and not world.walls for world in worlds("room", heap_at="wall"))
    for world in worlds("room", width=3, height=2, heap_at="door", start="anywhere"):
        inside = {6, 7, 8, 11, 12, 13}
        outside = [other for field in inside for _, other in world.exits(field) if other not in inside]
        assert outside == list(world.items) and world.robots[0].field in inside


def test_each_field_of_the_hall_has_two_empty_bays():
    for world in worlds("warehouse"):
        start = world.robots[0].field
        hall = range(start + 1, 2 * world.width)
        assert hall and len(ways_out(world, start)) == 4
        assert all(field in hall and count <= 2 for field, count in world.items.items())
        for field in hall:
            assert (ways_out(world, field - world.width), ways_out(world, field + world.width)) == ({DOWN}, {UP})


@pytest.mark.parametrize(("loops", "heap_at"), [(0, "anywhere"), (1, "corner")])
def test_a_maze_is_connected_and_has_just_the_loops_asked_for(loops, heap_at):
    for world in worlds("maze", loops=loops, heap_at=heap_at):
        assert len(reachable(world)) == len(world.fields)
        assert len(world.walls) == (world.width - 1) * (world.height - 1) - loops
        assert len(world.items) == 1 and world.robots[0].field not in world.items


@pytest.mark.parametrize("name", FAMILIES)
def test_the_docs_give_every_setting_with_its_default_and_limits(name):
    page = (Path(__file__).parents[2] / "docs/families.md").read_text(encoding="utf-8")
    shared, own = (page.split(f"\n## {title}")[1].split("\n## ")[0] for title in ("Settings", name))
    for key, setting in FAMILIES[name].settings.items():
        rows = re.findall(rf"^\| `{key}` \|(.*?)\|(.*?)\|", own + shared, re.M)
        assert rows[0][0].split(",")[0].strip(' `"') == str(setting.default)
        limits = (
            f"{setting.least} to {setting.most:,}"
            if isinstance(setting, NumberSetting)
            else ", ".join(f'`"{word}"`' for word in setting.words)
        )
        assert rows[-1][1].strip() == limits


@pytest.mark.parametrize(
    ("name", "given", "count"),
    [
        ("room", {}, 7 * 5),
        ("room", {"heap_at": "wall"}, 7 * 5),
        ("corridor", {"length": "1..50", "heap_at": "anywhere"}, 50),
        ("stairs", {"steps": "2..50", "start": "bottom"}, 49),
    ],
)
def test_without_a_heap_its_places_make_no_set_of_worlds_a_sample(name, given, count):
    found, exhaustive = choose_worlds(variety(name, heap=0, **given), count, seed=0)
    assert (len(found), exhaustive) == (count, True)
