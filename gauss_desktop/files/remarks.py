"""Notes on the chosen columns of a table, where what was read may not be what was meant."""

import numpy as np

from gauss_desktop.data.columns import CategoryColumn, Column, NumberColumn
from gauss_desktop.files import labels
from gauss_desktop.files.table import Table
from gauss_desktop.limits import MAX_CLASSES
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.words import listed, quoted, tidy

_MIN_COUNTED_ROWS = 20  # Fewer rows in even steps are as likely a designed experiment.


def on_column(table: Table, j: int, column: Column) -> list[str]:
    """Remarks on a feature or a column of classes."""
    if isinstance(column, CategoryColumn):
        notes = [*_on_spellings(table, j), *_on_lookalikes(column), table.unit_note(j)]
        return list(filter(None, notes))
    if isinstance(column, NumberColumn) and _counts_rows(column):
        return [f"{quoted(column.name)} only counts the rows, and is a feature (--features)."]
    return []


def on_classes(table: Table, column: CategoryColumn, rows: Ints) -> list[str]:
    """A class of one row is often a slip, or a further row of headings."""
    values = column.values[rows]
    sizes = np.bincount(values, minlength=len(column.levels))
    alone = rows[sizes[values] == 1]
    if not len(alone):
        return []
    names = listed([column.levels[k] for k in column.values[alone]])
    first = f"{table.lines[alone[0]]:,}"
    if len(alone) == 1:
        return [f"The class {names} has just one row, on line {first} (--lines)."]
    return [f"The classes {names} have just one row each, from line {first} (--lines)."]


def first_lookalikes(table: Table) -> list[str]:
    """The first labels in any column of text that differ only by letter case or the like."""
    for j, kind in enumerate(table.kinds):
        if kind == "text":
            spellings = table.spellings(j)
            if len(spellings) <= 4 * MAX_CLASSES:
                levels = labels.levels_of({*map(tidy, spellings)} - {*table.label_gaps}, False)
                if found := labels.lookalikes(levels):
                    return found[0]
    return []


def _on_lookalikes(column: CategoryColumn) -> list[str]:
    return [
        f"In {quoted(column.name)}, {listed(group)} are spelled differently and so are kept "
        "apart (--ignore-case)."
        for group in labels.lookalikes(column.levels)
    ]


def _on_spellings(table: Table, j: int) -> list[str]:
    name = quoted(table.names[j])
    spellings = {tidy(cell) for cell in table.spellings(j)}
    gaps = sorted(spellings & set(table.label_gaps))
    key = labels.loose_spelling if table.ignore_case else labels.same_value
    groups = labels.grouped(spellings - set(gaps), key)
    notes = [f"In {name}, {listed(g)} are read as one label." for g in groups if len(g) > 1]
    if gaps and table.missing is None:
        notes.append(f"In {name}, a cell with {listed(gaps)} is read as a gap (--missing).")
    return notes


def _counts_rows(column: NumberColumn) -> bool:
    values = column.values
    if len(values) < _MIN_COUNTED_ROWS or values[0] not in (0, 1):
        return False
    return bool(values[-1] == values[0] + len(values) - 1 and (np.diff(values) == 1).all())
