import pickle
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from multiprocessing import get_context

import pytest

from haski import parse_map
from haski.engine.run import BASE_WORK, WORK_PER_TICK
from haski.messages import HaskiError, Source
from haski.tasks.checking import check_files
from haski.tasks.differences import named_fields
from haski.tasks.goals import Goal
from haski.tasks.judging import judge, judging
from haski.tasks.loading import load_task, loading_task
from haski.tasks.verdict import in_hundredths
from haski.tasks.verifying import verify
from haski.world.writing import map_line

WALK = "main = While front_free go_forward"
RECURSE = "main = IfThen front_free (go_forward &> main)"
THREE_STEPS = "main = Repeat 3 go_forward"  # right for corridors of up to 4 fields


def corridors(length="1..8", more=""):
    return f'[[worlds]]\nfamily = "corridor"\nlength = "{length}"\n{more}\n'


def sources(*texts):
    return [Source(f"{number}.rob", text) for number, text in enumerate(texts, 1)]


@pytest.fixture
def judged(task_folder):
    return lambda settings, *texts, files=None: judge(load_task(task_folder(settings, files)), sources(*texts))


def test_another_solution_passes(judged):
    verdict = judged(corridors(), RECURSE)
    assert (verdict.passed, verdict.score, verdict.failure) == (True, 10, None)
    assert str(verdict.entries[0].summary) == "passed on all 8 worlds"
    assert str(judged(corridors(more="count = 3"), RECURSE).entries[0].summary) == "passed on a sample of 3 worlds"


def test_the_smallest_failing_world_is_shown(judged):
    verdict = judged(corridors(), THREE_STEPS)
    failure = {
        "outcome": "finished",
        "message": "The robot stands on field 3, but should stand on field 4, 1 further right.",
        "map": "S(5,1) R(0,0,1)",
        "cause": None,
    }
    entry = {"name": "corridor", "passed": False, "weight": 1, "worlds": 8, "exhaustive": True, "failure": failure}
    facts = {"format": 1, "task": "walk", "passed": False, "score": 0, "points": 10, "words": 3, "diagnostics": []}
    assert verdict.to_json() == facts | {"entries": [entry]}
    assert [world.robots[0].field for world in (verdict.failure.left, verdict.failure.goal)] == [3, 4]


@pytest.mark.parametrize(
    ("compare", "code", "fields", "told"),
    [
        (
            "field",
            "wrong-field",
            (2, 1),
            "The robot stands on field 2, but should stand on field 1, 1 further right and 1 higher up.",
        ),
        ("facing", "wrong-facing", (), "The robot faces down, but should face right."),
        ("carrying", "wrong-load", (), "The robot carries 1 item, but should carry none."),
        ("items", "wrong-items", (0,), "Field 0 holds no items, but should hold 1."),
    ],
)
def test_only_what_is_compared_counts(judged, compare, code, fields, told):
    settings = f'compare = ["{compare}"]\n[[worlds]]\nmap = "a.map"'
    program = "main = take_item &> turn_right &> go_forward"
    failure = judged(settings, program, files={"a.map": "S(2,2) R(0,0,1) I(0,1)"}).failure
    assert ([(reason.code, reason.message) for reason in failure.reasons], failure.fields) == ([(code, told)], fields)


def test_many_differences_are_cut_short(judged):
    verdict = judged(corridors(9, "carrying = 9"), "main = Repeat 9 (drop_item &> go_forward)")
    assert [reason.message for reason in verdict.failure.reasons[6:]] == ["And 4 more differences."]


@pytest.mark.parametrize(
    ("setting", "program", "outcome", "says"),
    [
        ("", WALK + " &> While (Not front_free) go_forward", "endless", "never ends"),
        ("strict = true", WALK + " &> go_forward", "crashed", "walks into a wall"),
        ("max_ticks = 7", WALK + " &> Repeat 8 do_nothing", "limit", "7 ticks"),
    ],
)
def test_a_run_that_does_not_finish_fails_even_at_the_goal(judged, setting, program, outcome, says):
    failure = judged(f"{setting}\n{corridors()}", program).failure
    assert (failure.outcome, failure.start.width, failure.left) == (outcome, 1, failure.goal)
    assert says in str(failure.text) and "--max-ticks" not in failure.reasons[0].hint


