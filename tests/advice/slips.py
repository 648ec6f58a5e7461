"""Right programs with one slip each, made on their words and so without any of the code that finds them."""

import re
from random import Random

from haski.messages import Source
from haski.tasks.judging import judge

SWAPS = [
    (r"\bWhile\b", "IfThen"),
    (r"\bIfThen\b", "While"),
    (r"\bNot ", ""),
    (r"\bfront_free\b", "left_free"),
    (r"\bleft_free\b", "right_free"),
    (r"\bright_free\b", "front_free"),
    (r"\bfield_has_item\b", "is_carrying"),
    (r"\btake_item\b", "drop_item"),
    (r":&", ":|"),
    (r":\|", ":&"),
    (r"(?<=Repeat )\d+", lambda found: str(int(found[0]) + 1)),
    (r"(?<=Repeat )\d+", lambda found: str(int(found[0]) - 1)),
    (r"(?<=[=(>] )[a-z_]+ &> ", ""),
    (r" &> [a-z_]+", ""),
    (r"(?<=&> )([a-z_]+) &> ([a-z_]+)", r"\2 &> \1"),
    (r"\(([a-z_]+) &> ([a-z_]+)\)", r"(\2 &> \1)"),
    (r" &> ([a-z_]+)\)", r") &> \1"),
    (r"\) &> ([a-z_]+)", r" &> \1)"),
    (r"(?<=&> )([a-z_]+)", r"\1 &> \1"),
]


def with_slips(task, right, count, seed=0, others=()):
    """Up to `count` texts that are valid and fail on a world, each with the line of its slip. `others` come first."""
    places = [(found, new) for pattern, new in SWAPS for found in re.finditer(pattern, right)]
    Random(seed).shuffle(places)
    for found, new in places:
        text = right[: found.start()] + (new(found) if callable(new) else found.expand(new)) + right[found.end() :]
        if count and judge(task, [Source("slip.rob", each) for each in (*others, text)]).failure:
            count -= 1
            yield text, right.count("\n", 0, found.start()) + 1
