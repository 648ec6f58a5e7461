"""In the pseudo-language every marked word has accents, so a word with a plain vowel was never marked."""

import re

import pytest

from haski.language.vocabulary import WORDS
from haski.messages.languages import speaking
from haski.workspace.editing.palette import NAMES

RECURSION = "main = take_item &> a\na = IfThenElse front_free (go_forward &> a &> turn_right) do_nothing"
NOT_TRANSLATED = {*WORDS, *NAMES, "word_1", "Haski", "main", "a", "rob", "map", "go_foward", "ta"}
KEYS = {"Ctrl", "Shift", "Space", "Tab"}


@pytest.mark.parametrize(
    ("programs", "keys"),
    [
        ([RECURSION], ["Shift+F7", "F7", "F7", "F7"]),
        ([RECURSION, RECURSION], ["F9", "F5"]),
        ([RECURSION], ["Shift+F5", "Ctrl+S", "Ctrl+Shift+F"]),
        (["main = go_foward"], ["F2"]),
        (["main = Repeat ___ ___"], ["F2"]),
        (["main = While (Not is_carrying) go_forward"], ["Shift+F5"]),
        (["main = "], ["End", "T", "A"]),
        ([RECURSION], ["Enter", "Ctrl+Q"]),
        ([RECURSION], ["F10"]),
    ],
)
def test_all_that_the_workbench_says_is_marked(studio, monkeypatch, programs, keys):
    with speaking("pseudo"):
        user = studio(*programs, world="S(6,4) R(0,0,1) R(6,0,1)", size=(1366, 768))
        user.press("Ctrl+Shift+Space", *keys)
        shown = user.words(monkeypatch)
        table = [
            text for group in user.screen.actions().values() for action in group for text in (action.label, action.tip)
        ]
        tips = re.sub("`[^`]*`", "", " ".join(map(str, [*table, *(spot.tip for spot in user.shell.mouse.spots)])))
    assert "⟦" in shown
    assert {
        word for word in re.findall(r"\w+", f"{shown} {tips}") if re.search("[aeiou]", word)
    } <= NOT_TRANSLATED | KEYS
