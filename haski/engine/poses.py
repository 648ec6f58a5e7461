"""A world as tables over poses. A pose is all that decides what a robot senses, apart from the world, in one number:

eight times its field, plus LADEN if it carries anything, plus its facing.
"""

from collections.abc import Iterable
from functools import lru_cache

from haski.language.readings import FIELD_HAS_ITEM, FRONT_FREE, IS_CARRYING, LEFT_FREE, RIGHT_FREE
from haski.world.model import Robot, World

PER_FIELD, LADEN = 8, 4


def pose_of(robot: Robot) -> int:
    return PER_FIELD * robot.field + LADEN * (robot.carrying > 0) + robot.facing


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
    """`field` is its openings, and FIELD_HAS_ITEM if it has one."""
    facing = pose % 4
    sides = ((FRONT_FREE, facing), (RIGHT_FREE, (facing + 1) % 4), (LEFT_FREE, (facing + 3) % 4))
    free = sum(sensor for sensor, side in sides if field >> side & 1)
    return facing + free + (field & FIELD_HAS_ITEM) + IS_CARRYING * (pose >= LADEN)


_READINGS = [bytes(_reading(pose, field) for field in range(FIELD_HAS_ITEM + 16)) for pose in range(PER_FIELD)]
_TOGGLED = bytes(reading ^ FIELD_HAS_ITEM for reading in range(256))


def reading_of(world: World, robot: Robot) -> int:
    field = world.openings[robot.field] + FIELD_HAS_ITEM * (robot.field in world.items)
    return _READINGS[pose_of(robot) % PER_FIELD][field]


def senses(world: World, fields_with_items: Iterable[int]) -> list[int]:
    """By pose, the robot's reading."""
    fields = bytearray(world.openings)
    for field in fields_with_items:
        fields[field] |= FIELD_HAS_ITEM
    readings = bytearray(PER_FIELD * len(fields))
    for first, by_field in enumerate(_READINGS):
        readings[first::PER_FIELD] = fields.translate(by_field.ljust(256))
    return list(readings)


def toggle_item(by_pose: list[int], field: int) -> None:
    """A field has got its first item, or lost its last."""
    poses = slice(PER_FIELD * field, PER_FIELD * (field + 1))
    by_pose[poses] = bytes(by_pose[poses]).translate(_TOGGLED)
