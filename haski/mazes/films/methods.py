"""The film for each method of solving."""

from collections.abc import Generator
from itertools import islice

from haski.mazes.events import recording, result_of
from haski.mazes.films.searching import QueueFilm
from haski.mazes.films.solving import SolvingFilm
from haski.mazes.films.walking import AllPathsFilm, BacktrackingFilm, WallFilm
from haski.mazes.maze import Maze
from haski.mazes.solve import HANDS, Cost, Method, search
from haski.mazes.walking import all_paths, most_paths, walk_paths

SHARE_OF_PATHS_SHOWN = 50  # a film keeps all its events, so it shows only one in so many of the most that are listed


def solving_film(maze: Maze, method: Method, cost: Cost = "moves", every_path: bool = False) -> SolvingFilm:
    return result_of(filming(maze, method, cost, every_path))


def filming(maze: Maze, method: Method, cost: Cost, every_path: bool) -> Generator[None, None, SolvingFilm]:
    """The same, a slice at a time."""
    if every_path:
        paths, shown = all_paths(maze), []
        for path in islice(paths, max(2, most_paths(maze) // SHARE_OF_PATHS_SHOWN)):
            shown.append(path)
            yield
        return AllPathsFilm(maze, (yield from recording(walk_paths(maze, shown))), len(shown), any(paths))
    recorded = yield from recording(search(maze, method, cost))
    if method == "backtrack":
        return BacktrackingFilm(maze, recorded)
    return WallFilm(maze, method, recorded) if method in HANDS else QueueFilm(maze, method, recorded, cost)
