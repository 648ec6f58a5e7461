"""How the work grows with a maze, reading each format, and shortest paths beside networkx.

Run it as `python tests/bench/mazes.py`.
networkx is not a dependency of Haski; install it to run this. Its graph is built before its clock starts.
"""

import gc
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import networkx

from haski.drawing.maze_text import path_text
from haski.mazes.formats.file import MazeFile
from haski.mazes.formats.reading import painted_rooms
from haski.mazes.formats.writing import write_maze
from haski.mazes.generate import new_maze
from haski.mazes.maze import Maze
from haski.mazes.paint import reachable
from haski.mazes.solve import solve

sys.path.insert(0, str(Path(__file__).parents[2]))
from tests.mazes.samples import as_maz, as_num, as_picture, as_posts, as_reeborg, mouse_fields, read, saved

SIDES = (80, 160, 256)


def best(*jobs, rounds=5):
    """The least time of each job. They take turns, so that a busy machine slows them alike."""
    times = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = time.process_time()
            job()
            taken.append(time.process_time() - start)
    return [min(taken) for taken in times]


def jobs_at(side):
    """The goal is walled in, so that every method must go through the whole maze."""
    world, last = new_maze(side, side, 1), side * side - 1
    maze = Maze(replace(world, walls=world.walls | {(last - 1, last), (last - side, last)}))
    rooms = b"1\n*" + (b" " * (side - 1) + b"X\n") * side + b"_\n"
    files = {format: write_maze(Maze(world), format).text for format in ("map", "text")}
    methods = ("left-hand", "backtrack", "bfs", "dijkstra")
    return {
        "new": partial(new_maze, side, side, 1),
        **{f"read {format}": partial(read, content) for format, content in files.items()},
        **{method: partial(solve, maze, method) for method in methods},
        "dijkstra in ticks": partial(solve, maze, "dijkstra", "ticks"),
        "paint": lambda: list(reachable(world, [0])),
        "paint rooms": lambda: painted_rooms(MazeFile("", rooms)),
    }


def growth():
    print(f"{'seconds at':20}" + "".join(f"{side:>5} x {side:<3}" for side in SIDES) + "  time a field, last to first")
    jobs = [jobs_at(side) for side in SIDES]
    for name in jobs[0]:
        times = best(*(by_name[name] for by_name in jobs), rounds=3)
        ratio = times[-1] / times[0] * (SIDES[0] / SIDES[-1]) ** 2
        print(f"{name:20}" + "".join(f"{taken:11.3f}" for taken in times) + f"{ratio:8.2f}")


def largest_files():
    """By name, each format's largest maze: 256 fields each way, or 255 where walls are cells."""
    world = new_maze(256, 256, 1)
    matrix = write_maze(Maze(new_maze(127, 127, 1)), "matrix").text
    rows = matrix.translate(str.maketrans("01", " #", " ")).splitlines()
    karel = "".join(
        f"Wall: ({x + 1}, {y + 1}); north\n" * north + f"Wall: ({x + 1}, {y + 1}); east\n" * east
        for x, y, north, east, _, _ in mouse_fields(world)
    )
    return {
        **{format: write_maze(Maze(world), format).text for format in ("map", "text")},
        "posts": as_posts(world, 3),
        "hash": "\n".join(rows),
        "blocks": path_text(read(matrix), []),
        "num": as_num(world),
        "matrix": matrix,
        "picture": saved(as_picture(rows)),
        "picture, 4080 pixels, RGBA": saved(as_picture(rows, 16).convert("RGBA")),
        "picture, 2550 pixels, JPEG": saved(as_picture(rows, 10).convert("RGB"), "JPEG", quality=50),
        "micromouse": as_posts(world, 4),
        "maz": as_maz(world),
        "rooms": "\n".join(["1", *rows, "___"]),
        "karel": "Dimension: (256, 256)\n" + karel,
        "reeborg": as_reeborg(world),
    }


def reading():
    print("\nSeconds to read the largest maze (target: under 1), and its ratio to the map's")
    gc.set_threshold(50_000)  # as the command does
    files = largest_files()
    assert all(name.startswith(read(content).format) for name, content in files.items())
    times = best(*(partial(read, content) for content in files.values()), rounds=3)
    for name, taken in zip(files, times, strict=True):
        print(f"{name:30}{taken:6.2f}{taken / times[0]:7.2f}")


def beside_networkx(side, loops, seed):
    maze = Maze(new_maze(side, side, seed, loops=loops))
    graph = networkx.Graph((field, other) for field in maze.world.fields for _, other in maze.world.exits(field))
    for method, peer in (("bfs", networkx.shortest_path), ("dijkstra", networkx.dijkstra_path)):
        ours, theirs = partial(solve, maze, method), partial(peer, graph, 0, side * side - 1)
        assert len(ours().path) == len(theirs())
        mine, other = best(ours, theirs)
        print(
            f"{side} x {side}, seed {seed}, {loops:5} loops  {method:9}{mine * 1000:7.1f} ms   "
            f"{peer.__name__:14}{other * 1000:7.1f} ms   {other / mine:4.1f} times as fast"
        )


growth()
print(f"\nBeside networkx {networkx.__version__}")
for side in (SIDES[0], SIDES[-1]):
    for loops, seed in ((0, 1), (0, 2), (0, 3), (side * side // 10, 1)):
        beside_networkx(side, loops, seed)
reading()
