"""A student's own code within a message, kept short enough to read."""

from collections.abc import Iterable

_LONGEST_WORD = 60
_LONGEST_EXCERPT = 140


def quoted(text: str) -> str:
    return f"`{shortened(text)}`"


def shortened(text: str) -> str:
    """A name or a sign, to stand between backticks, which it must not hold itself."""
    return _shortened(text, _LONGEST_WORD).replace("`", "'")


def excerpt(words: Iterable[str]) -> str:
    return f"`{one_line(words)}`"


def one_line(words: Iterable[str]) -> str:
    """The texts of some tokens, spaced as a tidy program has them."""
    return _shortened(" ".join(words).replace("( ", "(").replace(" )", ")"), _LONGEST_EXCERPT)


def _shortened(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    return f"{text[: longest // 2].rsplit(' ', 1)[0]} ... {text[-longest // 3 :].split(' ', 1)[-1]}"
