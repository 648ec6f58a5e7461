"""How long the largest and the most awkward maps take to read: `python tests/bench/maps.py`."""

import time
from contextlib import suppress

from haski.files import MAP
from haski.messages import HaskiError, Source
from haski.world.reading import read_world


def filled(piece, before="", after=""):
    return before + piece * ((MAP.most_bytes - len(before + after)) // len(piece.encode())) + after


MAPS = {
    "a tiny map, grammar included": "R(21,0,1) I(24,2)",
    "256 x 256, as many walls as a maze": "S(256,256)" + " ".join(f"({n},{n + 256})" for n in range(255 * 255)),
    "2 MB of walls": filled("(1,2)"),
    "2 MB of items": filled("I(1,1)"),
    "2 MB of optional walls": filled("(1,2)?"),
    "2 MB of ranges": filled("I(1,1..2)"),
    "2 MB of wrong walls": filled("(1,5)"),
    "2 MB of comments": filled("--\n"),
    "one number": filled("9", "I(1,", ")"),
    "one number, never closed": filled("9", "I(1,"),
    "one entry of commas": filled("1,", "I(", ")"),
    "one entry of spaces": filled(" ", "I(1", "1)"),
    "opening brackets": filled("("),
    "one word": filled("r"),
    "one line of words": filled("r s "),
}

for name, text in MAPS.items():
    start = time.process_time()
    with suppress(HaskiError):
        read_world(Source("a.map", text))
    print(f"{time.process_time() - start:6.3f} s  {name}")
