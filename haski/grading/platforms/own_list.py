"""A list of the teacher's own, with names or IDs, and a column for the marks."""

from haski.grading.inputs.cells import Grid, Row
from haski.grading.inputs.headings import spellings
from haski.grading.inputs.sheet import (
    ColumnWish,
    Person,
    Sheet,
    column_for_marks,
    decimal_mark,
    maximum_in,
    name_columns,
    name_in,
    number_as_id,
)
from haski.grading.platforms.platform import SheetFormat


def _is_headings(row: Row, _: Row) -> bool:
    return len(row.filled) > 1 and bool(row.columns("ID", "Identifier") or name_columns(row))


def _read(grid: Grid, wish: ColumnWish) -> Sheet:
    headings = grid.headings
    ids, names = headings.column("ID", "Identifier"), name_columns(headings)
    columns = headings.columns(*spellings("grade")) or headings.columns(*wish.titles)
    column = column_for_marks(grid, wish, {column: headings.text(column) for column in columns}, [ids])
    people = []
    for row in grid.rows:
        others = () if names else tuple(row.text(at) for at in row.filled if at not in (ids, column))
        if row.text(ids) or name_in(row, names):
            number = number_as_id(row.text(ids)) or row.text(ids)
            people.append(Person(row, number, name_in(row, names), row.text(column), others))
    maximum = headings.column("Maximum grade")  # not for readers
    stated = next((row.text(maximum) for row in grid.rows if row.text(maximum)), "")
    return Sheet(grid, people, column, maximum_in(grid, column, stated), decimal_mark(grid, stated, [column]))


OWN_LIST = SheetFormat(_is_headings, _read)
