"""Seeded choices that come out the same on every machine and every version of Python."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """Everything here is made from `Random.random`, the only method whose results Python promises to keep."""

    def __init__(self, seed: int) -> None:
        self._fraction = Random(seed).random

    def below(self, limit: int) -> int:
        return int(self._fraction() * limit)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        return sorted(things, key=lambda _: self._fraction())
