"""A maze is a world: its first robot stands on the start, and every field with items is a goal."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from haski.messages import Diagnostic
from haski.world.model import DOWN, LEFT, RIGHT, UP, Robot, World, wall_between

BlockFormat = Literal["hash", "blocks", "matrix", "picture", "rooms"]  # those whose walls are whole cells
Format = Literal["map", "text", "posts", "micromouse", "num", "maz", "karel", "reeborg", BlockFormat]


@dataclass(frozen=True)
class Maze:
    world: World
    format: Format = "map"  # of the file that it came from
    solid: frozenset[int] = frozenset()  # where walls are whole cells, those cells: each is a walled-in field

    @property
    def start(self) -> int:
        return self.world.robots[0].field

    @property
    def starts(self) -> list[int]:
        """Paint runs from every robot."""
        return [robot.field for robot in self.world.robots]

    @property
    def facing(self) -> int:
        return self.world.robots[0].facing

    @property
    def goals(self) -> frozenset[int]:
        return frozenset(self.world.items)

    @property
    def is_blocks(self) -> bool:
        return bool(self.solid) or self.format in get_args(BlockFormat)

    def warning_of(self, *notes: Diagnostic) -> "Maze":
        return replace(self, world=replace(self.world, warnings=(*self.world.warnings, *notes)))

    def starting_at(self, field: int) -> "Maze":
        """Only a robot's own field comes with a facing; from any other, the start faces up."""
        robot = next((robot for robot in self.world.robots if robot.field == field), Robot(field, UP))
        return replace(self, world=replace(self.world, robots=(robot,)))

    def ending_at(self, field: int) -> "Maze":
        return replace(self, world=replace(self.world, items={field: 1}))

    def facing_to(self, field: int, neighbour: int) -> int:
        if abs(neighbour - field) == self.world.width:
            return DOWN if neighbour > field else UP
        return RIGHT if neighbour > field else LEFT

    def place(self, field: int) -> str:
        """A field as the command line and the messages name it: `row,column`."""
        return "{},{}".format(*self.world.row_and_column(field))


def block_maze(
    format: Format, width: int, height: int, solid: frozenset[int], starts: Iterable[int], goals: Iterable[int] = ()
) -> Maze:
    """A maze whose walls are whole cells."""
    empty = World(width, height)
    walls = frozenset(wall_between(field, other) for field in solid for _, other in empty.exits(field))
    robots = tuple(map(Robot, starts))
    return Maze(World(width, height, walls, dict.fromkeys(goals, 1), robots), format, solid)


def solid_fields(world: World) -> frozenset[int]:
    """The walled-in fields, if they are all the walls that this world has: then it is a maze of blocks."""
    used = {*world.items, *(robot.field for robot in world.robots)}
    solid = frozenset(field for field, sides in enumerate(world.openings) if not sides and field not in used)
    is_blocks = all(first in solid or second in solid for first, second in world.walls)
    return solid if is_blocks and len(solid) < len(world.fields) else frozenset()
