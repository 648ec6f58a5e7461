"""How often the cause is on the right line, and how long it takes: `python tests/bench/causes.py SET.json... [--show]`.

A set is a list of programs with one logic error each: `task` names a task of the course, `wrong` is the program,
`lines` are those where the error may be said to be, and `kind` is free. Times are those of the CPU, without judging.
"""

import argparse
import json
import statistics
import time
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from haski.advice.causes import explaining
from haski.messages import Source
from haski.tasks.judging import judge
from haski.tasks.loading import load_task

RESULTS = ("right", "wrong", "silent")


def timed(work):
    """Its result, its seconds, and those of its longest slice."""
    slices = []
    while True:
        start = time.process_time()
        try:
            next(work)
        except StopIteration as end:
            return end.value, sum(slices), max(slices, default=0)
        finally:
            slices.append(time.process_time() - start)


def measure(cases, shown):
    by_kind, times, slices, task_named = defaultdict(Counter), [], [], cache(load_task)
    for case in cases:
        task = task_named(case["task"])
        verdict = judge(task, [Source(task.files[0], case["wrong"])])
        assert not verdict.passed, f"This program is right:\n{case['wrong']}"
        verdict, seconds, longest = timed(explaining(task, verdict))
        cause = verdict.failure and verdict.failure.cause  # one that breaks a rule is not run, and so has none
        result = "silent" if not cause else "right" if cause.span.line in case["lines"] else "wrong"
        by_kind[case["kind"]][result] += 1
        times.append(seconds)
        slices.append(longest)
        if result in shown:
            print(f"--- {result}: {task.name}, {case['kind']}, lines {case['lines']}, {seconds:.3f} s\n{case['wrong']}")
            if cause:
                print(f"line {cause.span.line}, `{cause.span.text}`: {cause.text}")
                print(f"{verdict.mend.kind}: {verdict.mend.after}\n")
    print(f"{'':24}" + "".join(f"{result:>8}" for result in RESULTS))
    everything = sum(by_kind.values(), Counter())
    for kind, counts in (*sorted(by_kind.items()), ("all", everything)):
        print(f"{kind:24}" + "".join(f"{counts[result]:8}" for result in RESULTS))
    print(f"On the right line: {everything['right'] / len(cases):.0%} of {len(cases)} (target 90%)")
    print(f"Median {statistics.median(times):.3f} s (target 0.2), slowest {max(times):.3f} s (target 1)")
    print(f"Longest slice {1000 * max(slices):.1f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--show", nargs="*", choices=RESULTS, help="print these programs; by default all but the right")
    given = parser.parse_args()
    cases = [case for path in given.sets for case in json.loads(path.read_text(encoding="utf-8"))]
    measure(cases, () if given.show is None else given.show or RESULTS[1:])
