import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haski.mazes.lint import lint_map
from haski.messages import MOST_MESSAGES, Source
from haski.messages.languages import speaking
from haski.world.reading import read_world
from tests.world.test_reading import PIECES

SURE, UNSURE = True, False


def errors(source):
    return [note for note in lint_map(source) if note.severity == "error"]


def results(note):
    return [(note.span.source.edited(fix.edits).text, fix.sure) for fix in note.fixes]


@pytest.mark.parametrize(
    ("typed", "code", "meant", "sure"),
    [
        ("R[21,0,1]", "map-bracket", "R(21,0,1)", SURE),
        ("R[21,0,1]?", "map-bracket", "R(21,0,1)", UNSURE),
        ("I(2,3]", "map-bracket", "I(2,3)", SURE),
        ("（3，4）", "map-bracket", "(3,4)", SURE),
        ("R(21,0,1", "map-bracket", "R(21,0,1)", SURE),
        ("R(21,\n0,\n1", "map-bracket", "R(21,0,1)", SURE),
        ("R[21, -- here\n0,1]", "map-bracket", "R(21,0,1) -- here\n", SURE),
        ("R21,0,1)", "map-bracket", "R(21,0,1)", SURE),
        ("3,4)?", "map-bracket", "(3,4)?", SURE),
        ("3 4", "map-bracket", "(3,4)", UNSURE),
        ("I 24 2", "map-bracket", "I(24,2)", SURE),
        ("S[30,30]", "map-bracket", "S(30,30)", SURE),
        ("R(21 0,1)", "map-comma", "R(21,0,1)", SURE),
        ("R(2 1,0,1)", "map-number", "R(21,0,1)", UNSURE),
        ("I(2,1,000)", "map-number-count", "I(2,1000)", SURE),
        ("(21,0,1)", "map-number-count", "R(21,0,1)", UNSURE),
        ("I(2,3,)", "map-comma", "I(2,3)", SURE),
        ("(,0,1)", "map-comma", "(0,1)", UNSURE),
        ("(3-4)", "map-comma", "(3,4)", SURE),
        ("I(3-5)", "map-comma", "I(3,5)", UNSURE),
        ("I(4,1-5)", "map-range", "I(4,1..5)", SURE),
        ("I(4,1…5)?", "map-range", "I(4,1..5)?", SURE),
        ("I(4,1–5)", "map-comment", "I(4,1..5)", SURE),
        ("I(4,5..2)", "map-range", "I(4,2..5)", UNSURE),
        ("(3,4?)", "map-number", "(3,4)?", SURE),
        ("R(1,0,Left)", "map-facing", "R(1,0,3)", SURE),
        ("R(1,Left,0)", "map-facing", "R(1,0,3)", UNSURE),
        ("I(1O,2)", "map-number", "I(10,2)", SURE),
        ("I(٣,2)", "map-number", "I(3,2)", SURE),
        ("I(1+2,2)", "map-number", "I(12,2)", UNSURE),
        ("Wall(3,4)", "not-an-entry", "(3,4)", SURE),
        ("l(3,4)", "not-an-entry", "I(3,4)", SURE),
        ("Start(30,30)", "not-an-entry", "S(30,30)", UNSURE),
        ("(3,4))", "not-an-entry", "(3,4)", SURE),
        ("R(1,0,1)?", "not-an-entry", "R(1,0,1)", UNSURE),
        ("S(20,15) S(20,15)", "map-size", "S(20,15) ", SURE),
        ("S(20,15) S(9,9)", "map-size", "S(20,15) ", UNSURE),
        ("# walls (1,5)", "map-comment", "-- walls (1,5)", SURE),
        ("/* two\n lines */ (3,4)", "map-comment", "-- two\n-- lines\n (3,4)", SURE),
        ("My world (3,4)", "not-an-entry", "-- My world\n (3,4)", UNSURE),
    ],
)
def test_a_fix_writes_what_was_meant(typed, code, meant, sure):
    (only,) = errors(Source("a.map", f"(1,2)\n{typed}\nI(7,1)"))
    assert (only.code, results(only)) == (code, [(f"(1,2)\n{meant}\nI(7,1)", sure)])


@pytest.mark.parametrize(
    ("typed", "readings"),
    [("(3,24)?", ["(3,23)?", "I(3,24)?"]), ("- R(1,0,1)", [" R(1,0,1)", "-- R(1,0,1)"])],
)
def test_of_two_readings_neither_is_sure(typed, readings):
    (only,) = errors(Source("a.map", typed))
    assert results(only) == [(reading, UNSURE) for reading in readings]


@pytest.mark.parametrize("typed", ["R[1,0,9]", "[3,9]", "S[2,2] I(9,1)", "I(400..300,1)", "I(3,-1)", "R(1,2)"])
def test_no_fix_leads_to_another_error(typed):
    (only,) = errors(Source("a.map", typed))
    assert not only.fixes


def test_the_fixes_of_warnings_leave_the_same_world():
    source = Source("a.map", "R(0,0,0) I(5,2) (19,20), I(5, -- more\n3)")
    notes = lint_map(source)
    assert [note.code for note in notes] == ["needless-wall", "items-twice"]
    mended = source.edited(edit for note in notes for edit in note.fixes[0].edits)
    assert (mended.text, lint_map(mended)) == ("R(0,0,0) I(5,5)  -- more\n", ())
    assert read_world(mended) == read_world(source)


@st.composite
def slips(draw):
    text = "-- hall\nS(6,4) R(0,0..2,1)\nI(5,2)? I(7,1..3)\n(1,2) (2,8), (3,4)\n"
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(st.sampled_from(["", *PIECES])) + text[start + draw(st.integers(0, 2)) :]
    return text


@settings(max_examples=1000)
@given(slips() | st.lists(st.sampled_from(PIECES), max_size=15).map("".join))
def test_a_fix_gives_fewer_errors(text):
    source = Source("a.map", text)
    found = errors(source)
    assert len(found) < MOST_MESSAGES
    for note in found:
        assert sum(fix.sure for fix in note.fixes) <= (len(note.fixes) == 1)
        for fix in note.fixes:
            assert len(errors(source.edited(fix.edits))) < len(found), (note, fix)
        with speaking("pseudo"):
            assert all(
                str(said)[0] + str(said)[-1] == "⟦⟧" for said in (note.problem, *(fix.title for fix in note.fixes))
            )
