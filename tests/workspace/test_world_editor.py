import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import haski
from haski.workspace.documents import open_map, open_program
from haski.workspace.project import Project
from haski.workspace.remote import Remote
from haski.workspace.studio import Studio
from haski.world.model import DOWN, LEFT, RIGHT
from tests.workspace.memory import HOME, MemoryStorage
from tests.workspace.person import Person

TEACHERS_MAP = """-- The garden (3,4)
s( 5 ; 4 )

R(0, 0..2, 1),  r(07,0,0..3)  -- two robots
I(3,1..5)  I(12,2)? I(12,1) I(15..17,1)
(1,2), (2,1); ( 6,   -- a wall over
  11 )?   (4,5) (13,14)  – two lines
"""
SIDES = st.integers(0, 3)
CHANGES = st.one_of(
    st.tuples(st.sampled_from(["switch_wall", "move_cursor"]), SIDES),
    st.tuples(st.sampled_from(["place_or_turn_robot", "remove_robot", "clear_field"])),
    st.tuples(st.just("add_items"), st.integers(-3, 3)),
    st.tuples(st.just("resize"), st.integers(1, 7), st.integers(1, 5)),
    st.tuples(st.just("make_maze"), SIDES, st.just(0)),
)


def draft_on(text):
    return Person("main = do_nothing", world=text, seed=None).bench.world_editor.draft


def changed(text, field, name, *arguments):
    draft = draft_on(text)
    draft.cursor = field
    getattr(draft, name)(*arguments)
    draft.commit()
    return draft.project.map.buffer.text


@settings(max_examples=120)
@given(
    st.sampled_from([TEACHERS_MAP, "", "-- only this", "S(1,3)(0,1)R(0,0,0)R(0,0,0)I(1,1)", "(0,\n1) S(3,3) I(4,1)"]),
    st.lists(st.tuples(st.sampled_from([0, 1, 2, 3, 6, 7, 12, 13, 17]), CHANGES), min_size=4, max_size=12),
)
def test_the_text_always_gives_the_drawn_world_keeps_its_comments_and_is_undone(start, changes):
    draft = draft_on(start)
    buffer, comments = draft.project.map.buffer, re.compile("(?:--|–).*")
    for field, (name, *arguments) in changes:
        draft.cursor = field
        getattr(draft, name)(*arguments)
        drawn = draft.world
        draft.commit()
        assert draft.project.plan and draft.world == drawn
        assert comments.findall(buffer.text) == comments.findall(start)
    while buffer.can_undo:
        buffer.undo()
    assert buffer.text == start


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        ((7, "place_or_turn_robot"), "r(07,0,0..3)", "r(07,0,0)"),
        ((0, "place_or_turn_robot"), "R(0, 0..2, 1)", "R(0, 0..2, 2)"),
        ((0, "remove_robot"), "R(0, 0..2, 1),  ", ""),
        ((3, "add_items", 1), "I(3,1..5)", "I(3,1..6)"),
        ((12, "add_items", -2), "I(12,2)? I(12,1) ", "I(12,1)? "),
        ((19, "add_items", 4), "I(15..17,1)", "I(15..17,1) I(19,4)"),
        ((1, "switch_wall", RIGHT), "(1,2), (2,1); ", ""),
        ((14, "switch_wall", LEFT), "(13,14)  ", ""),
        ((0, "switch_wall", DOWN), "two lines\n", "two lines\n(0,5)\n"),
    ],
)
def test_only_what_changed_is_rewritten(change, before, after):
    assert changed(TEACHERS_MAP, *change) == TEACHERS_MAP.replace(before, after)


def test_a_new_size_keeps_rows_columns_ranges_and_options():
    text = "-- hall\nR(21,1..3,0) I(42..43,2)? I(19,1)\n(21,41)?\n"
    assert changed(text, 0, "resize", 5, 3) == "-- hall\nS(5,3)\nR(6,1..3,0) I(12..13,2)?\n(6,11)?\n"


@pytest.mark.parametrize(
    ("tool", "place", "target"),
    [
        ("wall", (1.6, 0.5), ((1, 2), False, None)),
        ("wall", (0.1, 0.5), (None, False, None)),
        ("eraser", (1.1, 0.5), ((0, 1), True, None)),
        ("eraser", (1.5, 0.5), (None, False, 1)),
        ("items", (1.1, 0.5), (None, False, 1)),
        ("items", (-0.1, 0.5), (None, False, None)),
    ],
)
def test_what_a_click_would_change(tool, place, target):
    editor = Person("main = do_nothing", world="S(3,2) R(0,0,1) (0,1)").bench.world_editor
    editor.tool = tool
    assert editor.target(*place) == target


def test_a_world_is_drawn_in_json():
    storage = MemoryStorage({"a.map": "S(3,2) R(0,0,1)\n", "a.rob": "main = go_forward"})
    project = Project([open_program(storage, HOME / "a.rob")], open_map(storage, HOME / "a.map"))
    remote = Remote(storage, lambda saver: Studio(saver, project))

    def do(what, **arguments):
        return json.loads(remote.handle(json.dumps({"do": what, **arguments})))

    assert do("press", x=1, y=0.5)["refused"]
    assert do("action", name="draw-the-world")["view"]["world_editor"]["cursor"] == 0
    assert do("press", x=0.1, y=1)["answer"] is True
    do("drag", x=1, y=1.1)
    assert do("release", x=2, y=1)["view"]["scene"]["world"]["walls"] == [[0, 3], [1, 4]]
    assert [number["value"] for number in do("action", name="resize")["question"]["numbers"]] == [3, 2]
    assert do("numbers", numbers=[257, 2])["refused"] and do("numbers", numbers=[4])["refused"]
    assert do("numbers", numbers=[4, 2])["question"] is None
    do("action", name="save")
    assert storage.text("a.map") == "S(4,2) R(0,0,1)\n(0,4) (1,5)\n"


def test_a_drawn_world_becomes_a_task_that_its_program_solves(tmp_path):
    teacher = Person("main = go_forward &> take_item", world="S(3,1) R(0,0,1) I(1,1)")
    teacher.do("make-task")
    question = teacher.dialogs.questions.pop()
    question.accept(question.folder / question.name)
    for name in teacher.storage.names(HOME / "a"):
        (tmp_path / name).write_bytes(teacher.storage.files[HOME / "a" / name])
    programs = ["main = go_forward &> take_item", "main = go_forward"]
    assert [haski.check(tmp_path, haski.parse_program(text)).passed for text in programs] == [True, False]
    before = dict(teacher.storage.files)
    with pytest.raises(haski.HaskiError):
        question.accept(HOME / "a")
    assert teacher.storage.files == before


@pytest.mark.parametrize("program", ["main = (", "main = turn_right &> main", "main = do_nothing"])
def test_no_task_is_made_without_a_solution(program):
    teacher = Person(program)
    teacher.do("make-task")
    teacher.dialogs.answer("ok")
    assert teacher.storage.names(HOME) == ["a.map", "a.rob"]
