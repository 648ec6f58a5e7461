import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import haski
from haski.advice import search
from haski.advice.causes import explain, explaining
from haski.advice.mends import TITLES
from haski.messages import Source
from haski.tasks.course import course_names
from haski.tasks.judging import judge
from haski.tasks.loading import load_task
from tests.advice.slips import with_slips

SAMPLES = json.loads(Path(__file__).with_name("logic.json").read_text(encoding="utf-8"))
ONE_CARROT = "main = clear &> While front_free (go_forward &> clear)\nclear = IfThen field_has_item take_item"
LEFT = "\nleft = Repeat 3 turn_right"
task_named = cache(load_task)


def judged(task, *texts):
    task = task_named(task) if isinstance(task, str) else task
    return task, judge(task, [Source(name, text) for name, text in zip(task.files, texts, strict=True)])


def explained(task, *texts):
    return explain(*judged(task, *texts))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: f"{sample['task']}-{sample['kind']}")
def test_the_cause_is_on_the_right_line(sample):
    assert explained(sample["task"], sample["wrong"]).failure.cause.span.line in sample["lines"]


# A task and a program; the cause's code, what it marks and its tick; the kind of the mend, and what that writes.
KINDS = [
    ("harvest", ONE_CARROT, "asked-once", "IfThen", 1, "ifthen-to-while", "clear = While field_has_item take_item"),
    (
        "to-the-wall",
        "main = DoWhile go_forward front_free &> While is_carrying drop_item",
        *("acted-first", "DoWhile", 0, "dowhile-to-while"),
        "main = While front_free go_forward &> While is_carrying drop_item",
    ),
    (
        "mushrooms",
        "main = Repeat 7 go_forward &> -- look\n  IfThen field_has_item take_item",
        *("covers-less", "go_forward", 1, "cover-more"),
        "main = Repeat 7 (go_forward &> -- look\n  IfThen field_has_item take_item)",
    ),
    (
        "mushrooms",
        "main = Repeat 7 (IfThen field_has_item (take_item &> go_forward)) &> IfThen field_has_item take_item",
        *("covers-more", "go_forward", 0, "cover-less"),
        "main = Repeat 7 (IfThen field_has_item take_item &> go_forward) &> IfThen field_has_item take_item",
    ),
    (
        "fence",
        "main = Repeat 4 (Repeat 6 (drop_item &> go_forward) &> turn_right)",
        *("went-on", "Repeat 6", 10, "fewer-rounds"),
        "main = Repeat 4 (Repeat 5 (drop_item &> go_forward) &> turn_right)",
    ),
    (
        "lamps",
        "main = Repeat 4 (Repeat 2 (swap &> go_forward) &> turn_right)\n"
        "swap = IfThen field_has_item take_item &> IfThen (Not field_has_item) drop_item",
        *("did-both", "IfThen (Not field_has_item) drop_item", 1, "ifthen-to-ifthenelse"),
        "swap = IfThenElse field_has_item take_item drop_item",
    ),
    (
        "posters",
        "main = Repeat 5 (go_forward &> IfThen good drop_item)\n"
        "good = wall :& Not field_has_item\nwall = Not left_free :& Not right_free",
        *("wrong-answer", "Not left_free :& Not right_free", 3, "or-for-and"),
        "wall = Not left_free :| Not right_free",
    ),
    (
        "halfway",
        "main = IfThen front_free (go_forward &> IfThen front_free go_forward &> main &> go_forward)",
        *("wrong-answer", "front_free", 1, "add-branch"),
        "main = IfThenElse front_free (go_forward &> IfThen front_free go_forward &> main &> go_forward) "
        "(Repeat 2 turn_right)",
    ),
]


@pytest.mark.parametrize(("task", "text", "code", "marked", "tick", "kind", "after"), KINDS)
def test_what_is_said_and_what_mends_it(task, text, code, marked, tick, kind, after):
    verdict = explained(task, text)
    cause, mend = verdict.failure.cause, verdict.mend
    assert (cause.code, cause.span.text, cause.tick, mend.kind, mend.after) == (code, marked, tick, kind, after)
    assert mend.before in text


