"""Saying no to a request."""

from math import ceil
from time import monotonic

from haski.messages import Text


class Refusal(Exception):
    """The reply is `{"code": …, "message": …}`. Pages go by the code, and show the message."""

    def __init__(self, status: int, code: str, text: Text, retry_after: int | None = None) -> None:
        self.status, self.code, self.text, self.retry_after = status, code, text, retry_after


class Rate:
    """Each key may do something `burst` times at once, and then `per_second` times."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._step, self._reach = 1 / per_second, burst / per_second
        self._paid_until: dict[object, float] = {}

    def require(self, key: object) -> None:
        wait = self._paid_until.get(key, 0) + self._step - self._reach - monotonic()
        if wait > 0:
            raise Refusal(429, "too-often", Text("That was too often. Wait a moment, and try again."), ceil(wait))

    def spend(self, key: object) -> None:
        self.require(key)
        now = monotonic()
        self._paid_until[key] = max(now, self._paid_until.pop(key, 0)) + self._step
        if self._paid_until[oldest := next(iter(self._paid_until))] < now:
            del self._paid_until[oldest]
