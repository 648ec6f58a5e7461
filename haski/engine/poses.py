"""A world as tables over poses. A pose is a field and a facing in one number: four times the field, plus the facing."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from haski.language.readings import FIELD_HAS_ITEM, FRONT_FREE, LEFT_FREE, RIGHT_FREE
from haski.world.model import FACINGS, World


class Grid(NamedTuple):
    """What depends on a world's size alone."""

    ahead: list[int]  # by pose, where no wall is in the way
    turned: list[int]  # by pose
    weights: list[int]  # by field: scattered numbers, whose sum over all items tells two worlds apart at a glance


@lru_cache(maxsize=64)
def grid(width: int, height: int) -> Grid:
    size = 4 * width * height
    ahead, turned = [0] * size, [0] * size
    for facing, stride in enumerate(World(width, height).strides):
        ahead[facing::4] = range(facing + 4 * stride, size + 4 * stride, 4)
        turned[facing::4] = range((facing + 1) % 4, size, 4)
    scatter = Random(0).getrandbits
    return Grid(ahead, turned, [scatter(20) for _ in range(width * height)])


def _reading(facing: int, openings: int) -> int:
    sides = ((FRONT_FREE, facing), (RIGHT_FREE, (facing + 1) % 4), (LEFT_FREE, (facing + 3) % 4))
    return facing + sum(sensor for sensor, side in sides if openings >> side & 1)


_READINGS = [bytes(_reading(facing, openings) for openings in range(16)).ljust(256) for facing in FACINGS]


def senses(world: World, fields_with_items: Iterable[int]) -> list[int]:
    """By pose, the reading of a robot that carries nothing."""
    readings = bytearray(4 * len(world.openings))
    for facing in FACINGS:
        readings[facing::4] = world.openings.translate(_READINGS[facing])
    by_pose = list(readings)
    for field in fields_with_items:
        toggle_item(by_pose, field)
    return by_pose


def toggle_item(by_pose: list[int], field: int) -> None:
    """A field has got its first item, or lost its last."""
    pose = 4 * field
    by_pose[pose] ^= FIELD_HAS_ITEM
    by_pose[pose + 1] ^= FIELD_HAS_ITEM
    by_pose[pose + 2] ^= FIELD_HAS_ITEM
    by_pose[pose + 3] ^= FIELD_HAS_ITEM
