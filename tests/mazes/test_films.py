from hypothesis import given, settings
from hypothesis import strategies as st

from haski.mazes.films.carving import CarvingFilm
from haski.mazes.films.methods import solving_film
from haski.mazes.films.painting import PaintingFilm
from haski.mazes.films.replay import Mark
from haski.mazes.generate import new_maze
from haski.mazes.maze import Maze
from haski.mazes.solve import solve
from haski.messages import Text
from haski.world.model import DOWN, RIGHT, Robot, World
from tests.mazes.samples import distances, mazes

WAYS = [("left-hand",), ("right-hand",), ("backtrack",), ("bfs",), ("dijkstra",), ("dijkstra", "ticks")]
HOOK = Maze(World(2, 2, frozenset({(1, 3)}), {3: 1}, (Robot(0),)))  # a dead end to the right, the goal round below


def told(film):
    sentences = []
    for step in range(film.steps + 1):
        film.seek(step)
        assert film.figures()
        assert all(len(row) <= 7 for row in (film.waiting().rows.values() if film.waiting() else ()))
        sentences.append(str(film.sentence()))
    return sentences


def crossings(maze, line):
    sides = ((RIGHT, 1), (DOWN, maze.world.width))
    return {(field, field + step) for field, bits in enumerate(line) for side, step in sides if bits >> side & 1}


@given(mazes(largest=6), st.sampled_from(WAYS))
def test_a_film_ends_with_the_result_that_is_printed(maze, way):
    film, solution = solving_film(maze, *way), solve(maze, *way)
    last = told(film)[-1]
    assert film.solution == solution
    assert film.figures()[Text("explored")] == solution.explored
    assert film.figures().get(Text("moves walked")) == solution.walked
    steps = zip(solution.path, solution.path[1:], strict=False)
    assert crossings(maze, film.replay.path_line) == {tuple(sorted(step)) for step in steps}
    assert last.startswith(f"Found a path of {solution.moves} move") == solution.found


@given(mazes(largest=6), st.sampled_from(WAYS[3:]))
def test_the_queue_shows_first_what_is_explored_next(maze, way):
    film = solving_film(maze, *way)
    for step, (action, field, _, cost) in enumerate(film.events):
        film.seek(step)
        if action == "explore":
            assert [row[0] for row in film.waiting().rows.values()][:3] == [*maze.world.row_and_column(field), cost]


def test_the_left_hand_explains_each_step():
    assert told(solving_film(HOOK, "left-hand"))[1:8] == [
        "It starts at 0,0, facing up.",
        "There are walls on the left and in front, so it turns right.",
        "The front is open now, so it steps.",
        "There are walls on the left and in front, so it turns right.",
        "There are walls on the left and in front, so it turns right.",
        "The front is open now, so it steps. It has been here before: that was a dead end.",
        "The left side is open, so it turns left.",
    ]


def test_backtracking_shows_its_stack():
    film = solving_film(HOOK, "backtrack")
    assert "backs out to 0,0" in told(film)[3]
    assert list(film.waiting().rows.values()) == [[0, 1, 1], [0, 0, 1], [4, 1]]


def test_all_paths_are_counted_as_they_are_walked():
    sentences = told(solving_film(Maze(World(3, 3, items={8: 1}, robots=(Robot(0),))), "backtrack", every_path=True))
    assert sum(sentence.startswith("At the goal.") for sentence in sentences) == 12
    assert sentences[-1] == "Found 12 paths in all. The first has 8 moves."


@settings(max_examples=30)
@given(st.integers(1, 7), st.integers(1, 7), st.integers(0, 999), st.data())
def test_carving_ends_with_the_maze_that_is_written(width, height, seed, data):
    loops = data.draw(st.integers(0, (width - 1) * (height - 1)))
    maze = Maze(new_maze(width, height, seed, loops=loops))
    film = CarvingFilm(maze, seed, loops)
    assert ("perfect" in told(film)[-1]) == (not loops)
    assert crossings(maze, film.replay.openings) == crossings(maze, maze.world.openings)


@given(mazes(largest=6))
def test_painting_ends_with_all_that_can_be_reached(maze):
    film = PaintingFilm(maze)
    told(film)
    assert {field for field, mark in enumerate(film.replay.marks) if mark == Mark.PAINTED} == set(distances(maze))


def test_going_back_shows_the_same_as_going_forward():
    maze = Maze(new_maze(30, 30, 1, loops=200))
    for way in WAYS:
        wanderer = solving_film(maze, *way)
        for step in (wanderer.steps, 1001, 1000, 999, 3, 1500, 500):
            fresh = solving_film(maze, *way)
            fresh.seek(step)
            wanderer.seek(step)
            assert vars(wanderer.replay) == vars(fresh.replay)
