"""Drawings, micromouse lists and Reeborg's worlds, and how a format is chosen."""

import json
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haski.drawing.maze_text import paint_text, path_text, table_text
from haski.drawing.text import world_text
from haski.mazes.formats.file import MazeFile
from haski.mazes.formats.reading import painted_rooms
from haski.mazes.formats.table import FORMATS
from haski.mazes.formats.writing import write_maze
from haski.mazes.generate import new_maze
from haski.mazes.maze import Format, block_maze
from haski.mazes.paint import reachable
from haski.mazes.solve import solve
from haski.messages import HaskiError
from haski.world.model import DOWN, LEFT, RIGHT, UP, Robot, World
from tests.mazes.samples import as_maz, as_num, as_picture, as_posts, as_reeborg, mazes, read, saved
from tests.mazes.test_formats import MATRIX, MOUSE, PASTINGS, SAMPLES, SAVINGS

HASH = "#####\n#A  #\n### #\n#B  #\n#####\n"
DOORS = "# ###\n#   #\n### #\n#   #\n# ###\n"
TINY_NUM = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0\n"
WORLD = new_maze(4, 4, 1)
NUM, MAZ = as_num(WORLD), as_maz(WORLD)


def refusal(content, name="maze.txt", **options):
    with pytest.raises(HaskiError) as raised:
        read(content, name, **options)
    return raised.value.diagnostics[0]


def codes(maze):
    return [note.code for note in maze.world.warnings]


def reeborg(**parts):
    return read(json.dumps({"robots": [{"x": 1, "y": 1}], "rows": 2, "cols": 3} | parts, indent=1))


@st.composite
def block_mazes(draw):
    width, height = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    fields = st.integers(0, width * height - 1)
    start, goal = draw(fields), draw(fields)
    maze = block_maze("matrix", width, height, draw(st.frozensets(fields)) - {start, goal}, [start], [goal])
    return replace(maze, world=replace(maze.world, robots=(Robot(start, draw(st.integers(0, 3))),)))


@settings(max_examples=300)
@given(mazes() | block_mazes())
def test_what_solve_and_paint_print_reads_back(maze):
    solution = solve(maze)
    notes = f"\n\nbfs: {solution.figures()}\n\n{table_text(maze, solution.path or [0])}\n"
    for drawing in (path_text(maze, solution.path), paint_text(maze, reachable(maze.world, maze.starts))):
        copy = read(drawing + notes)
        assert copy.world == replace(maze.world, items=dict.fromkeys(maze.goals - {maze.start}, 1))
        assert (copy.solid, codes(copy)) == (maze.solid, [])


@given(mazes())
def test_marked_text_reads_back_or_warns_that_its_ends_are_lost(maze):
    maze = maze.ending_at(min(maze.goals))
    path = solve(maze).path
    copy = read(path_text(replace(maze, format="text"), path))
    assert copy.world.walls == maze.world.walls
    if len(path) > 1:
        assert bool(codes(copy)) == ({copy.start, *copy.goals} != {maze.start, *maze.goals})


@given(mazes(), st.data())
def test_what_a_run_prints_reads_back(maze, data):
    fields = data.draw(st.permutations(maze.world.fields))
    robots = tuple(Robot(field, field % 4) for field in fields[: data.draw(st.integers(0, 9))])
    items = {field: field + 1 for field in fields[len(robots) :: 3]}
    world = replace(maze.world, robots=robots, items=items)
    assert read(world_text(world, dict.fromkeys(fields, "o2"))).world == world


def test_a_count_that_was_too_large_to_print_is_a_doubt():
    maze = read(world_text(World(2, 1, items={1: 500})))
    assert (maze.world.items, codes(maze)) == ({1: 100}, ["maze-doubt"])


def test_painted_rooms_read_back():
    rooms = "1\nXXXXXX\nX* X X\nXXXXXX\n___\n"
    assert read(painted_rooms(MazeFile("", rooms.encode()))).solid == read(rooms).solid


