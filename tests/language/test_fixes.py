"""The example programs, broken in every place and written as in other languages, and what the fixes make of them."""

import re
from pathlib import Path
from random import Random

import pytest

import haski
from haski.language.loading import diagnostics_of, load_program
from haski.language.tree import read
from haski.language.vocabulary import FORMS
from haski.messages import Source
from haski.messages.languages import speaking
from tests.bench.fixes import meaning
from tests.language.programs import errors_of, mended
from tests.language.test_cases import FILES, cases_in, program_of

TEXTS = [
    path.read_text(encoding="utf-8") for path in sorted(Path(haski.__file__).parent.glob("course/*/solution*.rob"))
]
CASES = [program_of(case) for path in FILES for case in cases_in(path)]

# How each language writes a definition, a step, the end of a block, and the heads of the forms.
STYLES = {
    "python": ("def {}():", "{}()", "", "if {}:", "else:", "while {}:", "for i in range({}):", "not ", "and", "or"),
    "java": ("void {}() {{", "{}();", "}", "if ({}) {{", "else {", "while ({}) {{",
             "for (int i = 0; i < {}; i++) {{", "!", "&&", "||"),
    "karol": ("{} =", "{}", "ende", "wenn {} dann", "sonst", "solange {} tue",
              "wiederhole {} mal", "nicht ", "und", "oder"),
    "scratch": ("define {}", "{}", "end", "if <{}> then", "else", "while <{}>", "repeat ({})", "not ", "and", "or"),
}  # fmt: skip


def written_as(style, text):
    """The program in that style, or None if it has what the style has not."""
    head, step, end, if_, else_, while_, repeat, not_, and_, or_ = STYLES[style]

    def test(phrase):
        code = " ".join(phrase.unbracketed.span.text.split())
        return code.replace("Not ", not_).replace(":&", and_).replace(":|", or_)

    def block(opening, phrase, closing=end):
        return [opening, *("    " + line for line in lines(phrase)), *[closing] * bool(closing)]

    def lines(phrase):
        word, parts = phrase.unbracketed.word, phrase.unbracketed.parts
        if word == "&>":
            return [line for part in parts for line in lines(part)]
        if word == "IfThenElse":
            return block(if_.format(test(parts[0])), parts[1], "}" * (end == "}")) + block(else_, parts[2])
        if word in FORMS:
            return block({"IfThen": if_, "While": while_, "Repeat": repeat}[word].format(test(parts[0])), parts[1])
        return [step.format(word)]

    tree = read(Source("a.rob", text))
    if "DoWhile" in text or any(tree.kinds[name] == "condition" for name in tree.definitions):
        return None
    blocks = (block(head.format(name), section.body, "}" * (end == "}")) for name, section in tree.definitions.items())
    return "\n\n".join(map("\n".join, blocks)) + "\n"


@pytest.mark.parametrize("style", STYLES)
def test_a_solution_written_as_in_another_language_is_mended_into_itself(style):
    foreign = {text: written for text in TEXTS if (written := written_as(style, text))}
    assert len(foreign) > 15
    for text, written in foreign.items():
        assert meaning(mended(written)) == meaning(text), written


def slips(text, chance):
    """The text with one slip of a finger, in each kind of place."""
    tokens = [token for section in read(Source("a.rob", text)).sections for token in section.code]
    for _, start, end, word in chance.sample(tokens, min(len(tokens), 8)):
        place = chance.randrange(start, end)
        if word.isdigit():
            continue
        yield text[:place] + text[place + 1 :]
        yield text[:place] + text[place] + text[place:]
        yield text[:place] + text[place].swapcase() + text[place + 1 :]


def test_one_slip_is_never_mended_into_another_program_and_each_fix_leaves_fewer_errors():
    for seed, text in enumerate(TEXTS):
        for broken in slips(text, Random(seed)):
            if errors := errors_of(broken):
                assert meaning(mended(broken)) in (None, meaning(text)), broken
            for fix in (fix for note in errors for fix in note.fixes):
                assert len(errors_of(fix.edits[0].span.source.edited(fix.edits).text)) < len(errors), broken


def test_each_fix_of_each_case_leaves_fewer_messages():
    for text in CASES:
        source = Source("a.rob", text)
        notes = diagnostics_of(source)
        for note, fix in [(each, fix) for each in notes for fix in each.fixes]:
            left = [other for other in diagnostics_of(source.edited(fix.edits)) if other.severity == "error"]
            if note.severity == "warning":
                assert not fix.sure and not left, text
                assert note.problem not in [w.problem for w in load_program(source.edited(fix.edits)).warnings], text
            else:
                assert len(left) < len(notes), text


def test_fixes_keep_the_comments():
    text = "-- top\nmain = if front_free: {- a -} -- b\n    go_forward() -- c\n    take_item\n"
    text += "  else: -- d\n    turn right\n"
    assert re.findall(r"-- \w+|\{- \w -\}", mended(text)) == ["-- top", "{- a -}", "-- b", "-- c", "-- d"]
    assert meaning(mended(text)) == meaning("main = IfThenElse front_free (go_forward &> take_item) turn_right")


def test_all_that_is_said_of_a_program_is_marked_for_translation():
    with speaking("pseudo"):
        for note in (note for text in CASES for note in diagnostics_of(Source("a.rob", text))):
            for said in (note.message, note.hint, *(str(fix.title) for fix in note.fixes)):
                while (outer := re.sub("⟦[^⟦⟧]*⟧", "", said)) != said:
                    said = outer
                assert not said.strip(), note


@pytest.mark.parametrize(("slip", "name"), [("end", "mend"), ("then", "them"), ("done", "dome"), ("else", "elsa")])
def test_a_slip_for_an_own_name_is_not_dropped_as_another_languages_keyword(slip, name):
    text = f"main = Repeat 6 (go_forward &> {{}})\n\n{name} = turn_right &> drop_item\n"
    assert meaning(mended(text.format(slip))) in (None, meaning(text.format(name)))
    (note,) = errors_of(text.format(slip))
    assert text.format(name) in [note.span.source.edited(fix.edits).text for fix in note.fixes]
