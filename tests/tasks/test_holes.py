import re

import pytest

from haski import parse_map
from haski.advice.holes import finding_holes, holes
from haski.messages import Source
from haski.tasks.judging import judge
from haski.tasks.loading import load_task
from haski.tasks.verifying import verify

HARVEST = "main = clear &> While front_free (go_forward &> clear)\nclear = While field_has_item take_item"
CORRIDORS = '[[worlds]]\nfamily = "corridor"\n'
ONE_MAP = '[[worlds]]\nmap = "a.map"\n'
CLOSING = '\n[[worlds]]\nmap = "closing.map"\n'
STAIR = "main = While (Not field_has_item) (IfThenElse front_free go_forward turn_right)"


def world_in(note):
    (line,) = re.findall(r"S\(\d+,\d+\).*", note.hint)
    parse_map(line)
    return line


def program_in(note):
    return Source("cheat.rob", re.search(r"main =.*(\n    .*)*", note.hint)[0])


@pytest.mark.parametrize(
    ("settings", "files"),
    [
        (CORRIDORS, {}),
        (CORRIDORS + "count = 3", {}),
        ("strict = true\n" + ONE_MAP, {"a.map": "S(6,1) R(0,0,1)"}),
        ('strict = true\nforbid = ["Repeat"]\n' + ONE_MAP, {"a.map": "S(6,1) R(0,0,1)"}),
        ("strict = true\n" + ONE_MAP, {"a.map": "S(3,3) R(0,0,1) I(7,1) (0,3) (1,4)", "solution.rob": STAIR}),
    ],
)
def test_a_fixed_list_gets_full_marks_until_the_world_is_added(task_folder, settings, files):
    task = load_task(task_folder(settings, files))
    (hole,) = holes(task)
    assert (hole.code, hole.severity) == ("hole-fixed-list", "warning")
    assert ("strict = true" in hole.hint) == (not task.strict)
    assert judge(task, [program_in(hole)]).passed
    closed = load_task(task_folder(settings + CLOSING, files | {"closing.map": world_in(hole)}))
    assert not judge(closed, [program_in(hole)]).passed


def test_a_small_edit_gets_full_marks_until_the_world_is_added(task_folder):
    files = {"solution.rob": HARVEST}
    settings = 'strict = true\ncompare = ["items"]\n' + CORRIDORS + 'length = "1..5"\nitems = "0..2"\ncount = 1\n'
    settings += CORRIDORS + "length = [4, 6]\nitems = 1\n"
    task = load_task(task_folder(settings, files, name="other"))
    (hole,) = holes(task)
    assert (hole.code, hole.line) == ("hole-edit", 2)
    assert "clear = IfThen field_has_item take_item" in hole.hint
    cheat = [Source("cheat.rob", HARVEST.replace("clear = While", "clear = IfThen"))]
    assert judge(task, cheat).passed
    closed = load_task(task_folder(settings + CLOSING, files | {"closing.map": world_in(hole)}, name="other"))
    assert not judge(closed, cheat).passed
    assert holes(closed) == []


@pytest.mark.parametrize(
    ("settings", "files"),
    [
        ("strict = true\n" + CORRIDORS, {}),
        ("strict = true\n" + CORRIDORS + 'items = "0..3"', {"solution.rob": HARVEST}),
        ('require = ["While"]\n' + CORRIDORS, {}),
        (ONE_MAP, {"a.map": "S(6,1) R(0,0,1)", "solution.rob": "main = Repeat 5 go_forward"}),
        (ONE_MAP, {"a.map": "S(6,1) R(0,0,1)", "a.goal.map": "S(6,1) R(5,0,1)", "solution.rob": None}),
    ],
)
def test_a_sound_task_has_no_hole(task_folder, settings, files):
    assert holes(load_task(task_folder(settings, files))) == []


def test_a_solution_that_only_the_sample_spares(task_folder):
    files = {"solution.rob": "main = IfThen front_free (Repeat 2 go_forward)"}
    task = load_task(task_folder("strict = true\n" + CORRIDORS + "count = 2", files))
    assert "S(2,1) R(0,0,1)" in [world_in(note) for note in holes(task) if note.code == "bad-solution"]


def test_doing_nothing_earns_a_share(task_folder):
    (hole,) = verify(load_task(task_folder(CORRIDORS + 'length = "1..8"\npartial = true')))
    assert (hole.code, world_in(hole)) == ("hole-idle", "S(1,1) R(0,0,1)")
    assert "scores 1.25" in hole.message


def test_a_name_of_the_course(task_folder):
    assert [note.code for note in verify(load_task(task_folder(CORRIDORS, name="Gold")))] == ["course-name"]
    assert verify(load_task("gold")) == []


def test_a_form_that_only_hidden_worlds_need(task_folder):
    settings = 'require = ["While"]\n' + CORRIDORS + "length = 2\n" + CORRIDORS + "hidden = true"
    assert [(note.severity, note.code) for note in verify(load_task(task_folder(settings)))] == [
        ("error", "bad-solution")
    ]


def test_the_search_pauses(task_folder):
    task = load_task(task_folder("strict = true\n" + CORRIDORS + 'items = "0..3"', {"solution.rob": HARVEST}))
    assert sum(1 for _ in finding_holes(task)) > 300
