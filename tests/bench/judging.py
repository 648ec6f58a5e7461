"""How long judging takes, for a class and for programs that burn every limit: `python tests/bench/judging.py`."""

import tempfile
import time
from pathlib import Path

from haski.messages import Source
from haski.tasks.judging import judge
from haski.tasks.loading import load_task

FOLLOW = """
follow = While (Not field_has_item) step
step = IfThenElse right_free (turn_right &> go_forward) (IfThenElse front_free go_forward (Repeat 3 turn_right))
"""
DOUBLING = "d0 = IfThen is_carrying do_nothing\n" + "".join(f"d{n + 1} = d{n} &> d{n}\n" for n in range(40))
PROGRAMS = {
    "right": "main = follow",
    "wrong": "main = While front_free go_forward",
    "endless": "main = While (Not field_has_item) go_forward",
    "invalid": "main = go_foward",
    "uses up its ticks": "main = Repeat 1000000000 turn_right",
    "uses up its work": "main = Repeat 1000000000 (Repeat 99 (Repeat 999 (IfThen is_carrying do_nothing)) &> step)",
    "doubles its calls": "main = d40\n" + DOUBLING,
    "right, with nearly all its ticks": "main = Repeat 97000 do_nothing &> follow",
    "right, with nearly all its work": "main = Repeat 60000 (d3 &> do_nothing) &> follow\n" + DOUBLING,
    "right, with nearly all its work in recursion": "main = Repeat 12000 (r &> turn_right) &> follow\n"
    "r = IfThen (Not facing_up) (turn_right &> r &> do_nothing)",
    "right, after 8,000 definitions that do nothing": "main = Repeat 110 (c0 &> do_nothing) &> follow\n"
    + "".join(f"c{n} = c{n + 1} &> Repeat 0 c0\n" for n in range(8000))
    + "c8000 = Repeat 0 c0",
}


def timed(job):
    start = time.process_time()
    result = job()
    return time.process_time() - start, result


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    (folder / "solution.rob").write_text("main = follow" + FOLLOW)
    for partial in ("false", "true"):
        settings = f'compare = ["field"]\n[[worlds]]\nfamily = "maze"\ncount = 200\npartial = {partial}'
        (folder / "task.toml").write_text(settings)
        seconds, task = timed(lambda: load_task(folder))
        print(f"200 mazes, partial = {partial}\n{seconds:7.3f} s  worlds and goals")
        for kind, text in PROGRAMS.items():
            seconds, verdict = timed(lambda: judge(task, [Source("a.rob", text + FOLLOW)]))  # noqa: B023
            print(f"{seconds:7.3f} s  {kind}: {verdict.score} points, {verdict.entries[0].worlds_tried} worlds tried")
