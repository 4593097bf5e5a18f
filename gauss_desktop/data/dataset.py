"""A table of typed columns, whose rows keep their ids through every edit."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from gauss_desktop.data.columns import Column
from gauss_desktop.numerics.arrays import Ints, complement

C = TypeVar("C", bound=Column)
_Array = NDArray[Any]


@dataclass(frozen=True, slots=True, eq=False)
class Dataset:
    """`columns` are by name, in the table's order. `ids` rise, and name the rows.

    Where two datasets are combined, the other has the same columns, levels and text stores.
    """

    columns: dict[str, Column]
    ids: Ints

    @staticmethod
    def of(columns: Iterable[Column], size: int) -> Dataset:
        return Dataset({column.name: column for column in columns}, np.arange(size, dtype=np.int32))

    def __len__(self) -> int:
        return len(self.ids)

    def column(self, name: str, kind: type[C]) -> C:
        """The column with this name, which must be of this kind."""
        column = self.columns[name]
        if not isinstance(column, kind):
            raise TypeError(f"the column {name!r} is of the wrong type")
        return column

    def with_columns(self, *columns: Column) -> Dataset:
        """Put these columns in place of those with their names, or else at the end."""
        return replace(self, columns=self.columns | {column.name: column for column in columns})

    def only(self, names: Iterable[str]) -> Dataset:
        """The columns with these names, in the table's order."""
        wanted = set(names)
        return replace(self, columns={n: c for n, c in self.columns.items() if n in wanted})

    def rows_of(self, ids: Ints) -> Ints:
        """Where the rows with these ids are."""
        return np.searchsorted(self.ids, ids)

    def blank(self, size: int) -> Dataset:
        """Rows of missing values, whose ids follow on from these."""
        first = self.ids[-1] + 1 if len(self) else 0
        columns = {name: column.blank(size) for name, column in self.columns.items()}
        return Dataset(columns, np.arange(first, first + size, dtype=np.int32))

    def take(self, rows: Ints) -> Dataset:
        return self._combined(self, lambda values, _: values[rows])

    def without(self, rows: Ints) -> Dataset:
        kept = complement(len(self), rows)
        return self._combined(self, lambda values, _: values[kept])

    def updated(self, new: Dataset) -> Dataset:
        """Give the rows with the ids of `new` its values. Unchanged columns are not copied."""
        rows = self.rows_of(new.ids)

        def update(values: _Array, changed: _Array) -> _Array:
            if np.array_equal(values[rows], changed, equal_nan=True):
                return values
            values = values.copy()
            values[rows] = changed
            return values

        return self._combined(new, update)

    def merged(self, new: Dataset) -> Dataset:
        """Add the rows of `new`, each at the place that its id gives it."""
        places = self.rows_of(new.ids)
        return self._combined(new, lambda values, added: np.insert(values, places, added))

    def _combined(self, other: Dataset, combine: Callable[[_Array, _Array], _Array]) -> Dataset:
        columns = {}
        for name, column in self.columns.items():
            values: Any = combine(column.values, other.columns[name].values)
            columns[name] = replace(column, values=values)
        return Dataset(columns, combine(self.ids, other.ids))
