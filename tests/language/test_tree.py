"""The tree of valid and of broken texts, as the editor and the other tools walk it."""

import pickle
from random import Random

import pytest

from haski.language.colours import role_of
from haski.language.loading import load_program
from haski.language.program import Program
from haski.language.tree import read
from haski.language.vocabulary import WORDS
from haski.messages import Source
from tests.language.programs import errors_of, laid_out, program

TEXT = "-- top\nmain = While (Not blocked) walk  -- go\n\nwalk = go_forward &> walk\nblocked = Not front_free\n"


def tree_of(text):
    return read(Source("a.rob", text))


def outline(phrase):
    if phrase.rule == "word":
        return phrase.word
    return (phrase.word or phrase.rule, *map(outline, phrase.parts))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("While p (a &> b) &> c", ("&>", ("While", "p", ("group", ("&>", "a", "b"))), "c")),
        ("Not p :| q :& r", (":&", (":|", ("Not", "p"), "q"), "r")),
        ("", ("missing",)),
        ("&> a &>", ("&>", ("missing",), "a", ("missing",))),
        ("a b &> Repeat", ("&>", ("row", "a", "b"), ("Repeat",))),
        ("While Not p a", ("row", ("While",), ("Not", "p", "a"))),
        ("Repeat 2 (a &> (", ("Repeat", "2", ("unclosed", ("&>", "a", ("unclosed", ("missing",)))))),
        ("a ) $", ("row", "a", ")", "$")),
    ],
)
def test_any_body_has_a_shape(body, expected):
    assert outline(tree_of(f"main = {body}").definitions["main"].body) == expected


def test_sections_hold_the_comments_after_them_and_spans_do_not():
    tree = tree_of(TEXT)
    assert [section.name for section in tree.sections] == [None, "main", "walk", "blocked"]
    assert tree.definitions["main"].text == "main = While (Not blocked) walk  -- go\n\n"
    assert tree.definitions["main"].span.text == "main = While (Not blocked) walk"
    assert (tree.kinds["walk"], tree.kinds["blocked"]) == ("command", "condition")


def test_what_stands_at_a_place():
    tree, place = tree_of(TEXT), TEXT.index("blocked")
    phrase = tree.phrase_at(place)
    assert (phrase.word, phrase.wanted, phrase.parent.span.text) == ("blocked", ("condition",), "Not blocked")
    assert [token.kind for token in tree.occurrences("walk")] == ["name", "defined", "name"]
    roles = [role_of(token) for token in tree.tokens_between(3, place + 1)]
    assert roles == ["comment", "defined", "sign", "form", "sign", "form", "name"]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("main = ‸", ("command",)),
        ("a = ‸\nmain = a", ("command", "condition")),
        ("main = While fr‸", ("condition",)),
        ("main = While (Not ‸) main", ("condition",)),
        ("main = Repeat ‸", ("number",)),
        ("main = IfThenElse front_free main ‸", ("command",)),
        ("main = go_forward ‸", ()),
        ("main = go_forward &> -- ‸", ()),
        ("main = go_forward &> {- a -}‸", ("command",)),
    ],
)
def test_what_belongs_at_a_place(text, wanted):
    assert tree_of(text.replace("‸", "")).wanted_at(text.index("‸")) == wanted


def test_only_a_changed_definition_is_read_again():
    old, new = tree_of(TEXT), tree_of(TEXT.replace("-- go", "&> walk"))
    assert [a.own is b.own for a, b in zip(old.sections, new.sections, strict=True)] == [True, False, True, True]
    assert load_program(new.source).bodies["walk"].span.text == "go_forward &> walk"


def test_a_program_knows_its_size_without_building_its_bodies():
    for seed in range(50):
        chance = Random(seed)
        loaded = load_program(Source("a.rob", laid_out(chance, program(chance))))
        assert loaded.size == Program(loaded.source, loaded.definitions).size
        assert loaded.bodies["main"] is loaded.definitions["main"].body and "blocked" not in loaded.bodies
    assert pickle.loads(pickle.dumps(loaded)).bodies["walk"].span.text == loaded.bodies["walk"].span.text


@pytest.mark.parametrize("word", WORDS)
def test_each_word_has_an_example_that_uses_it(word):
    assert word in load_program(Source("a.rob", f"main = {WORDS[word].example}")).definitions["main"].words


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("main = While ___ (Repeat ___ ___)", 3),
        ("main = IfThen good main\ngood = ___ :& (Not ___)", 2),
        ("main = IfThen alias walk\nalias = good\ngood = ___\nwalk = ___", 2),
    ],
)
def test_gaps_are_the_only_errors_of_a_program_that_is_being_built(text, count):
    assert [(note.code, note.fixes) for note in errors_of(text)] == [("gap", ())] * count


def test_a_gap_that_is_defined_is_a_name():
    assert not errors_of("main = While a main\na = ___\n___ = front_free")
