"""A student's own code within a message, kept short enough to read. It stands between backticks, so it holds none."""

from collections.abc import Iterable

_LONGEST_WORD = 60
_LONGEST_EXCERPT = 140


def spaced(words: Iterable[str]) -> str:
    """The texts of some tokens, spaced as a tidy program has them."""
    return " ".join(words).replace("( ", "(").replace(" )", ")")


def one_line(words: Iterable[str]) -> str:
    return shortened(spaced(words), _LONGEST_EXCERPT)


def quoted(word: str) -> str:
    return f"`{shortened(word)}`"


def shortened(text: str, longest: int = _LONGEST_WORD) -> str:
    if len(text) > longest:
        text = f"{text[: longest // 2].rsplit(' ', 1)[0]} ... {text[-longest // 3 :].split(' ', 1)[-1]}"
    return text.replace("`", "'")