@given(mazes())
def test_each_format_gives_the_same_walls(maze):
    world = maze.world
    files = [as_num(world), as_reeborg(world), *(as_posts(world, pitch) for pitch in (2, 3, 4, 5))]
    for content in files + [as_maz(world)] * (world.width == world.height):
        copy = read(content, "a.num" if content is files[0] else "a")
        assert (copy.world.width, copy.world.height, copy.world.walls) == (world.width, world.height, world.walls)
        assert not codes(copy)


@pytest.mark.parametrize("clean", [NUM, DOORS, "[] ^[]\n . o X\n", as_posts(WORLD, 2)])
def test_more_files_as_people_save_them(clean):
    for how, changed in (SAVINGS | PASTINGS).items():
        assert read(changed(clean)) == read(clean), how


def test_posts_run_from_gap_to_gap_or_from_mark_to_mark():
    doors = read("+-+-+\n    |\n+-+ +\n|\n+-+-+")
    assert (doors.start, doors.goals, codes(doors)) == (0, {3}, [])
    marked = read("+--+--+\n|E ...|\n+--+ .+\n|S    |\n+--+  +")
    assert (marked.start, marked.goals, codes(marked)) == (2, {0}, ["maze-gap"])
    assert read("+-+\n| |\n+-+").world == World(1, 1)


def test_a_micromouse_maze_with_doors_may_be_read_as_posts():
    content = "+   +---+\n|       |\n+---+   +\n|       |\n+---+   +"
    assert (read(content).start, read(content, format="posts").start) == (2, 0)


@pytest.mark.parametrize(
    "content",
    [
        HASH.replace(" ", "."),
        HASH.replace("A", "S").replace("B", "E"),
        HASH.replace("A", "s").replace("B", "g"),
        HASH.replace("#", "█").replace("  ", "**"),
        HASH.replace("\n", "\n\n"),
        "5 5\n" + HASH,
        "10 10\n" + HASH,
        "# My maze\n" + HASH + "\nTry it! #fun",
        *("\n".join(map(separator.join, HASH.replace(" ", ".").split())) for separator in " ,;\t"),
    ],
)
def test_ways_to_draw_with_hashes(content):
    maze = read(content)
    assert (maze, codes(maze)) == (read(HASH), [])
    assert (maze.start, maze.goals, solve(maze).moves) == (6, {16}, 6)


def test_hashes_without_marks_or_without_a_frame():
    assert (read(DOORS).start, read(DOORS).goals) == (1, {21})
    assert read("S...\n.##.\n...E").solid == {5, 6}
    assert read("###B\n    \nA###").solid == {0, 1, 2, 9, 10, 11}
    assert codes(read("#####\n#A\n###B#")) == ["maze-doubt"]


@pytest.mark.parametrize(
    "comment", ["#" * 40, "########\n# Maze #\n########", "#####\n#   #\n#####", "#" * 70 + "\n# # #", "..."]
)
@pytest.mark.parametrize("content", [MATRIX, MOUSE, SAMPLES["karel.w"]])
def test_hashes_above_another_format_stay_a_comment(comment, content):
    assert read(f"{comment}\n{content}") == read(content)


def test_a_micromouse_starts_at_the_bottom_left():
    assert read(TINY_NUM, "a.num").world == World(2, 2, frozenset({(2, 3)}), {}, (Robot(2, UP),))
    assert read(MAZ).world == read(NUM).world == replace(WORLD, items={}, robots=(Robot(12, UP),))


def test_ways_to_write_a_num():
    lines = NUM.splitlines()
    for content in ("\n".join(reversed(lines)), "X,Y,N,E,S,W\n" + NUM.replace(" ", ","), f"4 4\n{NUM}# end"):
        assert read(content) == read(NUM)


