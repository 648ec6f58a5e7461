"""The example course marks each attempt as its teacher means, from the teacher's folder and from every export."""

import json
from pathlib import Path

import pytest

from haski.advice.holes import holes
from haski.tasks.checking import check_files
from haski.tasks.demands import demands
from haski.tasks.exports.copies import gradescope_files, students_files
from haski.tasks.exports.folders import add_files
from haski.tasks.loading import load_task
from haski.tasks.verifying import verify

CLASSICS = Path(__file__).parents[2] / "examples/classics"
CHEATS = {  # each one's score, and the code of what is wrong
    "picture-frame": {
        "long": (0, "too-many-words"),
        "short-main": (0, "too-many-words"),
        "one-heap": (0, "wrong-items"),
    },
    "hurdle-race": {"flying": (1, "not-visited"), "low": (0, "crash"), "bowing": (9, "wrong-facing")},
    "stone-mason": {
        "unused-name": (0, "required-definition"),
        "three-pillars": (5, "wrong-items"),
        "blind": (0, "wrong-items"),
    },
    "two-sweepers": {"idle": (0, "not-visited"), "swapped": (0, "not-visited"), "three-leaves": (0, "wrong-items")},
    "checkerboard": {"stripes": (0, "wrong-items"), "even-rows": (0, "crash"), "one-lump": (0, "too-few-definitions")},
    "midpoint": {"sham-recursion": (8, "idle-form"), "guessing": (0, "wrong-field"), "far-end": (0, "wrong-field")},
}


@pytest.fixture(scope="module", params=CHEATS)
def task(request):
    return load_task(CLASSICS / request.param)


def verdicts(task, kind=""):
    return {path.stem: check_files(task, [path]) for path in (CLASSICS / "attempts" / task.name).glob(f"{kind}*")}


def test_it_is_fit_and_has_no_hole(task):
    assert (verify(task), holes(task)) == ([], [])


def test_two_right_programs_pass(task):
    assert [(verdict.passed, verdict.score) for verdict in verdicts(task, "right").values()] == [(True, 10)] * 2


def test_three_cheats_do_not(task):
    found = {}
    for name, verdict in verdicts(task, "cheat").items():
        reasons = (entry.teachers_failure.reasons[0] for entry in verdict.entries if entry.teachers_failure)
        found[name.removeprefix("cheat-")] = verdict.score, next(reasons, verdict.objection).code
    assert found == CHEATS[task.name]


def test_the_autograder_agrees(task, tmp_path):
    files = {name.removeprefix("task/"): text for name, text in gradescope_files(task).items() if name[:5] == "task/"}
    add_files(tmp_path / task.name, files)
    copy = load_task(tmp_path / task.name)
    assert demands(copy) == demands(task)
    ours, theirs = ({name: verdict.to_json() for name, verdict in verdicts(each).items()} for each in (task, copy))
    assert theirs == ours


def test_the_students_copy_agrees_on_all_that_it_shows(task, tmp_path):
    add_files(tmp_path / task.name, students_files(task))
    copy = load_task(tmp_path / task.name)
    assert set(demands(task)) <= set(demands(copy))
    theirs = verdicts(copy)
    for name, ours in verdicts(task).items():
        assert [*map(str, theirs[name].diagnostics)] == [*map(str, ours.diagnostics)]
        shown = [entry.to_json() for entry in ours.entries if not entry.hidden]
        assert [entry.to_json() for entry in theirs[name].entries] == shown
        assert theirs[name].challenge == ours.challenge


def test_the_reports_of_a_broken_rule(cli, tmp_path):
    program = CLASSICS / "attempts/midpoint/cheat-sham-recursion.rob"
    done = cli("check", CLASSICS / "midpoint", program, "--gradescope", "results.json", "--junit", "junit.xml")
    assert done.returncode == 1
    assert "[x] the middle: passed on all 16 worlds\n[ ] with recursion: a rule is broken" in done.stdout
    results = json.loads((tmp_path / "results.json").read_text(encoding="utf-8"))
    assert [test["score"] for test in results["tests"]] == [8, 0]
    for report in (done.stderr, results["tests"][1]["output"], (tmp_path / "junit.xml").read_text(encoding="utf-8")):
        assert "The program breaks a rule of `with recursion`. You must use recursion, but" in report
