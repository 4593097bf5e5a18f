"""Values for the cells of a new row that nobody has given."""

from dataclasses import replace
from typing import Any

import numpy as np

from gauss_desktop.data.columns import CategoryColumn, Column, NumberColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.numerics.arrays import Ints

_MAX_PEERS = 500


def filled_like(rows: Dataset, dataset: Dataset, peers: Ints) -> Dataset:
    """`rows`, with each empty column set to what is typical of the rows with the ids `peers`.

    That is a median or the commonest level, so always a value that some row has. Names stay empty.
    """
    sample = dataset.rows_of(peers[:: -(-len(peers) // _MAX_PEERS)])
    filled: list[Column] = []
    for name, column in rows.columns.items():
        if column.missing().all():
            value = _typical(dataset.columns[name], sample)
            if value is not None:
                values: Any = np.full_like(column.values, value)
                filled.append(replace(column, values=values))
    return rows.with_columns(*filled)


def _typical(column: Column, rows: Ints) -> float | None:
    if isinstance(column, NumberColumn):
        numbers = column.values[rows]
        numbers = np.sort(numbers[~np.isnan(numbers)])
        return float(numbers[len(numbers) // 2]) if len(numbers) else None
    if isinstance(column, CategoryColumn):
        levels = column.values[rows]
        levels = levels[(levels >= 0) & (levels < len(column.levels))]
        return int(np.bincount(levels).argmax()) if len(levels) else None
    return None
