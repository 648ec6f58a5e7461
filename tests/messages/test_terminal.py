import pytest

from haski.messages import Source, error, printable, render, verbatim


@pytest.mark.parametrize(("text", "shown"), [("a\x1b[2Jb", "a\ufffd[2Jb"), ("a\tb\n", "a b "), ("می\u200cروم",) * 2])
def test_a_terminal_gets_every_script_but_no_orders(text, shown):
    assert printable(text) == shown


@pytest.mark.parametrize(("before", "cells"), [("\t", 1), ("前进 ", 5), ("e\u0301\u200d ", 2)])
def test_the_marks_stand_below_their_word(before, cells):
    note = error("wrong", Source("a.rob", f"{before}word").span(len(before), len(before) + 4), verbatim("Wrong."))
    assert render(note).split("\n")[2] == f"    | {' ' * cells}^^^^"
