"""`haski grade` on a class's folder."""

import json
import shutil
from datetime import datetime

import pytest

from haski.classroom import records
from haski.cli.grade import command
from haski.grading import best_work, results
from haski.messages import HaskiError
from haski.tasks.course import COURSE
from tests.classroom.conftest import solution, sync
from tests.grading.conftest import judge_here

WRONG, GOLD, STEPS = "main = turn_right", solution("gold"), solution("first-steps")
BOTH = ("--task", "gold", "--task", "first-steps")


@pytest.fixture
def grade(tmp_path, monkeypatch, capsys):
    """By name, each student's results. It runs in this process, for speed, and the server is running meanwhile."""
    monkeypatch.chdir(tmp_path)
    for module in (results, best_work):
        monkeypatch.setattr(module, "judge_all", judge_here)

    def run(*more, classes=("9b",)):
        command.main([*classes, "-o", "marks", *more], standalone_mode=False)
        run.said = capsys.readouterr()
        return results_in(tmp_path)

    return run


def results_in(folder):
    students = json.loads((folder / "marks/results.json").read_bytes())["students"]
    return {"/".join(filter(None, [each["class"], each["student"]])): each for each in students}


@pytest.fixture
def at(monkeypatch):
    """Sets the server's clock."""
    return lambda time: monkeypatch.setattr(records, "time", datetime.fromisoformat(f"2026-03-{time}").timestamp)


def totals(students):
    return {name: each["total"] for name, each in students.items()}


def test_each_students_best_program_counts(lesson, cli, tmp_path):
    names = ("Checked", "Saved", "Unchecked", "Two devices", "Wrong", "Idle", "Starter", "Forger")
    checked, saved, unchecked, two, wrong, _, starter, forger = map(lesson.join, names)
    lesson.check(checked, "gold", GOLD)
    sync(checked, {"gold.rob": WRONG})
    sync(saved, {"gold.rob": GOLD})
    for student, text in [(unchecked, GOLD), (forger, WRONG)]:
        history = json.dumps({"format": 1, "passed": {"gold.rob": text}})
        sync(student, {"gold.rob": "main =", ".haski/versions/gold.rob.json": history})
    sync(two, {"gold.rob": GOLD}, device="tablet")
    sync(two, {"gold.rob": WRONG})
    sync(wrong, {"gold.rob": WRONG, "playground/gold.rob": GOLD})
    sync(starter, {"maze.rob": (COURSE / "maze/starter.rob").read_text(encoding="utf-8")})
    assert "I grade `gold`." in cli("grade", "9b", "-o", "marks").stdout
    students = results_in(tmp_path)
    assert totals(students) == dict(zip(names, [10, 10, 10, 10, 0, None, None, 0], strict=True))
    assert list(students["Saved"]["scores"]) == ["gold"]
    assert (students["Checked"]["codes"], students["Saved"]["codes"]) == (["earlier-program"], [])


def test_a_task_with_two_programs(lesson, grade):
    first, second = ((COURSE / f"relay/solution-{number}.rob").read_text(encoding="utf-8") for number in (1, 2))
    one, other = lesson.room.tasks["relay"].files
    sync(ada := lesson.join("Ada"), {one: first})
    sync(ada, {other: second})
    sync(lesson.join("Ben"), {one: first})
    sync(lesson.join("Cem"), {one: "\0"})
    students = grade("--task", "relay")
    assert students["Ada"]["total"] == 15 > students["Ben"]["total"] and students["Cem"]["total"] is None


def test_lateness_goes_by_the_servers_clock_and_going_on_costs_nothing(lesson, grade, at):
    names = ("Polishes", "Spoils", "Late", "Worth it", "Not worth it", "Tries on")
    polishes, spoils, late, worth, not_worth, tries = map(lesson.join, names)
    at("01 17:59")
    sync(polishes, {"gold.rob": WRONG})
    sync(late, {".haski/versions/gold.rob.json": json.dumps({"format": 1, "passed": {"other.rob": ""}})})
    at("01 18:00:59")
    for student in (polishes, spoils, worth, not_worth, tries):
        sync(student, {"gold.rob": GOLD})
    at("01 18:01")
    sync(polishes, {"gold.rob": GOLD + "-- Done!"})
    sync(spoils, {"gold.rob": WRONG})
    sync(late, {"gold.rob": GOLD})
    sync(worth, {"first-steps.rob": STEPS})
    sync(tries, {"first-steps.rob": WRONG})
    at("09 12:00")
    sync(not_worth, {"first-steps.rob": STEPS})
    lesson.check(worth, "first-steps", STEPS + "-- Again")
    students = grade(*BOTH, "--due", "2026-03-01 18:00", "--late", "10%/day")
    assert totals(students) == dict(zip(names, [10, 10, 8.5, 13.5, 10, 10], strict=True))
    assert {name for name in names if "late" in students[name]["codes"]} == {"Late", "Worth it"}
    assert "late-work" in students["Not worth it"]["codes"]
    noted = grade(*BOTH, "--due", "2026-03-01 18:00")
    assert noted["Not worth it"]["total"] == 15 and "late" in noted["Not worth it"]["codes"]


