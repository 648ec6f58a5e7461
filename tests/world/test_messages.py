import pytest

from haski.messages import HaskiError, Source
from haski.world.reading import read_world


def errors(text):
    with pytest.raises(HaskiError) as refusal:
        read_world(Source("a.map", text))
    return refusal.value.diagnostics


# The map, what is marked, and what the message or the hint says.
EXPLAINED = [
    ("I(300,1)", "300", "last field is 299"),
    ("I(300,1)", "300", "`S("),
    ("R(290..300,0,0)", "290..300", "Field 300"),
    ("(299,319)", "319", "outside"),
    ("(3,5)", "(3,5)", "`(3,23)` below"),
    ("(3,3)", "(3,3)", "twice"),
    ("R(1,0,4)", "4", "3 for left"),
    ("I(1,5..2)", "5..2", "`2..5`"),
    ("I(1,1000000001)", "1000000001", "1,000,000,000"),
    (f"I(1,{'9' * 9000})", "9" * 9000, "too large"),
    ("S(257,2) I(999,1)", "257", "1 to 256 fields wide"),
    ("S(2,0)", "0", "high"),
    ("S(9,9)\nS(30,30) I(800,1)", "S(30,30)", "line 1"),
    ("R(0,0,0)" * 300 + "R(1,1,1) R(2,2,2)", "R(1,1,1)", "up to 300"),
    ("I(3,-1)", "-1", "negative"),
    ("I(3,1.5)", "1.5", "whole number"),
    ("R(1,2)", "R(1,2)", "needs 3 numbers, but this has 2"),
    ("I()", "I()", "has none"),
    ("R(3,,1)", "", "missing"),
    ("(1..2,3)", "1..2", "can't have a range"),
    ("R(1,0,1)?", "?", "Only items and walls"),
    ("(1,2))", ")", "closes nothing"),
    ("(1,2).", ".", "means nothing"),
    ("# walls (1,5)\n(1,2)", "#", "`--`"),
    ("#########\n# TITLE #", "#########", "`--`"),
    ("(1,2) // a wall", "//", "`--`"),
    ("{- two\nlines -} (1,2)", "{-", "`--`"),
    ("Level 1 (easy)\n(1,2)", "Level 1 (easy)", "title"),
    ("[Room one]\n(1,2)", "[Room one]", "title"),
    ("I(3,1–5)", "1–5", "`1..5`"),
    ("I(3,\ufffd1)", "\ufffd1", "UTF-8"),
    ("(1,2) \ufffd (2,3)", "\ufffd", "UTF-8"),
    ("-- mine\nmain = turn &> go_forward\nturn = turn_right", "main = turn &> go_forward", "haski run MAP PROGRAM"),
    ("+---+\n| S |\n+---+\n", "+---+", "haski maze convert"),
    ("Dimension: (5, 5)\nKarel: (1, 1); east", "Dimension: (5, 5)", "another format"),
    ("._._\n|_._|\n", "._._", "another format"),
    ("1\nXXX\nX*X\nXXX\n___\n", "1", "another format"),
    ("1;0;1;1\n1;0;0;1\n1;1;0;1", "1;0;1;1", "another format"),
    ("maze = [\n  [1, 0, 1],\n  [1, 0, 0]]", "maze = [", "another format"),
]


@pytest.mark.parametrize(("text", "marked", "says"), EXPLAINED, ids=lambda text: ascii(text[:20]))
def test_the_first_message(text, marked, says):
    first, *others = errors(text)
    assert first.span.text == marked
    assert says in f"{first.message} {first.hint}"
    assert len(str(first)) < 600
    assert len(others) == text.count("\n#")


def test_independent_errors_are_all_reported_in_order():
    found = errors("My world\nR(1,0,9)\n(1,2\nI(400,1) # far\n(3,9)")
    assert [note.line for note in found] == [1, 2, 3, 4, 4, 5]


def test_a_size_that_cannot_be_read_blames_no_field():
    assert len(errors("S(30,30 I(800,1) (0,30)")) == 1
    assert {note.span.text for note in errors("I(800,1)\n" + "# note\n" * 30 + "S(30,30)")} == {"#"}


@pytest.mark.parametrize("piece", ["(", "(1,5)", "x\n", "I(1,", "?", "[1,2]"])
def test_at_most_twenty_errors(piece):
    assert 1 <= len(errors(piece * 5000)) <= 20
