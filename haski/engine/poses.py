"""A world as tables over poses. A pose is all that decides what a robot senses, apart from the world, in one number:

eight times its field, plus CARRYING if it carries anything, plus its facing.
"""

from collections.abc import Iterable
from functools import lru_cache

from haski.language.readings import READING_IN
from haski.language.vocabulary import Situation
from haski.world.model import Robot, World

PER_FIELD, CARRYING = 8, 4
_HAS_ITEM = 16  # above the four bits of a field's openings


def pose_of(robot: Robot) -> int:
    return PER_FIELD * robot.field + CARRYING * (robot.carrying > 0) + robot.facing


@lru_cache(maxsize=8)
def moves(width: int, height: int) -> tuple[list[int], list[int]]:
    """By pose, the pose after a step that no wall is in the way of, and the pose after a turn."""
    poses, strides = list(range(PER_FIELD * width * height)), World(width, height).strides
    ahead, turned = poses.copy(), poses.copy()
    for first in range(PER_FIELD):
        alike, facing = poses[first::PER_FIELD], first % 4
        ahead[first::PER_FIELD] = alike[strides[facing] :] + alike[: strides[facing]]
        turned[first::PER_FIELD] = poses[first - facing + (facing + 1) % 4 :: PER_FIELD]
    return ahead, turned


def _reading(pose: int, field: int) -> int:
    """`field` is its openings, plus _HAS_ITEM if it has one."""
    facing = pose % 4
    front, right, behind, left = [not field >> (facing + turns) % 4 & 1 for turns in range(4)]
    return READING_IN[Situation(facing, front, right, behind, left, field >= _HAS_ITEM, pose >= CARRYING)]


_ON_FIELD = [[_reading(pose, field) for pose in range(PER_FIELD)] for field in range(2 * _HAS_ITEM)]
_IN_POSE = [bytes(by_field).ljust(256) for by_field in zip(*_ON_FIELD, strict=True)]  # as tables for `translate`


def reading_of(world: World, robot: Robot, on_item: bool) -> int:
    return _ON_FIELD[world.openings[robot.field] + _HAS_ITEM * on_item][pose_of(robot) % PER_FIELD]


def senses(world: World, fields_with_items: Iterable[int]) -> list[int]:
    """By pose, the robot's reading."""
    fields = bytearray(world.openings)
    for field in fields_with_items:
        fields[field] += _HAS_ITEM
    readings = bytearray(PER_FIELD * len(fields))
    for first, by_field in enumerate(_IN_POSE):
        readings[first::PER_FIELD] = fields.translate(by_field)
    return list(readings)


def sense_anew(by_pose: list[int], world: World, field: int, has_item: bool) -> None:
    """A field has got its first item, or lost its last."""
    by_pose[PER_FIELD * field : PER_FIELD * (field + 1)] = _ON_FIELD[world.openings[field] + _HAS_ITEM * has_item]
