from hypothesis import given
from hypothesis import strategies as st

from haski.messages import Source
from haski.window.editor.layout import Layout, cells
from tests.workspace.test_buffer import TEXTS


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
