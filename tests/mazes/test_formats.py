from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given

from haski.mazes.formats import text
from haski.mazes.formats.file import MazeFile
from haski.mazes.formats.reading import painted_rooms
from haski.mazes.formats.writing import write_maze
from haski.mazes.maze import Maze
from haski.mazes.solve import solve
from haski.messages import HaskiError
from haski.world.model import DOWN, RIGHT, UP, Robot, World
from tests.mazes.samples import mazes, read

SAMPLES = {path.name: path.read_text() for path in sorted((Path(__file__).parents[2] / "maps" / "mazes").iterdir())}
TEXT = "._._._\n|_. | |\n|_._._|\n"
MOUSE = "o---o---o---o\n|       | G |\no   o---o   o\n| S |       |\no---o---o---o\n"
MATRIX = "1 0 1\n1 0 0\n1 1 1\n"


def painted(content):
    return painted_rooms(MazeFile("rooms.txt", content.encode()))


def test_text():
    assert read(TEXT + "|") == Maze(World(3, 2, frozenset({(0, 3), (1, 2)}), {5: 1}, (Robot(0, UP),)), "text")
    assert read("._._._\n|_.X| |\n|_._._|\n").goals == {1}


def test_marked_text_reads_as_the_same_maze():
    maze = read(TEXT)
    marked = text.marked(maze, solve(maze).path)
    assert marked == "._._._\n|O.o| |\n|_.O.X|\n"
    assert read(marked + "\nbfs: 3 moves.\n") == maze


def test_micromouse():
    world = World(3, 2, frozenset({(1, 2), (1, 4), (3, 4)}), {2: 1}, (Robot(3, UP),))
    assert read(MOUSE) == Maze(world, "micromouse")
    assert read(MOUSE.replace("o", "+").replace("S", " ").replace("G", " ")).world == replace(world, items={})


def test_karel_counts_from_the_bottom_left_and_adds_beepers_up():
    maze = read(
        "Dimension: (3, 2)\nWall: (2, 1); west\nWall: (3, 2); South\nWall: (1, 1); west\nBeeper: (3, 2); 2\n"
        "Beeper: (3, 2); 3\nBeeper: (1, 1); 0\nKarel: (2, 2); south\nBeeperBag: INFINITY\nColor: (1, 1); Red\n"
        "Speed: 0.5"
    )
    assert maze.world == World(3, 2, frozenset({(3, 4), (2, 5)}), {2: 5}, (Robot(1, DOWN, 1_000_000_000),))
    assert read("Dimension: (3, 2)").world.robots == (Robot(3, RIGHT, 0),)


def test_a_matrix_runs_from_its_first_door_to_its_last():
    maze = read(MATRIX)
    assert (maze.start, maze.goals, maze.solid) == (1, {5}, {0, 2, 3, 6, 7, 8})
    closed = read("1111\n1001\n1101\n1101")
    assert (closed.start, closed.goals) == (5, {14})


@pytest.mark.parametrize(
    "content",
    [
        "101\n100\n111",
        "1,0,1\n1,0,0\n1,1,1",
        "1;0;1;\n\n1;0;0;\n;;;\n1;1;1;",
        "1\t0\t1\n1\t0\t0\n1\t1\t1",
        '"1","0","1"\n"1","0","0"\n"1","1","1"',
        "3 3\n" + MATRIX,
        "Maze no. 1\n" + MATRIX,
        "1.0 0.0 1.0\n1.0 0.0 0.0\n1.0 1.0 1.0",
        "1.000e+00 0.000e+00 1.000e+00\n1.000e+00 0.000e+00 0.000e+00\n1.000e+00 1.000e+00 1.000e+00",
        "[[1. 0. 1.]\n [1. 0. 0.]\n [1. 1. 1.]]",
        "[[1,0,1],[1,0,0],[1,1,1]]",
        "array([[1, 0, 1],\n       [1, 0, 0],\n       [1, 1, 1]])",
        "return [\n  [1, 0, 1],\n  [1, 0, 0],\n  [1, 1, 1],\n];",
        "int maze[3][3] {{1,0,1},\n{1,0,0},\n{1,1,1}};",
        "maze = [\n  [1, 0, 1],  # row 0\n  [1, 0, 0],\n  [1, 1, 1],\n]",
        "maze = ((1, 0, 1), (1, 0, 0), (1, 1, 1))",
        "start = (0, 1)\nend = [1, 2]\nn = int(input())\nmaze = [[1,0,1], [1,0,0], [1,1,1]]",
        "maze = ['101', '100', '111']",
        "/* 1 is a wall */\nint maze[3][3] = {{1,0,1}, {1,0,0}, {1,1,1}};",
        "int maze[] = {1,0,1,\n1,0,0,\n1,1,1}; // 0 is open",
        "int maze[9] = {1,0,1,1,0,0,1,1,1};",
    ],
)
def test_ways_to_write_a_matrix(content):
    assert read(content) == read(MATRIX)


