import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image

import haski

MAP = "S(4,2) R(0,0,1) I(2,2) (2,3) -- é\n"
PROGRAM = "-- Grüße\nmain =\n  While front_free go_forward &>\n  take_item &> go_forward\n"
ENDS = [{"field": 2, "facing": 1, "carrying": 1, "steps": 4, "misses": 1}]


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "a.map").write_text(MAP, encoding="utf-8")
    (tmp_path / "a.rob").write_text(PROGRAM, encoding="utf-8")


def test_without_a_display_it_says_so_and_prints_the_world(cli):
    done = cli("run", "a.map", "a.rob")
    assert done.stderr == "There is no display for a window, so I run headless.\n"
    assert done.stdout.splitlines() == [
        "+--+--+--+--+",
        "|       >|  |",
        "+  .  .  +  +",
        "|           |",
        "+--+--+--+--+",
        "The robot is on field 2, faces right and carries 1 item.",
        "Items: 1 on field 2.",
        "Finished after 4 ticks, with 1 miss.",
    ]


def test_a_headless_run_imports_nothing_that_it_does_not_need(cli):
    done = cli("run", "a.map", "a.rob", "--headless", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "lark" in imported
    assert not imported & {"pygame", "rich", "PIL", "jinja2", "msgspec", "haski.tasks", "haski.window"}


def test_trace_and_final_map(cli, tmp_path):
    assert cli("run", "a.map", "a.rob", "--trace", "t.jsonl", "--save-map", "end.map").returncode == 0
    lines = [json.loads(line) for line in (tmp_path / "t.jsonl").read_text().splitlines()]
    assert [(line["tick"], line["command"], line["line"], line["missed"]) for line in lines] == [
        (1, "go_forward", 3, False),
        (2, "go_forward", 3, False),
        (3, "take_item", 4, False),
        (4, "go_forward", 4, True),
    ]
    assert lines[-1] | {"robot": 0, "field": 2, "facing": 1, "carrying": 1} == lines[-1]
    assert haski.read_map(tmp_path / "end.map") == haski.parse_map("S(4,2) R(2,1,1) I(2,1) (2,3)")


@pytest.mark.parametrize(("name", "kind", "moves"), [("p.png", "PNG", False), ("p.GIF", "GIF", True)])
def test_pictures_leave_json_alone(cli, tmp_path, name, kind, moves):
    assert json.loads(cli("run", "a.map", "a.rob", "--json", "--picture", name).stdout)["robots"] == ENDS
    with Image.open(tmp_path / name) as picture:
        assert (picture.format, picture.n_frames > 1) == (kind, moves)


def test_the_seed_picks_a_world(cli, tmp_path):
    (tmp_path / "a.map").write_text("R(0,0..1000,1)")
    runs = [cli("run", "a.map", "a.rob", "--json", "--seed", seed).stdout for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("a.rob a.map", "haski run a.map a.rob"),
        ("a.map A.rbo", "Did you mean `a.rob`?"),
        ("a.map b.rob", "Check its name"),
        ("a.map .", "folder"),
        ("a.map " + "x" * 300, "can't"),
        ("a.map", "PROGRAM"),
        ("a.map a.rob a.rob", "1 robot, but I was given 2 programs"),
        ("a.map a.rob --max-ticks lots", "--max-ticks"),
        ("a.map a.rob --max-ticks -1", "--max-ticks"),
        ("a.map a.rob --max-ticks 1,5", "whole number from 0 to 1,000,000,000, not `1,5`"),
        ("a.map a.rob --max-ticks 1000000001", "whole number from 0 to 1,000,000,000"),
        ("a.map a.rob --seed 0.5", "`--seed` needs a whole number"),
        ("- a.rob", "MAP needs the name of a file"),
        ("a.map a.rob --trace -", "`--trace` needs the name of a file"),
        ("a.map a.rob --save-map=", "`--save-map` needs the name of a file"),
        ("a.map a.rob --picture p.png --trace t.jsonl --save-map nowhere/b.map", "folder does not exist"),
        ("a.map a.rob --stirct", "--strict"),
        ("a.map a.rob --save-map a.map", "won't write"),
        ("a.map a.rob --trace x --save-map ./x", "won't write"),
        ("a.map --trace mine.rob a.rob", "won't write"),
        ("a.map a.rob --trace nowhere/t.jsonl", "folder does not exist"),
        ("a.map a.rob --trace .", "can't save"),
        ("a.map a.rob --picture p.bmp", ".png"),
    ],
)
def test_a_wrong_command_line_is_explained_and_writes_nothing(cli, tmp_path, arguments, says):
    done = cli("run", *arguments.split(), "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["outcome"]) == (2, "invalid")
    assert says in "{message} {hint}".format(**result["diagnostics"][0])
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == {"a.map": MAP, "a.rob": PROGRAM}


def test_a_number_may_be_typed_as_the_messages_write_it(cli, tmp_path):
    (tmp_path / "a.rob").write_text("main = Repeat 5000 turn_right")
    assert json.loads(cli("run", "a.map", "a.rob", "--json", "--max-ticks", "1,200").stdout)["ticks"] == 1200


def test_the_hint_for_swapped_files_can_be_typed(cli):
    assert '`haski run "my world.map" a.rob`' in cli("run", "a.rob", "my world.map").stderr


def test_saving_files_does_not_change_the_result_of_an_endless_run(cli, tmp_path):
    (tmp_path / "a.rob").write_text("main = Repeat 777 turn_right &> main")
    options = ([], ["--picture", "p.png"], ["--picture", "p.png", "--trace", "t.jsonl"])
    plain, *others = [json.loads(cli("run", "a.map", "a.rob", "--json", *more).stdout) for more in options]
    assert (plain["outcome"], others) == ("endless", [plain, plain])
    assert len((tmp_path / "t.jsonl").read_text().splitlines()) == plain["ticks"]


def test_the_mistakes_of_all_files_come_at_once(cli, tmp_path):
    (tmp_path / "a.map").write_text("R(0,0,7)")
    (tmp_path / "a.rob").write_text("main =\n  go_foward")
    done = cli("run", "a.map", "a.rob")
    assert (done.returncode, done.stdout) == (2, "")
    assert "a.map:1:7: error:" in done.stderr
    assert "a.rob:2:3: error: I don't know `go_foward`.\n  2 |   go_foward\n    |   ^^^^^^^^^\n" in done.stderr


@pytest.mark.parametrize(("programs", "code"), [(4, 0), (5, 2)])
def test_the_programs_of_a_run_may_have_a_megabyte_together(cli, tmp_path, programs, code):
    (tmp_path / "a.map").write_text("R(0,0,1)" * programs)
    for number in range(programs):
        (tmp_path / f"{number}.rob").write_text("main = do_nothing --".ljust(256 * 1024, "-"))
    done = cli("run", "a.map", *(f"{number}.rob" for number in range(programs)), "--headless")
    assert (done.returncode, "1 MB together" in done.stderr) == (code, bool(code))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").replace(" ", "\t").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("--", "—").replace(" ", "\xa0").encode(),
    ],
)
def test_files_as_people_save_them(cli, tmp_path, save):
    (tmp_path / "a.map").write_bytes(save(MAP))
    (tmp_path / "a.rob").write_bytes(save(PROGRAM))
    result = json.loads(cli("run", "a.map", "a.rob", "--json").stdout)
    assert (result["robots"], result["diagnostics"]) == (ENDS, [])


