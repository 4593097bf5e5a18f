"""From a table's cells to typed columns."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import polars as pl

from gauss_desktop.data.columns import (
    MISSING,
    CategoryColumn,
    Column,
    Conventions,
    NumberColumn,
    Spellings,
    TextColumn,
    printed,
)
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.terms import Dummies, RawTerm, Words
from gauss_desktop.data.texts import TextStore
from gauss_desktop.files import numbers
from gauss_desktop.files.table import UNKNOWN, Table
from gauss_desktop.limits import MAX_CLASSES
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.parallel import in_parallel
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted, unique_name

# As a number, 007 would lose its zeros and a long serial number its last digits.
_CODE = r"^0\d|^\d{16}"
_FEW = 20  # So many different values may be levels, however short the table.


def number_columns(table: Table, places: Sequence[int]) -> list[NumberColumn]:
    """Refuses any cell that is neither a number nor a gap."""
    if levelled := [table.names[j] for j in places if j in table.categorical]:
        raise Refusal(f"{quoted(levelled[0])} must hold numbers, so cannot be categorical.")
    texts = [j for j in places if table.cells.to_series(j).dtype != pl.Float64]
    parsed = dict(zip(texts, in_parallel(table.numbers, texts), strict=True))
    return [
        _number_column(table, j, parsed[j] if j in parsed else table.numbers(j)) for j in places
    ]


def _number_column(table: Table, j: int, values: Floats) -> NumberColumn:
    if table.kinds[j] == "date":
        return NumberColumn(table.names[j], values, is_date=True)
    return NumberColumn(table.names[j], values, _spellings(table, j, values))


def _spellings(table: Table, j: int, values: Floats) -> Spellings:
    """How the table wrote the numbers, if they are few enough to be taken for levels."""
    most = min(MAX_CLASSES, max(len(table) // 2, _FEW))
    if numbers.has_more_values(values, most):
        return ()
    cells = table.text(j)
    rows = cells.arg_unique()
    if len(rows) > 2 * MAX_CLASSES:
        return ()
    pairs = zip(cells.gather(rows).to_list(), values[rows.to_numpy()].tolist(), strict=True)
    return tuple((t, value) for t, value in pairs if not math.isnan(value) and t != printed(value))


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
    if table.kinds[j] == "number":  # So that it can become a column of numbers later.
        cells = cells.clone().scatter(np.flatnonzero(table.gaps(j)), None)
    distinct = cells.drop_nulls().unique(maintain_order=True)
    positions = cells.cast(pl.Enum(distinct)).to_physical().cast(pl.Int32).fill_null(MISSING)
    return TextColumn(table.names[j], positions.to_numpy(), TextStore(distinct.to_list()))


def unused_column(table: Table, j: int) -> Column:
    """A column that no model reads yet, in the narrowest type that loses nothing of it."""
    cells = table.cells.to_series(j)
    with suppress(Refusal):
        if table.kinds[j] == "text":
            return category_column(table, j)
        may_be_codes = cells.dtype != pl.Float64 and table.kinds[j] != "date"
        if may_be_codes and cells.str.contains(_CODE).any():
            repeated = 2 * cells.n_unique() <= len(cells)
            return category_column(table, j) if repeated else text_column(table, j)
        return _number_column(table, j, table.numbers(j))
    return text_column(table, j)


def columns_for(table: Table, terms: Iterable[RawTerm], conventions: Conventions) -> Dataset:
    """What fitted terms need of a new table, under their own names."""
    table = table.with_missing(conventions.missing)
    columns: list[Column] = []
    for term in steps(list(terms)):
        j = table.find(term.column, by_position=False)
        if isinstance(term, Dummies):
            columns.append(_known_levels(table, j, term))
        elif isinstance(term, Words):
            columns.append(replace(message_column(table, j), name=term.column))
        else:
            is_date = term.column in conventions.dates
            _check_dates(table, j, is_date)
            columns.append(NumberColumn(term.column, table.numbers(j), is_date=is_date))
    return Dataset.of(columns, len(table))


def _check_dates(table: Table, j: int, wanted: bool) -> None:
    """Programs count days from different origins, so a number never stands for a date."""
    name = quoted(table.names[j])
    if wanted and table.kinds[j] == "number":
        raise Refusal(f"{name} holds numbers, but the model needs dates, such as 2026-01-31.")
    if not wanted and table.kinds[j] == "date":
        raise Refusal(f"{name} holds dates, but the model needs numbers.")


def _known_levels(table: Table, j: int, term: Dummies) -> CategoryColumn:
    """Unknown levels share one more level, which keeps them apart from gaps."""
    values = table.codes(j, term.levels)
    if not (unknown := values == UNKNOWN).any():
        return CategoryColumn(term.column, values, term.levels)
    levels = (*term.levels, unique_name("(unknown)", term.levels))
    return CategoryColumn(term.column, np.where(unknown, len(term.levels), values), levels)