def test_a_size_of_ones_and_noughts_is_no_row():
    assert read("10x10\n" + "0000000000\n" * 10) == read("0000000000\n" * 10)


@pytest.mark.parametrize("title", ["size = (10, 10)", "[draft]"])
@pytest.mark.parametrize("content", [MOUSE, MATRIX])
def test_a_title_with_brackets_is_no_array(title, content):
    assert read(f"{title}\n{content}") == read(content)


def test_a_flat_array_takes_its_rows_from_its_declaration():
    assert read("int m[2][3] = {0,1,1,0,0,0};") == read("011\n000")


SAVINGS = {
    "CRLF": lambda clean: clean.replace("\n", "\r\n"),
    "CR": lambda clean: clean.replace("\n", "\r"),
    "byte-order mark": lambda clean: clean.encode("utf-8-sig"),
    "UTF-16": lambda clean: clean.encode("utf-16"),
    "no last line end": str.rstrip,
    "blank lines around": lambda clean: f"\n\n{clean}\n \n\n",
    "trailing spaces": lambda clean: clean.replace("\n", "  \n"),
    "no-break spaces": lambda clean: clean.replace(" ", "\xa0"),
}
PASTINGS = {
    "title": lambda clean: f"My best maze, from 2024\n\n{clean}",
    "indented": lambda clean: "".join(f"    {line}" for line in clean.splitlines(keepends=True)),
    "Markdown": lambda clean: f"```text\n{clean}```\n",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_as_people_save_it_reads_like_a_clean_one(name):
    clean = read(SAMPLES[name])
    assert (clean.format, clean.world.warnings) == (Path(name).stem, ())
    for how, changed in (SAVINGS if clean.format == "rooms" else SAVINGS | PASTINGS).items():
        assert read(changed(SAMPLES[name])) == clean, how


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("", 1, "empty"),
        ("\nDear diary", 2, "does not look like a maze"),
        ("R(0,0,0)\n(1,5)", 2, "neighbour"),
        ("._._\n", 1, "no row"),
        ("._.-\n|_._|", 1, "the top wall"),
        ("._._\n|_._|\n|_|", 3, "too short"),
        ("._._\n|_#_|", 2, "`|` for a wall or `.` for none"),
        ("._._\n|?._|", 2, "found `?`"),
        ("1 0 1\n1 0\n1 1 1", 2, "2 cells, but the first row has 3"),
        ("1 0 1\n1 2 1", 2, "found `2`"),
        ("1 0 1\n1 0.5 1", 2, "found `0.5`"),
        ("l 0 1\n1 0 1\n1 0 1", 1, "found `l`"),
        ("#DIV/0!,0,1,1,1\n1,0,1,1,1", 1, "found `#`"),
        ("11\n11", 1, "no open cell"),
        ("[1,0,0,1,1]", 1, "do not make a square"),
        ("[[1,0],\n[0,1]", 1, "never closed"),
        ("[[1,0],\n[0,1}]", 2, "expected `]`"),
        ("[[1,0],[0,1]],\n[1,1]]", 2, "after the end"),
        (MOUSE.replace("o   o---o", "o   o-- o"), 3, "`---` for a wall"),
        ("+--+--+\n|     |\n+--+- +", 3, "`--` for a wall"),
        (MOUSE.replace("G", "S"), 4, "second start"),
        (MOUSE.replace("| S |", "|\tS |"), 4, "a tab"),
        (MOUSE[:-14], 4, "before its bottom wall"),
        ("Wall: (1, 1); west", 1, "no size"),
        ("Dimension: (2, 2)\nDimension: (2, 3)", 2, "second size"),
        ("Dimension: (0, 2)", 1, "at least one field"),
        ("Dimension: (2, 2)\nBeeper: (3, 1); 1", 2, "outside the world"),
        ("Dimension: (2, 2)\nWall: (1, 1); up", 2, "can't read this `Wall` line"),
        ("Dimension: (2, 2)\nDoor: (1, 1)", 2, "found `Door`"),
        ("Dimension: (2, 2)\nBeeperBag: 1000000001", 2, "too many"),
        ("XXX\nX*X\nXXX\n___", 1, "how many mazes"),
        ("2\nX*X\n___", 1, "promises 2 mazes, but the file holds 1"),
        ("1\nXXX\nX*X\nXXX\n", 4, "line of underscores"),
        ("1\nXXX\n___", 2, "no room"),
        (b"1\n\xe4*X\n___", 2, "can't read this character"),
    ],
)
def test_a_mistake_gets_file_line_and_cause(content, line, cause):
    with pytest.raises(HaskiError) as raised:
        read(content)
    note = raised.value.diagnostics[0]
    assert (note.file, note.line) == ("maze.txt", line)
    assert cause in note.message


