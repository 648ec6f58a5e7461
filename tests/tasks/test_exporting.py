import pytest

from haski import parse_map
from haski.messages import HaskiError, Source
from haski.tasks.exports.copies import gradescope_files, students_files
from haski.tasks.exports.folders import add_files
from haski.tasks.exports.new_task import drawn_task_files
from haski.tasks.judging import judge
from haski.tasks.keys import keys_of
from haski.tasks.loading import load_task
from haski.tasks.task import EntryKeys, TaskKeys
from haski.tasks.verifying import verify
from haski.world.looks import Looks

SETTINGS = r"""
# A secret remark
title = "Quotes \" and \\ and \u007f and 迷路 🤖"
points = 7.5
compare = ["field"]
strict = true
max_ticks = 90
forbid = ["Repeat"]
require = ["go_forward"]
why = false
lacks_hidden_worlds = true
par = 3
max_words = 40
min_definitions = 1
require_definitions = ["main"]
item_look = "Key"
goal_look = "hut"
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
    "task.md": "Walk. ![so](art/so.png) ![no](art/../../out.png) ![no](solution.rob)"
    "\n## Hint\nFirst.\n## Hint 2\nSecond.",
    "art/so.png": "a picture",
    "../out.png": "secret",
}
WALK = "main = While front_free go_forward"


def keys(found):
    return {name: getattr(found, name) for name in keys_of(type(found))}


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
        "turn_right &> IfThen is_carrying go_forward &> main",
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
    assert [word for word in ("secret", "hidden =", "S(77,", "While") if word in str(files)] == []
    assert files["worlds/2/01.goal.map"] == "S(2,1)\nR(1,0,1)\n"  # the solution's last turn is not compared


def test_each_file_keeps_its_starter(task_folder, tmp_path):
    settings = 'files = ["a.rob", "b.rob"]\nstarter = ["1", "2"]\n[[worlds]]\nfamily = "corridor"\nrobots = 2'
    add_files(tmp_path / "copy", students_files(load_task(task_folder(settings, {"1": "one", "2": "two"}))))
    assert load_task(tmp_path / "copy").starters == ("one", "two")


def test_a_copy_without_worlds_is_refused(task_folder):
    with pytest.raises(HaskiError, match="hidden"):
        students_files(load_task(task_folder('[[worlds]]\nfamily = "corridor"\nhidden = true')))


def test_a_copy_keeps_every_key(original, tmp_path):
    add_files(tmp_path / "copy/walk", students_files(original))
    add_files(tmp_path / "zip", gradescope_files(original))
    for folder, entries in (("copy/walk", original.entries[1:]), ("zip/task", original.entries)):
        copy = load_task(tmp_path / folder)
        assert keys(copy) == keys(original)
        assert [*map(keys, copy.entries)] == [*map(keys, entries)]
        assert copy.title == original.title != "walk"
        assert copy.hints == original.hints == ("First.", "Second.")


def test_the_original_sets_every_key(original):
    """So that the test above would miss none. Give a new key a value in SETTINGS."""
    assert [name for name, value in keys(original).items() if value == getattr(TaskKeys(), name)] == []
    for name in keys_of(EntryKeys):
        assert any(getattr(entry, name) != getattr(EntryKeys(), name) for entry in original.entries), name


@pytest.mark.parametrize("solutions", [[], [WALK], [WALK, "main = main_2\nmain_2 = Repeat 2 go_forward"]])
def test_a_drawn_world_becomes_a_task_that_is_fit_to_be_set(tmp_path, solutions):
    start, end = parse_map("S(3,2) R(0,0,1) R(3,0,1) I(1,1)"), parse_map("S(3,2) R(2,0,1) R(5,0,1) I(1,1)")
    add_files(tmp_path / "race", drawn_task_files("race", start, end, solutions, Looks("key", "hut")))
    task = load_task(tmp_path / "race")
    assert (task.compare, task.looks, task.example.start, task.example.goal) == (("field",), ("key", "hut"), start, end)
    assert len(task.files) == max(1, len(solutions))
    assert [note.code for note in verify(task)] == ([] if solutions else ["no-solution"])
    assert judge(task, [Source("a.rob", WALK)]).passed
