"""Seeded property tests: valid programs made at random, and the same programs damaged at random."""

import re
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from haski.diagnostics import MOST_MESSAGES, Source
from haski.language.loading import load_program
from haski.language.tokens import tokenize
from haski.language.vocabulary import COMMANDS, FORMS, OPERATORS, SENSORS
from tests.language.hints import errors_of, mend

DEBRIS = [
    *COMMANDS, *SENSORS, *FORMS, *OPERATORS, *"()()(){}[]=;,:.-!*\"'“’`#\n\n\t\u200b\u0301\x00²",
    "main", "walk", "blocked", "Main", "if", "If", "else", "then", "do", "times", "x", "and", "or", "not", "def",
    "true", "end", "move", "turn", "left", "go_foward", "the gold", "3", "1,000", "-1", "99999999999", "==", "&&", "()",
    "--", "{-", "-}", "::", "Repeat3", "zurück", "Ärger",
]  # fmt: skip


def condition(chance, depth, named):
    if depth <= 0:
        return [chance.choice([*SENSORS, *named])]
    words = []
    for _ in range(chance.randint(1, 3)):
        words += [chance.choice([":&", ":|"]), *["Not"] * chance.randint(0, 1)]
        words += argument(chance, "condition", depth - 1, named)
    return words[1:]


def command(chance, depth):
    if depth <= 0:
        return [chance.choice([*COMMANDS, "main", "walk"])]
    words = []
    for _ in range(chance.randint(1, 3)):
        form = chance.choice([None, None, *(name for name in FORMS if name != "Not")])
        words += ["&>", form] if form else ["&>"]
        for kind in FORMS[form].takes if form else ["command"]:
            words += argument(chance, kind, depth - 1, ["blocked"])
    return words[1:]


def argument(chance, kind, depth, named):
    if kind == "number":
        return [str(chance.randrange(12))]
    depth = chance.randint(0, depth)
    words = command(chance, depth) if kind == "command" else condition(chance, depth, named)
    return ["(", *words, ")"] if len(words) > 1 or chance.random() < 0.1 else words


def program(chance):
    """The words of a valid program."""
    bodies = [("main", command(chance, 2)), ("walk", command(chance, 2)), ("blocked", condition(chance, 2, []))]
    return [word for name, body in chance.sample(bodies, 3) for word in (name, "=", *body)]


def laid_out(chance, words, spaces=(" ", " ", " ", " ", "\n", "\n  ", " -- note\n", " {- note -} ")):
    return "".join(word + chance.choice(spaces) for word in words)


def check_messages(text):
    errors = errors_of(text)
    assert len(errors) <= MOST_MESSAGES
    for note in errors:
        assert note.severity == "error" and note.hint, text
        assert "can't make sense" not in note.message, text
        assert note.message.count("`") % 2 == note.hint.count("`") % 2 == 0, text
        assert not note.span or 0 <= note.span.start < note.span.end <= len(text), text
        assert len(str(note)) < 1200, text


def test_a_valid_program_loads_however_it_is_laid_out():
    for seed in range(300):
        chance = Random(seed)
        loaded = load_program(Source("a.rob", laid_out(chance, program(chance))))
        assert loaded.bodies.keys() == {"main", "walk"}


def test_one_misspelt_word_gives_one_message_whose_hint_undoes_it():
    for seed in range(400):
        chance = Random(seed)
        text = laid_out(chance, program(chance))
        word = chance.choice(list(re.finditer(r"[a-z]+_[a-z_]+|\bWhile|Repeat", text)))
        damaged = text[: word.end()] + text[word.end() - 1 :]
        assert [note.span.start for note in errors_of(damaged)] == [word.start()], damaged
        assert mend(damaged) == text


def test_one_wrong_operator_gives_one_message_whose_hint_undoes_it():
    wrong = {"&>": ["&", ">", ">>", ";", ",", "->", "then"], ":&": ["&&", "and"], ":|": ["||", "or"]}
    for seed in range(400):
        chance = Random(seed)
        text = laid_out(chance, [*program(chance), "spin", "=", "turn_right", "&>", "spin"])
        operator = chance.choice(list(re.finditer(r"&>|:[&|]", text)))
        damaged = text[: operator.start()] + chance.choice(wrong[operator[0]]) + text[operator.end() :]
        assert [note.span.start for note in errors_of(damaged)] == [operator.start()], damaged
        assert mend(damaged) == text


def test_one_lost_bracket_or_operator_gives_one_message_whose_hints_lead_to_a_program():
    for seed in range(400):
        chance = Random(seed)
        words = [*program(chance), "spin", "=", "turn_right", "&>", "spin"]
        del words[chance.choice([place for place, word in enumerate(words) if word in ("(", ")", *OPERATORS)])]
        damaged = " ".join(words)
        assert len(errors_of(damaged)) == 1, damaged
        assert mend(damaged), damaged


def test_a_damaged_program_loads_or_is_explained():
    for seed in range(1200):
        chance = Random(seed)
        words = program(chance)
        for _ in range(chance.randint(1, 4)):
            place = chance.randrange(len(words))
            words[place : place + chance.randint(0, 2)] = chance.choices(DEBRIS, k=chance.randint(0, 2))
        check_messages(laid_out(chance, words, ("", " ", " ", " ", " ", " ", "\n", "\n  ")))


def test_a_heap_of_words_loads_or_is_explained():
    for seed in range(2500):
        chance = Random(seed)
        words = ["main", "="] * (seed % 3 > 0) + chance.choices(DEBRIS, k=chance.randint(0, 9))
        check_messages(laid_out(chance, words, ("", " ", " ", " ", "\n")))


@given(st.sampled_from(["", "main = ", "main = Repeat "]), st.text())
def test_any_text_loads_or_is_explained(start, text):
    check_messages(Source("a.rob", start + text).text)


@given(st.text())
def test_tokens_cover_all_but_the_spaces_of_any_text(text):
    shown, place = [], 0
    for token in tokenize(text):
        assert place <= token.start < token.end
        shown.append(text[place : token.start])
        place = token.end
    assert not any(char.isprintable() for char in "".join([*shown, text[place:]]).replace(" ", ""))
