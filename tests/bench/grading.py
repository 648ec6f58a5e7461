"""How long `haski grade` takes, and how much memory: `python tests/bench/grading.py [--students N ...]`.

The class is a Moodle zip for the `maze` task. No two programs are equal: a third are right, a third are endless, and a
third stop in the wrong place. The memory is the sum of each process's peak, which only Linux tells. Last come
the slowest legal programs that we know, each alone in its class.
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

FOLLOW = f"follow = While (Not field_has_item) ({FOLLOWERS[0]})\nleft = Repeat 3 turn_right\n"
IDLE = "".join(f"c{n} = c{n + 1} &> Repeat 0 c0\n" for n in range(8000)) + "c8000 = Repeat 0 c0\n"
DOUBLING = "d0 = IfThen is_carrying do_nothing\n" + "".join(f"d{n + 1} = d{n} &> d{n}\n" for n in range(40))
SLOWEST = {
    "right, after 8,000 idle definitions": f"main = Repeat 110 (c0 &> do_nothing) &> follow\n{FOLLOW}{IDLE}",
    "the same, with a step too many": f"main = Repeat 110 (c0 &> do_nothing) &> follow &> go_forward\n{FOLLOW}{IDLE}",
    "right, with nearly all its ticks": f"main = Repeat 97000 do_nothing &> follow\n{FOLLOW}",
    "right, with nearly all its work": f"main = Repeat 60000 (d3 &> do_nothing) &> follow\n{FOLLOW}{DOUBLING}",
    "15,000 commands in a row": "main = go_forward" + "\n &> turn_right" * 15_000,
}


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


def measure(what, programs, folder):
    with ZipFile(folder / "class.zip", "w", ZIP_DEFLATED) as archive:
        for number, text in enumerate(programs):
            archive.writestr(f"Example Student {number}_{number + 1}_assignsubmission_file/maze.rob", text)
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
    print(f"{what}: {seconds:5.1f} s ({cpu:.1f} s of CPU), {memory}, report {report:.1f} MB", dict(kinds), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="*", default=[300, 10_000])
    sizes = parser.parse_args().students
    print(f"{os.cpu_count()} cores")
    classes = {f"{size:6,} students": map(program, range(size)) for size in sizes}
    for what, programs in (classes | {what: [text] for what, text in SLOWEST.items()}).items():
        with tempfile.TemporaryDirectory() as name:
            measure(what, programs, Path(name))
