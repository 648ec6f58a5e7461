"""What a valid program loads as."""

import pickle
import subprocess
import sys

import pytest

from haski.files import PROGRAM, decode
from haski.language.loading import load_program
from haski.language.program import Call, Choice, Command, Loop, Repeat, Sequence
from haski.language.readings import ALWAYS, SENSOR_TRUTHS
from haski.language.tokens import tokenize
from haski.language.usage import usage_of
from haski.messages import Source
from tests.language.programs import errors_of

FRONT, LEFT, ITEM = (SENSOR_TRUTHS[name] for name in ("front_free", "left_free", "field_has_item"))


def load(text):
    return load_program(Source("a.rob", text))


def outline(node):
    match node:
        case Command():
            return node.name
        case Call():
            return f"call {node.name}"
        case Sequence():
            return [outline(step) for step in node.steps]
        case Choice():
            return ("if", node.condition.truths, *map(outline, node.parts))
        case Loop():
            return ("while" if node.tests_first else "do", node.condition.truths, outline(node.body))
        case Repeat():
            return (node.times, outline(node.body))


def outlines(program):
    return {name: outline(body) for name, body in program.bodies.items()}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("((go_forward))", "go_forward"),
        ("IfThen front_free go_forward &> main", [("if", FRONT, "go_forward"), "call main"]),
        ("IfThenElse(left_free)(main&>main)take_item", ("if", LEFT, ["call main", "call main"], "take_item")),
        ("While front_free main", ("while", FRONT, "call main")),
        ("DoWhile main front_free", ("do", FRONT, "call main")),
        ("Repeat (007) (Repeat 0 main)", (7, (0, "call main"))),
        ("While (Not front_free :& left_free) main", ("while", (ALWAYS ^ FRONT) & LEFT, "call main")),
        ("While (front_free :& left_free :| field_has_item) main", ("while", FRONT & (LEFT | ITEM), "call main")),
        ("While a main a = Not b b = (front_free :| left_free)", ("while", ALWAYS ^ (FRONT | LEFT), "call main")),
    ],
)
def test_how_a_body_is_read(body, expected):
    assert outline(load(f"main = {body}").bodies["main"]) == expected


@pytest.mark.parametrize("name", ["_", "zurück'", "шаг2", "前进", "आगे", "goLeft", "then", "move", "import", "x"])
def test_names_of_any_script_and_words_of_other_languages_are_names(name):
    assert outlines(load(f"main = {name}\n{name} = take_item")) == {"main": f"call {name}", name: "take_item"}


def test_a_span_leaves_out_the_brackets_around_it():
    loop = load("main =\n  (While (front_free) (go_forward &> take_item))").bodies["main"]
    assert (loop.span.line, loop.span.column) == (2, 4)
    assert (loop.condition.span.text, loop.body.span.text) == ("front_free", "go_forward &> take_item")


CLEAN = "-- für Anna\nmain = While front_free go_forward &> zurück {- café -}\n\nzurück =\n  Repeat 2 turn_right\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(" ", "\t").encode(),
        CLEAN.replace(" ", "\xa0").encode(),
        CLEAN.replace("_", "_\u200b\xad").encode(),
        CLEAN.replace("--", "—").replace("-", "–").encode(),
        CLEAN.replace("zurück =", "zuru\u0308ck =").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode().replace("für".encode(), "für".encode("cp1252")).replace("é".encode(), "前".encode("shift_jis")),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    program = load_program(decode("a.rob", data, PROGRAM))
    assert outlines(program) == outlines(load(CLEAN))
    assert program.definitions["zurück"].span.line == 4
    assert not program.warnings


def test_colour_codes_from_a_terminal_are_named():
    (note,) = errors_of("\x1b[32mmain\x1b[0m = go_forward")
    assert (note.code, note.span.text) == ("pasted-text", "\x1b")


def test_a_source_loads_again_after_pickling():
    program = load(CLEAN)
    assert outlines(load_program(pickle.loads(pickle.dumps(program.source)))) == outlines(program)


def test_usage_is_what_main_can_reach():
    usage = usage_of(load("main = While open walk\nopen = Not is_carrying\nwalk = go_forward\nspin = Repeat 2 spin"))
    assert usage.words.keys() == {"While", "open", "walk", "Not", "is_carrying", "go_forward"}
    assert usage.words["go_forward"].line == 3
    assert usage.recursion is None


def test_recursion_is_a_call_that_leads_back():
    assert usage_of(load("main = a &> b\na = b\nb = go_forward")).recursion is None
    call = usage_of(load("main = a\na = b\nb = go_forward &> a")).recursion
    assert (call.text, call.line) == ("a", 3)


def test_broken_text_has_tokens_too():
    kinds = [token.kind for token in tokenize("a = While (3 &> $ # b\n{- c")]
    assert kinds == ["name", "equals", "capitalised", "open", "number", "then", "stray", "foreign_comment", "comment"]


def test_a_valid_program_is_loaded_without_the_code_for_mistakes():
    script = (
        "import sys; from haski.messages import Source; from haski.language.loading import load_program;"
        "load_program(Source('a', 'main = go_forward')); sys.exit('haski.language.repair' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_only_close_names_are_suggested():
    for word in ["dance", "turn_lots", "go_home", "wander", "take_all"]:
        (note,) = errors_of(f"main = {word}  &> wonderful\nwonderful = go_forward")
        assert not any(fix.sure or "go_forward" in fix.edits[0].text for fix in note.fixes), word
