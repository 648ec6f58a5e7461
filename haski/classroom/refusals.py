"""Saying no to a request, and counting when to."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from time import monotonic

from haski.classroom import limits
from haski.messages import Text

_TOO_OFTEN = Text("That was too often. Wait a moment, and try again.")


class Refusal(Exception):
    """The reply is `{"code": …, "message": …}`. Pages go by the code, and show the message."""

    def __init__(self, status: int, code: str, text: Text, retry_after: int | None = None) -> None:
        self.status, self.code, self.text, self.retry_after = status, code, text, retry_after


class Rate:
    """Each key may do something `burst` times at once, and then `per_second` times."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._step, self._reach = 1 / per_second, burst / per_second
        self._paid_until: dict[object, float] = {}

    def wait(self, key: object) -> float:
        """The seconds until it may again."""
        now = monotonic()
        return max(0, max(0, self._paid_until.get(key, now) - now) + self._step - self._reach)

    def spend(self, key: object) -> None:
        if wait := self.wait(key):
            raise Refusal(429, "too-often", _TOO_OFTEN, ceil(wait))
        self.charge(key, self._step)

    def charge(self, key: object, seconds: float) -> None:
        """As much as the key may do in that time."""
        now = monotonic()
        self._paid_until[key] = max(now, self._paid_until.pop(key, now)) + seconds
        if self._paid_until[oldest := next(iter(self._paid_until))] < now:
            del self._paid_until[oldest]


class AtOnce:
    """Each key may have so many things going on."""

    def __init__(self, most: int) -> None:
        self._most, self._counts = most, Counter[object]()

    @contextmanager
    def one_more(self, key: object) -> Iterator[None]:
        if self._counts[key] >= self._most:
            raise Refusal(429, "too-often", _TOO_OFTEN, 1)
        self._counts[key] += 1
        try:
            yield
        finally:
            self._counts[key] -= 1
            if not self._counts[key]:
                del self._counts[key]


class Guessing:
    """A whole class may share its address with one who guesses, so that is slowed, and not shut out."""

    def __init__(self) -> None:
        self._wrong, self._waiting = Rate(*limits.WRONG_CODES), AtOnce(limits.MOST_CODES_WAITING)

    def note_wrong(self, address: str) -> None:
        if not self._wrong.wait(address):
            self._wrong.spend(address)

    async def hold(self, address: str) -> None:
        """A right code too, or else the lack of a quick answer would tell that it is wrong."""
        if self._wrong.wait(address):
            with self._waiting.one_more(address):
                await asyncio.sleep(limits.CODE_SECONDS)
