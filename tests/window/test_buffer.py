import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haski.diagnostics import Source
from haski.language.tokens import tokenize
from haski.window.documents import open_program
from haski.window.editor.code import ProgramCode
from haski.window.editor.layout import Layout, cells
from haski.window.editor.state import Editor
from haski.workspace.buffer import Buffer

PIECES = ["go", "main", " ", "  ", "\n", "\t", "=", "(", ")", "&>", "--", "{-", "-}", "–", "é", "e\u0301", "左", "1"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
KEYS = "Enter Tab Shift+Tab Backspace Delete Ctrl+Backspace Ctrl+Delete Left Right Up Down Home End Ctrl+A"
MOVES = st.one_of(
    st.tuples(st.just("key"), st.sampled_from([*KEYS.split(), "Shift+Up", "Shift+Left", "Ctrl+Shift+Right"])),
    st.tuples(st.just("type"), st.sampled_from(PIECES)),
    st.tuples(st.sampled_from(["insert", "set_text"]), TEXTS | st.just("a\r\nb\0\ufeff")),
    st.tuples(st.sampled_from(["undo", "redo", "switch_comments", "switch_breakpoint", "offer_all"])),
)


@settings(max_examples=150)
@given(TEXTS, st.lists(MOVES, min_size=8, max_size=30))
def test_undo_restores_any_series_of_edits_and_redo_repeats_it(start, moves):
    editor = Editor(open_program("unsaved.rob", named=False))
    editor.buffer = buffer = Buffer(start)
    editor.columns, texts = 9, {start}
    for name, *arguments in moves:
        getattr(editor if hasattr(editor, name) else buffer, name)(*arguments)
        texts.add(buffer.text)
        assert 0 <= buffer.selection[0] <= buffer.selection[1] <= len(buffer.text)
        assert buffer.breakpoints <= set(range(1, len(buffer.source.lines) + 1))
    history = []
    while buffer.can_undo:
        history.append(buffer.text)
        buffer.undo()
        assert buffer.text in texts
    assert buffer.text == start
    for text in reversed(history):
        buffer.redo()
        assert buffer.text == text


def test_typing_is_undone_word_by_word():
    buffer = Buffer()
    for letter in "main = go":
        buffer.type(letter)
    buffer.undo()
    assert buffer.text == "main ="


@pytest.mark.parametrize(
    ("start", "end", "text", "lines"),
    [
        (0, 0, "\n", {3}),
        (2, 2, "\n", {3}),  # before its line's text
        (3, 3, "\n", {2}),  # after it
        (1, 2, "", {1}),  # joined to the line above
        (3, 4, "", {2}),  # the line below joined to it
        (0, 2, "", {1}),
        (2, 4, "", set()),  # the whole line deleted
        (2, 3, "x", {2}),
    ],
)
def test_a_breakpoint_stays_with_its_text(start, end, text, lines):
    buffer = Buffer("a\nb\nc")
    buffer.breakpoints = {2}
    buffer.replace(start, end, text)
    assert buffer.breakpoints == lines


@given(TEXTS, st.integers(8, 20))
def test_wrapping_shows_every_character_once_and_finds_every_place_again(text, columns):
    layout = Layout(Source("", text), columns)
    rows = [layout.row(number) for number in range(len(layout))]
    assert "".join(text[row.start : row.end] for row in rows) == text.replace("\n", "")
    assert all(row.indent + cells(text[row.start : row.end]) <= columns for row in rows)
    for place in range(len(text) + 1):
        number = layout.row_at(place)
        column = layout.column(rows[number], place)
        assert layout.column(rows[number], layout.place_at(number, column)) == column


@given(TEXTS)
def test_the_editor_sees_the_tokens_that_the_checker_sees(text):
    seen = ProgramCode(Source("", text)).tokens_between(0, len(text))
    assert [token._replace(kind=token.kind.replace("defined", "name")) for token in seen] == tokenize(text)
