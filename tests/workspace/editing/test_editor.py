import pytest

from haski.language.vocabulary import SENSORS
from haski.messages import Source
from haski.workspace.editing.completion import completion
from tests.workspace.person import Person


def offered(text, **options):
    place = text.index("|")
    return completion(Source("", text.replace("|", "")), place, **options).words


@pytest.mark.parametrize("name", ["up", "left", "turn", "take"])
def test_enter_after_a_name_of_ones_own_begins_a_new_line(name):
    person = Person("")
    person.type(f"main = {name}\n{name} = go_forward")
    assert person.buffer.text == f"main = {name}\n{name} = go_forward"


@pytest.mark.parametrize(
    "text",
    [
        "main = up|",
        "main = go_forward &> f|",
        "main = While front_free left|",
        "main = DoWhile (fr|",
        "main = walk\nwalk = fr|",
        "main = walk\nwalk = go\ngo = is|",
        "main = go_forward\nleft|",
    ],
)
def test_no_sensor_is_offered_where_none_belongs(text):
    assert not set(offered(text)) & set(SENSORS)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("main = While left|", ["left_free", "facing_left"]),
        ("main = turn_left &> left|\nturn_left = turn_right", ["turn_left"]),
        ("main = IfThen ri| turn_right", ["right_free", "facing_right"]),
        ("unused = ri|", ["right_free", "turn_right", "facing_right"]),
        ("main = if|", ["IfThen", "IfThenElse"]),
        ("main = IfThen|", []),  # finished
        ("main = go_forward -- tu|", []),
        ("tu| = go_forward", []),
        ("main = tu|rn", []),
    ],
)
def test_what_is_offered_fits_the_place(text, words):
    assert offered(text) == words


def test_only_taught_words_are_offered():
    assert offered("main = t|\ntwice = go_forward", taught={"turn_right"}) == ["turn_right", "twice"]


def test_tab_takes_the_first_offer_and_a_list_that_was_asked_for_takes_enter_and_the_arrows():
    person = Person("")
    person.type("main = Whi\t fa")
    assert not any(person.editor.key(key) for key in ("Up", "Down"))
    person.do("complete")
    person.editor.key("Down")
    person.type("\n")
    assert person.marked_text == "main = While facing_right|"


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        ("main =\n  go_forward &>\n  turn_right|", "\nleft", "\nleft|"),
        ("main =\n  go_forward -- far|", "\n", "\n|"),
        ("main =\n  go_forward\n  |", "left =", "go_forward\nleft =|"),
        ("main =\n  go_forward\n  |", "\n", "go_forward\n\n|"),
        ("main =|", "\n", "\n  |"),
        ("main = go_forward &>|", "\n", "\n  |"),
        ("main =\n  go_forward &> -- and then|", "\n", "\n  |"),
        ("main =\n  While front_free|", "\n", "\n  |"),
        ("main =\n  While front_free (|", "\n", "\n    |"),
        ("main =\n  go_forward| &> turn_right", "\n", "\n  | &> turn_right"),
        ("main = go_forward\n  -- a |", "=", "\n  -- a =|"),
        ("|main = go_forward", "\n", "\n|main = go_forward"),
    ],
)
def test_a_line_is_indented_only_while_its_definition_goes_on(before, typed, after):
    person = Person(before)
    person.type(typed)
    assert person.marked_text.endswith(after)


@pytest.mark.parametrize(
    ("text", "covered"),
    [
        ("main = Rep|eat 3 turn_right &> go_forward", ["turn_right"]),
        ("main = Repeat 3 turn_right &> go_for|ward", []),
        ("main = Repeat 3 (a &> IfThenElse left_|free b (c &> d))", ["b", "(c &> d)"]),
        ("main = Repeat 3 (a| &> IfThen left_free b)", ["(a &> IfThen left_free b)"]),
        ("main = DoWhile go_forward (No|t left_free)", ["go_forward"]),
        ("ma|in = Repeat 3 turn_right", []),
        ("main = Repeat 3 turn_right\n|", []),
        ("main = While| front_free", []),
    ],
)
def test_the_innermost_loop_or_choice_at_the_cursor_shows_what_it_covers(text, covered):
    view = Person(text).view.editor
    assert [view.text[start:end] for start, end in view.covered] == covered


def test_tidy_up_keeps_the_cursor_in_its_word_and_is_undone_at_once():
    person = Person("main=Repeat 3(turn_right&>go_f|orward)")
    person.do("tidy-up")
    assert person.marked_text.split() == "main = Repeat 3 (turn_right &> go_f|orward)".split()  # noqa: SIM905
    person.do("undo")
    assert person.marked_text == "main=Repeat 3(turn_right&>go_f|orward)" and not person.dialogs.notices


@pytest.mark.parametrize("text", ["main = (go_forward", "main = go_forward\n"])
def test_tidy_up_says_so_where_it_changes_nothing(text):
    person = Person(text)
    person.do("tidy-up")
    assert person.buffer.text == text and len(person.dialogs.notices) == 1


def test_a_map_has_colours_and_comments():
    person = Person("main = go_forward", world="R(0,0,1) -- I(1,1)")
    person.do("tab-1")
    assert [role for role, *_ in person.editor.colours(0, 99)][::4] == ["form", "number", "comment"]
    person.do("comment")
    assert [role for role, *_ in person.editor.colours(0, 99)] == ["comment"]
