import json
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

import haski
from haski.mazes.formats.table import FORMATS
from tests.mazes.samples import as_maz, as_num, as_picture, as_reeborg, saved

ROOT = Path(__file__).parents[2]
CUT_OFF = "S(3,1) R(0,0,1) I(2,1) (1,2)"


@pytest.fixture
def maze(cli, tmp_path):
    shutil.copytree(ROOT / "maps" / "mazes", tmp_path, dirs_exist_ok=True)
    return lambda arguments, **options: cli("maze", *arguments.split(), **options)


def test_a_seed_gives_the_same_maze_everywhere(maze):
    assert maze("new --size 16x6 --seed 3 --format text").stdout == (ROOT / "maps/mazes/text.txt").read_text()


def test_the_comment_of_a_new_map_makes_it_again(maze, tmp_path):
    assert maze("new --size 7X5 --loops 3 --goal (2,3) --carry 9 -o a.map").stdout == ""
    written = (tmp_path / "a.map").read_text()
    assert "\nS(7,5)\nR(0,9,0)\nI(17,1)\n" in written
    assert maze(written.splitlines()[0].removeprefix("-- Made by: haski maze")).stdout == written


def test_a_new_maze_may_have_no_goal_and_has_no_size_entry_by_default(maze):
    lines = maze("new --goal none").stdout.splitlines()
    assert [line for line in lines if line[0].isalpha()] == ["R(0,0,0)"]


def test_text_is_marked_in_its_own_format(maze):
    done = maze("solve - --method left-hand", stdin="._._._\n|_. | |\n|_._._|\n")
    figures = "left-hand: 3 moves, 8 ticks for a robot; walked 3 moves; explored 4 fields."
    assert (done.returncode, done.stdout) == (0, f"._._._\n|O.o| |\n|_.O.X|\n\n{figures}\n")


def test_json(maze):
    assert json.loads(maze("solve - --method left-hand --json", stdin="S(2,1) R(0,0,0) I(1,1)").stdout) == {
        "format": 1,
        "method": "left-hand",
        "found": True,
        "path": [[0, 0], [0, 1]],
        "moves": 1,
        "ticks": 2,
        "walked": 1,
        "explored": 2,
    }


def test_open_1_is_suggested_in_json_too_and_is_followed(maze):
    rat = "1 0 0\n1 1 0\n0 1 1"
    unsure, told = (json.loads(maze(f"solve - --json {option}", stdin=rat).stdout) for option in ("", "--open 1"))
    assert [note["code"] for note in unsure["diagnostics"]] == ["maze-doubt"]
    assert (told["moves"], "diagnostics" in told) == (4, False)
    walled = maze("solve - --start 0,0 --goal 0,2", stdin="1 1 1\n1 0 1\n1 1 1")
    assert (walled.returncode, "--open 1" in walled.stderr) == (2, True)


def test_each_command_takes_a_picture_and_a_choice_of_format(maze, tmp_path):
    as_picture(["# #", "# #", "###"], 4).save(tmp_path / "a.png")
    (tmp_path / "a.txt").write_text("0 0 1 1 1 1")
    for command in ("solve --goal 0,1", "paint", "convert"):
        assert [maze(f"{command} {rest}").returncode for rest in ("a.png", "a.txt", "a.txt --from matrix")] == [0, 2, 0]


def test_run_points_to_convert_and_scripts_read_the_same_files(cli, tmp_path):
    world = haski.parse_map("S(3,3) (0,1)")
    picture = saved(as_picture(["# #", "# #", "###"]))
    files = {"a.maz": as_maz(world), "a.png": picture, "a.num": as_num(world).encode(), "a.map": b"S.#\n..E"}
    (tmp_path / "a.rob").write_text("main = go_forward")
    for name, content in (files | {"a.json": as_reeborg(world).encode()}).items():
        (tmp_path / name).write_bytes(content)
        assert "haski maze convert" in cli("run", name, "a.rob").stderr
        assert haski.read_maze(tmp_path / name).width == 3
    (tmp_path / "a.txt").write_text("0 0 1 1 1 1")
    assert haski.read_maze(tmp_path / "a.txt", format="matrix", open=1).robots[0].field == 2
    for options in ({}, {"format": "nonsense"}, {"open": 2}):
        with pytest.raises(haski.HaskiError):
            haski.read_maze(tmp_path / "a.txt", **options)


def test_the_help_lists_every_format(maze):
    assert set(FORMATS) <= set(re.findall(r"^    (\w+)  ", maze("solve --help").stdout, re.MULTILINE))


def test_the_stack_table_and_all_paths(maze):
    assert maze("solve - --table", stdin="011\n001\n100").stdout == (
        " ^[][]\n o o[]\n[] o X\n\nbacktrack: 4 moves, 13 ticks for a robot; walked 4 moves; explored 5 fields.\n\n"
        "x 0 1 1 2 2\ny 0 0 1 1 2\nc 4 1 4 1\n"
    )
    assert maze("solve - --all", stdin="0 0\n0 0").stdout.endswith(
        "\nPath 1, 2 moves: 0,0 0,1 1,1\nPath 2, 2 moves: 0,0 1,0 1,1\n\n"
        "2 paths in all. The shortest of these is path 1, with 2 moves.\n"
    )
    result = json.loads(maze("solve matrix.txt --all --table --json").stdout)
    assert ([len(path) - 1 for path in result["paths"]], result["more_paths"]) == ([15, 15, 21], False)
    assert result["table"]["c"][:5] == [1, 1, 1, 1, 4]


