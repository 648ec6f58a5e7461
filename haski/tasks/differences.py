"""The old form of `goals.Goal.differences`, until its last user has moved."""

from collections.abc import Collection, Iterator

from haski.tasks.goals import Goal, Part
from haski.world.model import World


def differences(left: World, goal: World, compare: Collection[Part]) -> Iterator[str]:
    return (str(difference.text) for difference in Goal(goal, tuple(compare)).differences(left))