def test_a_maz_may_hold_flags():
    plain = as_maz(World(16, 16, frozenset({(240, 241)})))
    for flag in (0x10, 0xF0):
        assert read(bytes(byte | flag for byte in plain), "a.maz") == read(plain)


def test_a_wall_from_one_side_is_kept_with_a_warning():
    maze = read(TINY_NUM.replace("1 0 0 1 1 1", "1 0 0 1 1 0"), "a.num")
    assert (maze.world.walls, codes(maze)) == ({(2, 3)}, ["maze-doubt"])


def test_a_maz_in_another_order_is_refused():
    by_rows = bytes(MAZ[4 * x + 3 - y] for y in range(4) for x in range(4))
    assert "do not fit together" in refusal(by_rows).message
    assert "has 15 bytes" in refusal(MAZ[:-1]).message


def test_reeborg():
    maze = reeborg(walls={"1,1": ["east"], "3,1": ["North", "east"]}, objects={"2,2": {"token": "3"}}, rows=2.0)
    assert (maze.world, codes(maze)) == (World(3, 2, frozenset({(3, 4), (2, 5)}), {1: 3}, (Robot(3, RIGHT),)), [])
    facings = [reeborg(robots=[{"x": 1, "y": 1, "_orientation": number}]).facing for number in range(4)]
    assert facings == [RIGHT, UP, LEFT, DOWN]
    assert reeborg(goal={"position": {"x": 3, "y": 2}}).goals == {2}


