"""How making, solving and painting grow with a maze, and shortest paths beside networkx: `python tests/bench/mazes.py`.

networkx is not a dependency of Haski; install it to run this. Its graph is built before its clock starts.
"""

import time
from dataclasses import replace
from functools import partial

import networkx

from haski.mazes.formats.reading import painted_rooms, read_maze
from haski.mazes.formats.writing import write_maze
from haski.mazes.generate import new_maze
from haski.mazes.maze import Maze
from haski.mazes.paint import reachable
from haski.mazes.solve import solve
from haski.messages import Source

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
    rooms = Source("", "1\n*" + (" " * (side - 1) + "X\n") * side + "_\n")
    files = {format: Source("", write_maze(Maze(world), format).text) for format in ("map", "text")}
    methods = ("left-hand", "backtrack", "bfs", "dijkstra")
    return {
        "new": partial(new_maze, side, side, 1),
        **{f"read {format}": partial(read_maze, source) for format, source in files.items()},
        **{method: partial(solve, maze, method) for method in methods},
        "dijkstra in ticks": partial(solve, maze, "dijkstra", "ticks"),
        "paint": lambda: list(reachable(world, [0])),
        "paint rooms": partial(painted_rooms, rooms),
    }


def growth():
    print(f"{'seconds at':20}" + "".join(f"{side:>5} x {side:<3}" for side in SIDES) + "  time a field, last to first")
    jobs = [jobs_at(side) for side in SIDES]
    for name in jobs[0]:
        times = best(*(by_name[name] for by_name in jobs), rounds=3)
        ratio = times[-1] / times[0] * (SIDES[0] / SIDES[-1]) ** 2
        print(f"{name:20}" + "".join(f"{taken:11.3f}" for taken in times) + f"{ratio:8.2f}")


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
