"""A reading is the number of one combination of all sensors' answers. So a condition is a table of truths by reading.

There are as many readings as the sensors can tell situations apart.
"""

from itertools import product, starmap

from haski.language.vocabulary import SENSORS, Situation

_SITUATIONS = starmap(Situation, product(range(4), *[(False, True)] * (len(Situation._fields) - 1)))
_by_answers: dict[tuple[bool, ...], int] = {}

READING_IN = {
    here: _by_answers.setdefault(tuple([sensor.holds(here) for sensor in SENSORS.values()]), len(_by_answers))
    for here in _SITUATIONS
}
READINGS = range(len(_by_answers))

Truths = int  # bit `1 << reading` is set where the condition holds; combine them with `&`, `|` and `ALWAYS ^`
ALWAYS: Truths = (1 << len(READINGS)) - 1
SENSOR_TRUTHS: dict[str, Truths] = {
    name: sum([answers[place] << reading for answers, reading in _by_answers.items()])
    for place, name in enumerate(SENSORS)
}


def holds(truths: Truths, reading: int) -> bool:
    return bool(truths >> reading & 1)