@pytest.mark.parametrize("name", course_names())
def test_a_mend_makes_the_text_right_and_changes_nothing_of_the_verdict(name):
    task = task_named(name)
    *others, right = (source.text for source in task.solution)
    slips = [text for text, _ in with_slips(task, right, 2, others=others)]
    assert slips
    for text in slips:
        _, plain = judged(task, *others, text)
        verdict = explain(task, plain)
        assert (verdict.score, verdict.failure.reasons) == (plain.score, plain.failure.reasons)
        assert 0 <= verdict.failure.cause.tick <= verdict.failure.ticks
        assert verdict.mend.kind.partition(":")[0] in TITLES
        sources = [program.source for program in verdict.programs]
        mended = [each.edited(verdict.mend.edits) if each is verdict.mend.span.source else each for each in sources]
        assert judge(task, mended).passed


def test_the_robot_and_the_file_are_named_where_there_are_several():
    first = "main = While front_free go_forward &> drop_item"
    cause = explained(
        "relay", first, "main = While field_has_item do_nothing &> take_item &> While front_free go_forward"
    ).failure.cause
    assert (cause.span.source.name, cause.robot, cause.code) == ("relay-2.rob", 1, "wrong-answer")


def test_a_mend_keeps_the_rules():
    task = replace(task_named("harvest"), forbid=("DoWhile",), require=("IfThen",))
    assert explained(task, ONE_CARROT).mend.kind != "ifthen-to-while"


def test_students_are_told_nothing_where_the_task_says_so():
    verdict = explained(replace(task_named("harvest"), why=False), ONE_CARROT)
    assert verdict.failure.teachers_cause and verdict.mend
    assert verdict.failure.cause is verdict.to_json()["entries"][0]["failure"]["cause"] is None


def test_hidden_worlds_play_no_part():
    task = task_named("gold")
    left, right = task.entries
    only_left = "main = walk &> left &> walk &> {} field_has_item take_item\nwalk = While front_free go_forward" + LEFT
    half_hidden = replace(task, entries=(left, replace(right, hidden=True)))
    verdict = explained(half_hidden, only_left.format("IfThen"))
    assert (verdict.mend.kind, verdict.entries[1].teachers_failure.teachers_cause) == ("ifthen-to-while", None)
    assert explained(half_hidden, only_left.format("While")).mend is None


@pytest.mark.parametrize(
    "text",
    [
        "main = turn_right",
        "main = Repeat 1000000000 (Repeat 1000000000 (IfThen is_carrying do_nothing))",
        "main = Repeat 1000000000 turn_right",
        "main = main &> main",
        "main = IfThen c60 turn_right\nc0 = front_free\n" + "".join(f"c{n + 1} = c{n} :& c{n}\n" for n in range(60)),
        "main = " + "IfThen front_free (do_nothing &> " * 100 + "turn_right" + ")" * 100,
        "main = " + " &> ".join(["turn_right"] * 5000),
    ],
    ids=range(7),
)
def test_nothing_is_said_of_a_hopeless_program_and_the_work_is_bounded(text, monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 100_000)
    task, verdict = judged("gold", text)
    assert sum(1 for _ in explaining(task, verdict)) < 10_000
    assert explain(task, verdict) is verdict


def test_check_prints_the_cause_but_never_the_edit(cli, tmp_path):
    (tmp_path / "harvest.rob").write_text(ONE_CARROT)
    assert cli("check", "harvest").stdout.split("\n\n")[-2].splitlines() == [
        "Why? Look at line 2 of `harvest.rob`:",
        "  2 | clear = IfThen field_has_item take_item",
        "    |         ^^^^^^",
        "  The robot stood on field 0 after tick 1, facing right. This `IfThen` had done",
        "  its command, and `field_has_item` was still true. `IfThen` asks only once.",
    ]
    printed = cli("check", "harvest", "--json").stdout
    cause = json.loads(printed)["entries"][0]["failure"]["cause"]
    assert [cause[key] for key in ("file", "line", "column", "end_line", "end_column", "tick")] == [
        "harvest.rob",
        2,
        9,
        2,
        15,
        1,
    ]
    assert "While" not in printed
    by_script = haski.check("harvest", haski.parse_program(ONE_CARROT, name="harvest.rob"))
    assert by_script.to_json() == json.loads(printed)
