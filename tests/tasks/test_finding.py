"""Which file is taken for a task, by the one function and by each command that asks it."""

import json
from pathlib import Path

import pytest

import haski
from haski.tasks.course import COURSE
from haski.tasks.exports.folders import add_files
from haski.tasks.finding import find_programs, is_untouched
from haski.tasks.task import Outline
from haski.tasks.versions import is_version
from haski.tasks.wording import Wording

STARTER = "-- Begin here\nmain = do_nothing\n"


def outline(name, *files):
    files = files or (f"{name}.rob",)
    return Outline(name=name, folder=Path(name), files=files, wordings={"": Wording(name, "", (STARTER,) * len(files))})


def choices(paths, *tasks, read=None):
    found = find_programs([tuple(path.split("/")) for path in paths], tasks or [outline("gold")], read)
    return [choice for of_task in found.values() for choice in of_task.values()]


def taken(paths, *tasks, read=None):
    return [choice.file and "/".join(choice.file) for choice in choices(paths, *tasks, read=read)]


@pytest.mark.parametrize(
    "path",
    [
        "Gold.ROB",
        "work/gold (1).rob.txt",
        "gold-1.rob",
        "gold2.hs",
        "my gold.rob",
        "MyGold.rob",
        "gold by Example Maze.rob",
        "gold/main.rob",
    ],
)
def test_any_likely_name_is_known_beside_other_files(path):
    assert taken([path, "test.rob", "gold.map", "gold.png", "marigold.rob"]) == [path]


@pytest.mark.parametrize("other", ["readme.txt", "notes.txt", "gold.docx", "snail.rob", "._mine.rob", "mine.rob~"])
def test_the_only_program_is_taken_whatever_its_name(other):
    ((file, by, rivals, _),) = choices(["mine.rob", other])
    assert (file, by, rivals) == (("mine.rob",), "only", ())


@pytest.mark.parametrize(
    ("task", "paths"),
    [
        ("gold", ["first-steps.rob", "snail.rob"]),
        ("gold", ["My Snail (2).rob"]),
        ("gold", ["maze/main.rob"]),
        ("gold", ["photo.png", "essay.docx", "README.txt"]),
        ("gold", [".history/gold.rob", "gold-checkpoint.rob", "gold.rob.bak", "#gold.rob#", "__MACOSX/gold.rob"]),
        ("hurdles", ["my high_hurdles.rob"]),
        ("task-1", ["Task 2.rob", "task12.rob"]),
    ],
)
def test_work_for_another_task_or_no_work_is_not_taken(task, paths):
    assert choices(paths, outline(task)) == [(None, None, (), ())]


@pytest.mark.parametrize("paths", [["a.rob", "b.rob"], ["part1.rob", "part2.rob"], ["1/main.rob", "2/main.rob"]])
def test_no_program_is_guessed_among_several(paths):
    (choice,) = choices(paths)
    assert (choice.file, len(choice.rivals), choice.note("gold.rob").code) == (None, 2, "missing-file")


def test_a_number_before_a_tasks_name_may_be_left_out():
    paths = ["mason.rob", "Checker.rob", "x.rob"]
    assert taken(paths, outline("3-mason"), outline("04_checker")) == paths[:2]
    first, second = choices(["maze.rob"], outline("1-maze"), outline("2-maze"))
    assert first.file is second.file is None


def test_a_program_for_no_task_is_a_rival_where_one_is_missing():
    gold, snail = choices(["gold.rob", "mine.rob"], outline("gold"), outline("snail"))
    assert (gold.rivals, snail.file, snail.rivals) == ((), None, (("mine.rob",),))


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("gold (1).rob", "gold (2).rob"),
        ("gold-9.rob", "gold-10.rob"),
        ("gold.rob", "gold_v2.rob"),
        ("gold v1.9.rob", "gold v1.10.rob"),
        ("gold 2024-12-30.rob", "gold 2025-01-02.rob"),
        ("gold 28.02.2025.rob", "gold 01.03.2025.rob"),
        ("gold 12-30-2024.rob", "gold 01-02-2025.rob"),
        ("Version 1/gold.rob", "Version 2/Gold (1).rob"),
        ("Version 9/a.rob", "Version 10/b.rob"),
        ("Revision 1 - On time/gold.rob", "Revision 2 - Late/gold.rob"),
        ("mine (2).rob", "mine (3).rob"),
        ("old/gold.rob", "work/my gold.rob"),
    ],
)
def test_the_latest_version_is_taken(earlier, later):
    for paths in ([earlier, later], [later, earlier]):
        (choice,) = choices(paths)
        assert (choice.file, choice.rivals) == (tuple(later.split("/")), ())
        assert choice.note("gold.rob").code == "several-files"


@pytest.mark.parametrize(
    "paths",
    [
        ["gold.rob", "gold (1).rob"],
        ["gold.rob", "gold final.rob"],
        ["gold.rob", "home/gold.rob"],
        ["gold 03.02.2025.rob", "gold 02.03.2025.rob"],
        ["mine (2).rob", "mine.rob"],
        ["gold notes.txt", "mine.rob"],
        ["old/gold.rob", "mine.rob"],
        ["gold/program.rob", "gold/a.txt"],
        ["Version 1/gold.rob", "Version 2/mine.rob"],
    ],
)
def test_where_nothing_tells_the_other_file_is_a_rival(paths):
    (choice,) = choices(paths)
    assert ["/".join(file) for file in (choice.file, *choice.rivals)] == paths


def test_an_untouched_starter_gives_way():
    texts = {("gold.rob",): "main =\n  do_nothing -- Example Student", ("mine.rob",): "main = go_forward"}
    assert taken(["gold.rob", "mine.rob"], read=texts.get) == ["mine.rob"]
    assert taken(["gold.rob"], read=texts.get) == ["gold.rob"]
    assert [is_untouched(outline("gold"), [text]) for text in texts.values()] == [True, False]


def test_folders_tell_tasks_apart_that_ask_for_one_name():
    tasks = [outline(name, "main.rob") for name in ("one", "two", "three")]
    assert taken(["two/Main.rob", "one/main.rob"], *tasks) == ["one/main.rob", "two/Main.rob", None]


def test_a_program_for_each_robot():
    paths = ["robot-1-1.rob", "Robot2 (1).rob"]
    assert taken(paths, outline("race", "robot-1.rob", "robot-2.rob")) == paths


def test_folders_that_are_versions():
    assert all(map(is_version, ["Version 2", "v2", "old", "2025-03-01", "attempt 3", "Revision 2 - Late"]))
    assert not any(map(is_version, ["9a", "Student 2", "Example Alt", "12"]))


def test_every_command_takes_the_same_file(cli, tmp_path, monkeypatch):
    folder = tmp_path / "class/A"
    add_files(
        folder, {"my hurdles.rob": (COURSE / "hurdles/solution.rob").read_text(), "test.rob": "main = go_forward"}
    )
    assert cli("check", "hurdles", folder, "--gradescope", "g.json").returncode == 0
    assert json.loads((tmp_path / "g.json").read_text())["score"] == 10
    assert cli("check", "hurdles", cwd=folder).returncode == 0
    assert cli("grade", "class", "--task", "hurdles", "-o", "marks").returncode == 0
    assert json.loads((tmp_path / "marks/results.json").read_text())["students"][0]["total"] == 10
    monkeypatch.chdir(folder)
    assert haski.check("hurdles").score == haski.check("hurdles", folder).score == 10
