"""Why a row has no prediction: the column and the value that stopped it."""

from collections.abc import Callable, Iterator

import numpy as np
import polars as pl

from gauss_desktop.data.columns import CategoryColumn, NumberColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.numerics.arrays import Ints, Mask

# The exported scorers word their notes with these too. Each {} takes a name or a cell.
UNKNOWN_LEVEL = "Unknown level in {}: {}"
OUTSIDE_DOMAIN = "Outside the domain of {}: {}"
MISSING_VALUE = "Missing value in {}: {}"
EMPTY_CELL = "(empty)"
IMPOSSIBLE = "No class can have produced this row (alpha = 0)"
OVERFLOW = "Too large to score in {}: {}"

# The cells of a column, by its name, as the user wrote them.
Cells = Callable[[str], pl.Series]


def unscored_notes(model: FittedModel, dataset: Dataset, cells: Cells, unscored: Mask) -> pl.Series:
    """For each `unscored` row the first fault that it has, and null for the others."""
    notes = pl.repeat(None, len(dataset), dtype=pl.String, eager=True)
    rows = np.flatnonzero(unscored)
    if not len(rows):
        return notes

    def written(column: str, places: Ints) -> pl.Series:
        texts = cells(column).gather(rows[places]).cast(pl.String).str.strip_chars()
        return texts.fill_null("").replace("", EMPTY_CELL)

    unexplained = np.ones(len(rows), bool)
    for found, template, name, columns in _faults(model, dataset.take(rows)):
        places = np.flatnonzero(found & unexplained)
        if not len(places):
            continue
        unexplained[places] = False
        values = [written(column, places) for column in columns]
        if template == OUTSIDE_DOMAIN:
            values = [f"{column} = " + v for column, v in zip(columns, values, strict=True)]
        value = pl.select(pl.concat_str(values, separator=", ")).to_series()
        notes.scatter(rows[places], template.format(name, "") + value)
    return notes.scatter(rows[unexplained], IMPOSSIBLE)


def _faults(model: FittedModel, rows: Dataset) -> Iterator[tuple[Mask, str, str, tuple[str, ...]]]:
    """The rows with each fault, its wording, what has it, and the columns to quote.

    Gaps come late, since a model that scores partly measured rows is stopped by little else.
    """
    recipe = model.needed_recipe
    columns = [rows.columns[term.column] for term in recipe.needed_terms]
    for column in columns:
        if isinstance(column, CategoryColumn):
            unknown = column.outside(model.met_levels(column.name)) & ~column.missing()
            yield unknown, UNKNOWN_LEVEL, column.name, (column.name,)
    for feature, outside in recipe.undefined(rows):
        yield outside, OUTSIDE_DOMAIN, feature.term.name, feature.term.columns
    gaps = [column.missing() for column in columns]
    stopped = np.all(gaps, axis=0) if model.spec.scores_partial else True
    for column, missing in zip(columns, gaps, strict=True):
        yield missing & stopped, MISSING_VALUE, column.name, (column.name,)
    numbers = [column for column in columns if isinstance(column, NumberColumn)]
    if numbers and not _has_impossible_levels(model):
        largest = np.nan_to_num(np.abs([column.values for column in numbers])).argmax(0)
        for j, column in enumerate(numbers):
            yield largest == j, OVERFLOW, column.name, (column.name,)


def _has_impossible_levels(model: FittedModel) -> bool:
    tables = getattr(model.parameters.formula(), "tables", ())
    return any(not table.probabilities[:, table.possible].all() for table in tables)
