"""What a student is told about a run that does not finish."""

import pytest

import haski

WALK = "walk = While front_free go_forward\n"


@pytest.mark.parametrize(
    ("map_text", "text", "marked", "says"),
    [
        (
            "R(0,0,1)",
            "main = While (Not field_has_item) (walk &> turn_right)\n" + WALK,
            "While (Not field_has_item) (walk &> turn_right)",
            ["`Not field_has_item` is true every time", "same 66 fields", "every 70 ticks"],
        ),
        (
            "R(0,0,1)",
            "main = While facing_right (DoWhile go_forward facing_right)",
            "DoWhile go_forward facing_right",
            ["walks into a wall on field 19", "in every tick"],
        ),
        (
            "R(0,0,1)",
            "main = go_forward &> While front_free (IfThen is_carrying go_forward)",
            "While front_free (IfThen is_carrying go_forward)",
            ["never gets to a command"],
        ),
        (
            "R(0,0,1) R(0,0,1)",
            "main = While front_free (Repeat 0 main)",
            "While front_free (Repeat 0 main)",
            ["`do_nothing`"],
        ),
        (
            "R(0,0,1)",
            "main = IfThen front_free (Repeat 2 turn_right &>\n"
            " IfThenElse front_free go_forward (Repeat 2 turn_right &> main))",
            "main",
            ["`front_free` in line 2, column 13 is false"],
        ),
        ("R(0,0,1)", "main = main", "main", ["calls itself for ever.", "never gets to a command"]),
        ("R(0,0,1)", "main = turn_right &> main &> go_forward", "main", ["deeper and deeper", "needs a way out"]),
        (
            "R(0,0,1)",
            "main = walk &> spin\nspin = IfThen (Not is_carrying) (turn_right &> spin)\n" + WALK,
            "spin",
            ["`Not is_carrying` is true every time", "keeps turning on field 19"],
        ),
        (
            "R(0,0,1)",
            "main = IfThenElse field_has_item take_item (do_nothing &> main)",
            "main",
            ["`field_has_item` is false every time", "waits on field 0"],
        ),
        (
            "R(0,0,1) R(5,0,1) I(0,1)",
            "main = While (Not field_has_item) do_nothing",
            "While (Not field_has_item) do_nothing",
            ["Robot 2 waits for ever on field 5, for an item that nobody brings", "the other robots"],
        ),
        (
            "R(0,0,1) R(5,0,1) I(0,1)",
            "main = IfThen field_has_item (do_nothing &> main)",
            "main",
            ["Robot 1 waits for ever on field 0", "nobody takes them"],
        ),
        (
            "R(0,0,1) R(5,0,1)",
            "main = While front_free do_nothing",
            "While front_free do_nothing",
            ["waits on field 0"],
        ),
    ],
)
def test_endless(map_text, text, marked, says):
    result = haski.run(haski.parse_map(map_text), haski.parse_program(text))
    (note,) = result.diagnostics
    assert (result.outcome, note.span.text) == ("endless", marked)
    assert [words for words in says if words not in str(note)] == []


def test_a_crash_names_the_sensor_that_would_have_told():
    result = haski.run(haski.parse_map("R(0,0,1)"), haski.parse_program("main = go_forward &> drop_item"), strict=True)
    (note,) = result.diagnostics
    assert (note.span.text, "tick 2 on field 1" in note.message, "`is_carrying`" in note.hint) == (
        "drop_item",
        True,
        True,
    )


@pytest.mark.parametrize("side", range(2, 9))
def test_the_outer_loop_is_blamed_wherever_in_its_round_the_proof_comes(side):
    program = haski.parse_program("main = While (Not field_has_item) (While front_free go_forward &> turn_right)")
    (note,) = haski.run(haski.parse_map(f"S({side},{side}) R(0,0,1)"), program).diagnostics
    assert "`Not field_has_item` is true" in note.message


def test_a_quoted_condition_has_no_comment_in_it():
    program = haski.parse_program("main = While (front_free -- my secret\n  :| left_free) do_nothing")
    (note,) = haski.run(haski.parse_map("R(0,0,1)"), program).diagnostics
    assert "`front_free :| left_free` is true" in note.message
