"""Programs that count on what no statement promises, or that only pretend to keep a rule."""

from dataclasses import replace

import pytest

from haski.messages import Source
from haski.tasks.judging import judge
from haski.tasks.loading import load_task
from tests.course.attempts import sources

TAKE_100 = "Repeat 100 (IfThen field_has_item take_item)"
DROP_100 = "Repeat 100 (IfThen is_carrying drop_item)"
CHEATS = [
    ("bus", "main = Repeat 8 go_forward &> DoWhile go_forward (Not field_has_item)"),
    ("bus", "main = Repeat 3 (go_forward &> Repeat 9 (IfThen (Not field_has_item) go_forward))"),
    ("harvest", f"main = clear &> While front_free (go_forward &> clear)\nclear = {TAKE_100}"),
    ("gold", f"main = walk &> IfThenElse left_free turn_left turn_right &> walk &> {TAKE_100}"),
    ("truffles", f"main = While (front_free :& Not field_has_item) go_forward &> {TAKE_100}"),
    ("bonfire", f"main = While (Not left_free) ({TAKE_100} &> go_forward) &> While is_carrying drop_item"),
    ("bonfire", f"main = While (Not left_free) (While field_has_item take_item &> go_forward) &> {DROP_100}"),
]
WITHOUT_RECURSION = {
    "snake": """Repeat 999 (IfThen (Not field_has_item) (face &> go_forward))
        face = IfThenElse left_free turn_left (IfThen right_free turn_right)""",
    "lighthouse": """Repeat 4 (While front_free (go_forward &> drop_item) &> turn_around &>
        While field_has_item go_forward &> turn_right)""",
}


@pytest.mark.parametrize(("name", "program"), CHEATS)
def test_a_fixed_number_does_not_do_for_a_loop(name, program):
    task = replace(load_task(name), require=())
    assert judge(task, sources([program])).failure


@pytest.mark.parametrize("ticks", [12, 40, 49, 56, 100, 999])
def test_no_fixed_wait_wins_the_relay(ticks):
    programs = ["main = walk &> drop_item", f"main = Repeat {ticks} do_nothing &> take_item &> walk"]
    assert judge(load_task("relay"), sources(programs)).failure


@pytest.mark.parametrize("name", WITHOUT_RECURSION)
def test_a_call_that_never_runs_is_no_recursion(name):
    task, cheat = load_task(name), sources([f"main = Repeat 0 main &> {WITHOUT_RECURSION[name]}"])
    assert judge(replace(task, require=()), cheat).passed  # so it is the rule that stops it
    verdict = judge(task, cheat)
    assert verdict.score == 0
    assert [note.code for note in verdict.diagnostics if note.severity == "error"] == ["idle-form"]


def test_a_loop_that_never_runs_is_no_loop():
    cheat = "main = While is_carrying drop_item &> Repeat 99 (IfThen front_free go_forward)"
    assert [note.code for note in judge(load_task("to-the-wall"), [Source("cheat.rob", cheat)]).diagnostics] == [
        "idle-form"
    ]