def test_an_adjustment_follows_its_student_and_passes_to_nobody_else(lesson, grade, tmp_path):
    ada, ben = lesson.join("Ada"), lesson.join("Ben")
    for student in (ada, ben, lesson.join("Cem")):
        sync(student, {"gold.rob": WRONG})
    (tmp_path / "mine.csv").write_text("student,task,score\nAda,gold,7\n", encoding="utf-8")
    assert grade("--adjust", "mine.csv", "--scale", "A=50,F=0")["Ada"]["grade"] == "A"
    lesson.run(lambda room: [records.rename(room.db, *pair) for pair in [(ada.id, "Zoe"), (ben.id, "Ada")]])
    assert totals(grade()) == {"Zoe": 7, "Ada": 0, "Cem": 0}
    lesson.run(lambda room: records.remove(room.db, ada.id))
    lesson.join("Zoe")
    with pytest.raises(HaskiError) as refusal:
        grade()
    assert "`Zoe` fits no student" in str(refusal.value.diagnostics[-1].problem)


def test_several_classes_a_sheet_and_what_needs_the_teachers_eye(start_lesson, grade, tmp_path):
    first, second = start_lesson(name="9a"), start_lesson()
    sync(first.join("Ada"), {"gold.rob": GOLD})
    sync(second.join("Ada"), {"first-steps.rob": WRONG})
    sync(second.join("Ada2"), {"gold.rob": GOLD})
    (tmp_path / "9b/Ben - Haski.zip").touch()
    assert totals(grade(classes=["9a", "9b"])) == {"9a/Ada": 10, "9b/Ada": 0, "9b/Ada2": 10}
    assert "`9b/Ada` and `9b/Ada2` are marked apart" in grade.said.out and "Ben - Haski.zip" in grade.said.err
    (tmp_path / "list.csv").write_text("Name,Grade\nAda,\n", encoding="utf-8")
    grade("--fill", "list.csv", classes=["9a/class.sqlite"])
    assert (tmp_path / "marks/list.csv").read_text(encoding="utf-8") == "Name,Grade\nAda,10.00\n"


def test_a_teachers_own_task_goes_before_the_courses_and_is_taken_as_it_is_today(start_lesson, grade, tmp_path):
    shutil.copytree(COURSE / "first-steps", own := tmp_path / "week/gold")
    shutil.copytree(COURSE / "collect", tmp_path / "week/tidy")
    lesson = start_lesson(tmp_path / "week")
    sync(ada := lesson.join("Ada"), {"gold/gold.rob": STEPS})
    lesson.check(ada, "gold", STEPS)
    assert grade()["Ada"]["scores"] == {"gold": 5, "tidy": None} and not grade.said.err
    (own / "solution.rob").write_text(WRONG, encoding="utf-8")
    assert grade("--task", "Gold")["Ada"]["total"] == 0 and "differs from the `gold`" in grade.said.err
    (tmp_path / "week").rename(tmp_path / "moved")
    with pytest.raises(HaskiError, match="which is gone"):
        grade("--task", "gold")
    assert grade("--task", "moved")["Ada"]["scores"] == {"gold": 0, "tidy": None}


def test_a_program_that_could_not_be_judged_leaves_the_mark_open_unless_another_is_right(lesson, grade, monkeypatch):
    def breaking(*arguments):
        return ((attempt, None if "?" in attempt.texts[0] else score) for attempt, score in judge_here(*arguments))

    monkeypatch.setattr(best_work, "judge_all", breaking)
    for name, text in [("Ada", GOLD), ("Ben", WRONG)]:
        sync(student := lesson.join(name), {"gold.rob": text})
        lesson.run(lambda room, id=student.id: records.add_check(room.db, id, "gold", [GOLD + "-- ?"]))
    assert totals(grade()) == {"Ada": 10, "Ben": None}


def test_nothing_to_grade(lesson, grade, tmp_path):
    with pytest.raises(HaskiError, match="Nobody has joined"):
        grade()
    lesson.join("Ada")
    with pytest.raises(HaskiError, match="Nobody has begun"):
        grade()
    with pytest.raises(HaskiError, match="Which tasks"):
        grade(classes=["."])
    assert not (tmp_path / "marks").exists()
