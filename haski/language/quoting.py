"""A student's own code within a message, kept short enough to read."""

from collections.abc import Iterable

_LONGEST_WORD = 60
_LONGEST_EXCERPT = 140


def quoted(text: str, longest: int = _LONGEST_WORD) -> str:
    if len(text) > longest:
        text = f"{text[: longest // 2].rsplit(' ', 1)[0]} ... {text[-longest // 3 :].split(' ', 1)[-1]}"
    return f"`{text}`"


def excerpt(words: Iterable[str]) -> str:
    """The texts of some tokens on one line."""
    return quoted(" ".join(words).replace("( ", "(").replace(" )", ")"), _LONGEST_EXCERPT)