@pytest.mark.parametrize(
    ("first", "second", "score"),
    [
        ("", "weight = 3", 2.5),
        ("", "weight = 3\npartial = true", 6.25),
        ("weight = 0.5", "", 3.33),
        ("", "weight = 0", 10),
        ("weight = 0", "weight = 0", 0),
    ],
)
def test_scores(judged, first, second, score):
    verdict = judged(corridors("1..4", first) + corridors("1..8", second), THREE_STEPS)
    assert (verdict.score, verdict.passed) == (score, False)
    assert [entry.name for entry in verdict.entries] == ["corridor", "corridor 2"]


@pytest.mark.parametrize(
    ("rule", "program", "says"),
    [
        ('forbid = ["While"]', WALK, "does not allow `While`"),
        ('forbid = ["While"]', RECURSE + "\nunused = While front_free go_forward", None),
        ('forbid = ["recursion"]', "main = a\na = IfThen front_free (go_forward &> main)", "not allow recursion"),
        ('require = ["recursion"]', RECURSE, None),
        ('require = ["recursion"]', WALK + "\nunused = unused", "with recursion"),
        ('require = ["recursion"]', "main = recursion\nrecursion = While front_free go_forward", "with recursion"),
        ('require = ["Repeat"]', WALK + " -- Repeat", "with `Repeat`"),
        ("", "main = go_foward", ""),
    ],
)
def test_a_broken_rule_or_an_invalid_program_scores_nothing(judged, rule, program, says):
    verdict = judged(f"{rule}\n{corridors(more='partial = true')}", program)
    errors = [note.message for note in verdict.diagnostics if note.severity == "error"]
    assert (verdict.score, verdict.passed, len(errors)) == ((10, True, 0) if says is None else (0, False, 1))
    assert all(says in message for message in errors)


def test_several_robots(judged):
    settings = 'files = ["a.rob", "b.rob"]\nsolution = ["solution.rob", "b.rob"]\n' + corridors("2..3", "robots = 2")
    idle = "main = do_nothing"
    files = {"b.rob": idle}
    assert judged(settings, RECURSE, idle, files=files).passed
    assert judged(settings, RECURSE, files=files).failure.reasons[0].message.startswith("Robot 2 stands on field 1")
    assert "takes 2 programs" in judged(settings, idle, idle, idle, files=files).diagnostics[0].message
    assert not judged(settings, files=files).passed


def test_a_hidden_failure_is_for_the_teacher_alone(judged):
    verdict = judged(corridors("1..4") + corridors("77..79", "hidden = true\npartial = true"), THREE_STEPS)
    hidden = verdict.entries[1]
    assert (verdict.failure, hidden.failure, str(hidden.summary)) == (None, None, "failed")
    assert hidden.teachers_failure.start.width == 77
    assert "77" not in f"{verdict.to_json()} {verdict!r}"


def test_a_program_that_burns_the_limits_is_tried_on_few_worlds(judged):
    burner = "main = Repeat 1000000000 (Repeat 1000000000 (IfThen is_carrying do_nothing))"
    verdict = judged(corridors("1..99") + corridors("1..99", "partial = true"), burner)
    assert [(entry.worlds_tried, entry.failure.outcome) for entry in verdict.entries] == [(1, "limit"), (2, "limit")]
    assert str(verdict.entries[1].summary).endswith("the last 97 were not tried")


def test_work_is_bounded_over_worlds_that_pass_too(judged, task_folder):
    allowed = BASE_WORK + WORK_PER_TICK * 100_000
    spendthrift = f"{WALK} &> Repeat {allowed * 45 // 100} (IfThen is_carrying do_nothing)"  # a round and a test each
    assert judged(corridors("1..11"), spendthrift).passed
    failure = judged(corridors("1..99"), spendthrift).failure
    assert (failure.outcome, map_line(failure.start)) == ("limit", "S(12,1) R(0,0,1)")
    with pytest.raises(HaskiError, match="raise `max_ticks`"):
        load_task(task_folder(corridors("1..99"), {"solution.rob": spendthrift}))


