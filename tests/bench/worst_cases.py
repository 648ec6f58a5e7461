"""The slowest runs that we know of within the limits, each in its own process: `python tests/bench/worst_cases.py`.

It needs Linux, to cap and to read a process's memory.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MOST_MEMORY = 500 * 2**20
ONE, MANY, HEAP = "R(0,0,1)", "".join(f"R({field},5,1)" for field in range(300)), "R(0,0,1) I(0,1000000000)"
NOTHING = "IfThen is_carrying drop_item"


def row(count, *steps):
    return " &> ".join(steps * count)


def chain(length, link, last):
    return "".join(f"d{n} = {link.replace('d', f'd{n + 1}')}\n" for n in range(length)) + f"d{length} = {last}\n"


def always(body):
    return f"main = Repeat 1000000000 ({body})\n"


CASES = {
    "15,000 commands in a row": (ONE, f"main = {row(7500, 'go_forward', 'turn_right')}"),
    "14,000 definitions in a circle": (ONE, "main = d0\n" + chain(14_000, "d", "main")),
    "definitions that double": (ONE, "main = d0\n" + chain(5000, "d &> d", "turn_right")),
    "the same, performing nothing": (ONE, "main = d0\n" + chain(5000, "d &> d", NOTHING)),
    "huge Repeats of nothing": (ONE, always(f"Repeat 1000000000 ({NOTHING})")),
    "7,000 tests in every tick": (ONE, always(f"turn_right &> {row(7000, NOTHING)}")),
    "200 calls in every tick": (ONE, always(f"turn_right &> {row(200, 'a')}") + "a = IfThen is_carrying (a &> a)"),
    "12,000 calls deep in every tick": (ONE, always("d0") + chain(12_000, "d&>s", "turn_right") + "s = Repeat 0 s"),
    "36,000 calls in brackets a tick": (
        ONE,
        always("turn_right&>" + row(400, "(" * 90 + "a" + "&>a)" * 90)) + "a=Repeat 0 a",
    ),
    "a full memory": (HEAP, "main = take_item &> d0\n" + chain(12_000, "d&>main", "main")),
    "300 robots that move items": (MANY, always("drop_item &> take_item")),
    "2 MB of walls": (ONE + "(1,2)" * 419_000, "main = do_nothing"),
    "the largest world, full of items": (
        "S(256,256)" + MANY + "".join(f"I({n},9)" for n in range(65_536)),
        always("take_item &> go_forward &> turn_right"),
    ),
}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))


for name, texts in CASES.items():
    with tempfile.TemporaryDirectory() as folder:
        for file, text in zip(["a.map", "a.rob"], texts, strict=True):
            Path(folder, file).write_text(text)
        start = time.perf_counter()
        command = [sys.executable, "-m", "haski", "run", "a.map", "a.rob", "--json"]
        run = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True, preexec_fn=cap_memory)
        outcome = run.stdout.read().split('"')[5]
        megabytes = os.wait4(run.pid, 0)[2].ru_maxrss // 1024
        print(f"{time.perf_counter() - start:5.1f} s {megabytes:4} MB  {outcome:9} {name}")
