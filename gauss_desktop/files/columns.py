"""From a table's cells to typed columns."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import numpy as np
import polars as pl

from gauss_desktop.data.columns import MISSING, CategoryColumn, Column, NumberColumn, TextColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.recipe import Dummies, RawTerm, Words
from gauss_desktop.data.texts import TextStore
from gauss_desktop.files.table import Table
from gauss_desktop.limits import MAX_CLASSES
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal

# As a number, 007 would lose its zeros and a long serial number its last digits.
_CODE = r"^0\d|^\d{16}"


def number_columns(table: Table, places: Sequence[int]) -> list[NumberColumn]:
    """Refuses any cell that is neither a number nor a gap."""
    with ThreadPoolExecutor(min(pl.thread_pool_size(), 4)) as pool:  # A column takes one core.
        parsed = pool.map(table.numbers, places)
        return [NumberColumn(table.names[j], next(parsed)) for j in steps(places)]


def category_column(table: Table, j: int) -> CategoryColumn:
    """Refuses a column with more levels than the limit."""
    levels, values = table.labels(j, MAX_CLASSES)
    return CategoryColumn(table.names[j], values, tuple(levels))


def message_column(table: Table, j: int) -> TextColumn:
    """An empty cell is an empty message, not a gap."""
    return TextColumn.of(table.names[j], table.text(j).fill_null("").to_list())


def text_column(table: Table, j: int) -> TextColumn:
    """The cells as they were typed, with each distinct text held once."""
    cells = table.text(j)
    distinct = cells.drop_nulls().unique(maintain_order=True)
    positions = cells.cast(pl.Enum(distinct)).to_physical().cast(pl.Int32).fill_null(MISSING)
    return TextColumn(table.names[j], positions.to_numpy(), TextStore(distinct.to_list()))


def unused_column(table: Table, j: int) -> Column:
    """A column that no model reads yet, in the narrowest type that loses nothing of it."""
    cells = table.cells.to_series(j)
    with suppress(Refusal):
        if table.kinds[j] == "text":
            return category_column(table, j)
        if cells.dtype == pl.Float64 or not cells.str.contains(_CODE).any():
            return NumberColumn(table.names[j], table.numbers(j))
    return text_column(table, j)


def columns_for(table: Table, terms: Iterable[RawTerm]) -> Dataset:
    """What fitted terms need of a new table, under their own names. An unknown level is a gap."""
    columns: list[Column] = []
    for term in steps(list(terms)):
        j = table.find(term.column, by_position=False)
        if isinstance(term, Dummies):
            values = np.maximum(table.codes(j, term.levels), MISSING)
            columns.append(CategoryColumn(term.column, values, term.levels))
        elif isinstance(term, Words):
            columns.append(replace(message_column(table, j), name=term.column))
        else:
            columns.append(NumberColumn(term.column, table.numbers(j)))
    return Dataset.of(columns, len(table))
