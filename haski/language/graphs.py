"""Following definitions through the names that they use, without Python's stack."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Walk(NamedTuple):
    reached: list[str]  # each name after those that it uses, as far as circles allow
    circles: list[tuple[str, str]]  # a name, and the one it uses that leads back to it


def walk(starts: Iterable[str], uses: Mapping[str, Iterable[str]]) -> Walk:
    """Depth first from each start in turn. Words that are not keys of `uses` are passed over."""
    found = Walk([], [])
    on_path: dict[str, bool] = {}
    path = [("", iter(starts))]
    while path:
        user, words = path[-1]
        for word in words:
            if on_path.get(word):
                found.circles.append((user, word))
            elif word in uses and word not in on_path:
                on_path[word] = True
                path.append((word, iter(uses[word])))
                break
        else:
            path.pop()
            if path:
                on_path[user] = False
                found.reached.append(user)
    return found
