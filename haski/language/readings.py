"""What a robot senses is one of 128 readings, so a condition is a table of 128 truths, held in one integer."""

from collections.abc import Callable

# A reading is the robot's facing (0 to 3) plus whichever of these hold.
FRONT_FREE, RIGHT_FREE, LEFT_FREE, FIELD_HAS_ITEM, IS_CARRYING = 4, 8, 16, 32, 64
READINGS = range(128)

Truths = int  # bit `1 << reading` is set where the condition holds; combine them with `&`, `|` and `ALWAYS ^`
ALWAYS: Truths = (1 << len(READINGS)) - 1


def holds(truths: Truths, reading: int) -> bool:
    return bool(truths >> reading & 1)


def _truths(sensor: Callable[[int], object]) -> Truths:
    return sum(1 << reading for reading in READINGS if sensor(reading))


SENSOR_TRUTHS = {
    "front_free": _truths(lambda reading: reading & FRONT_FREE),
    "right_free": _truths(lambda reading: reading & RIGHT_FREE),
    "left_free": _truths(lambda reading: reading & LEFT_FREE),
    "field_has_item": _truths(lambda reading: reading & FIELD_HAS_ITEM),
    "is_carrying": _truths(lambda reading: reading & IS_CARRYING),
    "facing_up": _truths(lambda reading: reading % 4 == 0),
    "facing_right": _truths(lambda reading: reading % 4 == 1),
    "facing_down": _truths(lambda reading: reading % 4 == 2),
    "facing_left": _truths(lambda reading: reading % 4 == 3),
}
