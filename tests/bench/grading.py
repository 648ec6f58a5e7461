"""How long `haski grade` takes, and how much memory: `python tests/bench/grading.py [--students N ...]`.

The class is a Moodle zip for the `maze` task. No two programs are equal: a third are right, a third are endless, and a
third stop in the wrong place. The memory is the sum of each process's peak, which only Linux tells.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

FOLLOWERS = [
    "IfThenElse right_free (turn_right &> go_forward) (IfThenElse front_free go_forward left)",
    "IfThenElse left_free (left &> go_forward) (IfThenElse front_free go_forward turn_right)",
    "turn_right &> While (Not front_free) left &> go_forward",
]
CIRCLERS = [
    "IfThenElse front_free go_forward turn_right",
    "IfThenElse front_free go_forward left",
    "IfThenElse right_free turn_right (IfThenElse front_free go_forward left)",
]
LOOPS = ["While (Not field_has_item) {step}", "IfThen (Not field_has_item) ({step} &> search)"]


def program(number):
    chance, step = Random(number), f"step{number}"
    dawdling = "".join(chance.choices(["do_nothing &> ", "Repeat 4 turn_right &> ", ""], k=3))
    search = chance.choice(LOOPS) if number % 3 < 2 else f"Repeat {chance.randint(1, 60)} {{step}}"
    return (
        f"main = {dawdling}search\nsearch = {search.format(step=step)}\n"
        f"{step} = {chance.choice(CIRCLERS if number % 3 == 1 else FOLLOWERS)}\nleft = Repeat 3 turn_right\n"
    )


def note_peaks(pid, peaks):
    with suppress(OSError, IndexError):
        peaks[pid] = int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            note_peaks(child, peaks)


def measure(students, folder):
    with ZipFile(folder / "class.zip", "w", ZIP_DEFLATED) as archive:
        for number in range(students):
            archive.writestr(f"Example Student {number}_{number + 1}_assignsubmission_file/maze.rob", program(number))
    command = [sys.executable, "-m", "haski", "grade", "class.zip", "--task", "maze", "-o", "marks"]
    peaks, start, before = {}, time.perf_counter(), os.times()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        note_peaks(process.pid, peaks)
        time.sleep(0.05)
    seconds, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])
    assert process.returncode == 0
    verdicts = [each["tasks"]["maze"] for each in json.loads((folder / "marks/results.json").read_text())["students"]]
    failures = ([entry["failure"]["outcome"] for entry in each["entries"] if entry["failure"]] for each in verdicts)
    kinds = Counter(outcomes[0].replace("finished", "wrong") if outcomes else "right" for outcomes in failures)
    memory = f"{sum(peaks.values()) / 1024:.0f} MB" if peaks else "memory unknown"
    report = (folder / "marks/report.html").stat().st_size / 1e6
    print(
        f"{students:6,} students: {seconds:5.1f} s ({cpu:.1f} s of CPU), {memory}, report {report:.1f} MB", dict(kinds)
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="+", default=[300, 3000])
    sizes = parser.parse_args().students
    print(f"{os.cpu_count()} cores")
    for size in sizes:
        with tempfile.TemporaryDirectory() as name:
            measure(size, Path(name))