def test_other_scripts_on_a_console_that_is_not_utf_8(cli, tmp_path):
    (tmp_path / "моя папка").mkdir()
    (tmp_path / "моя папка/程序.rob").write_text("main = вперёд", encoding="utf-8")
    done = cli("run", "a.map", "моя папка/程序.rob", env={"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 2
    assert "??.rob:1:8: error" in done.stderr


def started(tmp_path, *arguments, stdout=subprocess.PIPE):
    command = [sys.executable, "-m", "haski", *arguments]
    return subprocess.Popen(command, cwd=tmp_path, stdout=stdout, stderr=subprocess.PIPE)


@pytest.mark.skipif(os.name == "nt", reason="needs a named pipe")
def test_a_trace_may_go_to_a_named_pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with started(tmp_path, "run", "a.map", "a.rob", "--trace", "pipe") as process:
        lines = (tmp_path / "pipe").read_text().splitlines()
        process.kill()
    assert len(lines) == 4


each_way_of_printing = pytest.mark.parametrize(
    "arguments", ["run a.map a.rob --headless", "run nope.map a.rob --json", "run --json", "--help", "--version"]
)


@each_way_of_printing
def test_a_closed_pipe_ends_it_quietly(tmp_path, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with started(tmp_path, *arguments.split(), stdout=writing) as process:
        os.close(writing)
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def is_writing(folder):
    with suppress(FileNotFoundError):  # the draft of a rehearsed save is gone at once
        return any(draft.stat().st_size for draft in folder.glob(".haski-*"))


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_keeps_the_old_trace_and_leaves_no_other_file(tmp_path):
    (tmp_path / "a.rob").write_text("main = Repeat 1000000000 turn_right")
    (tmp_path / "t.jsonl").write_text("old")
    with started(tmp_path, "run", "a.map", "a.rob", "--max-ticks", "10000000", "--trace", "t.jsonl") as process:
        while process.poll() is None and not is_writing(tmp_path):
            pass
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read().strip()) == (130, b"")
    assert (tmp_path / "t.jsonl").read_text() == "old"
    assert {path.name for path in tmp_path.iterdir()} == {"a.map", "a.rob", "t.jsonl"}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@each_way_of_printing
def test_a_fault_that_is_not_the_users_has_its_own_exit_code_and_no_traceback(tmp_path, arguments):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "haski", *arguments.split()]
        done = subprocess.run(command, cwd=tmp_path, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.stderr.startswith("error: Haski could not go on: OSError: [Errno 28]")
    assert (done.returncode, len(done.stderr.strip().splitlines())) == (70, 2)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_messages_that_cannot_be_written_are_no_verdict(tmp_path):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([sys.executable, "-m", "haski", "run", "nope.map", "a.rob"], cwd=tmp_path, stderr=full)
    assert done.returncode == 70
