"""Each limit from both sides, and programs that are small but long."""

import pytest

from haski.files import PROGRAM, decode
from haski.language.loading import load_program
from haski.language.readings import SENSOR_TRUTHS
from haski.language.usage import usage_of
from haski.messages import MOST_MESSAGES, Source
from tests.language.programs import errors_of


def load(text):
    return load_program(Source("a.rob", text))


def messages(text):
    return [note.message for note in errors_of(text)]


@pytest.mark.parametrize("letter", ["a", "ü"])
def test_size_is_counted_in_bytes(letter):
    start = "main = go_forward --"
    text = start + letter * ((256 * 1024 - len(start)) // len(letter.encode()))
    assert messages(text) == []
    assert messages(text + "a") == ["This file is too large: a program may be up to 256 KB."]


def test_a_byte_that_is_not_utf8_counts_as_one():
    data = b"main = go_forward --".ljust(256 * 1024, b"\xfc")
    assert load_program(decode("a.rob", data, PROGRAM)).bodies["main"].name == "go_forward"


NESTINGS = [
    ("main = ", "(", "go_forward"),
    ("main = ", "take_item &> IfThenElse front_free main (", "go_forward"),
    ("main = While c main\nc = ", "left_free :& front_free :| Not (", "front_free"),
]


@pytest.mark.parametrize(("start", "level", "core"), NESTINGS)
def test_brackets_may_be_100_deep(start, level, core):
    assert messages(start + level * 100 + core + ")" * 100) == []
    assert messages(start + level * 100 + core + "x" + ")" * 100) == [f"I don't know `{core}x`."]
    (note,) = errors_of(start + level * 101 + core + ")" * 101)
    assert "up to 100 brackets deep" in note.message
    assert note.span.end == len(start + level * 101)


@pytest.mark.parametrize("level", ["(", "{", "While Not front_free :& (", "While(front_free, "])
def test_endless_nesting_is_refused_without_overflowing_the_stack(level):
    assert [note.code for note in errors_of("main = " + level * 5000)] == ["too-large"]


@pytest.mark.parametrize("level", ["Not ", "Repeat 2 "])
@pytest.mark.parametrize("count", [90, 5000])
def test_endless_nesting_without_brackets_gets_plain_messages(level, count):
    errors = errors_of("main = " + level * count)
    assert {(note.code, note.fixes) for note in errors} == {("arguments", ())}


def test_numbers_go_up_to_a_thousand_million():
    assert load(f"main = Repeat {'0' * 5000}1000000000 main").bodies["main"].times == 1_000_000_000
    for number in ["1000000001", "9" * 5000]:
        assert messages(f"main = Repeat {number} main") == ["This number is too large: numbers go up to 1,000,000,000."]


def test_15000_commands_in_a_row():
    assert len(load("main = " + " &> ".join(["go_forward"] * 15_000)).bodies["main"].steps) == 15_000
    assert messages("main = " + "go_forward\n" * 15_000) == ["`&>` is missing between two commands."] * MOST_MESSAGES


def test_mistakes_among_hundreds_of_right_commands_are_all_found():
    row = "take_item &> " * 200
    errors = errors_of(f"main = {row} go_foward &> While ({row} drop_item) front_free &> {row} main main &> {row} main")
    assert [note.span.text[:9] for note in errors] == ["go_foward", "While (ta", "main"]
    assert " ... " in errors[1].hint and errors[1].hint.endswith("take_item &> drop_item)` instead.")


def test_a_chain_of_5000_definitions():
    chain = "main = d0\n" + "".join(f"d{number} = d{number + 1}\n" for number in range(5000))
    assert usage_of(load(chain + "d5000 = main")).recursion.line == 5002
    assert messages(chain) == ["I don't know `d5000`."]


def test_a_chain_of_5000_conditions():
    chain = "main = While c0 main\n" + "".join(f"c{number} = Not c{number + 1}\n" for number in range(5000))
    assert load(chain + "c5000 = left_free").bodies["main"].condition.truths == SENSOR_TRUTHS["left_free"]
    assert messages(chain + "c5000 = c0") == ["The condition `c5000` refers to itself, by way of `c0`."]


def test_a_chain_of_5000_operators():
    condition = " :| ".join(["left_free"] * 5000)
    assert load(f"main = While ({condition}) main").bodies["main"].condition.truths == SENSOR_TRUTHS["left_free"]
    assert errors_of(f"main = While {condition} main")[0].span.text == "While"


def test_the_first_20_of_thousands_of_errors_are_reported():
    errors = errors_of("".join(f"name{number} = nome{number}\n" for number in range(5000)) + "main = name0")
    assert [note.fixes[0].edits[0].text for note in errors] == [f"name{number}" for number in range(MOST_MESSAGES)]


def test_the_first_20_of_thousands_of_warnings_are_reported():
    warnings = load("main = main\n" + "".join(f"d{number} = main\n" for number in range(5000))).warnings
    assert [note.line for note in warnings] == list(range(2, 2 + MOST_MESSAGES))


@pytest.mark.parametrize("piece", ["a", "a_", "aB", "9", "ü", " ", "\n"])
def test_a_broken_text_of_one_piece_again_and_again_is_explained(piece):
    assert 0 < len(errors_of("main = oops " + piece * 60_000)) <= MOST_MESSAGES
