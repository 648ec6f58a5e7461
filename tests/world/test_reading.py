from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haski.files import MAP, decode
from haski.messages import HaskiError, Source
from haski.world.model import Robot, World
from haski.world.reading import read_entries, read_plan, read_world

CLEAN = World(walls=frozenset({(24, 25)}), items={24: 2}, robots=(Robot(21, facing=1, carrying=0),))


def read(text, seed=0):
    return read_world(Source("a.map", text), seed)


@pytest.mark.parametrize(
    "text",
    [
        "R(21,0,1), I(24,2), (24,25)",
        "R(21,0,1)I(24,2)(25,24)(24,25)",
        ",;r ( 021 ;\n 0 ; 1 );i(24,2),,(24,25),",
        "R\n(21, -- the field (1,2)\n0,1) I(24,2) I(7,0) (24,25) s(20,15) -- no line end",
        "– one\nR(21,0,1) — two\n\tI(24,\u00a02)\u200b (24,25)\x1a",
        f"R({'0' * 5000}21,0,1) I(24,2..2) (24,25)",
    ],
)
def test_a_map_may_be_laid_out_freely(text):
    world = read(text)
    assert (world, world.name, world.warnings) == (CLEAN, "a.map", ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_files_as_people_save_them(encoding, line_end):
    data = line_end.join(["-- Tür", "R(21,0,1)", "I(24,2) -- für dich", "(24,25)"]).encode(encoding)
    assert read_world(decode("a.map", data, MAP)) == CLEAN


def test_robots_keep_their_order_and_may_be_absent():
    assert [robot.field for robot in read("R(9,0,0) R(3,0..1,0) R(5,0,0)").robots] == [9, 3, 5]
    assert read("") == World()


def test_the_size_may_come_last():
    assert read("(6,9) R(119,0,2) S(3,40)") == World(3, 40, frozenset({(6, 9)}), {}, (Robot(119, 2),))


def test_in_a_world_one_field_wide_every_wall_is_real():
    world = read("S(1,3) (0,1)")
    assert (world.walls, world.warnings) == ({(0, 1)}, ())


def test_warnings():
    world = read("I(5,2) (20,19)\nI(5,3)")
    assert (world.items, world.walls) == ({5: 5}, set())
    assert [(note.severity, note.span.text) for note in world.warnings] == [
        ("warning", "(20,19)"),
        ("warning", "I(5,3)"),
    ]
    assert len(read("I(5,1)" * 100).warnings) == 20


def test_seeds_choose_the_same_worlds_for_ever():
    worlds = [read("R(0..9,0,1) I(45,1..100) (3,4)?", seed) for seed in range(3)]
    chosen = [(world.robots[0].field, world.items[45], bool(world.walls)) for world in worlds]
    assert chosen == [(8, 52, True), (1, 50, True), (9, 84, False)]


def test_seeds_reach_every_world_of_a_plan():
    text = "I(1,1..2)? (3,4)?"
    plan = read_plan(Source("a.map", text))
    every = [plan.world(choices) for choices in plan.every_way()]
    drawn = [read(text, seed) for seed in range(60)]
    assert len(every) == 6 and plan.has_at_most(6) and not plan.has_at_most(5)
    assert all(world in drawn for world in every) and all(world in every for world in drawn)
    assert plan.world(plan.smallest()) == World()
    assert plan.world(plan.largest()) == read("I(1,2) (3,4)")


def test_entries_know_their_text():
    items, wall = read_entries(Source("a.map", "-- (0,1)\ni( 4, -- 9\n 1 .. 5) ?, (8,7)"))
    assert (items.kind, items.ranges, items.optional) == ("items", (range(4, 5), range(1, 6)), True)
    assert items.span.text == "i( 4, -- 9\n 1 .. 5) ?"
    assert [span.text for span in items.number_spans] == ["4", "1 .. 5"]
    assert (wall.kind, wall.numbers, wall.varies, wall.span.text) == ("wall", (8, 7), False, "(8,7)")
    with pytest.raises(HaskiError):
        read_entries(Source("a.map", "(1,2"))


PIECES = [
    *"RISr()()()[]{},,,;?.-–#/*= \n\n01239x，（\ufffd",
    "..",
    "--",
    "up",
    "300",
    "R(1,0,1)",
    "(1,2)",
    "I(3,",
    "main",
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=20))
def test_any_text_gives_a_world_or_marked_errors(text):
    with suppress(HaskiError):
        assert isinstance(read(text), World)
        return
    with pytest.raises(HaskiError) as refusal:
        read(text)
    assert 1 <= len(refusal.value.diagnostics) <= 20
    assert all(0 <= note.span.start <= note.span.end <= len(text) for note in refusal.value.diagnostics)
    assert "^" in str(refusal.value)
