"""A table of results in the inspector's width. Columns that do not fit go on below."""

from collections.abc import Iterable, Iterator

from gauss_desktop.analysis.result_table import SMALLEST_P, PValue, ResultTable, Value
from gauss_desktop.scenes.controls import BLANK, Cell, Control, Note, Sheet, heading, label
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import number

_MAX_ROWS = 30
_MAX_COLUMNS = 8
# Shares of a sheet's width.
_LETTER_WIDTH = 0.019
_NARROW_NUMBER = 0.172
_WIDE_NUMBER = 0.23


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
    shown = table.rows[:_MAX_ROWS]
    name_width = _LETTER_WIDTH * max(len(str(row[0])) for row in shown)
    across = min(count, 4, max(int((1 - name_width) / _NARROW_NUMBER), 2))
    if across > 2 and count % across == 1:  # No column is left on its own.
        across -= 1
    rows = [[Cell(table.title, align="left", span=across + 1, tip=table.title)]]
    for start in range(1, count + 1, across):
        band = slice(start, min(start + across, count + 1))
        rows.append([heading(table.headings[0], "left"), *map(heading, table.headings[band])])
        rows += [[label(str(row[0])), *map(_cell, row[band])] for row in shown]
    width = min(max((1 - max(name_width, 0.2)) / across, _NARROW_NUMBER), _WIDE_NUMBER)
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