@pytest.mark.parametrize("content", ["._._\n._._|", "._._\n| ._|", "o   o\n| G |\no---o"])
def test_a_gap_in_the_outer_wall_is_closed_with_a_warning(content):
    assert ["gap" in note.message for note in read(content).world.warnings] == [True]


OF_SIZE = {
    "text": lambda width, height: "._" * width + ("\n" + "|_" * width + "|") * height,
    "matrix": lambda width, height: ("0 " * width + "\n") * height,
    "array": lambda width, height: str([[0] * width] * height),
    "micromouse": lambda width, height: ("|   " * width + "|\n").join(["o---" * width + "o\n"] * (height + 1)),
    "posts": lambda width, height: ("|  " * width + "|\n").join(["+--" * width + "+\n"] * (height + 1)),
    "hash": lambda width, height: "\n".join(["#" * width] * (height - 1) + ["." * (width - 1) + "A"]),
    "blocks": lambda width, height: ("[]" * width + "\n") * (height - 1) + " ." * (width - 1) + " ^",
    "num": lambda width, height: "".join(f"{x} {y} 1 1 1 1\n" for x in range(width) for y in range(height)),
    "reeborg": lambda width, height: f'{{"robots": [], "cols": {width}, "rows": {height}}}',
    "karel": lambda width, height: f"Dimension: ({width}, {height})",
    "rooms": lambda width, height: "1\n" + ("*".ljust(width, "X") + "\n") * height + "___",
}


@pytest.mark.parametrize("name", OF_SIZE)
def test_the_limit_of_size_from_both_sides(name):
    for size in ((256, 2), (2, 256), (3, 3) if name in ("hash", "num") else (1, 1)):
        world = read(OF_SIZE[name](*size)).world
        assert (world.width, world.height) == size
    for size in ((257, 2), (2, 257)):
        with pytest.raises(HaskiError, match="256 each way"):
            read(OF_SIZE[name](*size))


def test_rooms_are_echoed_but_for_the_count_and_the_paint():
    rooms = "2\n+----+  \n| *| |\n|  +-+\n| |\n+-+\n______ \n\n#ä#\n#* _ #\n###\n_\n"
    assert painted(rooms) == "+----+  \n|##| |\n|##+-+\n|#|\n+-+\n______ \n\n#ä#\n###_ #\n###\n_\n"


def test_paint_does_not_run_through_corners_or_past_the_end_of_a_line():
    assert painted("1\n*X \nX X\n___\n") == "#X \nX X\n___\n"
    assert painted("1\nX*\nX\nX \n___\n") == "X#\nX\nX \n___\n"


def test_rooms_may_be_larger_than_any_world_or_be_none_at_all():
    assert painted("1\n*" + " " * 999 + "\n" + " \n" * 999 + "_\n") == "#" * 1000 + "\n" + "#\n" * 999 + "_\n"
    assert (painted("0\n"), painted(MATRIX)) == ("", None)


@given(mazes())
def test_what_is_written_reads_back_or_warns_of_the_loss(maze):
    assert read(write_maze(maze, "map").text).world == maze.world
    written = write_maze(maze, "text")
    copy = read(written.text).world
    assert copy.walls == maze.world.walls
    assert bool(written.warnings) == (copy != maze.world)


@given(mazes())
def test_a_matrix_has_the_same_ways_at_twice_the_length(maze):
    copy = read(write_maze(maze, "matrix").text)

    def cell(field):
        row, column = maze.world.row_and_column(field)
        return copy.world.field_at(2 * row + 1, 2 * column + 1)

    goal = min(maze.goals)
    before, after = solve(maze.ending_at(goal)), solve(copy.starting_at(cell(maze.start)).ending_at(cell(goal)))
    assert after.found == before.found
    assert not before.found or after.moves == 2 * before.moves


def test_a_matrix_survives_being_a_map():
    matrix = SAMPLES["matrix.txt"]
    assert write_maze(read(write_maze(read(matrix), "map").text), "matrix") == (matrix, [])


def test_only_a_maze_whose_matrix_can_be_read_is_written_as_one():
    assert read(write_maze(Maze(World(127, 1)), "matrix").text).world.width == 255
    with pytest.raises(HaskiError, match="127 × 127"):
        write_maze(Maze(World(128, 1)), "matrix")
