from pathlib import Path
from random import Random
from textwrap import dedent

import pytest

import haski
from haski.language.formatting import formatted
from haski.language.loading import load_program
from haski.language.tree import read
from haski.language.vocabulary import FORMS, OPERATORS
from haski.messages import HaskiError, Source

COURSE = sorted((Path(haski.__file__).parent / "course").glob("*/*.rob"))


def tidy(text):
    return formatted(Source("a.rob", text))


@pytest.mark.parametrize("path", COURSE, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_course_is_tidy(path):
    text = path.read_text(encoding="utf-8")
    assert tidy(text) == text


LAYOUTS = {
    "spaces": ("main=While(Not\tfront_free)( a&>b )", "main = While (Not front_free) (a &> b)\n"),
    "a step that only looked covered": (
        """
        main = While front_free
                 go_forward &>
                 take_item
        """,
        """
        main = While front_free
                 go_forward &>
               take_item
        """,
    ),
    "a step on the line of a loop's body": (
        """
        main =
        IfThen field_has_item
        take_item &> go_forward
        """,
        """
        main =
          IfThen field_has_item
            take_item &>
          go_forward
        """,
    ),
    "steps that did not look covered": (
        """
        main = Repeat 3 (go_forward &>
        take_item)
        """,
        """
        main = Repeat 3
                 (go_forward &>
                  take_item)
        """,
    ),
    "a long line": (
        "main = IfThenElse front_free (go_forward &> main &> go_forward) (take_item &> turn_around)",
        """
        main = IfThenElse front_free
                 (go_forward &> main &> go_forward)
                 (take_item &> turn_around)
        """,
    ),
    "brackets on lines of their own": (
        """
        main =
            Repeat 2 (
        a &>
                 b) &> c
        """,
        """
        main =
          Repeat 2 (
            a &>
            b
          ) &>
          c
        """,
    ),
    "DoWhile": ("main = DoWhile a\nfront_free", "main = DoWhile\n         a\n         front_free\n"),
    "operators end their lines": (
        """
        main = a -- first
          &> b
          -- then
          &> {- at last -} c
        """,
        """
        main = a &>  -- first
               b &>
               -- then
               {- at last -} c
        """,
    ),
    "definitions": (
        "\n\n  -- Mine\n main = a\n-- Helpers\na = hop hop = b -- short\n   -- &> c\n\n\n\nb = ___\n\n-- The end\n\n",
        """
        -- Mine
        main = a

        -- Helpers
        a   = hop
        hop = b  -- short
          -- &> c

        b = ___

        -- The end
        """,
    ),
    "nothing": (" \n\n", ""),
}


@pytest.mark.parametrize(("typed", "laid_out"), LAYOUTS.values(), ids=LAYOUTS)
def test_the_layout(typed, laid_out):
    assert tidy(dedent(typed)) == dedent(laid_out).removeprefix("\n")


@pytest.mark.parametrize(
    "text", ["main = (a", "main = a b", "main = While front_free", "a\nmain = a", "main = a # b", "main = a {- b"]
)
def test_what_does_not_parse_is_refused_with_its_errors(text):
    with pytest.raises(HaskiError) as refusal:
        tidy(text)
    assert refusal.value.diagnostics[0].severity == "error"


def test_the_deepest_brackets():
    text = tidy("main = " + "IfThen front_free (a &> " * 100 + "a" + ")" * 100)
    assert tidy(text) == text


def test_a_program_is_not_made_too_large_to_read():
    with pytest.raises(HaskiError) as refusal:
        tidy(f"{'a' * 1000} = a" + "&>a" * 300)
    assert refusal.value.diagnostics[0].code == "too-large"


GAPS = [" "] * 14 + ["\n", "\n    ", "\n\n\n", "\t", " -- a\n", "\n-- b \n", "\n  – c\n", "{- d -}", " {- e\n f -} "]
WORDS = {"command": ["go_forward", "größe", "b"], "condition": ["front_free", "field_has_item"], "number": ["12"]}


def chain(chance, kind, depth):
    forms = [word for word, form in FORMS.items() if form.gives == kind]
    signs = [sign for sign, operator in OPERATORS.items() if operator.joins == kind]
    for number in range(chance.randint(1, 3) if signs else 1):
        yield from [chance.choice(signs)] if number else []
        form = chance.choice([None, *forms])
        yield from [form] if form else []
        for taken in FORMS[form].takes if form else [kind]:
            is_nested = depth and chance.random() < 0.35
            yield from ["(", *chain(chance, taken, depth - 1), ")"] if is_nested else [chance.choice(WORDS[taken])]


def any_program(chance):
    tokens = [token for name in ("main", "größe", "b") for token in (name, "=", *chain(chance, "command", 3))]
    gaps = chance.choice([GAPS, [" "] * 60 + GAPS, [" "]])
    return "".join("".join(chance.choices(gaps, k=chance.choice([1, 1, 2]))) + token for token in [*tokens, ""])


def shapes_and_comments(text):
    sections = read(Source("a.rob", text)).sections
    shapes = [(part.name, part.own.shape, [token.text for token in part.code]) for part in sections if part.name]
    return shapes, [token.text.rstrip() for part in sections for token in part.tokens if token.kind == "comment"]


def test_formatting_keeps_tree_and_comments_and_a_second_pass_changes_nothing():
    for seed in range(300):
        text = any_program(Random(seed))
        once = tidy(text)
        assert shapes_and_comments(once) == shapes_and_comments(text), seed
        assert tidy(once) == once, seed
        assert not [line for line in once.split("\n") if line != line.rstrip()], seed
        warnings = load_program(Source("a.rob", once)).warnings
        assert "misleading-indentation" not in [note.code for note in warnings], seed
