"""Each statement put into Python: what it guarantees of a world, and the goal that it asks for.

A function asserts the guarantees, and returns the compared parts of the goal. No solution is run for that, so a slip
in one cannot become the answer key.
"""

from haski.world.model import DOWN, FACINGS, LEFT, RIGHT, UP, Robot


def ahead(world, field, facing):
    """The fields from this one up to the next wall."""
    fields = [field]
    while world.is_free(fields[-1], facing):
        fields.append(world.beside(fields[-1], facing))
    return fields


def neighbours(world, field):
    return {other for _, other in world.exits(field)}


def reached(world, start):
    fields = [start]
    for field in fields:
        fields += neighbours(world, field).difference(fields)
    return fields


def tunnel(world):
    """The fields from the robot to the other end, if there is no branch."""
    fields = reached(world, world.robots[0].field)
    assert [len(neighbours(world, field)) for field in fields] == [1, *[2] * (len(fields) - 2), 1]
    assert world.robots[0].facing == RIGHT
    assert fields[1] == fields[0] + 1
    return fields


def corridor(world, robot):
    assert (world.height, world.walls, robot.facing) == (1, frozenset(), RIGHT)
    return ahead(world, robot.field, RIGHT)


def ground(world, robot):
    """The bottom row of a race, and the flags that belong before its hurdles."""
    fields = world.fields[-world.width :]
    assert (robot.field, robot.facing) == (fields[0], RIGHT)
    assert len(ahead(world, 0, RIGHT)) == world.width
    for field, other in world.walls:
        assert other == field + 1
        assert field in fields or (field + world.width, other + world.width) in world.walls
    return fields, {field: 1 for field, _ in world.walls if field in fields}


def steps(world):
    """From the bottom up."""
    fields = [world.field_at(world.height - 1 - column, column) for column in range(world.width)]
    assert len(fields) == world.height >= 2
    for field in fields:
        assert [world.is_free(field, side) for side in FACINGS] == [
            field != fields[-1],
            False,
            False,
            field != fields[0],
        ]
    return fields


def to_the_item(world, robot):
    (field,) = world.items
    assert field in reached(world, robot.field)[1:]
    return {"field": [field]}


def parcel(world, robot):
    assert sum(world.items.values()) == 1
    return {"items": {world.fields[-1]: 1}}


def wrong_house(world, robot):
    assert (robot.carrying, world.items) == (2, {})
    return {"items": {world.width - 1: 1, world.field_at(world.height - 1, 1): 1}}


def collect(world, robot):
    assert robot.facing == RIGHT
    assert world.items == {robot.field + 2: 8, robot.field + 4 - 2 * world.width: 8}
    return {"items": {}, "carrying": [16]}


def seedlings(world, robot):
    assert (robot, world.items) == (Robot(0, RIGHT, 12), {})
    return {"items": {world.field_at(row, column): 1 for row in (0, 1) for column in (0, 1, 3, 4, 6, 7)}}


def lanterns(world, robot):
    foot, *above = steps(world)
    assert (robot, len(above), world.items) == (Robot(foot, RIGHT, 7), 7, {})
    return {"items": dict.fromkeys(above, 1)}


def fence(world, robot):
    path = reached(world, 0)
    assert (robot, len(path), world.width, world.items) == (Robot(0, RIGHT, 20), 20, world.height, {})
    return {"items": dict.fromkeys(path, 1)}


def night_watch(world, robot):
    passages = [ahead(world, robot.field, facing)[1:] for facing in FACINGS]
    assert ([*map(len, passages)], robot.facing, robot.carrying, world.items) == ([3] * 4, RIGHT, 4, {})
    return {"items": {passage[-1]: 1 for passage in passages}, "field": [robot.field]}


def mushrooms(world, robot):
    assert corridor(world, robot) == [*range(8)]
    assert world.items.items() <= dict.fromkeys(range(1, 8), 1).items()
    return {"items": {}}


def lamps(world, robot):
    path = reached(world, 0)
    assert (robot, len(path)) == (Robot(0, RIGHT, 8), 8)
    assert world.items.items() <= dict.fromkeys(path, 1).items()
    return {"items": {field: 1 for field in path if field not in world.items}}