def test_all_paths_stop_at_the_cap(maze):
    result = json.loads(maze("solve - --all --json", stdin="S(6,6) R(0,0,0) I(35,1)").stdout)
    assert (len(result["paths"]), result["more_paths"]) == (10_000, True)


def test_a_converted_maze_and_its_route_run(maze, tmp_path):
    assert maze("convert micromouse.txt -o mouse.map").returncode == 0
    solved = json.loads(maze("solve mouse.map --cost ticks --program route.rob --json").stdout)
    ran = haski.run(haski.read_map(tmp_path / "mouse.map"), haski.read_program(tmp_path / "route.rob"), strict=True)
    assert (solved["method"], ran.outcome, ran.ticks) == ("dijkstra", "finished", solved["ticks"])
    assert list(divmod(ran.robots[0].field, 8)) == solved["path"][-1]


def test_a_route_replaces_an_older_route_but_not_a_students_program(maze, tmp_path):
    (tmp_path / "mine.rob").write_text("main = go_forward")
    assert maze("solve text.txt --program mine.rob").returncode == 2
    assert (tmp_path / "mine.rob").read_text() == "main = go_forward"
    assert [maze(f"solve text.txt --goal {goal} --program a.rob").returncode for goal in ("1,1", "2,2")] == [0, 0]
    assert "to 2,2:" in (tmp_path / "a.rob").read_text()


def test_start_and_goal_can_be_chosen(maze):
    result = json.loads(maze("solve rooms.txt --start 1,1 --goal 1,3 --json").stdout)
    assert (result["path"], result["ticks"]) == ([[1, 1], [1, 2], [1, 3]], 3)


def test_no_way_is_exit_1_and_writes_no_program(maze, tmp_path):
    done = maze("solve - --program route.rob --json", stdin=CUT_OFF)
    assert (done.returncode, json.loads(done.stdout)["found"], json.loads(done.stdout)["moves"]) == (1, False, None)
    assert "There is no way to the goal" in done.stderr
    assert not (tmp_path / "route.rob").exists()


def test_paint(maze):
    assert maze("paint", stdin="1\nXXXXX\nX* X \nXXXXX\n___\n").stdout == "XXXXX\nX##X \nXXXXX\n___\n"
    done = maze("paint -", stdin=CUT_OFF)
    assert done.stdout == "+--+--+--+\n| > ##| X|\n+--+--+--+\n\nPainted 2 of 3 fields. 1 goal cannot be reached.\n"


def test_convert_says_what_it_loses(maze):
    done = maze("convert karel.w --format text")
    assert (done.returncode, done.stdout[:13]) == (0, "._._._._._._\n")
    assert "`--start 3,0`" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "kind"), [("new --size 3x2", "GIF"), ("solve karel.w", "PNG"), ("paint rooms.txt", "PNG")]
)
def test_pictures(maze, tmp_path, arguments, kind):
    done = maze(f"{arguments} --picture a.{kind.lower()}")
    assert (done.returncode, "pygame" in done.stdout) == (0, False)
    with Image.open(tmp_path / f"a.{kind.lower()}") as picture:
        assert picture.format == kind


def test_without_a_display_watching_says_so_and_goes_on(maze):
    done = maze("solve text.txt --watch", env={"SDL_VIDEODRIVER": "offscreen"})
    assert (done.returncode, done.stderr) == (0, "There is no display for a window, so I run headless.\n")
    assert "bfs: " in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("new --size 257x1", "1 to 256 fields each way"),
        ("new --size big", "like `20x15`"),
        ("new --size 2x2 --loops 2", "can't open 2 more walls"),
        ("new --goal 15,0", "a row from 0 to 14"),
        ("new -o a.map --picture a.jpg", "kind of picture"),
        ("solve rooms.txt", "has no goal"),
        ("solve matrix.txt --start 0,0", "inside a wall"),
        ("solve text.txt --method bfs --cost ticks", "goes with `--method dijkstra`"),
        ("solve text.txt --program text.txt", "won't write over"),
        ("solve text.txt --program matrix.txt", "in case it holds your work"),
        ("solve text.txt --program -", "needs the name of a file"),
        ("solve text.txt --program a.rob --picture nowhere/a.png", "folder does not exist"),
        ("new -o a.map --picture nowhere/a.png", "folder does not exist"),
        ("new --loops few", "`--loops` needs a whole number from 0 up"),
        ("convert text.txt -o mine.rob", "in case it holds your work"),
        ("convert txet.txt", "Did you mean `text.txt`"),
    ],
)
def test_bad_input_is_exit_2_and_writes_nothing(maze, tmp_path, arguments, cause):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = maze(arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_standard_input_has_the_limit_of_a_file(maze):
    assert maze("solve -", stdin="0 0".ljust(2**21)).returncode == 0
    assert "up to 2 MB" in maze("solve -", stdin="0 0".ljust(2**21 + 1)).stderr


@pytest.mark.parametrize(
    "arguments", ["solve matrix.txt --all", "paint karel.w", "convert karel.w --format text", "solve rooms.txt"]
)
def test_all_words_are_marked_for_translation(maze, arguments):
    done = maze(arguments, env={"HASKI_LANGUAGE": "pseudo"})
    said = done.stdout + done.stderr
    assert "⟦" in said
    while (fewer := re.sub("⟦[^⟦⟧]*⟧", "", said)) != said:
        said = fewer
    assert set(re.findall("[a-z]{3,}", said)) <= {"backtrack", "karel", "rooms", "txt"}
