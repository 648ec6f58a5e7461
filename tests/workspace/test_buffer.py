import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haski.workspace.buffer import Buffer
from tests.workspace.person import Person

PIECES = ["go", "main", " ", "  ", "\n", "\t", "=", "(", ")", "&>", "--", "{-", "-}", "–", "é", "e\u0301", "左", "1"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
MOVES = st.one_of(
    st.tuples(st.just("key"), st.sampled_from(["Enter", "Tab", "Shift+Tab", "Backspace", "Down"])),
    st.tuples(st.sampled_from(["click", "delete_to"]), st.integers(0, 40)),
    st.tuples(st.just("select"), st.integers(0, 40), st.integers(0, 40)),
    st.tuples(st.just("type"), st.sampled_from(PIECES)),
    st.tuples(st.sampled_from(["insert", "set_text"]), TEXTS | st.just("a\r\nb\0\ufeff")),
    st.tuples(st.sampled_from(["undo", "redo", "switch_comments", "switch_breakpoint", "complete"])),
)


@settings(max_examples=150)
@given(TEXTS, st.lists(MOVES, min_size=8, max_size=30))
def test_undo_restores_any_series_of_edits_and_redo_repeats_it(start, moves):
    person = Person(start)
    editor, buffer, texts = person.editor, person.buffer, {start}
    for name, *arguments in moves:
        getattr(editor if hasattr(editor, name) else buffer, name)(*arguments)
        texts.add(buffer.text)
        assert editor.view().text == buffer.text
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
