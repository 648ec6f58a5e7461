from itertools import islice, pairwise

from hypothesis import given
from hypothesis import strategies as st

from haski.engine.explaining import result_of
from haski.engine.run import Run
from haski.language.loading import load_program
from haski.mazes.generate import new_maze
from haski.mazes.maze import Maze
from haski.mazes.route import route_program
from haski.mazes.solve import Solution, solve, stack_table
from haski.mazes.walking import all_paths
from haski.messages import Source
from haski.world.model import DOWN, LEFT, RIGHT, UP, Robot, World
from tests.mazes.samples import distances, mazes, neighbours, rings

HANDS = ["left-hand", "right-hand"]
ways = st.sampled_from(
    [*((method, "moves") for method in [*HANDS, "backtrack", "bfs", "dijkstra"]), ("dijkstra", "ticks")]
)


def simple_paths(maze, path):
    if path[-1] in maze.goals:
        return [path]
    beside = neighbours(maze.world, path[-1])
    onward = [beside[way] for way in (RIGHT, UP, LEFT, DOWN) if way in beside and beside[way] not in path]
    return [found for field in onward for found in simple_paths(maze, [*path, field])]


def played(solution):
    program = load_program(Source("route.rob", route_program(solution)))
    result = result_of(Run(solution.maze.world, [program], strict=True).finish())
    assert not result.diagnostics
    return result.outcome, result.robots[0].field, result.ticks


@given(mazes(), ways)
def test_every_path_can_be_walked_and_has_no_dead_end(maze, way):
    solution, far = solve(maze, *way), distances(maze)
    if way[0] not in HANDS:
        assert solution.found == (not maze.goals.isdisjoint(far))
        assert solution.found or solution.explored == len(far)
    if path := solution.path:
        assert path[0] == maze.start
        assert maze.goals.intersection(path) == {path[-1]}
        assert all(ahead in neighbours(maze.world, field).values() for field, ahead in pairwise(path))
        assert len(set(path)) == len(path) <= solution.explored <= len(far)


@given(mazes(), st.sampled_from(["bfs", "dijkstra"]))
def test_shortest_paths_agree_with_a_plain_search(maze, method):
    solution, far = solve(maze, method), distances(maze)
    assert solution.moves == min((far[goal] for goal in maze.goals if goal in far), default=-1)
    assert solution.walked is None


@given(mazes())
def test_the_fastest_route_agrees_with_a_search_over_single_commands(maze):
    def after_a_command(pose):
        field, facing = pose
        return [(field, (facing + 1) % 4), (neighbours(maze.world, field).get(facing, field), facing)]

    ticks = [
        count for (field, _), count in rings((maze.start, maze.facing), after_a_command).items() if field in maze.goals
    ]
    assert solve(maze, "dijkstra", "ticks").ticks == min(ticks, default=0)


def test_the_fastest_route_need_not_be_the_shortest():
    maze = Maze(new_maze(20, 15, 5, loops=25, goals=[150]))
    shortest, fastest = solve(maze), solve(maze, "dijkstra", "ticks")
    assert (shortest.moves, shortest.ticks, fastest.moves, fastest.ticks) == (35, 77, 37, 76)


@given(mazes(), st.sampled_from(HANDS))
def test_a_hand_walks_as_the_rule_says(maze, method):
    hand = -1 if method == "left-hand" else 1
    trail, facing = [maze.start], maze.facing
    while trail[-1] not in maze.goals and (free := neighbours(maze.world, trail[-1])) and len(trail) < 400:
        facing = next(way for turn in (hand, 0, -hand, 2) if (way := (facing + turn) % 4) in free)
        trail.append(free[facing])
    solution = solve(maze, method)
    assert (solution.found, solution.explored) == (trail[-1] in maze.goals, len(set(trail)))
    assert not solution.found or solution.walked == len(trail) - 1


@given(st.integers(1, 12), st.integers(1, 12), st.integers(0, 10**6), ways)
def test_all_methods_find_the_one_path_of_a_perfect_maze(width, height, seed, way):
    maze = Maze(new_maze(width, height, seed))
    assert [solve(maze, *way).path] == simple_paths(maze, [0])


@given(mazes(largest=4))
def test_all_paths_come_in_the_order_of_plain_backtracking(maze):
    expected = simple_paths(maze, [maze.start])
    assert list(all_paths(maze)) == expected
    assert solve(maze, "backtrack").path == next(iter(expected), [])


def test_all_paths_does_not_lose_itself_in_a_hall_that_leads_nowhere():
    hall = World(40, 40, items={1: 1}, robots=(Robot(0),), walls=frozenset({(1, 2), (1, 41)}))
    assert list(islice(all_paths(Maze(hall)), 5)) == [[0, 1]]


def test_the_stack_table_counts_right_up_left_down():
    assert stack_table(Maze(World(3, 3)), [4, 5, 2, 1, 0, 3]) == {
        "x": [1, 1, 0, 0, 0, 1],
        "y": [1, 2, 2, 1, 0, 0],
        "c": [1, 2, 3, 3, 4],
    }


def test_a_failure_tells_an_island_from_a_goal_that_is_cut_off():
    island = Maze(World(3, 3, items={4: 1}, robots=(Robot(0),)))
    assert solve(island, "left-hand").failure().code == "another-island"
    cut_off = Maze(World(3, 1, frozenset({(1, 2)}), {2: 1}, (Robot(0),)))
    assert "goes in circles. There is no way to the goal" in solve(cut_off, "left-hand").failure().message
    assert solve(cut_off).failure().code == "no-way"


@given(mazes(), ways)
def test_a_program_takes_the_stated_ticks_in_the_engine(maze, way):
    if (solution := solve(maze, *way)).found:
        assert played(solution) == ("finished", solution.path[-1], solution.ticks)


def zigzag(rows):
    """A path through a world 256 wide that turns at every step."""
    path = []
    for band in range(0, rows, 2):
        for step, column in enumerate(range(256)[:: -1 if band % 4 else 1]):
            path += [256 * (band + step % 2) + column, 256 * (band + 1 - step % 2) + column]
        path[-2:] = path[-2:-1]
    return Solution(Maze(World(256, rows, items={path[-1]: 1}, robots=(Robot(0),))), "backtrack", path, None, 0)


def test_the_longest_route_is_abridged_to_fit_a_program():
    solution = zigzag(256)
    assert "\nl = turn_left &> go_forward\n" in route_program(solution)
    assert played(solution) == ("finished", solution.path[-1], solution.ticks)
