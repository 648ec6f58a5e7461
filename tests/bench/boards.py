"""What a frame of a playing board costs the browser's worker: `python tests/bench/boards.py`.

It runs the worker's Python as it is installed. Pyodide is slower.
"""

import json
from dataclasses import replace
from statistics import median
from time import process_time

from haski.mazes.generate import new_maze
from haski.web.inside.session import Session
from haski.world.writing import map_text

WANDER = """main = step &> main
step = IfThen field_has_item take_item &> turn_right &> While (Not front_free) (Repeat 3 turn_right) &> go_forward
"""
FRAMES = 120


def full(world):
    return replace(world, items=dict.fromkeys(world.fields, 1))


WORLDS = {
    "a maze of 20 × 15": lambda: new_maze(20, 15, 1),
    "a maze of 256 × 256": lambda: new_maze(256, 256, 1),
    "the same, with an item on each field": lambda: full(new_maze(256, 256, 1)),
}


def measure(world, speed):
    files = {"world.map": map_text(world), "program.rob": WANDER}
    session = Session(
        json.dumps({f"/haski-work/playground/{name}": text for name, text in files.items()}), "playground"
    )
    session.settle()
    session.exchange(json.dumps({"do": "speed", "speed": speed}))
    session.exchange('{"do": "action", "name": "play"}')
    times, sizes = [], []
    for _ in range(FRAMES):
        start = process_time()
        reply, _ = session.exchange('{"do": "time", "seconds": 0.016}')
        times.append(1000 * (process_time() - start))
        sizes.append(len(reply))
    assert json.loads(reply)["view"]["course"]["page"]["playback"]["tick"]
    return f"{median(times):5.1f} ms, at most {max(times):5.1f}; {median(sizes) / 1000:4.0f} kB"


if __name__ == "__main__":
    for name, make in WORLDS.items():
        for speed, label in ((2, "4"), (7, "1,000")):
            print(f"{name}, {label} ticks a second: ".ljust(62), measure(make(), speed), flush=True)
