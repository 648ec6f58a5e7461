"""`haski check` and `haski task`, through the real command line."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from haski.cli import check, task
from haski.window import opening

SETTINGS = """
title = "To the <wall> & no further"
[[worlds]]
family = "corridor"
length = "1..4"
name = "short"
[[worlds]]
family = "corridor"
length = "1..8"
partial = true
[[worlds]]
family = "corridor"
length = 77
hidden = true
weight = 2
"""
THREE_STEPS = "main = Repeat 3 go_forward"


@pytest.fixture
def walk(task_folder):
    return task_folder(SETTINGS)


def test_check_draws_the_smallest_failing_world_and_writes_both_reports(cli, walk, tmp_path):
    (tmp_path / "walk.rob").write_text(THREE_STEPS)
    done = cli("check", "walk", "--junit", "j.xml", "--gradescope", "g.json")
    assert (done.returncode, done.stderr) == (1, "")
    for line in [
        "[x] short: passed on all 4 worlds",
        "[ ] corridor: passed on 4 of 8 worlds",
        "[ ] hidden worlds: failed",
        "| >            |    |          >   |    |             >|",
        "The robot stands on field 3, but should stand on field 4, 1 further right.",
        "Not passed yet: 3.75 of 10 points.",
    ]:
        assert line in done.stdout.splitlines()

    (suite,) = ElementTree.parse(tmp_path / "j.xml").getroot()
    assert [suite.get(key) for key in ("name", "tests", "failures", "errors")] == ["walk", "3", "2", "0"]
    assert [len(case) for case in suite.iter("testcase")] == [0, 1, 1]
    assert "|          >   |" in suite.find("testcase/failure").text

    results = json.loads((tmp_path / "g.json").read_text())
    assert (results["score"], results["output_format"]) == (3.75, "text")
    assert [(test["score"], test["max_score"], test["status"], test["visibility"]) for test in results["tests"]] == [
        (2.5, 2.5, "passed", "visible"),
        (1.25, 2.5, "failed", "visible"),
        (0, 5, "failed", "visible"),
    ]
    everything = done.stdout + (tmp_path / "j.xml").read_text() + (tmp_path / "g.json").read_text()
    assert "76" not in everything and "+--" * 6 not in everything


def test_watch_without_a_display_still_gives_the_verdict(cli, walk, tmp_path):
    (tmp_path / "walk.rob").write_text(THREE_STEPS)
    done = cli("check", "walk", "--watch", "--json")
    assert (done.returncode, json.loads(done.stdout)["score"]) == (1, 3.75)
    assert "no display" in done.stderr


@pytest.mark.parametrize(("program", "width"), [(THREE_STEPS, 5), ("main = Repeat 8 go_forward", 2)])
def test_watch_opens_the_failing_world_but_never_a_hidden_one(walk, tmp_path, monkeypatch, program, width):
    (tmp_path / "a.rob").write_text(program)
    shown = []
    monkeypatch.setattr(opening, "has_display", lambda: True)
    monkeypatch.setattr(opening, "show", lambda project, playing: shown.append(project))
    assert check.command([str(walk), str(tmp_path / "a.rob"), "--watch"], standalone_mode=False) == 1
    (project,) = shown
    assert (project.run.start.width, project.goal.world.robots[0].field, project.max_ticks) == (
        width,
        width - 1,
        100_000,
    )


def test_an_invalid_program_is_the_students_failure(cli, walk, tmp_path):
    (tmp_path / "a.rob").write_text("main = <b>\x1b\ufffe", encoding="utf-8")
    done = cli("check", "walk", "a.rob", "--json", "--junit", "j.xml")
    result = json.loads(done.stdout)
    assert (done.returncode, result["score"], result["diagnostics"][0]["file"]) == (1, 0, "a.rob")
    assert "main = <b>" in ElementTree.parse(tmp_path / "j.xml").find(".//failure").text


def test_a_mistake_in_the_task_is_never_the_students(cli, task_folder, tmp_path):
    task_folder(SETTINGS, {"solution.rob": "main = main"})
    (tmp_path / "walk.rob").write_text("main = not even a program")
    done = cli("check", "walk", "--json", "--gradescope", "g.json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["outcome"], (tmp_path / "g.json").exists()) == (2, "invalid", False)
    assert all(note["file"].endswith("solution.rob") for note in result["diagnostics"])


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["walk"], "walk.rob: error: I can't find"),
        (["walk", "a.rob", "a.rob"], "takes 1 program"),
        (["a.rob", "walk"], "The task comes first"),
        (["walk", "--junit", "a.rob"], "won't write"),
    ],
)
def test_a_wrong_command_line(cli, walk, tmp_path, arguments, says):
    (tmp_path / "a.rob").write_text(THREE_STEPS)
    done = cli("check", *arguments)
    assert (done.returncode, done.stdout, (tmp_path / "a.rob").read_text()) == (2, "", THREE_STEPS)
    assert says in done.stderr


def test_list_keeps_the_order_of_the_course(walk, task_folder, tmp_path, capsys):
    task_folder('title = "Second"\n[[worlds]]\nfamily = "room"', name="a")
    (tmp_path / "course.toml").write_text('tasks = ["walk", "a"]')
    task.command(["list", str(tmp_path)], standalone_mode=False)
    assert capsys.readouterr().out == " 1  walk  To the <wall> & no further\n 2  a     Second\n"


def test_from_a_new_task_to_a_student_who_solves_it(cli, tmp_path):
    assert cli("task", "new", "mine").returncode == 0
    verified = cli("task", "verify", "mine", "--picture", "mine.png")
    assert (verified.returncode, verified.stderr) == (0, "")
    assert "Goal" in verified.stdout and (tmp_path / "mine.png").read_bytes().startswith(b"\x89PNG")

    assert cli("task", "export", "mine", "--for", "students", "-o", "handout/mine.zip").returncode == 0
    home = tmp_path / "home"
    shutil.unpack_archive(tmp_path / "handout/mine.zip", home)
    shutil.copy(tmp_path / "mine/solution.rob", home / "mine.rob")
    assert "Kept mine.rob" in cli("task", "start", "mine", cwd=home).stdout
    assert "What counts at the end" in (home / "mine.md").read_text()
    assert cli("lint", "mine.map", "mine.rob", cwd=home).returncode == 0
    done = cli("check", "mine", cwd=home)
    assert done.returncode == 0 and done.stdout.splitlines()[-1].startswith("Passed on the worlds that are here.")


@pytest.mark.parametrize(
    "arguments",
    [
        ["new", "walk"],
        ["export", "walk", "--for", "students", "-o", "walk"],
        ["export", "walk", "--for", "gradescope", "-o", "walk/task.md"],
    ],
)
def test_nothing_is_overwritten(cli, walk, arguments):
    before = {path: path.read_bytes() for path in walk.iterdir()}
    done = cli("task", *arguments)
    assert done.returncode == 2 and "won't overwrite" in done.stderr
    assert {path: path.read_bytes() for path in walk.iterdir()} == before


def test_an_unfit_task_fails_verify_and_is_not_exported(cli, walk, task_folder, tmp_path):
    task_folder(SETTINGS, {"starter.rob": (walk / "solution.rob").read_text()}, name="spoilt")
    done = cli("task", "verify", "nowhere", "spoilt", "walk")
    assert done.returncode == 2 and "1 of 3" in done.stdout and "starter" in done.stderr
    assert cli("task", "export", "spoilt", "--for", "students", "-o", "out").returncode == 2
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(os.name == "nt", reason="Gradescope's scripts need Bash")
def test_the_autograder_with_its_root_redirected(cli, walk, tmp_path):
    assert cli("task", "export", "walk", "--for", "gradescope", "-o", "autograder.zip").returncode == 0
    root = tmp_path / "auto grader"
    with ZipFile(tmp_path / "autograder.zip") as archive:
        assert all(archive.getinfo(name).external_attr >> 16 & 0o111 for name in ("setup.sh", "run_autograder"))
        assert not any(name.endswith("solution.rob") for name in archive.namelist())
        archive.extractall(root / "source")
    # In place of what setup.sh installs: this Python, which lists each module that it imports.
    python = root / "venv/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -X importtime "$@"\n')
    python.chmod(0o755)
    submission = root / "submission"
    submission.mkdir()

    def grade():
        command = ["bash", root / "source/run_autograder"]
        environment = os.environ | {"AUTOGRADER_ROOT": str(root)}
        done = subprocess.run(command, cwd=submission, env=environment, capture_output=True, text=True)
        return done, json.loads((root / "results/results.json").read_text()) if done.returncode == 0 else None

    (submission / "haski.py").write_text("raise SystemExit('a submission was executed')")
    (submission / "walk.rob").symlink_to(root / "source/task/worlds/3/1.map")
    _, results = grade()
    assert results["score"] == 0 and "I can't find `walk.rob`" in results["output"]

    (submission / "Walk (1).rob.txt").write_text(THREE_STEPS)
    done, results = grade()
    assert (results["score"], results["tests"][2]["output"]) == (3.75, "Failed.")
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "msgspec" in imported and not imported & {"pygame", "PIL", "rich", "jinja2"}
    assert len((root / "source/requirements.txt").read_text().split()) == 4

    (root / "source/haski/tasks/judging.py").write_text("print('the zip has its own Haski'); raise SystemExit(3)")
    done, results = grade()
    assert results is None and "its own Haski" in done.stdout


def test_a_program_in_the_current_folder_as_notepad_names_it(cli, walk, tmp_path):
    shutil.copy(walk / "solution.rob", tmp_path / "Walk.rob.txt")
    (tmp_path / "walk.png").touch()
    done = cli("check", "walk")
    assert (done.returncode, done.stderr) == (0, "")
    (tmp_path / "walk.rob").write_text(THREE_STEPS)
    done = cli("check", "walk")
    assert done.returncode == 1 and "and not `Walk.rob.txt`" in done.stderr


def test_programs_with_the_tasks_names_go_to_their_robots_in_any_order(cli, task_folder):
    files = {"z.rob": "main = go_forward", "a.rob": "main = turn_right"}
    keys = 'files = ["z.rob", "a.rob"]\nsolution = ["z.rob", "a.rob"]\n'
    task_folder(keys + '[[worlds]]\nfamily = "corridor"\nrobots = 2', files)
    assert cli("check", "walk", "walk/a.rob", "walk/z.rob").returncode == 0


def test_a_task_of_goal_files_is_fit_and_a_legacy_encoding_is_pointed_out(cli, task_folder):
    files = {"a.map": "R(0,0,1)", "a.goal.map": "R(1,0,1)", "solution.rob": None, "task.md": "Tür".encode("cp1252")}
    task_folder('title = "Tür"\n[[worlds]]\nmap = "a.map"'.encode("cp1252"), files)
    done = cli("task", "verify", "walk")
    assert (done.returncode, done.stderr.count("Save it as UTF-8.")) == (0, 2)
    assert "warning: There is no solution" in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "walk", "wrong.rob"],
        ["check", "walk", "."],
        ["check", "nowhere"],
        ["task", "verify", "walk", "broken"],
        ["task", "start", "walk"],
        ["task", "new", "walk2"],
        ["task", "export", "walk", "--for", "students", "-o", "walk2"],
    ],
    ids=" ".join,
)
def test_all_that_is_printed_can_be_translated(cli, task_folder, tmp_path, arguments):
    worlds = '[[worlds]]\nfamily = "corridor"\ncarrying = 2\nitems = 1\npartial = true\nname = "walk"\n'
    task_folder('strict = true\nforbid = ["recursion"]\n' + worlds)
    task_folder("pionts = 1\nwhy = 3\n" + worlds + "length = 0", name="broken")
    (tmp_path / "wrong.rob").write_text("main = IfThen front_free go_forward")
    done = cli(*arguments, env={"HASKI_LANGUAGE": "pseudo"})
    rest = re.sub(r"(?m)^ +(\d+ \||haski ).*", "", done.stdout + done.stderr)  # the user's lines, and commands to type
    while "⟦" in rest:
        rest, found = re.subn("⟦[^⟦⟧]*⟧", "", rest)
        assert found
    assert "⟦" in done.stdout + done.stderr
    assert set(re.findall("[a-z]{2,}", rest)) <= {"walk", "broken", "task", "toml", "wrong", "rob"}
