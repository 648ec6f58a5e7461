"""Seeded property tests: valid programs made at random, and the same programs damaged at random."""

import re
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from haski.language.fixing import fixed
from haski.language.loading import load_program
from haski.language.tokens import tokenize
from haski.language.tree import read
from haski.language.vocabulary import COMMANDS, FORMS, OPERATORS, SENSORS
from haski.messages import MOST_MESSAGES, Source
from tests.language.programs import errors_of, laid_out, mended, program

DEBRIS = [
    *COMMANDS, *SENSORS, *FORMS, *OPERATORS, *"()()(){}[]=;,:.-!*\"'“’`#\n\n\t\u200b\u0301\x00²",
    "main", "walk", "blocked", "Main", "if", "If", "else", "then", "do", "times", "x", "and", "or", "not", "def",
    "true", "end", "move", "turn", "left", "go_foward", "the gold", "3", "1,000", "-1", "99999999999", "==", "&&", "()",
    "--", "{-", "-}", "::", "Repeat3", "elif", "___", "<", ">", "٣", "&amp;", "for i in range(3)", "until", "stop",
    "zurück", "Ärger",
]  # fmt: skip


FLAT = (" ", " ", " ", " {- note -} ")  # no layout that could be taken for a block


def damaged(chance):
    words = program(chance)
    for _ in range(chance.randint(1, 4)):
        place = chance.randrange(len(words))
        words[place : place + chance.randint(0, 2)] = chance.choices(DEBRIS, k=chance.randint(0, 2))
    return laid_out(chance, words, ("", " ", " ", " ", " ", " ", "\n", "\n  "))


def heap(chance):
    words = ["main", "="] * (chance.random() < 0.7) + chance.choices(DEBRIS, k=chance.randint(0, 9))
    return laid_out(chance, words, ("", " ", " ", " ", "\n"))


def check_tree(text):
    tree = read(Source("a.rob", text))
    assert "".join(section.text for section in tree.sections) == text
    tokens = [token for section in tree.sections for token in section.tokens]
    assert [token[1:] for token in tokens] == [token[1:] for token in tokenize(text)]
    assert list(tree.tokens_between(0, len(text))) == tokens
    for section in tree.sections:
        assert section.body.tokens == section.code[2 if section.name else 0 :]
        for phrase in section.body.walk():
            assert all(phrase.start <= part.start <= part.end <= phrase.end for part in phrase.parts), text


def check_messages(text):
    errors = errors_of(text)
    assert len(errors) <= MOST_MESSAGES
    for note in errors:
        assert note.code != "other" and note.hint, text
        assert note.message.count("`") % 2 == note.hint.count("`") % 2 == 0, text
        assert not note.span or 0 <= note.span.start < note.span.end <= len(text), text
        assert len(str(note)) < 1200, text
        assert sum(fix.sure for fix in note.fixes) in (0, len(note.fixes) == 1), text
        for fix in note.fixes:
            assert fix.edits[0].span.source.edited(fix.edits).text != text and str(fix.title), text
    once = mended(text)
    assert not fixed(Source("a.rob", once)).applied, text


def test_a_valid_program_loads_however_it_is_laid_out_and_is_not_mended():
    for seed in range(300):
        chance = Random(seed)
        text = laid_out(chance, program(chance))
        assert load_program(Source("a.rob", text)).bodies.keys() == {"main", "walk"}
        assert mended(text) == text


def test_one_misspelt_word_gives_one_message_whose_fix_undoes_it():
    for seed in range(150):
        chance = Random(seed)
        text = laid_out(chance, program(chance))
        word = chance.choice(list(re.finditer(r"[a-z]+_[a-z_]+", text)))
        broken = text[: word.end()] + text[word.end() - 1 :]
        assert [note.span.start for note in errors_of(broken)] == [word.start()], broken
        assert mended(broken) == text


def test_one_wrong_operator_gives_one_message_whose_fix_undoes_it():
    wrong = {"&>": ["&", ">", ">>", ";", ",", "->", "then"], ":&": ["&&", "and"], ":|": ["||", "or"]}
    for seed in range(150):
        chance = Random(seed)
        text = laid_out(chance, [*program(chance), "spin", "=", "turn_right", "&>", "spin"], FLAT)
        operator = chance.choice(list(re.finditer(r"&>|:[&|]", text)))
        broken = text[: operator.start()] + chance.choice(wrong[operator[0]]) + text[operator.end() :]
        assert [note.span.start for note in errors_of(broken)] == [operator.start()], broken
        assert mended(broken) == text


def test_one_lost_bracket_or_operator_gives_one_message_and_each_of_its_fixes_a_program():
    for seed in range(150):
        chance = Random(seed)
        words = [*program(chance), "spin", "=", "turn_right", "&>", "spin"]
        del words[chance.choice([place for place, word in enumerate(words) if word in ("(", ")", *OPERATORS)])]
        (note, *others) = errors_of(broken := " ".join(words))
        assert note.fixes and not others, broken
        for fix in note.fixes:
            assert not errors_of(note.span.source.edited(fix.edits).text), broken


def test_a_damaged_program_has_a_tree_and_messages_and_its_mending_ends():
    for seed in range(150):
        check_tree(text := damaged(Random(seed)))
        check_messages(text)


def test_a_heap_of_words_has_a_tree_and_messages_and_its_mending_ends():
    for seed in range(700):
        check_tree(text := heap(Random(seed)))
        check_messages(text)


@given(st.sampled_from(["", "main = ", "main = Repeat "]), st.text())
def test_any_text_has_a_tree_and_messages(start, text):
    check_tree(text := Source("a.rob", start + text).text)
    check_messages(text)


@given(st.text())
def test_tokens_cover_all_but_the_spaces_of_any_text(text):
    shown, place = [], 0
    for token in tokenize(text):
        assert place <= token.start < token.end
        shown.append(text[place : token.start])
        place = token.end
    assert not any(char.isprintable() for char in "".join([*shown, text[place:]]).replace(" ", ""))
