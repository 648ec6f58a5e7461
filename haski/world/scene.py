"""All that a board can show, as plain data."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from math import ceil, floor, pi, sin, sqrt
from typing import NamedTuple

from haski.world.looks import Looks
from haski.world.model import Robot, World

Point = tuple[float, float]
Trail = bytes | bytearray  # by field, bit `1 << RIGHT` or `1 << DOWN` where a robot crossed that side, either way

TRAIL_COLOURS = 6  # robots that share a colour share a trail
MOST_MARKED = 50  # fields that a board frames

AHEAD = ((0, -1), (1, 0), (0, 1), (-1, 0))  # by facing: a step across and down


class Pose(NamedTuple):
    """A robot's centre, in fields from the top left corner, and how far it is turned clockwise from up."""

    x: float
    y: float
    degrees: float
    bump: float = 0  # from 0 to 1 and back while it misses


def field_under(place: Point, width: int, height: int) -> int | None:
    """A place is measured in fields from the top left corner of a world of that size."""
    column, row = map(floor, place)
    return row * width + column if 0 <= column < width and 0 <= row < height else None


def pose_of(world: World, robot: Robot) -> Pose:
    row, column = world.row_and_column(robot.field)
    return Pose(column + 0.5, row + 0.5, robot.facing * 90)


def pose_between(world: World, before: Robot, after: Robot, share: float, missed: bool = False) -> Pose:
    """A robot part of the way through a tick. A miss is a bump: a little forward, and back."""
    start, end = pose_of(world, before), pose_of(world, after)
    if missed:
        bump, (dx, dy) = sin(pi * share), AHEAD[after.facing]
        return Pose(end.x + dx * bump * 0.16, end.y + dy * bump * 0.16, end.degrees, bump)
    eased = share * share * (3 - 2 * share)
    turn = (end.degrees - start.degrees + 180) % 360 - 180
    return Pose(start.x + (end.x - start.x) * eased, start.y + (end.y - start.y) * eased, start.degrees + turn * eased)


def side_by_side(poses: Sequence[Pose]) -> Iterator[tuple[int, Pose, float]]:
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


def dot_place(robot: int, robots: int) -> Point:
    """Of a robot's dot on a field that it must visit, in fields from the centre: low down, clear of the items."""
    across = min(robots, TRAIL_COLOURS)
    return (robot % across - (across - 1) / 2) * min(0.22, 0.8 / across), 0.36


class Miss(NamedTuple):
    """Where a command could not be done."""

    field: int
    wall: int | None = None  # the side of the field on which a robot walked into one


@dataclass
class Scene:
    world: World
    poses: Sequence[Pose] | None = None  # for robots on their way; else they stand where the world has them
    trails: Sequence[Trail] = ()  # by robot
    selected: int | None = None  # the robot with a ring around it
    numbers: bool = False  # of the fields
    looks: Looks = Looks()  # noqa: RUF009
    misses: Collection[Miss] = ()
    marked: Collection[int] = ()  # the fields that a message names: framed, with their numbers
    # Shown faintly: where the robots would go and end, and how the world should end.
    preview: World | None = None
    preview_trails: Sequence[Trail] = ()
    goal: World | None = None
    compare: Collection[str] = ("items", "field", "facing")  # as a task does; the rest of the goal is not shown
    to_visit: Sequence[Collection[int]] = ()  # by robot, the fields on which it has yet to stand: dotted

    def goal_fields(self) -> set[int]:
        """Where the goal's own look stands: where robots must stop or, if that does not count, where items must lie."""
        if self.goal and "field" in self.compare:
            return {robot.field for robot in self.goal.robots}
        return set(self.goal.items) if self.goal and "items" in self.compare else set()
