"""Which of two files is the later one, as far as their paths tell. A file's own date says when it was copied."""

import re
from itertools import pairwise

from haski.tasks.file_names import Parts, stem, words_and_numbers

_VERSION_WORDS = {"v", "ver", "version", "versión", "rev", "revision", "attempt", "try", "versuch", "intento"}
_OLD_WORDS = {"old", "older", "backup", "bak", "alt", "viejo", "antiguo"}
_SAYING_NOTHING = {"on", "time", "late", "copy", "kopie", "copia"}
_COPY_NUMBER_OR_DATE = re.compile(r"\(\d+\)|\d+[-_. ]\d+[-_. ]\d+|20\d{6}")


def is_version(name: str) -> bool:
    """Whether a folder's whole name only tells a version, as `Version 2`, `old` and a date do."""
    return (_marks_version(name) or is_called_old((name,))) and set(_wording(name)) <= _OLD_WORDS


def is_called_old(path: Parts) -> bool:
    return any(word in _OLD_WORDS for part in path for word in words_and_numbers(part))


def is_later(path: Parts, other: Parts, *, by_any_number: bool) -> bool:
    """The first folder or name that differs decides. A bare number may count exercises, unless `by_any_number`."""
    name, other_name = next(((a, b) for a, b in zip(path, other, strict=False) if a != b), ("", ""))
    if _wording(name) != _wording(other_name) or not (
        by_any_number or (_marks_version(name) and _marks_version(other_name))
    ):
        return False
    numbers, other_numbers = _numbers(name), _numbers(other_name)
    if _has_version_word(name) and not other_numbers:  # what has no number is the first version
        return numbers > [1]
    if not (numbers and other_numbers):
        return False
    orders, other_orders = _orders(name), _orders(other_name)
    agreed = [orders[order] > other_orders[order] for order in orders.keys() & other_orders.keys()]
    return bool(agreed) and all(agreed)


def is_same_work(path: Parts, other: Parts) -> bool:
    """Whether they differ only in what marks a version or a copy."""
    return len(path) == len(other) and all(
        _wording(a) == _wording(b) and (_numbers(a) == _numbers(b) or _marks_version(a) or _marks_version(b))
        for a, b in zip(path, other, strict=True)
    )


def _wording(name: str) -> list[str]:
    return [
        word
        for word in words_and_numbers(stem(name))
        if word.isalpha() and word not in _VERSION_WORDS | _SAYING_NOTHING
    ]


def _numbers(name: str) -> list[int]:
    return [int(word) for word in words_and_numbers(name) if word.isdecimal()]


def _has_version_word(name: str) -> bool:
    return any(word in _VERSION_WORDS and after.isdecimal() for word, after in pairwise(words_and_numbers(name)))


def _marks_version(name: str) -> bool:
    return _has_version_word(name) or bool(_COPY_NUMBER_OR_DATE.search(name))


def _orders(name: str) -> dict[str, list[int]]:
    """Its numbers from the weightiest down, for each way to read them: `3.2.2025` is in February or in March."""
    numbers = _numbers(name)
    date = re.search(r"(?<!\d)(?<!\d[-_.])(\d\d?)[-_. ](\d\d?)(?:[-_. ](\d{4}|\d\d))?(?!\d)", name)
    if not date or _has_version_word(name):
        return {"as written": numbers}
    before, after = _numbers(name[: date.start()]), _numbers(name[date.end() :])
    first, second, year = (int(number or 0) for number in date.groups())
    orders = {} if year > 31 else {"as written": numbers}
    for order, day, month in (("day first", first, second), ("month first", second, first)):
        if 1 <= day <= 31 and 1 <= month <= 12:
            orders[order] = [*before, year, month, day, *after]
    return orders
