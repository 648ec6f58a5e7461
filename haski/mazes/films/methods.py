"""The film for each method of solving."""

from haski.mazes.films.searching import QueueFilm
from haski.mazes.films.solving import SolvingFilm
from haski.mazes.films.walking import AllPathsFilm, BacktrackingFilm, WallFilm
from haski.mazes.maze import Maze
from haski.mazes.solve import Cost, Method, search


def solving_film(maze: Maze, method: Method, cost: Cost = "moves", every_path: bool = False) -> SolvingFilm:
    if every_path:
        return AllPathsFilm(maze)
    if method == "backtrack":
        return BacktrackingFilm(maze, search(maze, method))
    return QueueFilm(maze, method, cost) if method in ("bfs", "dijkstra") else WallFilm(maze, method)