def test_an_old_world_of_reeborgs():
    robots = [{"x": 2, "y": 12, "orientation": 1, "tokens": "infinite"}]
    world = read(json.dumps({"robots": robots, "tokens": {"1,1": 2}, "shapes": {"1,12": "star"}})).world
    assert world == World(14, 12, frozenset(), {154: 2, 0: 1}, (Robot(1, UP, 1_000_000_000),))


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"tiles": {"1,2": ["water"]}, "onload": ["x"], "post": ""}, "`tiles` and `onload`."),
        ({"goal": {"objects": {}, "orientation": 0}}, "`goal.objects` and `goal.orientation`"),
        ({"goal": {"position": {"x": 3, "y": 2}}, "tokens": {"1,2": 1}}, "--goal 0,2"),
        ({"objects": {"1,2": {"star": 1, "token": 2}}}, "several kinds"),
        ({"objects": {"1,2": {"star": "1-4"}}}, "chance"),
        ({"robots": [{"x": 1, "y": 1, "_orientation": -1}]}, "chance"),
        ({"robots": [{"x": 1, "y": 1, "possible_initial_positions": [[1, 1], [2, 1]]}]}, "chance"),
        ({"walls": {"9,9": ["east"]}}, "outside"),
    ],
)
def test_what_reeborg_loses_is_said(parts, said):
    (note,) = reeborg(**parts).world.warnings
    assert (note.code, said in str(note)) == ("maze-loss", True)


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (HASH.replace("#B", "#A"), 4, "second start"),
        (HASH.replace("#####", "##?##", 1), 1, "found `?`"),
        (HASH.replace("#####", "#top#", 1), 1, "found `t`"),
        (DOORS + "\n" + DOORS, 6, "is empty"),
        ("S..#\n.#.\n...E", 2, "3 cells"),
        ("[] ^[]\n[] .", 2, "2 cells"),
        ("[] ^[]\n[] ?[]", 2, "a cell"),
        (NUM + "0 0 1 1 1 1", 17, "second line"),
        (NUM + "4 0 1 1 1", 17, "can't read this line"),
        (NUM[:-12], None, "no line for X 3 and Y 3"),
        ('{"robots": [],\n"walls" {}}', 2, "not valid JSON"),
        ('{"robots": [],\n"walls": {"1,1": ["up"]}}', 2, "about `1,1`"),
        ('{\n"robots": [{"x": 15, "y": 1}]}', 2, "outside the world"),
        ('{"robots": ' + "[" * 100_000, 1, "not valid JSON"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_gets_its_line_and_cause(content, line, cause):
    note = refusal(content)
    assert (note.line, cause in note.message) == (line, True)


@pytest.mark.parametrize(
    ("content", "is_doubtful"),
    [
        ("1100\n0100\n0110\n0011", True),
        ("1000\n1110\n0010\n0011", True),  # 0 has a way too, through what are walls
        ("101\n101\n111", True),
        ("01000\n01110\n00010\n01110\n01000", True),
        (MATRIX, False),
        ("1111\n1001\n1111", False),
        ("0000\n0110\n0000\n0000", False),
    ],
)
def test_open_1_is_suggested_unless_the_user_has_chosen(content, is_doubtful):
    assert ["--open 1" in note.hint for note in read(content).world.warnings] == [True] * is_doubtful
    assert (read(content, open=0), codes(read(content, open=0))) == (read(content), [])
    assert read(content, open=1) == read(content.translate(str.maketrans("01", "10")))


def test_open_1_is_not_passed_over_in_silence():
    assert refusal(HASH, open=1).code == "bad-option"


def test_a_file_that_fits_two_formats_needs_a_choice():
    note = refusal(TINY_NUM)
    assert (note.code, "`--from num` or `--from matrix`" in note.hint) == ("which-format", True)
    assert [read(TINY_NUM, format=format).world.width for format in ("num", "matrix")] == [2, 6]
    assert read(TINY_NUM, open=0).format == "matrix"
    assert read("0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 0 0 1\n1 1 1 1 0 0").format == "matrix"
    assert refusal(HASH + MATRIX).code == "which-format"


@pytest.mark.parametrize("content", ["Dear diary", b"PK\x03\x04\0", b"{\\rtf1", b"\0" * 256, '{"maze": [[0,1],[0,0]]}'])
def test_a_file_that_fits_none_is_told_which_there_are(content):
    hint = refusal(content).hint
    assert all(f"\n  {name} " in hint for name in FORMATS)
    assert "TextEdit" not in hint


def test_the_table_has_every_format():
    assert set(FORMATS) == set(get_args(Format))


SEEDS = [
    *(
        text.encode()
        for text in (*SAMPLES.values(), NUM, "[] ^##\n .#X o", "int m[2][2] = {{0,1},{0,0}};", "[0,0,0,0]")
    ),
    b"+--+--+\n|>1 12|\n+  .  +\n|** #X|\n+--+--+",
    b'{"robots":[{"x":1,"y":1,"tokens":"1-2"}],"shapes":{"1,1":"a"},"objects":{"1,2":{"a":1}},"goal":{"walls":1}}',
    MAZ,
    *(saved(as_picture(DOORS.splitlines(), 2), kind) for kind in ("PNG", "GIF", "BMP", "JPEG")),
]


@st.composite
def damaged(draw):
    content = draw(st.sampled_from(SEEDS))
    patches = st.text('01 \n\t|_.o-+*SGXA^[]{}(),;:=#"9ßİ²\x0c\u2028', max_size=3).map(str.encode) | st.binary(
        max_size=2
    )
    for _ in range(draw(st.integers(0, 4))):
        start = draw(st.integers(0, len(content)))
        content = content[:start] + draw(patches) + content[start + draw(st.sampled_from([0, 1, 2, 20, 999])) :]
    return content


@settings(max_examples=1000)
@given(damaged() | st.binary(), st.none() | st.sampled_from(list(FORMATS)), st.sampled_from([None, None, 1]))
def test_any_bytes_give_a_sound_maze_or_a_message(data, format, open):
    try:
        maze = read(data, format=format, open=open)
        painted_rooms(MazeFile("maze.txt", data))
    except HaskiError as problem:
        assert str(problem).startswith("maze.txt:")
        return
    assert write_maze(maze, "text").text and write_maze(maze, "matrix").text
    assert read(write_maze(maze, "map").text, "copy.map").world == maze.world
