"""What a family is: settings, and a recipe that makes one world from a series of choices.

A recipe never knows how its choices are made. So the same few lines give a family's smallest world (always the first
option), its largest (always the last), a sample, and all its worlds.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeVar

from haski.messages import Text
from haski.tasks.families.sampling import Sized, TooManyWaysError
from haski.tasks.keys import among
from haski.world.chance import Chance
from haski.world.model import World

T = TypeVar("T")
Allowed = Mapping[str, Sequence[Any]]  # by setting, its options from small to large

_RANGE = re.compile(r"\s*([0-9]{1,10})(?:\s*\.\.\s*([0-9]{1,10}))?\s*")


class NumberSetting(NamedTuple):
    """A setting that is a number, a range, or a list of these."""

    default: int | str
    least: int
    most: int

    def must_be(self, key: str) -> Text:
        return Text(
            "`{key}` must be a whole number, a range such as `{example}` or a list of these, from {least} to {most:,}.",
            key=key,
            example=f'"{self.least}..{self.least + 3}"',
            least=self.least,
            most=self.most,
        )

    def options(self, value: object) -> Sequence[int]:
        """What the value allows; nothing if it is not a proper one."""
        if isinstance(value, list):
            return sorted(_of_all(self, value))
        found = _RANGE.fullmatch(str(value))
        low, high = (int(found[1]), int(found[2] or found[1])) if found else (1, 0)
        return range(low, high + 1) if self.least <= low <= high <= self.most else ()


class WordSetting(NamedTuple):
    """A setting that is one of a few words, or a list of them. If "any" is among them, it stands for all the others."""

    default: str
    words: tuple[str, ...]

    def must_be(self, key: str) -> Text:
        return among(self.words)(key)

    def options(self, value: object) -> Sequence[str]:
        if isinstance(value, list):
            return sorted(_of_all(self, value), key=self.words.index)
        if value not in self.words:
            return ()
        return [word for word in self.words if word != "any" and value in (word, "any")]


def _of_all(setting: NumberSetting | WordSetting, values: Sequence[object]) -> set[Any]:
    """What a list allows; nothing if any of its values is not a proper one."""
    options = [setting.options(value) for value in values]
    return set().union(*options) if all(options) else set()


class Choosing:
    """The choices that go into one world. `decide` says which of so many options to take."""

    def __init__(self, allowed: Allowed, decide: Callable[[int], int]) -> None:
        self._allowed, self._decide = allowed, decide
        self.made: list[tuple[int, int]] = []  # each: which option, of how many

    def among(self, options: Sequence[T]) -> T:
        if len(options) == 1:
            return options[0]
        self.made.append((self._decide(len(options)), len(options)))
        return options[self.made[-1][0]]

    def number(self, setting: str) -> int:
        """Chosen anew at each call."""
        return int(self.among(self._allowed[setting]))

    def size(self, setting: str) -> int:
        """A number that makes the world larger."""
        return self.number(setting)

    def is_zero(self, setting: str) -> bool:
        """Whether 0 is all that it allows."""
        return not any(self._allowed[setting])

    def word(self, setting: str) -> str:
        return str(self.among(self._allowed[setting]))


class _SmallChoosing(Choosing):
    def size(self, setting: str) -> int:
        options = self._allowed[setting]
        return int(self.among(options[: 2 + len(options) // 6]))


class Family(NamedTuple):
    recipe: Callable[[Choosing], World]
    settings: Mapping[str, NumberSetting | WordSetting]


class FamilyVariety:
    def __init__(self, family: Family, allowed: Allowed) -> None:
        self._recipe, self._allowed = family.recipe, allowed

    def smallest(self) -> Sized:
        return self._made(Choosing(self._allowed, lambda options: 0))

    def largest(self) -> Sized:
        return self._made(Choosing(self._allowed, lambda options: options - 1))

    def draw(self, chance: Chance) -> Sized:
        """A third of all draws are kept small, so that a mistake is shown on a world that is easy to follow."""
        return self._made((Choosing if chance.below(3) else _SmallChoosing)(self._allowed, chance.below))

    def every(self, most: int) -> Iterable[Sized]:
        """Counts through the choices as an odometer does: the last one that can go up does, and later ones restart."""
        beginning: deque[int] = deque()

        def decide(options: int) -> int:
            return beginning.popleft() if beginning else 0

        for so_far in count(1):
            choosing = Choosing(self._allowed, decide)
            yield self._made(choosing)
            made = choosing.made
            if so_far + sum(options - 1 - taken for taken, options in made) > most:
                raise TooManyWaysError
            while made and made[-1][0] == made[-1][1] - 1:
                made.pop()
            if not made:
                return
            beginning += [*(taken for taken, _ in made[:-1]), made[-1][0] + 1]

    def _made(self, choosing: Choosing) -> Sized:
        world = self._recipe(choosing)
        items = sum(world.items.values()) + sum(robot.carrying for robot in world.robots)
        return Sized((len(world.fields), len(world.robots), items, sum(taken for taken, _ in choosing.made)), world)
