"""People's names, which every folder, sheet and teacher spells a little differently."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Generic, TypeVar

from haski.tasks.file_names import folded

Named = TypeVar("Named")

_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "æ": "ae"})
_UNDECODED = re.compile("[\udc80-\udcff]")  # a byte of a legacy encoding


def from_disk(name: str) -> str:
    """A file's name or an argument. Names are UTF-8 nearly everywhere, whatever the locale claims."""
    with suppress(UnicodeError):
        return os.fsencode(name).decode()
    return name


def on_disk(name: str) -> str:
    return os.fsdecode(name.encode())


def words_of(name: str) -> list[str]:
    """Of letters, digits and the marks on them. `O'Neil` is one word."""
    return re.sub(r"[\W_]", _within_a_word, folded(name)).split()


def _within_a_word(sign: re.Match[str]) -> str:
    if sign[0] in "'’`":
        return ""
    return sign[0] if unicodedata.category(sign[0]) in ("Mn", "Mc", "Cs") else " "


def likenesses(name: str) -> set[str]:
    """Two names that share one differ only in accents, in spaces and in the order of their words."""
    plain = " ".join(words_of(name))
    spellings = {unicodedata.normalize("NFD", spelling) for spelling in (plain, plain.translate(_SPELLED_OUT))}
    found = set()
    for spelling in spellings:
        words = re.sub("[\u0300-\u036f]", "", spelling).split()
        found |= {"".join(order) for order in (sorted(words), words, words[-1:] + words[:-1])}
    return found - {""}


def are_alike(name: str, other: str) -> bool:
    if _UNDECODED.search(name + other):
        return _in_ascii(name) == _in_ascii(other)
    return not likenesses(name).isdisjoint(likenesses(other))


def _in_ascii(name: str) -> str:
    """All that is known of a name in a legacy encoding: its ASCII letters, and where others stand."""
    return " ".join(sorted(re.sub(r"[^\0-\x7f]", "?", word) for word in words_of(name)))


class Directory(Generic[Named]):
    """Finds who goes by a name: those with the same words in any order, or else those whose names are alike."""

    def __init__(self, entries: Iterable[tuple[str, Named]]) -> None:
        self._same: dict[tuple[str, ...], dict[Named, None]] = defaultdict(dict)
        self._alike: dict[str, dict[Named, None]] = defaultdict(dict)
        self._legacy: dict[str, dict[Named, None]] = defaultdict(dict)
        for name, named in entries:
            if _UNDECODED.search(name):
                if re.search("[a-z]{2}", _in_ascii(name)):
                    self._legacy[_in_ascii(name)][named] = None
            elif words := words_of(name):
                self._same[tuple(sorted(words))][named] = None
                for likeness in likenesses(name):
                    self._alike[likeness][named] = None

    def find(self, name: str) -> list[Named]:
        alike = (named for likeness in sorted(likenesses(name)) for named in self._alike.get(likeness, ()))
        return list(
            self._same.get(tuple(sorted(words_of(name))))
            or dict.fromkeys(alike)
            or self._legacy.get(_in_ascii(name), {})
        )