def hurdles(world, robot):
    fields, flags = ground(world, robot)
    assert (len(fields), robot.carrying, len(world.walls), world.items) == (8, 7, len(flags), {})
    return {"items": flags, "field": [fields[-1]]}


def posters(world, robot):
    start, *street = ahead(world, robot.field, RIGHT)
    walled = [field for field in (start, *street) if not (world.is_free(field, UP) and world.is_free(field, DOWN))]
    assert (len(street), robot.facing, robot.carrying) == (5, RIGHT, 5)
    assert start not in walled
    assert world.items.items() <= dict.fromkeys(street, 1).items()
    return {"items": dict.fromkeys([*walled, *world.items], 1)}


def storm_damage(world, robot):
    assert corridor(world, robot) == [*range(7)]
    assert {(0, 1)} <= world.items.items() <= dict.fromkeys(world.fields, 1).items()
    gaps = [field for field in world.fields if field not in world.items]
    return {"items": dict.fromkeys([*world.items, *gaps[: robot.carrying]], 1)}


def to_the_wall(world, robot):
    assert (robot.field, world.items) == (0, {})
    return {"field": [corridor(world, robot)[-1]]}


def gold(world, robot):
    *_, end = tunnel(world)
    bend = ahead(world, robot.field, RIGHT)[-1]
    assert end != bend
    assert end in (ahead(world, bend, UP)[-1], ahead(world, bend, DOWN)[-1])
    assert ([*world.items], robot.carrying) == ([end], 0)
    return {"items": {}, "carrying": [world.items[end]]}


def truffles(world, robot):
    assert (corridor(world, robot), robot.carrying) == ([*world.fields], 0)
    (end,) = world.items or world.fields[-1:]
    return {"items": {}, "field": [end]}


def harvest(world, robot):
    assert corridor(world, robot) == [*world.fields]
    return {"items": {}}


def bus(world, robot):
    stops = [field for field in corridor(world, robot) if field in world.items]
    assert stops[0] == robot.field == 0
    assert {*world.items.values()} == {1}
    return {"field": [stops[3]]}


def compass(world, robot):
    assert not world.walls
    assert not world.items
    return {"field": [0], "facing": [RIGHT]}


def high_hurdles(world, robot):
    fields, flags = ground(world, robot)
    assert world.items == {fields[-1]: 1}
    assert robot.carrying > len(flags)
    return {"items": flags | world.items, "field": [fields[-1]]}


def warehouse(world, robot):
    start, *hall = ahead(world, robot.field, RIGHT)
    assert hall
    assert (robot.facing, robot.carrying, len(neighbours(world, start))) == (RIGHT, 0, 4)
    assert all(neighbours(world, world.beside(field, side)) == {field} for field in hall for side in (UP, DOWN))
    assert {*world.items} <= {*hall}
    return {"items": {world.beside(field, {1: DOWN, 2: UP}[count]): count for field, count in world.items.items()}}


def warehouse_return(world, robot):
    return warehouse(world, robot) | {"field": [robot.field]}


def lawn(world, robot):
    assert min(world.width, world.height) >= 2
    assert (robot.field, robot.facing) == (world.field_at(world.height - 1, 0), RIGHT)
    assert (world.walls, world.items) == (frozenset(), dict.fromkeys(world.fields, 1))
    return {"items": {}}


def fire_exit(world, robot):
    rows, columns = range(1, world.height - 1), range(1, world.width - 1)
    room = {world.field_at(row, column) for row in rows for column in columns}
    (outside,) = [other for field in room for other in neighbours(world, field) - room]
    assert min(len(rows), len(columns)) >= 2
    assert robot.field in room
    assert all(len(room.intersection(wall)) == 1 for wall in world.walls)
    assert world.items == {outside: 1}
    return {"field": [outside]}


def snake(world, robot):
    fields = tunnel(world)
    columns = [world.row_and_column(field)[1] for field in fields]
    assert columns == sorted(columns)
    assert world.items == {fields[-1]: 1}
    return {"field": [fields[-1]]}


def pirate_paces(world, robot):
    assert (robot.field, robot.carrying) == (0, 0)
    assert {*world.items} <= {0}
    coins = sum(world.items.values())
    return {"field": [corridor(world, robot)[coins]], "carrying": [coins]}


