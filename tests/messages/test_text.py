import pickle

import pytest

from haski.messages import Edit, Fix, Plural, Source, Text, all_of, error, lines, one_of, sentences, verbatim
from haski.messages.languages import speaking


def ticks(count):
    return Plural("{count:,} tick", "{count:,} ticks", count=count)


def test_a_text_is_worded_in_the_language_of_the_moment_in_which_it_is_shown():
    text = Text("Use `main` for {time}, {name}.", time=ticks(1200), name="Zoe {x}")
    assert str(text) == "Use `main` for 1,200 ticks, Zoe {x}."
    with speaking("pseudo"):
        assert str(text) == "⟦Úsé `main` fór ⟦1,200 tíçks⟧, Zoe {x}.⟧"
    assert str(ticks(1)) == "1 tick"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (all_of("a"), "a"),
        (all_of("abc"), "a, b and c"),
        (one_of("ab"), "a or b"),
        (sentences(Text("One."), None, Text("Two.")), "One. Two."),
        (lines(Text("One."), verbatim("{two}")), "One.\n{two}"),
    ],
)
def test_texts_are_values(text, words):
    copy = pickle.loads(pickle.dumps(text))
    assert (str(copy), copy, hash(copy)) == (words, text, hash(text))
    assert text != all_of("abd")


def test_a_diagnostic_in_json_has_its_code_its_end_and_its_fixes():
    source = Source("a.rob", "main =\r\n  go_foward\r\n")
    span = source.span(9, 18)
    fix = Fix(Text("Mend it"), (Edit(span, "go_forward"), Edit(span.before, "turn_right &> ")), sure=True)
    found = error("unknown-name", span, Text("Unknown."), fixes=[fix]).to_json()
    place = {"line": 2, "column": 3, "end_line": 2, "end_column": 12}
    assert found.items() >= {"code": "unknown-name", "message": "Unknown.", "hint": None, **place}.items()
    assert found["fixes"][0]["edits"][0] == {**place, "text": "go_forward"}
    assert source.edited(fix.edits).text == "main =\n  turn_right &> go_forward\n"
