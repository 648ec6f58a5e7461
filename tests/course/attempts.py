"""Programs that students might hand in for the course's tasks. The benchmark uses them too."""

import tomllib
from pathlib import Path

from haski.messages import Source

WRONG, SECOND, PAR = (
    tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))
    for name in ("wrong", "second", "par")
)
_EVERYDAY_WORDS = """
turn_left = turn_right &> turn_right &> turn_right
turn_around = turn_right &> turn_right
walk = While front_free go_forward
"""


def sources(programs):
    return [Source(f"attempt-{number}.rob", text + _EVERYDAY_WORDS) for number, text in enumerate(programs, 1)]
