"""What ten times the ticks, the world or the program costs: `python tests/bench/scaling.py`.

Each job reads its map and its program, and runs. Time is the best of three; memory is Python's own peak.
"""

import gc
import time
import tracemalloc

import haski
from haski.engine import poses
from haski.mazes.generate import new_maze

FERRY = """
main  = While field_has_item (take_item &> cross &> drop_item &> cross)
cross = While front_free go_forward &> Repeat 2 turn_right
"""
FOLLOW = "main = While (Not field_has_item) (turn_right &> While (Not front_free) (Repeat 3 turn_right) &> go_forward)"
ROBOT = "R(0,0,1)"


def chain(length):
    return (
        "main = d0\n" + "".join(f"d{n} = d{n + 1} &> turn_right\n" for n in range(length)) + f"d{length} = go_forward"
    )


JOBS = {  # each makes a map and a program of size 1 or 10
    "ticks": lambda n: (f"{ROBOT} I(0,{2000 * n})", FERRY),
    "depth of recursion": lambda n: (
        f"{ROBOT} I(0,{40_000 * n})",
        "main = IfThen field_has_item (take_item &> main &> drop_item)",
    ),
    "robots": lambda n: (f"{ROBOT} I(0,20)" * 30 * n, FERRY),
    "fields": lambda n: (haski.map_text(new_maze(25 * n, 250, seed=1)), FOLLOW),
    "commands in a row": lambda n: (ROBOT, "main = " + " &> ".join(["go_forward", "turn_right"] * 750 * n)),
    "definitions": lambda n: (ROBOT, chain(800 * n)),
}


def perform(map_text, program_text):
    poses.moves.cache_clear()
    result = haski.run(haski.parse_map(map_text), haski.parse_program(program_text))
    assert result.outcome == "finished", result.diagnostics


def cost(texts):
    times = []
    for _ in range(3):
        gc.collect()
        start = time.perf_counter()
        perform(*texts)
        times.append(time.perf_counter() - start)
    tracemalloc.start()
    perform(*texts)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak / 2**20


gc.set_threshold(50_000)  # as the command line does
for name, job in JOBS.items():
    (seconds, megabytes), (more_seconds, more_megabytes) = cost(job(1)), cost(job(10))
    times, memory = more_seconds / seconds, more_megabytes / megabytes
    print(
        f"10 x {name:20} time {times:4.1f} x ({more_seconds:.2f} s)   memory {memory:4.1f} x ({more_megabytes:.1f} MB)"
    )
