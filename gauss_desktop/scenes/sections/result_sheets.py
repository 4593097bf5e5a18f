"""A table of results in the inspector's width. Columns that do not fit go on below."""

from collections.abc import Iterable, Iterator

from gauss_desktop.analysis.result_table import SMALLEST_P, PValue, ResultTable, Value
from gauss_desktop.scenes.controls import BLANK, Cell, Control, Note, Sheet, heading, label
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import number

_ACROSS = 4
_MAX_ROWS = 30
_MAX_COLUMNS = 8
_NAME_WIDTH = 0.31
_NUMBER_WIDTH = 0.2


def result_controls(tables: Iterable[ResultTable]) -> Iterator[Control]:
    """A sheet for each table that has rows, with its note."""
    for table in tables:
        notes = [table.note]
        if table.rows:
            yield result_sheet(table)
        if len(table.rows) > _MAX_ROWS or len(table.headings) > _MAX_COLUMNS + 1:
            notes.append("This is the start of the table. Right-click to copy it all.")
        if text := " ".join(filter(None, notes)):
            yield Note(text)


def result_sheet(table: ResultTable) -> Sheet:
    count = min(len(table.headings) - 1, _MAX_COLUMNS)
    across = min(count, _ACROSS)
    rows = [[Cell(table.title, align="left", span=across + 1, tip=table.title)]]
    for start in range(1, count + 1, _ACROSS):
        band = slice(start, start + _ACROSS)
        rows.append([heading(table.headings[0], "left"), *map(heading, table.headings[band])])
        rows += [[label(str(row[0])), *map(_cell, row[band])] for row in table.rows[:_MAX_ROWS]]
    width = min((1 - _NAME_WIDTH) / across, _NUMBER_WIDTH + 0.1 / across)
    return Sheet(table.title, rows, [1 - across * width, *[width] * across], (), 20, table)


def _cell(value: Value) -> Cell:
    if value is None:
        return BLANK
    if isinstance(value, str):
        return Cell(value)
    if isinstance(value, int):
        return cells.tally(value)
    if isinstance(value, PValue) and value < SMALLEST_P:
        return Cell(f"<{SMALLEST_P:g}", value)
    return Cell(number(value), value)