def test_a_word_file_is_an_invalid_program_but_a_missing_one_is_an_error(task_folder):
    folder = task_folder(corridors(), {"word.rob": b"PK\x03\x04"})
    assert "Word" in check_files(load_task(folder), [folder / "word.rob"]).diagnostics[0].message
    with pytest.raises(HaskiError):
        check_files(load_task(folder), [folder / "none.rob"])


def test_tasks_and_verdicts_cross_to_other_processes(task_folder):
    task = load_task(task_folder(corridors()))
    endless = sources("main = turn_right &> main\nunused = do_nothing")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        there = pool.submit(judge, task, endless).result()
    assert there.to_json() == judge(task, endless).to_json() == pickle.loads(pickle.dumps(there)).to_json()
    assert there.failure.reasons[0].line == 1


@pytest.mark.parametrize(
    ("settings", "files", "found"),
    [
        (corridors(), {}, []),
        ('forbid = ["While"]\n' + corridors(), {}, ["error: This task does not allow"]),
        ('compare = ["items"]\nrequire = ["go_forward"]\n' + corridors(), {}, ["error: A program that does nothing"]),
        (corridors(1) + corridors(2, "weight = 0"), {}, ["error: A program that does nothing"]),
        (corridors(1) + corridors(2), {}, ["warning: A program that does nothing passes `corridor`"]),
        (corridors(), {"starter.rob": RECURSE}, ["error: The starter solves"]),
        (corridors(more="hidden = true"), {"task.md": None}, ["warning: The task has no", "warning: All worlds"]),
        ('[[worlds]]\nmap = "a.map"', {"a.map": "R(0,0,1)", "a.goal.map": "R(1,0,1)"}, ["error: The solution fails"]),
        ('[[worlds]]\nmap = "a.map"', {"a.map": "R(0,0,1) (19,20)"}, ["warning: This wall changes nothing"]),
    ],
)
def test_verify(task_folder, settings, files, found):
    notes = [f"{note.severity}: {note.message}" for note in verify(load_task(task_folder(settings, files)))]
    assert len(notes) == len(found) and all(map(str.startswith, notes, found)), notes


@pytest.mark.parametrize(("exact", "shown"), [("17.625", 17.63), ("0.125", 0.13), ("0.124", 0.12), ("9.995", 10)])
def test_half_a_hundredth_is_rounded_up(exact, shown):
    assert in_hundredths(Fraction(exact)) == shown


def test_advice_names_no_word_that_the_course_has_yet_to_teach():
    early, late = (judge(load_task(name), sources("main = Repeat 9 go_forward")) for name in ("parcel", "hurdles"))
    assert ["front_free" in verdict.failure.reasons[0].hint for verdict in (early, late)] == [False, True]


def test_loading_and_judging_pause_for_each_world_and_within_a_long_run(task_folder):
    folder = task_folder(corridors("1..30"))
    assert len(list(loading_task(folder))) >= 2 * 30
    one_world = load_task(task_folder(corridors(1)))
    assert len(list(judging(one_world, sources("main = Repeat 90000 do_nothing")))) > 40


def test_a_costly_world_that_two_entries_share_is_run_once(task_folder):
    slow = sources(f"{WALK} &> Repeat 50000 do_nothing")
    once, twice = (load_task(task_folder(corridors("1..3") * times)) for times in (1, 2))
    assert len(list(judging(twice, slow))) == len(list(judging(once, slow)))
    assert judge(twice, slow).passed


def test_equal_differences_mean_the_same_wrong_end():
    goal = Goal(parse_map("S(3,1) R(2,0,1) I(0,1)"), ("field", "items"))
    one, turned, other = (parse_map(f"S(3,1) {rest}") for rest in ("R(1,0,1)", "R(1,5,2)", "R(0,0,1)"))
    assert goal.differences(one) == goal.differences(turned) != goal.differences(other)
    assert named_fields(goal.differences(one)) == (1, 2, 0)