def there_and_back(world, robot):
    assert world.items == {corridor(world, robot)[-1]: 1}
    return {"items": {}, "field": [robot.field]}


def halfway(world, robot):
    assert (robot.field, robot.carrying, world.items) == (0, 0, {})
    return {"field": [(len(corridor(world, robot)) - 1) // 2]}


def summit(world, robot):
    assert robot.field in steps(world)
    assert (world.items, robot.facing, robot.carrying) == ({steps(world)[-1]: 1}, RIGHT, 0)
    return {"items": {}, "field": [robot.field]}


def lost_ring(world, robot):
    assert corridor(world, robot)
    assert ([*world.items.values()], robot.carrying) == ([1], 0)
    return {"items": {}, "field": [robot.field]}


def stairs(world, robot):
    ((key, count),) = world.items.items()
    assert {key, robot.field} <= {*steps(world)}
    assert (count, robot.facing, robot.carrying) == (1, RIGHT, 0)
    return {"items": {}, "field": [robot.field], "carrying": [1]}


def bonfire(world, *robots):
    (crossing,) = [field for field in reached(world, robots[0].field) if len(neighbours(world, field)) == 4]
    paths = {facing: ahead(world, crossing, facing)[1:] for facing in FACINGS}
    fields = {field for path in paths.values() for field in path}
    assert {*robots} == {Robot(path[-1], (facing + 2) % 4) for facing, path in paths.items()}
    assert {*reached(world, crossing)} == {crossing, *fields}
    assert all(len(neighbours(world, field)) <= 2 for field in fields)
    assert {*world.items} <= fields
    leaves = sum(world.items.values())
    return {"items": {crossing: leaves} if leaves else {}, "field": [crossing] * 4}


def relay(world, first, second):
    bend = ahead(world, first.field, RIGHT)[-1]
    finish = ahead(world, bend, DOWN)[-1]
    assert first.field != bend != finish
    assert {*reached(world, bend)} == {*ahead(world, bend, LEFT), *ahead(world, bend, DOWN)}
    assert (first.facing, first.carrying, second, world.items) == (RIGHT, 1, Robot(bend, DOWN), {})
    return {"field": [bend, finish], "carrying": [0, 1]}


def circles(world):
    """How many more openings a maze has than it needs for every field to be reached. Each makes one island."""
    assert len(reached(world, 0)) == len(world.fields)
    return sum(len(neighbours(world, field)) for field in world.fields) // 2 - (len(world.fields) - 1)


def maze(world, robot):
    assert circles(world) == 0
    return to_the_item(world, robot)


def trick_or_treat(world, robot):
    houses = [world.beside(robot.field, facing) for facing in FACINGS]
    assert all(neighbours(world, house) <= {robot.field} for house in houses)
    assert world.items.items() <= dict.fromkeys(houses, 1).items()
    shut_in = {house: 1 for house in world.items if not neighbours(world, house)}
    return {"items": shut_in, "field": [robot.field], "facing": [robot.facing]}


def lighthouse(world, robot):
    lit = [field for facing in FACINGS for field in ahead(world, robot.field, facing)[1:]]
    assert (world.walls, world.items) == (frozenset(), {})
    assert robot.carrying > len(lit)
    return {"items": dict.fromkeys(lit, 1), "field": [robot.field], "facing": [robot.facing]}


def burrow(world, robot):
    assert circles(world) == 0
    assert {*world.items.values()} <= {1}
    return {"items": {}, "field": [robot.field]}


def cookies(world, robot):
    assert circles(world) > 0
    assert world.items == dict.fromkeys(world.fields, 1)
    return {"items": {}}


first_steps = snail = slalom = to_the_item


def test_the_worlds_and_goals_are_as_the_statement_says(task):
    statement = globals()[task.name.replace("-", "_")]
    for entry in task.entries:
        for start, ((goal, _), *_), _ in entry.cases:
            compared = {
                part: goal.items if part == "items" else [getattr(robot, part) for robot in goal.robots]
                for part in task.compare
            }
            assert compared == statement(start, *start.robots)
