"""How long programs take to lay out, up to the largest: `python tests/bench/formatting.py`."""

import time
from contextlib import suppress

from haski.language.formatting import formatted
from haski.messages import HaskiError, Source

LINE = "a{} = While (Not field_has_item) (IfThenElse front_free go_forward turn_right) &> take_item\n"
PROGRAMS = {
    "one line, grammar included": "main = go_forward",
    "300 long lines": "".join(map(LINE.format, range(300))),
    "2,000 long lines": "".join(map(LINE.format, range(2000))),
    "one chain of 15,000 steps": "main = a" + " &> go_forward" * 15_000,
    "20,000 definitions": "".join(f"a{number}=a\n" for number in range(20_000)),
    "80,000 comments": "main = a" + "--\n" * 80_000,
    "100 brackets deep, refused as too large": "main = " + "While p (" * 100 + "a &>\n" * 50_000 + "a" + ")" * 100,
}

for name, text in PROGRAMS.items():
    start = time.process_time()
    with suppress(HaskiError):
        formatted(Source("a.rob", text))
    print(f"{time.process_time() - start:6.3f} s  {name}")
