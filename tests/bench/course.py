"""How long `haski check` takes on each task of the course: `python tests/bench/course.py`.

The times are those of the whole command, from the start of Python, and the best of three. The target is a second.
"""

import json
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from haski.tasks.course import course_folders
from haski.tasks.loading import load_task

TARGET = 1.0  # seconds
attempts = runpy.run_path(str(Path(__file__).parents[1] / "course" / "attempts.py"))


def programs(task):
    """By kind. Those that never stop end in the solution, which keeps them within the task's rules."""

    def before_the_solution(text):
        return [f"main = {text}\n{source.text.replace('main', 'solve')}" for source in task.solution]

    return {
        "right": [source.text for source in task.solution],
        "wrong": [source.text for source in attempts["sources"](attempts["WRONG"][task.name]["programs"])],
        "endless": before_the_solution("solve &> spin\nspin = turn_right &> spin"),
        "limit": before_the_solution("Repeat 1000000000 turn_right &> solve"),
    }


def timed_check(task, kind, texts, folder):
    paths = [folder / name for name in task.files]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "haski", "check", task.name, *paths, "--json"], capture_output=True)
    seconds = time.perf_counter() - start
    result = json.loads(done.stdout)
    outcomes = {entry["failure"]["outcome"] for entry in result["entries"] if entry["failure"]}
    assert {"right": result["passed"], "wrong": outcomes}.get(kind, outcomes == {kind}), (kind, result)
    return seconds


slowest = 0
print(f"{'':18}{'worlds':>6}{'right':>9}{'wrong':>9}{'endless':>9}{'limit':>9}")
with tempfile.TemporaryDirectory() as name:
    for task in map(load_task, course_folders()):
        times = [min(timed_check(task, *pair, Path(name)) for _ in range(3)) for pair in programs(task).items()]
        slowest = max(slowest, *times)
        worlds = sum(len(entry.cases) for entry in task.entries)
        print(f"{task.name:18}{worlds:6}" + "".join(f"{seconds:7.2f} s" for seconds in times), flush=True)
print(f"The slowest check took {slowest:.2f} s, {'within' if slowest <= TARGET else 'OVER'} the target of {TARGET} s.")
