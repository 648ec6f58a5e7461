import pytest

from haski.diagnostics import HaskiError, Source
from haski.tasks.exporting import students_files
from haski.tasks.folders import add_files
from haski.tasks.handed_in import find_programs
from haski.tasks.judging import judge
from haski.tasks.loading import load_task

SETTINGS = r"""
# A secret remark
title = "Quotes \" and \\ and \u007f and 迷路 🤖"
points = 7.5
compare = ["field"]
strict = true
max_ticks = 90
forbid = ["Repeat"]
[[worlds]]
map = "secret.map"
hidden = true
name = "secret name"
[[worlds]]
family = "room"
start = "anywhere"
count = 12
partial = true
weight = 2
[[worlds]]
map = "shown*.map"
"""
FILES = {
    "secret.map": "S(77,1) R(0,0,1)",
    "shown.map": "-- a secret comment\nS(9,1) R(0..3,0,1) (4,5)? I(6,1)?",
    "shown-too.map": "S(2,1) R(0,0,1)",
    "solution.rob": "main = secret &> turn_right\nsecret = While front_free go_forward",
    "solution.rob.bak": "secret",
    "task.md": "Walk. ![so](art/so.png) ![no](art/../../out.png) ![no](solution.rob)",
    "art/so.png": "a picture",
    "../out.png": "secret",
}


@pytest.fixture
def original(task_folder):
    return load_task(task_folder(SETTINGS, FILES))


def test_the_students_copy_gives_the_same_verdicts(original, tmp_path):
    add_files(tmp_path / "out/walk", students_files(original))
    copy = load_task(tmp_path / "out/walk")
    assert (copy.title, copy.points, copy.files, copy.solution) == (original.title, 7.5, ("walk.rob",), ())
    outcomes = set()
    for body in [
        "While front_free go_forward",
        "IfThen front_free go_forward",
        "While (front_free :& Not field_has_item) go_forward",
        "go_forward &> main",
        "turn_right &> main",
        "Repeat 2 go_forward",
    ]:
        ours, theirs = (judge(task, [Source("a.rob", f"main = {body}")]) for task in (original, copy))
        assert theirs.to_json()["entries"] == ours.to_json()["entries"][1:]
        assert [entry.share for entry in theirs.entries] == [entry.share for entry in ours.entries[1:]]
        outcomes.add(theirs.failure.outcome if theirs.failure else theirs.passed)
    assert outcomes == {True, False, "finished", "crashed", "endless"}


def test_the_students_copy_has_no_trace_of_the_solution_or_of_hidden_worlds(original):
    files = students_files(original)
    assert {name for name in files if not name.startswith("worlds/")} == {
        "task.toml",
        "task.md",
        "starter.rob",
        "art/so.png",
    }
    assert [word for word in ("secret", "hidden", "S(77,", "While") if word in str(files)] == []
    assert files["worlds/2/01.goal.map"] == "S(2,1)\nR(1,0,1)\n"  # the solution's last turn is not compared


def test_each_file_keeps_its_starter(task_folder, tmp_path):
    settings = 'files = ["a.rob", "b.rob"]\nstarter = ["1", "2"]\n[[worlds]]\nfamily = "corridor"\nrobots = 2'
    add_files(tmp_path / "copy", students_files(load_task(task_folder(settings, {"1": "one", "2": "two"}))))
    assert load_task(tmp_path / "copy").starters == ("one", "two")


def test_a_copy_without_worlds_is_refused(task_folder):
    with pytest.raises(HaskiError, match="hidden"):
        students_files(load_task(task_folder('[[worlds]]\nfamily = "corridor"\nhidden = true')))


@pytest.mark.parametrize(
    ("there", "taken", "warnings"),
    [
        (["Gold.ROB", "other.rob"], "Gold.ROB", 0),
        (["work/gold (1).rob.txt", "other.rob"], "work/gold (1).rob.txt", 0),
        (["mine.hs", "__MACOSX/mine.hs", "._mine.hs", "photo.png"], "mine.hs", 0),
        (["gold (1).rob", "gold.rob", "old/gold.rob"], "gold.rob", 1),
    ],
)
def test_a_program_is_found_under_the_names_that_students_give_it(tmp_path, there, taken, warnings):
    add_files(tmp_path, dict.fromkeys(there, ""))
    found, notes = find_programs(tmp_path, ["gold.rob"])
    assert (found, len(notes)) == ([tmp_path / taken], warnings)


def test_no_program_is_guessed_among_several(tmp_path):
    add_files(tmp_path, {"a.rob": "", "b.rob": ""})
    with pytest.raises(HaskiError, match=r"I found `a\.rob`, `b\.rob`"):
        find_programs(tmp_path, ["gold.rob"])


@pytest.mark.parametrize("other", ["readme.txt", "gold.png"])
def test_the_only_program_is_found_beside_other_files(tmp_path, other):
    for name in ("mine.rob", other):
        (tmp_path / name).touch()
    assert find_programs(tmp_path, ["gold.rob"]) == ([tmp_path / "mine.rob"], [])
