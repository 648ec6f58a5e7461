"""Haski beside stanfordkarel and @rekarel/core, in one run: `python tests/bench/peers.py`. It needs Node.js.

The peers are installed into build/peers on first use. Each figure is the median of several rounds, in which the three
take turns, so that a busy moment of the machine slows all of them.
"""

import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median

from jobs import JOBS

import haski

HERE = Path(__file__).resolve().parent
PEERS = HERE.parents[1] / "build" / "peers"
ROUNDS = 9
REPEATS = 10  # of Haski's run in each round, which would else be too short to compare


def install_peers():
    if not (PEERS / "stanfordkarel").exists():
        subprocess.check_call([sys.executable, "-m", "pip", "install", "-q", "--target", PEERS, "stanfordkarel==0.2.7"])
    if not (PEERS / "node_modules").exists():
        subprocess.check_call([shutil.which("npm"), "install", "--silent", "--prefix", PEERS, "@rekarel/core@3.0.1"])
    sys.path.append(str(PEERS))


def timed(work):
    start = time.perf_counter()
    outcome = work()
    return time.perf_counter() - start, outcome


def upside_down(world):
    """The world as Karel counts it: x and y from 1, with y growing upwards."""

    def spot(field):
        return [field % world.width + 1, field // world.width + 1]

    return {
        "width": world.width,
        "height": world.height,
        "walls": [[*spot(first), "east" if second == first + 1 else "north"] for first, second in world.walls],
        "items": [[*spot(field), count] for field, count in world.items.items()],
        "robots": [[*spot(robot.field), robot.carrying] for robot in world.robots],
    }


def in_haski(job):
    program = haski.parse_program(job.haski)  # anew each round, so that its table starts empty
    seconds, result = timed(lambda: haski.run(job.world, program, strict=True))
    assert result.outcome == "finished", result.diagnostics
    return seconds, result


def in_stanfordkarel(job, expected):
    from stanfordkarel.karel_program import KarelProgram

    world = upside_down(job.world)
    lines = [f"Dimension: ({world['width']}, {world['height']})"]
    lines += [f"Wall: ({x}, {y}); {side}" for x, y, side in world["walls"]]
    lines += [f"Beeper: ({x}, {y}); {count}" for x, y, count in world["items"]]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "job.w").write_text("\n".join(lines))
        karel = KarelProgram(str(Path(folder, "job.w")))
    seconds, ends = 0, []
    for karel.avenue, karel.street, karel.num_beepers in world["robots"]:
        karel.direction = karel.world.karel_start_direction
        seconds += timed(lambda: job.stanford(karel))[0]
        ends.append([karel.avenue, karel.street, karel.num_beepers])
    wanted = upside_down(expected.world)
    assert ends == wanted["robots"]
    assert sorted([*spot, count] for spot, count in karel.world.beepers.items() if count) == sorted(wanted["items"])
    return seconds


def in_rekarel(job, commands):
    request = json.dumps(upside_down(job.world) | {"program": job.rekarel})
    environment = os.environ | {"NODE_PATH": str(PEERS / "node_modules")}
    answer = subprocess.check_output(["node", HERE / "rekarel.js"], input=request, text=True, env=environment)
    seconds, performed = json.loads(answer)
    assert performed == commands, (performed, commands)
    return seconds


def compare_commands():
    print(f"{'Million commands a second':24}{'Haski':>8}{'stanfordkarel':>22}{'@rekarel/core':>22}   target")
    for name, job in JOBS.items():
        rounds = []
        for _ in range(ROUNDS):
            times, (result, *_) = zip(*[in_haski(job) for _ in range(REPEATS)], strict=True)
            commands = sum(robot.steps for robot in result.robots)
            rounds.append((mean(times), in_stanfordkarel(job, result), in_rekarel(job, commands)))
        ours, *theirs = (commands / median(times) / 1e6 for times in zip(*rounds, strict=True))
        factors = [median(times[peer] / times[0] for times in rounds) for peer in (1, 2)]
        ratios = "".join(
            f"{f'{speed:.2f} ({factor:.1f} x)':>22}" for speed, factor in zip(theirs, factors, strict=True)
        )
        print(f"{name:25}{ours:7.2f}{ratios}   {f'{job.target} x' if job.target else ''}")


def compare_start_up():
    examples = HERE.parents[1]
    compileall.compile_dir(examples / "haski", quiet=1)  # as installing does, and has done for lark
    tiny = ["-m", "haski", "run", examples / "maps/first.map", examples / "programs/first.rob", "--headless"]
    rounds = [
        [timed(lambda a=a: subprocess.check_output([sys.executable, *a]))[0] for a in (tiny, ["-c", "import lark"])]
        for _ in range(5 * ROUNDS)
    ]
    ours, lark = map(median, zip(*rounds, strict=True))
    print(
        f"A tiny run takes {ours * 1000:.0f} ms, {ours / lark:.2f} x `import lark` ({lark * 1000:.0f} ms); target 2 x"
    )


if __name__ == "__main__":
    install_peers()
    sys.setrecursionlimit(1_000_000)
    compare_commands()
    compare_start_up()
