"""Tables that are already in memory: a pandas or polars frame, or a dict of columns."""

from typing import Any

import numpy as np
import polars as pl

from gauss_desktop.files.delimited import check_size, trimmed
from gauss_desktop.files.table import Table
from gauss_desktop.limits import MAX_MAGNITUDE
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted, tidy


def table_of(source: Any) -> Table:
    """The same table as a CSV file of `source` would give. Its "lines" count rows from 1."""
    if isinstance(source, pl.DataFrame):
        source = source.to_dict()
    if not hasattr(source, "items"):
        raise Refusal("A table must be a path, a pandas or polars frame, or a dict of columns.")
    named = [(tidy(str(name)), values) for name, values in source.items()]
    columns = [_cells(name, values).alias(str(j)) for j, (name, values) in enumerate(named)]
    if len({len(column) for column in columns}) != 1:
        raise Refusal("A table needs columns, all of the same length.")
    size = len(columns[0])
    check_size(size, len(columns))
    cells = pl.DataFrame(columns)
    cells = cells.with_columns(trimmed(cells.select(pl.col(pl.String))).get_columns())
    headings = tuple(name for name, _ in named)
    return Table("the table", headings, cells, np.arange(1, size + 1), True, "", ".", ())


def _cells(name: str, source: Any) -> pl.Series:
    """Floats stay floats. All else is text, so that whole numbers can be labels too."""
    values = source if isinstance(source, pl.Series) else _series(name, source)
    if values.dtype == pl.Boolean:
        return values.replace_strict({True: "True", False: "False"}, return_dtype=pl.String)
    if values.dtype.is_nested():
        raise Refusal(f"The column {quoted(name)} must hold one value for each row.")
    if not values.dtype.is_float():
        return values.cast(pl.String)
    numbers: pl.Series = values.cast(pl.Float64).fill_nan(None)
    if len(huge := (numbers.abs() >= MAX_MAGNITUDE).arg_true()):
        raise Refusal(
            f"Row {huge[0] + 1:,}, column {quoted(name)}: {numbers[huge[0]]} is beyond the limit "
            f"of {MAX_MAGNITUDE:g}."
        )
    return numbers


def _series(name: str, values: Any) -> pl.Series:
    array = np.asarray(values)
    if array.ndim != 1:
        raise Refusal(f"The column {quoted(name)} must hold one value for each row.")
    if array.dtype.kind in "biuf":
        return pl.Series(array)
    missing = values.isna().tolist() if hasattr(values, "isna") else [v is None for v in array]
    texts = [None if gap else str(value) for value, gap in zip(array, missing, strict=True)]
    return pl.Series(texts, dtype=pl.String)
